//! Leiserchess as the search sees it.

use std::marker::PhantomData;

use leiserchess_board::Move;
use leiserchess_board::kernel::{self, Cpu, MAX_PAWNS, PieceTo, Ruleset, Shot, State};
use leiserchess_search::{self as search, Candidate, GameResult, MAX_DEPTH, MAX_PLY, Played};

// Past the greatest depth, a search goes on only by zapping Pawns.
const _: () = assert!(MAX_DEPTH as usize + 2 * MAX_PAWNS as usize + 2 <= MAX_PLY);

/// The edition `R`, compiled for the instruction set `C`.
pub(crate) struct Leiserchess<R, C> {
    pub(crate) cpu: C,
    rules: PhantomData<R>,
}

impl<R, C> Leiserchess<R, C> {
    pub(crate) fn new(cpu: C) -> Self {
        Self { cpu, rules: PhantomData }
    }
}

impl<R: Ruleset, C: Cpu> Leiserchess<R, C> {
    /// Ends a move that was aimed from `state`.
    #[inline(always)]
    pub(crate) fn fire(state: &State, shot: Shot) -> Played<Self> {
        match R::fire(state, shot, |_| {}) {
            kernel::Played::GoesOn { next, zapped, gain } => {
                Played::GoesOn(next, Zapped { any: zapped, gain })
            }
            kernel::Played::KingZapped { mover_wins: true, .. } => Played::Ended(GameResult::Win),
            kernel::Played::KingZapped { .. } => Played::Ended(GameResult::Loss),
        }
    }
}

impl<R, C: Copy> Copy for Leiserchess<R, C> {}

impl<R, C: Copy> Clone for Leiserchess<R, C> {
    fn clone(&self) -> Self {
        *self
    }
}

/// What a move's shots removed.
#[derive(Clone, Copy)]
pub(crate) struct Zapped {
    /// Whether they removed any Pawn.
    pub(crate) any: bool,
    /// The opponent's Pawns, less the mover's own.
    pub(crate) gain: i8,
}

#[inline(always)]
pub(crate) fn candidate(mv: Move, piece_to: PieceTo) -> Candidate {
    Candidate { mv: mv.pack(), history_index: piece_to.index() as u16 }
}

impl<R: Ruleset, C: Cpu> search::Game for Leiserchess<R, C> {
    type Position = State;
    type Effect = Zapped;
    const MAX_MOVES: usize = R::MAX_MOVES;

    #[inline(always)]
    fn key(state: &State) -> u64 {
        state.key
    }

    #[inline(always)]
    fn likely_key_after(state: &State, mv: search::Move) -> Option<u64> {
        Some(state.likely_key_after(R::move_parts(Move::unpack(mv))))
    }

    #[inline(always)]
    fn legal_moves(state: &State, mut visit: impl FnMut(Candidate)) {
        R::legal_moves(
            state,
            #[inline(always)]
            |mv, piece_to| visit(candidate(mv, piece_to)),
        );
    }

    #[inline(always)]
    fn check(state: &State, mv: search::Move) -> Option<Candidate> {
        let mv = Move::unpack(mv);
        R::check(state, mv).ok()?;
        Some(candidate(mv, R::piece_to(state, mv)))
    }

    #[inline(always)]
    fn play(state: &State, mv: search::Move) -> Played<Self> {
        Self::fire(state, R::aim(state, Move::unpack(mv)))
    }

    /// A King can always turn.
    #[inline(always)]
    fn result_if_no_move(_: &State) -> Option<GameResult> {
        None
    }

    #[inline(always)]
    fn call<T>(self, body: impl FnOnce() -> T) -> T {
        self.cpu.call(body)
    }
}
