//! Why a move is legal and what it does, in words. `IllegalMove` says why one is not.

use leiserchess_engine::board::{LaserShot, Move, Piece, Position, Square, Turn};

/// The rule that allows a legal move.
pub(super) fn allowing(now: &Position, mv: Move) -> String {
    let board = now.board();
    let (from, to) = (mv.from(), mv.to());
    let [mover, other] =
        [from, mv.swap_square().unwrap_or(to)].map(|square| board.piece_at(square));
    let turn = mv.turn().map(|turn| match turn {
        Turn::Right => "turn a quarter clockwise",
        Turn::About => "turn about",
        Turn::Left => "turn a quarter anticlockwise",
    });
    let piece = name(mover, from);
    match (mv.swap_square(), turn) {
        (Some(swap), turn) => {
            let then = turn.map_or(format!("step to the empty {to}"), String::from);
            format!("{piece} may swap with {}, and then {then}", name(other, swap))
        }
        (None, Some(turn)) => format!("{piece} may {turn}"),
        (None, None) if other.is_none() => format!("{piece} may step to {to}, an empty neighbour"),
        (None, None) => {
            let action = match from == to {
                true => "make the null move".to_owned(),
                false => format!("swap with its neighbour, {}", name(other, to)),
            };
            let zaps = now.shots(mv).is_ok_and(|shots| shots[0].victim.is_some());
            let ko = if zaps { ", and Ko never forbids a move that zaps" } else { "" };
            format!("{piece} may {action}{ko}")
        }
    }
}

/// The path of each shot that a legal move fires, and its end.
pub(super) fn shots(now: &Position, mv: Move) -> String {
    let sentence = |(shot, index): (&LaserShot, usize)| {
        let subject = match index {
            0 => format!("Then {}'s laser", shot.board.mover()),
            _ => "It fires again,".to_owned(),
        };
        let path = Vec::from_iter(shot.path.iter().map(Square::to_string)).join(" ");
        match shot.victim {
            Some(at) => {
                format!("{subject} passes {path}, and zaps {}.", name(shot.board.piece_at(at), at))
            }
            None => format!("{subject} passes {path}, and leaves the board."),
        }
    };
    Vec::from_iter(now.shots(mv).unwrap_or_default().iter().zip(0..).map(sentence)).join("\n")
}

fn name(piece: Option<Piece>, square: Square) -> String {
    let kind = if matches!(piece, Some(Piece::King(..))) { "King" } else { "Pawn" };
    format!("the {kind} on {square}")
}
