//! Zobrist hashing: a board's key is the XOR of one random key for each piece.

use super::move_parts::MoveParts;
use super::planes::Planes;
use leiserchess_support::random::scramble;

use crate::bitboard::Bitboard;
use crate::{Color, Square};

/// The key of the side to move, which every move flips.
pub(super) const BLACK_TO_MOVE: u64 = scramble(1 << 32);

/// The Zobrist keys, by square and then by colour, kind and facing.
static PIECES: [[u64; 16]; 64] = {
    let mut words = [[0; 16]; 64];
    let mut index = 0;
    while index < 1024 {
        words[index / 16][index % 16] = scramble(index as u64);
        index += 1;
    }
    words
};

/// The colour, kind and facing of the piece on `square`, in four bits.
#[inline(always)]
fn code(planes: &Planes, square: Square) -> usize {
    let color = planes.mover as usize ^ usize::from(planes.enemy.contains(square));
    color << 3 | usize::from(planes.kings.contains(square)) << 2 | planes.facing(square)
}

/// The key of the piece on `square`.
#[inline(always)]
pub(super) fn of_piece(planes: &Planes, square: Square) -> u64 {
    PIECES[square.index()][code(planes, square)]
}

/// What a move changes in the key, before its shot.
#[inline(always)]
pub(super) fn of_move(planes: &Planes, parts: MoveParts) -> u64 {
    let words = |square: Square| &PIECES[square.index()];
    let (from, via, to) = (words(parts.from), words(parts.via), words(parts.to));
    let (mover, displaced) = (code(planes, parts.from), code(planes, parts.via));
    let turned = mover & !3 | (mover + parts.quarter_turns) & 3;
    // When the piece stays put, the two keys of the displaced piece cancel.
    let displaces = Bitboard::all_if(planes.occupied().contains(parts.via)).0;
    from[mover] ^ to[turned] ^ (from[displaced] ^ via[displaced]) & displaces
}

/// The key, from scratch.
pub(super) fn of_board(planes: &Planes) -> u64 {
    let side = if planes.mover == Color::Black { BLACK_TO_MOVE } else { 0 };
    planes.occupied().fold(side, |key, square| key ^ of_piece(planes, square))
}
