//! The order of a node's moves: the table's move, the two killers, then by falling history score.

use std::marker::PhantomData;

use arrayvec::ArrayVec;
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
    /// For each of the first moves, its history score above the complement of its index, so that the
    /// greatest rank names the next move and ties fall in the order of generation. Zero for a hinted
    /// move and for the spare places.
    ranks: Option<[u32; FIRST_MOVES]>,
    /// The same for the other moves.
    later_ranks: ArrayVec<u32, { MAX_MOVES - FIRST_MOVES }>,
    /// The next move's rank.
    next_rank: u32,
}

/// So many ranks are scanned whether or not they are in use. Only double moves make for more.
const FIRST_MOVES: usize = 96;
const INDEX_BITS: u32 = MAX_MOVES.ilog2() + 1;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;
const _: () = assert!(HistoryTable::MAX_SCORE.leading_zeros() > INDEX_BITS);

impl<'s, R: Ruleset> Picker<'s, R> {
    const MAY_OVERFLOW: bool = R::MAX_MOVES > FIRST_MOVES;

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
            later_ranks: ArrayVec::new(),
            next_rank: 0,
        }
    }

    #[inline(always)]
    fn generate(&mut self, history: &HistoryTable) {
        let hinted = self.hinted.map(|hint| hint.map_or(0, |made| made.pack().get()));
        let ranks = self.ranks.insert([0; FIRST_MOVES]);
        R::legal_moves(self.state, |made, landing| {
            let (bits, index) = (made.pack().get(), self.moves.len());
            let is_new = (bits != hinted[0]) & (bits != hinted[1]) & (bits != hinted[2]);
            let rank = history.score(landing.index()) << INDEX_BITS | (INDEX_MASK - index as u32);
            let rank = if is_new { rank } else { 0 };
            if Self::MAY_OVERFLOW && index >= FIRST_MOVES {
                self.later_ranks.push(rank);
            } else {
                ranks[index] = rank;
            }
            self.moves.push(Candidate { made, landing });
        });
        self.next_rank = self.greatest_below(u32::MAX);
    }

    /// The greatest rank below `bound`, or zero.
    ///
    /// Subtracting `bound` wraps just the ranks below it round to the top. With a fixed length this
    /// is a few dozen vector instructions, with no branch to mispredict and no store to wait for.
    #[inline(always)]
    fn greatest_below(&self, bound: u32) -> u32 {
        let Some(ranks) = &self.ranks else { return 0 };
        let greater = |greatest: u32, rank: &u32| greatest.max(rank.wrapping_sub(bound));
        let first = &ranks[..R::MAX_MOVES.next_multiple_of(8).min(FIRST_MOVES)];
        let later = if Self::MAY_OVERFLOW { &self.later_ranks[..] } else { &[] };
        let greatest = first.iter().fold(bound.wrapping_neg(), greater);
        later.iter().fold(greatest, greater).wrapping_add(bound)
    }

    #[inline(always)]
    fn best_index(&self) -> Option<usize> {
        (self.next_rank != 0).then_some((!self.next_rank & INDEX_MASK) as usize)
    }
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
        self.next_rank = self.greatest_below(self.next_rank);
        Some(self.moves[index])
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<Move> {
        self.best_index().map(|index| self.moves[index].made)
    }
}
