//! The ways to break the rules.

use crate::{Color, Square};

/// The most moves that a [`Game`](crate::Game) holds, counting both sides'.
pub const MAX_GAME_PLIES: usize = 10_000;

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The origin is empty.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// The piece on the origin belongs to the side that is not to move.
    #[error("the piece on {0} is {1}'s, and it is {mover}'s turn", mover = !*.1)]
    OpponentsPiece(Square, Color),
    /// The target is no neighbour of the origin.
    #[error("a piece steps only to a neighbouring square, and {1} is not next to {0}")]
    TooFar(Square, Square),
    /// A null move was written on a Pawn's square.
    #[error("the null move is written with the King's square, and {0} holds a Pawn")]
    PawnNullMove(Square),
    /// The Pawn is in the opponent's beam (2016).
    #[error("the Pawn on {0} is pinned: the opponent's beam touches it")]
    Pinned(Square),
    /// A double move was given in an edition without them.
    #[error("this edition has no double moves; they belong to the 2018 rules")]
    NoDoubleMoves,
    /// The null move was given in an edition without it (2018).
    #[error("this edition has no null move: a piece must step or turn")]
    NoNullMove,
    /// The target holds one of the mover's pieces (2018).
    #[error("a piece swaps only with an enemy, and the mover's own piece blocks {0}")]
    BlockedByOwnPiece(Square),
    /// A swap lacks its second part (2018).
    #[error("after the swap onto {0} the piece must also turn, or step to an empty square")]
    SwapUnfinished(Square),
    /// A double move's swap square holds no piece of the opponent's (2018).
    #[error("a double move starts with a swap with an enemy piece, and there is none on {0}")]
    NoEnemyToSwap(Square),
    /// A double move's last square is taken (2018).
    #[error("the step after a swap needs an empty square, and {0} is taken")]
    SecondStepBlocked(Square),
    /// Ko: nothing would change.
    #[error("Ko forbids a move that zaps nothing and leaves the board as it was")]
    KoUnchanged,
    /// Ko: the opponent's move would be undone.
    #[error("Ko forbids a move that zaps nothing and undoes the opponent's last move")]
    KoUndo,
    /// A King has been zapped.
    #[error("the game is over: {0}'s King has been zapped")]
    GameOver(Color),
    /// The game has [`MAX_GAME_PLIES`] moves already.
    #[error("a game is limited to {MAX_GAME_PLIES} plies")]
    GameTooLong,
}
