//! What a picture of the board shows, whatever it is drawn with.

use leiserchess_engine::board::{Board, Color, Diagonal, Direction, Piece, Square};

use super::SIDES;
use super::ply::{Ply, squares_named};

pub(crate) struct Scene {
    pub(crate) board: Board,
    /// Later ones are drawn over earlier ones.
    pub(crate) beams: Vec<Beam>,
    /// A square's last mark is the one that shows.
    pub(crate) marks: Vec<(Square, Mark)>,
    pub(crate) cursor: Option<Square>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    /// The last move touched it.
    Moved,
    /// It is part of the move that is being entered.
    Chosen,
    /// That move can go on to it.
    Target,
    /// The shot zaps its piece, or has done so.
    Zapped,
}

impl Scene {
    /// A board with both beams as they would be fired now.
    pub(crate) fn at_rest(board: Board, last: Option<&Ply>) -> Self {
        let beams = SIDES.into_iter().filter_map(|color| Beam::of(&board, color)).collect();
        Self { board, beams, marks: last.map(marks_of).unwrap_or_default(), cursor: None }
    }

    /// The moment of the shot: the piece has moved, and the victims still stand.
    pub(crate) fn firing(ply: &Ply) -> Self {
        let board = ply.shots[0].board;
        let shots = ply.shots.iter().filter_map(|shot| Beam::of(&shot.board, ply.mover));
        let shots = shots.map(|beam| Beam { is_fired: true, ..beam });
        let beams = Beam::of(&board, !ply.mover).into_iter().chain(shots).collect();
        Self { board, beams, marks: marks_of(ply), cursor: None }
    }

    pub(crate) fn mark(&self, square: Square) -> Option<Mark> {
        self.marks.iter().rfind(|(marked, _)| *marked == square).map(|&(_, mark)| mark)
    }
}

fn marks_of(ply: &Ply) -> Vec<(Square, Mark)> {
    let moved = squares_named(&ply.made.to_string()).into_iter().map(|at| (at, Mark::Moved));
    moved.chain(ply.victims().into_iter().map(|(at, _)| (at, Mark::Zapped))).collect()
}

pub(crate) struct Beam {
    pub(crate) color: Color,
    pub(crate) is_fired: bool,
    /// From the King on.
    pub(crate) squares: Vec<Square>,
    /// The side by which it leaves the last square and the board, unless it hits a piece there.
    pub(crate) exit: Option<Direction>,
}

impl Beam {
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

    /// The beam in halves of squares: each from a square's centre to one of its sides.
    pub(crate) fn arms(&self) -> impl Iterator<Item = (Square, Direction)> {
        let steps =
            self.squares.windows(2).flat_map(|step| [(step[0], step[1]), (step[1], step[0])]);
        let inner = steps.filter_map(|(from, to)| Some((from, towards(from, to)?)));
        inner.chain(self.squares.last().copied().zip(self.exit))
    }
}

/// The two sides of a Pawn that reflect: north or south, then east or west.
pub(crate) fn mirror_sides(facing: Diagonal) -> [Direction; 2] {
    match facing {
        Diagonal::NorthWest => [Direction::North, Direction::West],
        Diagonal::NorthEast => [Direction::North, Direction::East],
        Diagonal::SouthEast => [Direction::South, Direction::East],
        Diagonal::SouthWest => [Direction::South, Direction::West],
    }
}

pub(crate) fn opposite(direction: Direction) -> Direction {
    Direction::ALL[(direction as usize + 2) % 4]
}

pub(crate) fn neighbour(square: Square, direction: Direction) -> Option<Square> {
    let (files, ranks) = direction.offset();
    Square::new(square.file().checked_add_signed(files)?, square.rank().checked_add_signed(ranks)?)
}

fn towards(from: Square, to: Square) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| neighbour(from, direction) == Some(to))
}
