//! The order of a node's moves: a few hinted ones, then the rest by falling merit.

use std::marker::PhantomData;

use arrayvec::ArrayVec;
use leiserchess_board::Move;
use leiserchess_board::kernel::{MAX_MOVES, Ruleset, State};

use super::node::{Candidate, Candidates};

/// What a history table thinks of a node's moves.
pub(super) trait Merits {
    /// A number of at most [`MERIT_BITS`] bits, higher for a better move.
    fn of(&self, candidate: Candidate) -> u32;
}

/// Yields each of a node's legal moves once, best first.
pub(super) trait MoveSource {
    /// `merits` is called only when the table is needed, as it may take a lock.
    fn next<M: Merits>(&mut self, merits: impl FnMut() -> M) -> Option<Candidate>;

    /// The move after the last one yielded, if that is known already.
    fn upcoming(&self) -> Option<Move>;
}

/// The root's moves come already ordered.
impl MoveSource for std::slice::Iter<'_, Candidate> {
    fn next<M: Merits>(&mut self, _: impl FnMut() -> M) -> Option<Candidate> {
        Iterator::next(self).copied()
    }

    fn upcoming(&self) -> Option<Move> {
        self.as_slice().first().map(|candidate| candidate.made)
    }
}

/// Generates no move until the hinted ones have failed to cut off, and never sorts.
pub(super) struct Picker<'s, R, const HINTS: usize> {
    rules: PhantomData<R>,
    state: &'s State,
    /// No move stands here twice.
    hinted: [Option<Move>; HINTS],
    next_hint: usize,
    moves: Candidates,
    /// For each of the first moves, its merit above the complement of its index, so that the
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
pub(super) const MERIT_BITS: u32 = u32::BITS - INDEX_BITS - 1;

impl<'s, R: Ruleset, const HINTS: usize> Picker<'s, R, HINTS> {
    const MAY_OVERFLOW: bool = R::MAX_MOVES > FIRST_MOVES;

    #[inline(always)]
    pub(super) fn new(state: &'s State, mut hinted: [Option<Move>; HINTS]) -> Self {
        for later in 1..HINTS {
            let is_new =
                (0..later).fold(true, |new, earlier| new & (hinted[earlier] != hinted[later]));
            hinted[later] = hinted[later].filter(|_| is_new);
        }
        Self {
            rules: PhantomData,
            state,
            hinted,
            next_hint: 0,
            moves: Candidates::new(),
            ranks: None,
            later_ranks: ArrayVec::new(),
            next_rank: 0,
        }
    }

    #[inline(always)]
    fn generate(&mut self, merits: &impl Merits) {
        let hinted = self.hinted.map(|hint| hint.map_or(0, |made| made.pack().get()));
        let ranks = self.ranks.insert([0; FIRST_MOVES]);
        R::legal_moves(
            self.state,
            #[inline(always)]
            |made, landing| {
                let (bits, index) = (made.pack().get(), self.moves.len());
                let is_new = hinted.iter().fold(true, |new, &hint| new & (bits != hint));
                let candidate = Candidate { made, landing };
                let rank = merits.of(candidate) << INDEX_BITS | (INDEX_MASK - index as u32);
                let rank = if is_new { rank } else { 0 };
                if Self::MAY_OVERFLOW && index >= FIRST_MOVES {
                    self.later_ranks.push(rank);
                } else {
                    ranks[index] = rank;
                }
                self.moves.push(candidate);
            },
        );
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

impl<R: Ruleset, const HINTS: usize> MoveSource for Picker<'_, R, HINTS> {
    #[inline(always)]
    fn next<M: Merits>(&mut self, mut merits: impl FnMut() -> M) -> Option<Candidate> {
        while let Some(&hint) = self.hinted.get(self.next_hint) {
            self.next_hint += 1;
            if let Some(made) = hint
                && R::check(self.state, made).is_ok()
            {
                return Some(Candidate { made, landing: R::piece_to(self.state, made) });
            }
        }
        if self.ranks.is_none() {
            self.generate(&merits());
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
