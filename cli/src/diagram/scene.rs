//! What a picture of the board shows. The SVG writer and the screens both draw from it.

use leiserchess_engine::board::{Board, Color, Direction, Piece, Square};

use crate::game::ply::Ply;
use crate::game::position::{SIDES, mirror_sides, neighbour, opposite, squares_named};

pub(crate) struct Scene {
    pub(crate) board: Board,
    /// Later beams are drawn over earlier ones.
    pub(crate) beams: Vec<BeamPath>,
    /// If a square has several highlights, the last one shows.
    pub(crate) highlights: Vec<(Square, Highlight)>,
    pub(crate) cursor: Option<Square>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Highlight {
    /// A square of the last move.
    Moved,
    /// A square of the move that is being entered.
    Chosen,
    /// A square that can be chosen next.
    Target,
    /// A square whose piece the shot zaps, or has zapped.
    Zapped,
}

impl Scene {
    /// A board with both beams as they would be fired now.
    pub(crate) fn at_rest(board: Board, last: Option<&Ply>) -> Self {
        let beams = SIDES.into_iter().filter_map(|color| BeamPath::of(&board, color)).collect();
        Self { board, beams, highlights: last.map(highlights_of).unwrap_or_default(), cursor: None }
    }

    /// The moment of the shot: the piece has moved, and the victims still stand.
    pub(crate) fn firing(ply: &Ply) -> Self {
        let board = ply.shots[0].board;
        let shots = ply.shots.iter().filter_map(|shot| BeamPath::of(&shot.board, ply.mover));
        let shots = shots.map(|beam| BeamPath { is_fired: true, ..beam });
        let beams = BeamPath::of(&board, !ply.mover).into_iter().chain(shots).collect();
        Self { board, beams, highlights: highlights_of(ply), cursor: None }
    }

    pub(crate) fn highlight(&self, square: Square) -> Option<Highlight> {
        self.highlights.iter().rfind(|(at, _)| *at == square).map(|&(_, highlight)| highlight)
    }
}

fn highlights_of(ply: &Ply) -> Vec<(Square, Highlight)> {
    let moved = squares_named(&ply.mv.to_string()).into_iter().map(|at| (at, Highlight::Moved));
    moved.chain(ply.victims().into_iter().map(|(at, _)| (at, Highlight::Zapped))).collect()
}

pub(crate) struct BeamPath {
    pub(crate) color: Color,
    pub(crate) is_fired: bool,
    /// The squares that it crosses, starting with the King's.
    pub(crate) squares: Vec<Square>,
    /// The direction in which it leaves the board. `None` if it hits a piece.
    pub(crate) exit: Option<Direction>,
}

impl BeamPath {
    fn of(board: &Board, color: Color) -> Option<Self> {
        let squares = board.beam(color);
        let (&last, earlier) = squares.split_last()?;
        let entry = earlier.last().and_then(|&previous| towards(last, previous));
        let exit = match board.piece_at(last) {
            _ if board.target(color).is_some() => None,
            None => entry.map(opposite),
            Some(Piece::King(_, pointing)) => Some(pointing),
            Some(Piece::Pawn(_, facing)) => {
                mirror_sides(facing).into_iter().find(|&side| Some(side) != entry)
            }
        };
        Some(Self { color, is_fired: false, squares, exit })
    }

    /// The beam as segments, each from the centre of a square to one of its sides.
    pub(crate) fn segments(&self) -> impl Iterator<Item = (Square, Direction)> {
        let steps =
            self.squares.windows(2).flat_map(|step| [(step[0], step[1]), (step[1], step[0])]);
        let inner = steps.filter_map(|(from, to)| Some((from, towards(from, to)?)));
        inner.chain(self.squares.last().copied().zip(self.exit))
    }
}

fn towards(from: Square, to: Square) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| neighbour(from, direction) == Some(to))
}
