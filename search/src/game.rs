//! What the search needs to know of a game's rules.

use std::num::NonZeroU16;

/// A move, packed by its game into any sixteen bits but zero. The tables store it as it is.
pub type Move = NonZeroU16;

/// A legal move, with its cell in the history table.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// Moves that share an index share a history score. Piece-to and from-to are the usual ones.
    pub history_index: u16,
}

/// How a game ends for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum GameResult {
    Win,
    Loss,
    Draw,
}

/// What came of a move.
pub enum Played<G: Game> {
    /// The next position, with the opponent to move, and what the move did on the way.
    GoesOn(G::Position, G::Effect),
    /// The move itself ended the game, with this result for its mover.
    Ended(GameResult),
}

/// A game for two sides who move in turn.
///
/// Its value is usually empty, and may prove which instructions the processor has. Mark the methods
/// `#[inline(always)]`, as they are called at every node.
pub trait Game: Copy + Send + Sync + 'static {
    /// A position. The search copies it for each move, and never takes a move back.
    type Position: Clone + Send + Sync;
    /// What a profile is told of a move besides the next position, such as what it captured.
    type Effect: Copy;
    /// No position has more legal moves. It is at most [`MAX_MOVES`](crate::MAX_MOVES).
    const MAX_MOVES: usize;

    /// The position's hash key.
    fn key(position: &Self::Position) -> u64;

    /// A guess at the key after a legal move, for prefetching, if there is a cheap one.
    fn likely_key_after(_position: &Self::Position, _mv: Move) -> Option<u64> {
        None
    }

    /// Visits each legal move once, always in the same order.
    fn legal_moves(position: &Self::Position, visit: impl FnMut(Candidate));

    /// The move, if it is legal. It comes from a table, so it may be any position's.
    fn check(position: &Self::Position, mv: Move) -> Option<Candidate>;

    /// Plays a legal move.
    fn play(position: &Self::Position, mv: Move) -> Played<Self>;

    /// The result for the side to move if it has no legal move, as in checkmate and stalemate.
    fn result_if_no_move(position: &Self::Position) -> Option<GameResult>;

    /// Runs `body` as a function of its own. Every recursion of the search passes through here, so
    /// a game can override it to compile the search with more instructions.
    #[inline(never)]
    fn call<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}
