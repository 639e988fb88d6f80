//! Scores.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A position's value for the side to move: centipawns, or ±(32,000 − ply) for a King's zap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    const WIN: Self = Self(32_000);
    /// Above every real score.
    pub(crate) const INFINITE: Self = Self(32_700);

    /// The score as a number, in hundredths of a Pawn.
    pub const fn centipawns(self) -> i32 {
        self.0
    }

    /// If the score is a forced win or loss, the plies until a King is zapped, that move included.
    pub const fn plies_to_zap(self) -> Option<u32> {
        if self.is_decisive() { Some((Self::WIN.0 - self.0.abs()) as u32 + 1) } else { None }
    }

    /// The score of the move at `ply` that zaps a King.
    #[inline(always)]
    pub(crate) fn of_king_zap(mover_wins: bool, ply: u8) -> Self {
        let win = Self::WIN - i32::from(ply);
        if mover_wins { win } else { -win }
    }

    /// The form for the transposition table, where a win counts its plies from the node.
    #[inline(always)]
    pub(crate) fn to_table(self, ply: u8) -> i16 {
        self.hastened(i32::from(ply)).0 as i16
    }

    #[inline(always)]
    pub(crate) fn from_table(stored: i16, ply: u8) -> Self {
        Self(stored.into()).hastened(-i32::from(ply))
    }

    #[inline(always)]
    pub(crate) const fn is_loss(self) -> bool {
        self.is_decisive() && self.0 < 0
    }

    #[inline(always)]
    pub(crate) const fn is_decisive(self) -> bool {
        // Far above any evaluation, and far below a win at the deepest ply.
        self.0.abs() > 30_000
    }

    #[inline(always)]
    fn hastened(self, plies: i32) -> Self {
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
    for mover_wins in [true, false] {
        let stored = Score::of_king_zap(mover_wins, 9).to_table(6);
        assert_eq!(Score::from_table(stored, 2), Score::of_king_zap(mover_wins, 5));
    }
    assert_eq!(Score::from_table(Score(-250).to_table(6), 2), Score(-250));
    assert_eq!(Score::of_king_zap(true, 0).plies_to_zap(), Some(1));
    assert_eq!(Score(250).plies_to_zap(), None);
}
