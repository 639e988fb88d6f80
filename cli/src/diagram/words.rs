//! The game in sentences: the pieces, the rules, and scores.

use leiserchess_engine::board::{Board, Color, Direction, Edition, Piece, Rules, Square};

use super::scene::mirror_sides;
use super::{SIDES, describe_beam};

fn compass(direction: Direction) -> &'static str {
    ["north", "east", "south", "west"][direction as usize]
}

/// Such as `Pawn on d3, mirror facing south-west`.
pub(crate) fn piece(square: Square, piece: Piece) -> String {
    match piece {
        Piece::King(_, pointing) => format!("King on {square}, pointing {}", compass(pointing)),
        Piece::Pawn(_, facing) => {
            format!(
                "Pawn on {square}, mirror facing {}",
                mirror_sides(facing).map(compass).join("-")
            )
        }
    }
}

/// A line for each piece and each beam, for those who can't see a diagram.
pub(crate) fn pieces(board: &Board) -> String {
    let mut lines = Vec::new();
    for color in SIDES {
        let all = Square::all().filter_map(|square| Some((square, board.piece_at(square)?)));
        let mut own: Vec<_> = all.filter(|(_, found)| found.color() == color).collect();
        own.sort_by_key(|(_, found)| matches!(found, Piece::Pawn(..)));
        lines.extend(own.into_iter().map(|(at, found)| format!("{color} {}.", piece(at, found))));
        lines.extend(describe_beam(board, color).map(|path| format!("{color}'s beam: {path}.")));
    }
    lines.join("\n")
}

/// The rules in brief, a paragraph each.
pub(crate) fn rules(rules: Rules) -> Vec<String> {
    let moves = match rules.edition {
        Edition::Y2018 => {
            "Step a piece to an empty neighbouring square (d3e4), or turn it right, about or left \
             (d3R, d3U, d3L). Or swap it with an enemy neighbour, and then step or turn it too \
             (d3e4f5, d3e4R)."
        }
        _ => {
            "Step a piece to a neighbouring square (d3e4), swapping with any piece there. Or turn \
             it right, about or left (d3R, d3U, d3L). Or stay, written as the King's square twice."
        }
    };
    let mut paragraphs = vec![
        "Zap the other King with your laser. Each turn you move one piece, and then your King \
         fires.",
        moves,
        "A Pawn's mirror turns the beam. A Pawn that is hit on its back is zapped and removed. \
         Your beam zaps your own Pawns and King too.",
    ];
    if rules.edition == Edition::Y2016 {
        paragraphs.push(
            "After each Pawn that it zaps, your King fires again. A Pawn that the enemy's beam \
             touches can't move.",
        );
    }
    let ko = "Unless it zaps, a move must change the board and not undo the last one. ";
    let ko = if rules.ko { ko } else { "" };
    let length = if rules.edition == Edition::Y2013 { "" } else { ", or 400 in all" };
    let draws = "A third repetition is a draw, as are 100 moves each without a zap";
    let last = format!("{ko}{draws}{length}.");
    paragraphs.into_iter().map(str::to_owned).chain([last]).collect()
}

/// How a position stands, for White.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Centipawns(i32),
    /// The winner zaps a King within this many moves of its own.
    Won(Color, u32),
}

impl Standing {
    /// From the score of a search with `mover` to move.
    pub(crate) fn of(score: leiserchess_engine::Score, mover: Color) -> Self {
        let for_white = if mover == Color::White { score } else { -score }.centipawns();
        let winner = if for_white > 0 { Color::White } else { Color::Black };
        let won = |plies: u32| Self::Won(winner, plies.div_ceil(2));
        score.plies_to_zap().map_or(Self::Centipawns(for_white), won)
    }
}

impl std::fmt::Display for Standing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Centipawns(score) => write!(f, "{:+.2}", f64::from(score) / 100.0),
            Self::Won(winner, 0) => write!(f, "{winner} has won"),
            Self::Won(winner, moves) => write!(f, "{winner} wins in {moves}"),
        }
    }
}
