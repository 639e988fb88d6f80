//! Unpacked moves, and sets of turns.

use crate::bitboard::Bitboard;
use crate::{Move, Square, Turn};

/// What a move does to the board: the piece on `from` goes to `to` and turns, and whatever stood
/// on `via` goes to `from`. Unless the move has two steps, `via` is `to`.
#[derive(Clone, Copy, Debug)]
pub struct MoveParts {
    pub(crate) mv: Move,
    pub(crate) from: Square,
    pub(crate) via: Square,
    pub(crate) to: Square,
    pub(crate) quarter_turns: usize,
}

impl MoveParts {
    /// Unpacks any move.
    #[inline(always)]
    pub(crate) fn of(mv: Move) -> Self {
        let single = Self::single(mv);
        match mv.steps_twice() {
            true => Self { via: mv.first_step(), quarter_turns: 0, ..single },
            false => single,
        }
    }

    /// The squares that it changes.
    #[inline(always)]
    pub(crate) fn squares(self) -> Bitboard {
        Bitboard::of(self.from) | Bitboard::of(self.via) | Bitboard::of(self.to)
    }

    /// Unpacks a move that doesn't step twice. As `via` is then `to`, the code for a second step
    /// compiles away.
    #[inline(always)]
    pub(crate) fn single(mv: Move) -> Self {
        let (from, to) = (mv.from(), mv.to());
        Self { mv, from, via: to, to, quarter_turns: mv.turn_bits() }
    }
}

/// A set of turns, with bit `n` for `n` quarter turns. It iterates as [`Turn::ALL`] does.
#[derive(Clone, Copy)]
pub(crate) struct Turns(u32);

impl Turns {
    pub(crate) const ALL: Self = Self(0b1110);

    /// Bits that stand for no turn are ignored.
    #[inline(always)]
    pub(super) fn from_bits(bits: u32) -> Self {
        Self(bits & Self::ALL.0)
    }
}

impl Iterator for Turns {
    type Item = Turn;

    #[inline(always)]
    fn next(&mut self) -> Option<Turn> {
        if self.0 == 0 {
            return None;
        }
        let turn = Turn::ALL[self.0.trailing_zeros() as usize - 1];
        self.0 &= self.0 - 1;
        Some(turn)
    }
}
