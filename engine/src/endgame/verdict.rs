//! The value of a solved position.

use std::cmp::Ordering;
use std::fmt;

/// The result of perfect play for the side to move. The better verdict is the greater.
///
/// A distance counts the plies until a King is zapped, that move included, when the winner hurries
/// and the loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The mover wins in this many plies.
    Win(u32),
    /// The mover loses in this many plies.
    Loss(u32),
    /// Neither side can force a King's zap.
    Draw,
}

impl Verdict {
    /// The distance, unless it is a draw.
    pub const fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// Reads an entry: the distance, or 0 for a draw. Odd distances are wins and even ones losses:
    /// a King needs three mirrors to zap itself, so here the winner always moves last.
    #[inline(always)]
    pub(super) const fn of_entry(entry: u8) -> Self {
        match entry {
            0 => Self::Draw,
            _ if entry % 2 == 1 => Self::Win(entry as u32),
            _ => Self::Loss(entry as u32),
        }
    }

    /// The verdict on a move that leaves the opponent with this one.
    pub(super) const fn one_ply_earlier(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Loss(plies) => Self::Win(plies + 1),
            Self::Draw => Self::Draw,
        }
    }

    /// The opponent's verdict after a move that has this one, and doesn't end the game.
    pub(crate) const fn one_ply_later(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies - 1),
            Self::Loss(plies) => Self::Win(plies - 1),
            Self::Draw => Self::Draw,
        }
    }

    /// The verdict on a move that zaps a King.
    pub(super) const fn of_king_zap(mover_wins: bool) -> Self {
        if mover_wins { Self::Win(1) } else { Self::Loss(1) }
    }

    fn sort_key(self) -> (i8, i64) {
        match self {
            Self::Win(plies) => (1, -i64::from(plies)),
            Self::Draw => (0, 0),
            Self::Loss(plies) => (-1, i64::from(plies)),
        }
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.plies() == Some(1) { "ply" } else { "plies" };
        match self {
            Self::Win(plies) => write!(f, "win in {plies} {unit}"),
            Self::Loss(plies) => write!(f, "loss in {plies} {unit}"),
            Self::Draw => f.write_str("draw"),
        }
    }
}
