//! What the search needs to know about an edition.

use super::cpu::Cpu;
use super::move_parts::MoveParts;
use super::planes::PieceTo;
use super::state::{Played, Shot, State};
use crate::bitboard::Bitboard;
use crate::{IllegalMove, Move, Square};

/// Who can zap a King with their next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinOrThreat {
    /// The mover can, with this.
    Win(Move),
    /// The mover can't. The opponent could with this, if the mover passed.
    Threat(Option<Move>),
}

/// An edition's rules. The search takes one as a type parameter, so they cost no dispatch.
///
/// The defaults are those of the 2013 edition.
pub trait Ruleset: Send + Sync + 'static {
    /// The start position's FEN.
    const START: &str;
    /// Benchmark positions, as names and FENs.
    const SUITE: &[(&str, &str)];
    /// The Pawns that each side starts with.
    const PAWNS: usize;
    /// No position has more legal moves.
    const MAX_MOVES: usize;
    /// Whether the laser fires again after each Pawn that it removes.
    const FIRES_UNTIL_IT_MISSES: bool = false;
    /// This many plies in a row without a zap draw the game.
    const QUIET_PLIES_TO_DRAW: usize = 200;
    /// This many plies in all draw the game.
    const PLIES_TO_DRAW: Option<usize> = None;

    /// Visits each legal move once, with its [`Self::piece_to`].
    fn legal_moves(state: &State, visit: impl FnMut(Move, PieceTo));

    /// Refuses the kinds of move that the edition doesn't have.
    fn check_form(candidate: Move) -> Result<(), IllegalMove>;

    /// Accepts just the moves that [`Self::legal_moves`] visits.
    fn check(state: &State, candidate: Move) -> Result<(), IllegalMove>;

    /// Whether `candidate`, which may be any move, is legal and zaps the enemy King.
    fn wins(state: &State, candidate: Move) -> bool;

    /// A move that zaps the enemy King, if there is one: the null move, or else the first in the
    /// order of [`Self::legal_moves`].
    fn winning_move(cpu: impl Cpu, state: &State) -> Option<Move>;

    /// Visits, in the order of [`Self::legal_moves`], every move that gains Pawns, and few others.
    /// A visited move is legal if it zaps anything.
    fn zap_candidates(cpu: impl Cpu, state: &State, visit: impl FnMut(Move));

    /// Returns [`Self::winning_move`]. If there is none, it has visited [`Self::zap_candidates`].
    #[inline(always)]
    fn win_or_zap_candidates(
        cpu: impl Cpu,
        state: &State,
        visit: impl FnMut(Move),
    ) -> Option<Move> {
        let win = Self::winning_move(cpu, state);
        if win.is_none() {
            Self::zap_candidates(cpu, state, visit);
        }
        win
    }

    /// The mover's [`Self::winning_move`], or else the opponent's after a pass.
    #[inline(always)]
    fn win_or_threat(cpu: impl Cpu, state: &State) -> WinOrThreat {
        match winning_move_by_call::<Self>(cpu, state) {
            Some(win) => WinOrThreat::Win(win),
            None => WinOrThreat::Threat(winning_move_by_call::<Self>(cpu, &state.passed())),
        }
    }

    /// Whether the shot and those after it may gain a Pawn. A false answer is always right.
    #[inline(always)]
    fn may_gain(shot: &Shot) -> bool {
        shot.beam.victim.meets(shot.planes.enemy)
    }

    /// The mover's pieces that may not move.
    #[inline(always)]
    fn pinned(_state: &State) -> Bitboard {
        Bitboard::EMPTY
    }

    /// The only move that can restore the board from before the opponent's last move. Ko forbids
    /// it unless it zaps.
    #[inline(always)]
    fn undoing_move(state: &State) -> Option<Move> {
        state.last_swap()
    }

    /// Unpacks a legal move. An edition in which a move may have two steps must override this.
    #[inline(always)]
    fn move_parts(legal: Move) -> MoveParts {
        MoveParts::single(legal)
    }

    /// The piece-to index of a legal move.
    #[inline(always)]
    fn piece_to(state: &State, legal: Move) -> PieceTo {
        let parts = Self::move_parts(legal);
        state.planes.piece_to_in_place(parts.from).turned(parts.quarter_turns).moved(parts.to)
    }

    /// Makes a move and traces its first shot, but removes nothing yet.
    #[inline(always)]
    fn aim(state: &State, legal: Move) -> Shot {
        state.aim(Self::move_parts(legal))
    }

    /// Fires a shot that [`Self::aim`] made from `state`, and calls `on_zap` with each square that
    /// it clears.
    #[inline(always)]
    fn fire(state: &State, mut shot: Shot, mut on_zap: impl FnMut(Square)) -> Played {
        while let Some(victim) = shot.beam.victim.first() {
            on_zap(victim);
            if shot.planes.kings.contains(victim) {
                return shot.zap_king();
            }
            shot.zap_pawn();
            if !Self::FIRES_UNTIL_IT_MISSES {
                break;
            }
        }
        shot.finish(state)
    }

    /// Plays a legal move.
    #[inline(always)]
    fn play(state: &State, legal: Move) -> Played {
        Self::fire(state, Self::aim(state, legal), |_| {})
    }
}

/// [`Ruleset::winning_move`] as a function of its own, so that one copy serves all.
#[inline(always)]
fn winning_move_by_call<R: Ruleset + ?Sized>(cpu: impl Cpu, state: &State) -> Option<Move> {
    cpu.call(
        #[inline(always)]
        || R::winning_move(cpu, state),
    )
}
