//! The value of a position.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A position's value for the side to move: centipawns, or ±(32,000 − ply) for the move that ends
/// the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

impl Score {
    const WIN: Self = Self(32_000);
    /// Above every real score.
    pub const INFINITE: Self = Self(32_700);

    /// A score of this many hundredths of a Pawn.
    #[inline(always)]
    pub const fn new(centipawns: i32) -> Self {
        Self(centipawns)
    }

    /// The score as a number, in hundredths of a Pawn.
    #[inline(always)]
    pub const fn centipawns(self) -> i32 {
        self.0
    }

    /// If the score is a forced win or loss, the plies until a King is zapped, that move included.
    pub const fn plies_to_zap(self) -> Option<u32> {
        if self.is_decisive() { Some((Self::WIN.0 - self.0.abs()) as u32 + 1) } else { None }
    }

    /// The score of a move at `ply` that wins the game.
    #[inline(always)]
    pub fn win(ply: u8) -> Self {
        Self::WIN - i32::from(ply)
    }

    /// Converts the score for the transposition table, where the distance to a win is counted from
    /// the node and not from the root.
    #[inline(always)]
    pub fn to_table(self, ply: u8) -> i16 {
        self.nearer_by(i32::from(ply)).0 as i16
    }

    /// The inverse of [`Self::to_table`].
    #[inline(always)]
    pub fn from_table(stored: i16, ply: u8) -> Self {
        Self(stored.into()).nearer_by(-i32::from(ply))
    }

    /// Whether the side to move is forced to lose.
    #[inline(always)]
    pub const fn is_loss(self) -> bool {
        self.is_decisive() && self.0 < 0
    }

    /// Whether it is a forced win or a forced loss.
    #[inline(always)]
    pub const fn is_decisive(self) -> bool {
        // This is far above any evaluation, and far below a win at the deepest ply.
        self.0.abs() > 30_000
    }

    /// Brings a win or a loss this many plies nearer. Any other score stays as it is.
    #[inline(always)]
    fn nearer_by(self, plies: i32) -> Self {
        if self.is_decisive() { self + self.0.signum() * plies } else { self }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, centipawns: i32) -> Self {
        Self(self.0 + centipawns)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, centipawns: i32) -> Self {
        Self(self.0 - centipawns)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn a_stored_win_keeps_its_distance_from_the_node() {
    assert_eq!(Score::from_table(Score::win(9).to_table(6), 2), Score::win(5));
    assert_eq!(Score::from_table((-Score::win(9)).to_table(6), 2), -Score::win(5));
    assert_eq!(Score::from_table(Score(-250).to_table(6), 2), Score(-250));
    assert_eq!(Score::win(0).plies_to_zap(), Some(1));
    assert_eq!(Score(250).plies_to_zap(), None);
}
