//! The order of a node's moves: the table's move, the two killers, then by falling history score.

use std::marker::PhantomData;

use arrayvec::ArrayVec;
use leiserchess_board::Move;
use leiserchess_board::kernel::{MAX_MOVES, Ruleset, State};
use leiserchess_tables::HistoryTable;

use super::node::{Candidate, Candidates, Hints};

/// Yields each of a node's legal moves once, best first.
pub(super) trait MoveSource {
    fn next(&mut self, history: &HistoryTable) -> Option<Candidate>;
}

/// The root's moves come already ordered.
impl MoveSource for std::slice::Iter<'_, Candidate> {
    fn next(&mut self, _: &HistoryTable) -> Option<Candidate> {
        Iterator::next(self).copied()
    }
}

/// Ranks are compared this many at a time.
const LANES: usize = 8;

/// Generates no move until the hinted ones have failed to cut off, and never sorts.
pub(super) struct Picker<'s, R> {
    rules: PhantomData<R>,
    state: &'s State,
    /// The table's move and the killers, with no move twice.
    hinted: [Option<Move>; 3],
    next_hint: usize,
    moves: Candidates,
    /// For each move, its history score above the complement of its index, so that the greatest
    /// rank names the next move and ties fall in the order of generation. Zero once it is yielded.
    ranks: ArrayVec<u32, MAX_MOVES>,
}

const _: () = assert!(MAX_MOVES < 256 && MAX_MOVES.is_multiple_of(LANES));
const _: () = assert!(HistoryTable::MAX_SCORE < 1 << 24);

impl<'s, R: Ruleset> Picker<'s, R> {
    #[inline(always)]
    pub(super) fn new(state: &'s State, hints: Hints) -> Self {
        let [newer, older] =
            hints.killers.map(|killer| killer.filter(|_| killer != hints.table_move));
        Self {
            rules: PhantomData,
            state,
            hinted: [hints.table_move, newer, older],
            next_hint: 0,
            moves: Candidates::new(),
            ranks: ArrayVec::new(),
        }
    }

    #[inline(always)]
    fn generate(&mut self, history: &HistoryTable) {
        let hinted = self.hinted.map(|hint| hint.map_or(0, |made| made.pack().get()));
        R::legal_moves(self.state, |made, landing| {
            let bits = made.pack().get();
            let is_new = (bits != hinted[0]) & (bits != hinted[1]) & (bits != hinted[2]);
            let rank = history.score(landing.index()) << 8 | (255 - self.moves.len() as u32);
            self.ranks.push(if is_new { rank } else { 0 });
            self.moves.push(Candidate { made, landing });
        });
        while !self.ranks.len().is_multiple_of(LANES) {
            self.ranks.push(0);
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Candidate> {
        let mut greatest = [0; LANES];
        for chunk in self.ranks.as_chunks::<LANES>().0 {
            greatest = std::array::from_fn(|lane| greatest[lane].max(chunk[lane]));
        }
        let rank = greatest.into_iter().fold(0, u32::max);
        if rank == 0 {
            return None;
        }
        let index = usize::from(!(rank as u8));
        self.ranks[index] = 0;
        Some(self.moves[index])
    }
}

impl<R: Ruleset> MoveSource for Picker<'_, R> {
    #[inline(always)]
    fn next(&mut self, history: &HistoryTable) -> Option<Candidate> {
        while let Some(&hint) = self.hinted.get(self.next_hint) {
            self.next_hint += 1;
            if let Some(made) = hint
                && R::check(self.state, made).is_ok()
            {
                return Some(Candidate { made, landing: R::landing(self.state, made) });
            }
        }
        if self.moves.is_empty() {
            self.generate(history);
        }
        self.take_best()
    }
}
