//! Moves, packed into sixteen bits.

use std::num::NonZeroU16;

use crate::Square;

/// A rotation of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A quarter turn clockwise, written `R`.
    Right = 1,
    /// A half turn, written `U`.
    About = 2,
    /// A quarter turn anticlockwise, written `L`.
    Left = 3,
}

impl Turn {
    /// The three rotations.
    pub const ALL: [Self; 3] = [Self::Right, Self::About, Self::Left];
}

/// A step, a rotation or the null move. It need not be legal anywhere.
///
/// It is displayed and parsed as `d3e4`, `d3R` or `h0h0`.
// Bits 0–5 hold the origin, 6–11 the target and 12–13 the quarter turns. Bit 14 is always set, so
// that `Option<Move>` costs nothing. Bit 15 is left for editions with a second step.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

const PRESENT: NonZeroU16 = NonZeroU16::new(1 << 14).unwrap();

impl Move {
    /// A step or a swap. With the King's square twice, it is the null move.
    #[inline(always)]
    pub fn step(from: Square, to: Square) -> Self {
        Self(PRESENT | (from.index() | to.index() << 6) as u16)
    }

    /// A rotation on the spot.
    #[inline(always)]
    pub fn rotate(square: Square, turn: Turn) -> Self {
        Self(Self::step(square, square).0 | (turn as u16) << 12)
    }

    /// The square of the piece that moves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_low_bits(self.0.get() as u32)
    }

    /// The square that it steps to; its own if it doesn't step.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_low_bits(self.0.get() as u32 >> 6)
    }

    /// The rotation, if the piece turns.
    pub const fn turn(self) -> Option<Turn> {
        [None, Some(Turn::Right), Some(Turn::About), Some(Turn::Left)][self.quarter_turns()]
    }

    #[inline(always)]
    pub(crate) const fn quarter_turns(self) -> usize {
        (self.0.get() >> 12 & 3) as usize
    }

    /// The packed form, for the engine's tables.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn pack(self) -> NonZeroU16 {
        self.0
    }

    /// Any bits give some move, which must be checked for legality before it is played.
    #[doc(hidden)]
    #[inline(always)]
    pub fn unpack(bits: NonZeroU16) -> Self {
        Self(PRESENT | (bits.get() & 0x3fff))
    }
}
