//! Which table a position belongs to.

use leiserchess_board::Position;

use super::index::{BLOCK, PAWN_BLOCKS};

/// The pieces of a table. Each table includes the smaller ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Material {
    /// King against King.
    Kings,
    /// Two Kings, and one Pawn of either side.
    KingsAndPawn,
}

/// A position that no table holds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the position has {0} pieces, and the endgame tables hold at most 3: two Kings and a Pawn")]
pub struct TooManyPieces(u32);

impl Material {
    /// The smallest table that holds `position`.
    pub fn of(position: &Position) -> Result<Self, TooManyPieces> {
        match position.state().planes.occupied().len() {
            2 => Ok(Self::Kings),
            3 => Ok(Self::KingsAndPawn),
            pieces => Err(TooManyPieces(pieces)),
        }
    }

    /// The most pieces on a board, Kings included.
    pub const fn pieces(self) -> u32 {
        match self {
            Self::Kings => 2,
            Self::KingsAndPawn => 3,
        }
    }

    pub(super) const fn blocks(self) -> usize {
        match self {
            Self::Kings => 1,
            Self::KingsAndPawn => 1 + 2 * PAWN_BLOCKS,
        }
    }

    pub(super) const fn entries(self) -> usize {
        self.blocks() * BLOCK
    }
}
