//! What the search needs to know about an edition.

use super::{Cpu, Landing, Planes, Shot, State};
use crate::{IllegalMove, Move, Square};

/// The most Pawns that one side may have. No edition starts with more than seven, and with many
/// more the unbounded quiescence search can make even depth 1 take hours.
pub const MAX_PAWNS: u32 = 8;

/// Room for every legal move: eleven for each piece, and the null move.
pub const MAX_MOVES: usize = ((MAX_PAWNS as usize + 1) * 11 + 1).next_multiple_of(8);

/// What came of a move.
#[derive(Clone, Copy, Debug)]
pub enum Played {
    /// Both Kings stand.
    GoesOn {
        /// The position, with the opponent to move.
        next: State,
        /// Whether any Pawn was removed.
        zapped: bool,
        /// The opponent's Pawns removed, less the mover's own.
        gain: i8,
    },
    /// The game is over.
    KingZapped {
        /// Whether it was the opponent's King.
        mover_wins: bool,
        /// The board without that King.
        remains: Planes,
    },
}

/// An edition's rules. The search takes one as a type parameter, so they cost no dispatch.
pub trait Ruleset: Send + Sync + 'static {
    /// The year.
    const NAME: &str;
    /// The start position's FEN.
    const START: &str;
    /// Benchmark positions, as names and FENs.
    const SUITE: &[(&str, &str)];
    /// This many plies in a row without a zap draw the game.
    const QUIET_PLIES_TO_DRAW: usize;

    /// Visits each legal move once, with its [`Self::landing`].
    fn legal_moves(state: &State, visit: impl FnMut(Move, Landing));

    /// Accepts just the moves that [`Self::legal_moves`] visits.
    fn check(state: &State, candidate: Move) -> Result<(), IllegalMove>;

    /// What the move's piece is, and where and how it ends up.
    fn landing(state: &State, legal: Move) -> Landing;

    /// Whether `candidate`, which may be any move, is legal and zaps the enemy King.
    fn wins(state: &State, candidate: Move) -> bool;

    /// A move that zaps the enemy King, if there is one.
    fn winning_move(cpu: impl Cpu, state: &State) -> Option<Move>;

    /// Visits, in the order of [`Self::legal_moves`], every move that gains Pawns, and few others.
    /// A visited move is legal if it zaps anything.
    fn zap_candidates(cpu: impl Cpu, state: &State, visit: impl FnMut(Move));

    /// False only if the shot will gain no Pawn.
    fn may_gain(shot: &Shot) -> bool;

    /// Completes a turn that was aimed from `state`, and reports each square that it clears.
    fn fire(state: &State, shot: Shot, on_zap: impl FnMut(Square)) -> Played;

    /// Plays a legal move.
    #[inline(always)]
    fn play(state: &State, legal: Move) -> Played {
        Self::fire(state, state.aim(legal), |_| {})
    }
}
