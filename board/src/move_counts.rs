//! The counts of moves that the draws depend on.

use crate::Color;

/// How far a game has come, as the last two fields of a chess FEN say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveCounts {
    /// The plies since the last zap.
    pub without_zap: usize,
    /// The plies since the game began.
    pub in_all: usize,
}

impl MoveCounts {
    /// The counts of a FEN. Move 1 is taken as the game's beginning, whichever side is to move.
    pub(crate) fn of_fen(without_zap: usize, move_number: usize, mover: Color) -> Self {
        let in_all = match move_number {
            0 | 1 => 0,
            _ => 2 * (move_number - 1) + usize::from(mover == Color::Black),
        };
        Self { without_zap, in_all }
    }

    /// The counts after a move that `zaps` a piece or not.
    pub(crate) fn after(self, zaps: bool) -> Self {
        Self { without_zap: if zaps { 0 } else { self.without_zap + 1 }, in_all: self.in_all + 1 }
    }

    /// The number of the move that `mover` is about to make, from 1.
    pub(crate) fn move_number(self, mover: Color) -> usize {
        (self.in_all + usize::from(mover == Color::White)) / 2 + 1
    }
}
