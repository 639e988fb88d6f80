//! The 2013 rules, written for clarity alone. They share no logic with the crate.

use std::collections::BTreeMap;

use leiserchess_board::Diagonal::{NorthEast, NorthWest, SouthEast, SouthWest};
use leiserchess_board::Direction::{East, North, South, West};
use leiserchess_board::{Board, Color, Diagonal, Direction, Move, Piece, Square, Turn};

pub(crate) type Pieces = BTreeMap<Square, Piece>;

pub(crate) fn pieces(board: &Board) -> Pieces {
    Square::all().filter_map(|square| Some((square, board.piece_at(square)?))).collect()
}

fn bounce(heading: Direction, mirror: Diagonal) -> Option<Direction> {
    match (heading, mirror) {
        (North, SouthEast) | (South, NorthEast) => Some(East),
        (North, SouthWest) | (South, NorthWest) => Some(West),
        (East, NorthWest) | (West, NorthEast) => Some(North),
        (East, SouthWest) | (West, SouthEast) => Some(South),
        _ => None,
    }
}

/// The squares that the beam touches, and its victim.
pub(crate) fn shoot(pieces: &Pieces, shooter: Color) -> (Vec<Square>, Option<Square>) {
    let king = pieces.iter().find_map(|(&square, &piece)| match piece {
        Piece::King(color, heading) if color == shooter => Some((square, heading)),
        _ => None,
    });
    let (mut at, mut heading) = king.unwrap();
    let mut path = vec![at];
    loop {
        let next = match heading {
            North => Square::new(at.file(), at.rank() + 1),
            East => Square::new(at.file() + 1, at.rank()),
            South => Square::new(at.file(), at.rank().wrapping_sub(1)),
            West => Square::new(at.file().wrapping_sub(1), at.rank()),
        };
        let Some(next) = next else { return (path, None) };
        at = next;
        path.push(at);
        match pieces.get(&at) {
            None => {}
            Some(Piece::King(..)) => return (path, Some(at)),
            Some(&Piece::Pawn(_, mirror)) => match bounce(heading, mirror) {
                Some(onward) => heading = onward,
                None => return (path, Some(at)),
            },
        }
    }
}

fn clockwise(piece: Piece) -> Piece {
    match piece {
        Piece::King(color, way) => Piece::King(color, [East, South, West, North][way as usize]),
        Piece::Pawn(color, way) => {
            Piece::Pawn(color, [NorthEast, SouthEast, SouthWest, NorthWest][way as usize])
        }
    }
}

/// The pieces after the move and its shot, and the victim.
pub(crate) fn play(before: &Pieces, mover: Color, made: Move) -> (Pieces, Option<Square>) {
    let mut after = before.clone();
    let mut piece = after.remove(&made.from()).unwrap();
    for _ in 0..made.turn().map_or(0, |turn| turn as u8) {
        piece = clockwise(piece);
    }
    if let Some(displaced) = after.insert(made.to(), piece) {
        after.insert(made.from(), displaced);
    }
    let (_, victim) = shoot(&after, mover);
    after.retain(|&square, _| Some(square) != victim);
    (after, victim)
}

/// Every move that can be written, legal or not.
pub(crate) fn every_move() -> impl Iterator<Item = Move> {
    Square::all().flat_map(|from| {
        let turns = Turn::ALL.map(|turn| Move::rotate(from, turn));
        turns.into_iter().chain(Square::all().map(move |to| Move::step(from, to)))
    })
}

/// `earlier` is the board before the opponent's last move.
pub(crate) fn legal_moves(
    now: &Pieces,
    mover: Color,
    earlier: Option<&Pieces>,
    ko: bool,
) -> Vec<Move> {
    let is_legal = |candidate: &Move| {
        let (from, to) = (candidate.from(), candidate.to());
        let Some(piece) = now.get(&from).filter(|piece| piece.color() == mover) else {
            return false;
        };
        let distance = from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank()));
        let may_stay = candidate.turn().is_some() || matches!(piece, Piece::King(..));
        if distance > 1 || (distance == 0 && !may_stay) {
            return false;
        }
        let (after, victim) = play(now, mover, *candidate);
        !ko || victim.is_some() || (&after != now && Some(&after) != earlier)
    };
    every_move().filter(is_legal).collect()
}
