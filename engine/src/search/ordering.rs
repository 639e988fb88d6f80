//! The order of a node's moves: the table's move, the two killers, then by falling history score.

use std::marker::PhantomData;

use leiserchess_board::Move;
use leiserchess_board::kernel::{MAX_MOVES, Ruleset, State};
use leiserchess_tables::HistoryTable;

use super::access::Open;
use super::node::{Candidate, Candidates, Hints};

/// Yields each of a node's legal moves once, best first.
pub(super) trait MoveSource {
    /// `history` is called only when the table is needed, as it may take a lock.
    fn next<'h>(&mut self, history: impl FnOnce() -> Open<'h, HistoryTable>) -> Option<Candidate>;

    /// The move after the last one yielded, if that is known already.
    fn upcoming(&self) -> Option<Move>;
}

/// The root's moves come already ordered.
impl MoveSource for std::slice::Iter<'_, Candidate> {
    fn next<'h>(&mut self, _: impl FnOnce() -> Open<'h, HistoryTable>) -> Option<Candidate> {
        Iterator::next(self).copied()
    }

    fn upcoming(&self) -> Option<Move> {
        self.as_slice().first().map(|candidate| candidate.made)
    }
}

/// Generates no move until the hinted ones have failed to cut off, and never sorts.
pub(super) struct Picker<'s, R> {
    rules: PhantomData<R>,
    state: &'s State,
    /// The table's move and the killers, with no move twice.
    hinted: [Option<Move>; 3],
    next_hint: usize,
    moves: Candidates,
    /// For each move, its history score above the complement of its index, so that the greatest
    /// rank names the next move and ties fall in the order of generation. Zero for a hinted move and
    /// for the spare places, of which there is at least one.
    ranks: Option<[u32; MAX_MOVES]>,
    /// The next move's rank.
    next_rank: u32,
}

const _: () = assert!(MAX_MOVES < 256 && HistoryTable::MAX_SCORE < 1 << 24);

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
            ranks: None,
            next_rank: 0,
        }
    }

    #[inline(always)]
    fn generate(&mut self, history: &HistoryTable) {
        let hinted = self.hinted.map(|hint| hint.map_or(0, |made| made.pack().get()));
        let ranks = self.ranks.insert([0; MAX_MOVES]);
        R::legal_moves(self.state, |made, landing| {
            let (bits, index) = (made.pack().get(), self.moves.len());
            let is_new = (bits != hinted[0]) & (bits != hinted[1]) & (bits != hinted[2]);
            let rank = history.score(landing.index()) << 8 | (255 - index as u32);
            ranks[index] = if is_new { rank } else { 0 };
            self.moves.push(Candidate { made, landing });
        });
        self.next_rank = greatest_below(u32::MAX, ranks);
    }

    #[inline(always)]
    fn best_index(&self) -> Option<usize> {
        (self.next_rank != 0).then_some(usize::from(!(self.next_rank as u8)))
    }
}

/// Subtracting `bound` wraps just the ranks below it round to the top. With a fixed length this is
/// a few dozen vector instructions, with no branch to mispredict and no store to wait for.
#[inline(always)]
fn greatest_below(bound: u32, ranks: &[u32; MAX_MOVES]) -> u32 {
    ranks.iter().map(|rank| rank.wrapping_sub(bound)).fold(0, u32::max).wrapping_add(bound)
}

impl<R: Ruleset> MoveSource for Picker<'_, R> {
    #[inline(always)]
    fn next<'h>(&mut self, history: impl FnOnce() -> Open<'h, HistoryTable>) -> Option<Candidate> {
        while let Some(&hint) = self.hinted.get(self.next_hint) {
            self.next_hint += 1;
            if let Some(made) = hint
                && R::check(self.state, made).is_ok()
            {
                return Some(Candidate { made, landing: R::landing(self.state, made) });
            }
        }
        if self.ranks.is_none() {
            self.generate(&history());
        }
        let index = self.best_index()?;
        self.next_rank = greatest_below(self.next_rank, self.ranks.as_ref()?);
        Some(self.moves[index])
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<Move> {
        self.best_index().map(|index| self.moves[index].made)
    }
}
