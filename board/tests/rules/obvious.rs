//! The rules of every edition, written for clarity alone. They share no logic with the crate.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use leiserchess_board::Diagonal::{NorthEast, NorthWest, SouthEast, SouthWest};
use leiserchess_board::Direction::{East, North, South, West};
use leiserchess_board::{
    Board, Color, Diagonal, Direction, Edition, Move, Piece, Rules, Square, Turn,
};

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

/// A shot: the pieces as it is fired, the squares that it touches, and its victim.
pub(crate) type Shot = (Pieces, Vec<Square>, Option<Square>);

/// The pieces after the move and its shots, and those shots.
pub(crate) fn play(edition: Edition, before: &Pieces, mv: Move) -> (Pieces, Vec<Shot>) {
    let mut after = before.clone();
    let mut piece = after.remove(&mv.from()).unwrap();
    for _ in 0..mv.turn().map_or(0, |turn| turn as u8) {
        piece = clockwise(piece);
    }
    if let Some(displaced) = after.remove(&mv.swap_square().unwrap_or(mv.to())) {
        after.insert(mv.from(), displaced);
    }
    after.insert(mv.to(), piece);

    let mut shots = Vec::new();
    loop {
        let (path, victim) = shoot(&after, piece.color());
        shots.push((after.clone(), path, victim));
        let removed = victim.and_then(|square| after.remove(&square));
        if edition != Edition::Y2016 || !matches!(removed, Some(Piece::Pawn(..))) {
            return (after, shots);
        }
    }
}

pub(crate) fn pinned(edition: Edition, now: &Pieces, mover: Color) -> Vec<Square> {
    let (beam, _) = shoot(now, !mover);
    let is_pinned = |square: &Square| {
        let is_own_pawn = matches!(now[square], Piece::Pawn(color, _) if color == mover);
        edition == Edition::Y2016 && is_own_pawn && beam.contains(square)
    };
    now.keys().copied().filter(is_pinned).collect()
}

fn distance(from: Square, to: Square) -> u8 {
    from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank()))
}

/// Every move that can be written, legal or not.
pub(crate) static EVERY_MOVE: LazyLock<Vec<Move>> = LazyLock::new(|| {
    let mut moves = Vec::new();
    for from in Square::all() {
        moves.extend(Turn::ALL.map(|turn| Move::rotate(from, turn)));
        for next in Square::all() {
            moves.push(Move::step(from, next));
            moves.extend(Turn::ALL.iter().flat_map(|&turn| Move::swap_and_turn(from, next, turn)));
            moves.extend(Square::all().flat_map(|to| Move::swap_and_step(from, next, to)));
        }
    }
    moves
});

/// Whether `piece` can move so, leaving pins and Ko aside.
fn can_move(edition: Edition, now: &Pieces, piece: Piece, candidate: Move) -> bool {
    let (turns, span) = (candidate.turn().is_some(), distance(candidate.from(), candidate.to()));
    let ends_on_empty = !now.contains_key(&candidate.to());
    let is_enemy = |square| now.get(&square).is_some_and(|other| other.color() != piece.color());
    match (edition, candidate.swap_square()) {
        (Edition::Y2013 | Edition::Y2016, Some(_)) => false,
        (Edition::Y2013 | Edition::Y2016, None) => {
            turns || span == 1 || (span == 0 && matches!(piece, Piece::King(..)))
        }
        (Edition::Y2018, Some(swap)) => is_enemy(swap) && (turns || ends_on_empty),
        (Edition::Y2018, None) => turns || (span == 1 && ends_on_empty),
        _ => panic!("the {edition} edition needs its obvious rules"),
    }
}

/// `earlier` is the board before the opponent's last move.
pub(crate) fn legal_moves(
    rules: Rules,
    now: &Pieces,
    mover: Color,
    earlier: Option<&Pieces>,
) -> Vec<Move> {
    let pinned = pinned(rules.edition, now, mover);
    let is_legal = |candidate: &Move| {
        let Some(&piece) = now.get(&candidate.from()).filter(|piece| piece.color() == mover) else {
            return false;
        };
        if pinned.contains(&candidate.from()) || !can_move(rules.edition, now, piece, *candidate) {
            return false;
        }
        // After a zap there are fewer pieces, so the board is a new one.
        let (after, _) = play(rules.edition, now, *candidate);
        !rules.ko || (&after != now && Some(&after) != earlier)
    };
    EVERY_MOVE.iter().copied().filter(is_legal).collect()
}
