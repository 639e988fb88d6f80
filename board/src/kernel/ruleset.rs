//! What the search needs to know about an edition.

use super::{Bitboard, Cpu, Motion, PieceTo, Planes, Shot, State};
use crate::{IllegalMove, Move, Square};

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

    /// [`Self::winning_move`]; and if there is none, does as [`Self::zap_candidates`] does.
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

    /// A move that zaps the enemy King. Where it saves much time, a rare one may be overlooked.
    #[inline(always)]
    fn likely_win(cpu: impl Cpu, state: &State) -> Option<Move> {
        Self::winning_move(cpu, state)
    }

    /// [`Self::zap_candidates`], with the same licence.
    #[inline(always)]
    fn likely_zaps(cpu: impl Cpu, state: &State, visit: impl FnMut(Move)) {
        Self::zap_candidates(cpu, state, visit);
    }

    /// False only if the shot, with any that follow it, will gain no Pawn.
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

    /// Takes a legal move apart. An edition in which a move may have two steps must override this.
    #[inline(always)]
    fn motion(legal: Move) -> Motion {
        Motion::single(legal)
    }

    /// The piece-to index of a legal move.
    #[inline(always)]
    fn piece_to(state: &State, legal: Move) -> PieceTo {
        let motion = Self::motion(legal);
        state.planes.piece_to_in_place(motion.from).turned(motion.quarter_turns).moved(motion.to)
    }

    /// Makes a move and sees where its first shot will go.
    #[inline(always)]
    fn aim(state: &State, legal: Move) -> Shot {
        state.aim(Self::motion(legal))
    }

    /// Completes a turn that was aimed from `state`, and reports each square that it clears.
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
