//! Moves, packed into sixteen bits.

use std::num::NonZeroU16;

use crate::Square;
use crate::bitboard::neighbours;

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

/// A step, a rotation, the null move or a double move. It need not be legal anywhere.
///
/// It is displayed and parsed as `d3e4`, `d3R` or `h0h0`; a double move as `d5e4f5` or `e4d5R`.
// Bits 0–5 hold the origin and 6–11 the last square. The top four are `01` and the quarter turns,
// or `1` and the first of two steps. So they are never zero, and `Option<Move>` costs nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

const ONE_STEP: NonZeroU16 = NonZeroU16::new(1 << 14).unwrap();
const TWO_STEPS: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();

/// What each of the eight steps adds to a square's index.
const STEPS: [i8; 8] = [-9, -8, -7, -1, 1, 7, 8, 9];

/// The bits that encode a first step, by the difference of its squares modulo 64.
static STEP_BITS: [u16; 64] = {
    let (mut bits, mut step) = ([0; 64], 0);
    while step < STEPS.len() {
        bits[STEPS[step] as usize % 64] = (step as u16) << 12;
        step += 1;
    }
    bits
};

#[inline(always)]
fn ends(from: Square, to: Square) -> u16 {
    (from.index() | to.index() << 6) as u16
}

impl Move {
    /// A step or a swap. With the King's square twice, it is the null move.
    #[inline(always)]
    pub fn step(from: Square, to: Square) -> Self {
        Self(ONE_STEP | ends(from, to))
    }

    /// A rotation on the spot.
    #[inline(always)]
    pub fn rotate(square: Square, turn: Turn) -> Self {
        Self::with_turn(square, square, turn)
    }

    /// A double move: a swap with the piece on `swap`, and a turn there. It is `None` unless the
    /// squares are neighbours.
    pub fn swap_and_turn(from: Square, swap: Square, turn: Turn) -> Option<Self> {
        neighbours(from).contains(swap).then(|| Self::with_turn(from, swap, turn))
    }

    /// A double move: a swap with the piece on `swap`, and a step from there. It is `None` unless
    /// each square is a neighbour of the one before.
    #[inline(always)]
    pub fn swap_and_step(from: Square, swap: Square, to: Square) -> Option<Self> {
        let around = neighbours(swap);
        (around.contains(from) && around.contains(to)).then(|| Self::with_two_steps(from, swap, to))
    }

    #[inline(always)]
    pub(crate) fn with_turn(from: Square, to: Square, turn: Turn) -> Self {
        Self(Self::step(from, to).0 | (turn as u16) << 12)
    }

    /// A swap and a step. `swap` must be a neighbour of `from`.
    #[inline(always)]
    pub(crate) fn with_two_steps(from: Square, swap: Square, to: Square) -> Self {
        Self(TWO_STEPS | STEP_BITS[swap.index().wrapping_sub(from.index()) % 64] | ends(from, to))
    }

    /// The square of the piece that moves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_low_bits(self.0.get() as u32)
    }

    /// The square that it ends on; its own if it doesn't step.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_low_bits(self.0.get() as u32 >> 6)
    }

    /// The square that a double move swaps onto, before its turn or its second step. Any other move
    /// has none, even if it is a step that swaps.
    #[inline(always)]
    pub const fn swap_square(self) -> Option<Square> {
        if self.steps_twice() {
            Some(self.first_step())
        } else if !self.is_step() && self.from().index() != self.to().index() {
            Some(self.to())
        } else {
            None
        }
    }

    /// The rotation, if the piece turns.
    #[inline(always)]
    pub const fn turn(self) -> Option<Turn> {
        let quarter_turns = if self.steps_twice() { 0 } else { self.turn_bits() };
        [None, Some(Turn::Right), Some(Turn::About), Some(Turn::Left)][quarter_turns]
    }

    /// Whether it is one step, or the null move, and nothing more.
    #[inline(always)]
    pub(crate) const fn is_step(self) -> bool {
        self.0.get() >> 12 == ONE_STEP.get() >> 12
    }

    #[inline(always)]
    pub(crate) const fn steps_twice(self) -> bool {
        self.0.get() & TWO_STEPS.get() != 0
    }

    /// The number of quarter turns. Only valid for a move that doesn't step twice.
    #[inline(always)]
    pub(crate) const fn turn_bits(self) -> usize {
        (self.0.get() >> 12 & 3) as usize
    }

    /// The square of the swap. Only valid for a move that steps twice.
    #[inline(always)]
    pub(crate) const fn first_step(self) -> Square {
        let step = STEPS[(self.0.get() >> 12 & 7) as usize];
        Square::from_low_bits((self.0.get() as u32).wrapping_add_signed(step as i32))
    }

    /// The packed form, for the engine's tables.
    #[inline(always)]
    pub const fn pack(self) -> NonZeroU16 {
        self.0
    }

    /// Reads a packed move. Any bits give some move, so check that it is legal before playing it.
    #[inline(always)]
    pub fn unpack(bits: NonZeroU16) -> Self {
        Self(bits | !bits.get() >> 1 & ONE_STEP.get())
    }
}
