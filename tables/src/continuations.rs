//! Continuation history: how well a kind of move has done in a given context.

use std::num::NonZeroU16;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI16, AtomicU16};

use crate::memory::LINE_BYTES;

/// Every rating lies between minus this and plus this.
pub const MAX_RATING: i32 = 1 << 13;

/// A rating for each of `CELLS` kinds of move in each of `CONTEXTS` contexts. It also has a
/// *counter-move* for each kind, which is the last reply that refuted it. A kind of `CELLS` or more
/// wraps around.
#[derive(Debug)]
pub struct ContinuationTable<const CELLS: usize, const CONTEXTS: usize> {
    ratings: Box<[Row<AtomicI16, CELLS>]>,
    counter_moves: Row<AtomicU16, CELLS>,
}

/// A row is aligned to a cache line, so that the allocator has no effect on which cells share a
/// line.
#[derive(Debug)]
#[repr(align(64))]
struct Row<T, const CELLS: usize>([T; CELLS]);

impl<const CELLS: usize, const CONTEXTS: usize> Default for ContinuationTable<CELLS, CONTEXTS> {
    fn default() -> Self {
        let ratings = (0..CONTEXTS).map(|_| Row([const { AtomicI16::new(0) }; CELLS])).collect();
        Self { ratings, counter_moves: Row([const { AtomicU16::new(0) }; CELLS]) }
    }
}

impl<const CELLS: usize, const CONTEXTS: usize> ContinuationTable<CELLS, CONTEXTS> {
    /// How much memory a table takes, without its padding.
    pub const BYTES: usize =
        size_of::<Box<[u8]>>() + (CONTEXTS + 1) * size_of::<[AtomicI16; CELLS]>();

    /// The last context, which must never be written. Its ratings stay zero, so a search can read it in
    /// place of a context that is missing, without a branch.
    pub const BLANK: usize = CONTEXTS - 1;

    /// For [`Self::line_of`], the counter-moves count as one more context.
    pub const COUNTER_MOVES: usize = CONTEXTS;

    /// Which of the table's cache lines holds a rating.
    pub fn line_of(context: usize, kind: usize) -> usize {
        let row = context * size_of::<Row<AtomicI16, CELLS>>();
        (row + kind % CELLS * size_of::<AtomicI16>()) / LINE_BYTES
    }

    /// The rating of a kind of move in a context.
    #[inline(always)]
    pub fn rating(&self, context: usize, kind: usize) -> i32 {
        self.ratings[context].0[kind % CELLS].load(Relaxed).into()
    }

    /// Adds `bonus` to a rating, scaled down as the rating nears its bound ("history gravity").
    #[inline(always)]
    pub fn adjust(&self, context: usize, kind: usize, bonus: i32) {
        let (old, bonus) = (self.rating(context, kind), bonus.clamp(-MAX_RATING, MAX_RATING));
        self.set_rating(context, kind, old + bonus - old * bonus.abs() / MAX_RATING);
    }

    /// Replaces a rating, with one whose size is at most [`MAX_RATING`].
    #[inline(always)]
    pub fn set_rating(&self, context: usize, kind: usize, rating: i32) {
        self.ratings[context].0[kind % CELLS].store(rating as i16, Relaxed);
    }

    /// The move that last refuted this kind of move.
    #[inline(always)]
    pub fn counter_move(&self, kind: usize) -> Option<NonZeroU16> {
        NonZeroU16::new(self.counter_moves.0[kind % CELLS].load(Relaxed))
    }

    /// Records that `reply` refuted this kind of move.
    #[inline(always)]
    pub fn record_counter_move(&self, kind: usize, reply: NonZeroU16) {
        self.counter_moves.0[kind % CELLS].store(reply.get(), Relaxed);
    }

    /// Makes this table a copy of `other`.
    pub fn copy_from(&self, other: &Self) {
        for (to, from) in self.ratings.iter().zip(&other.ratings) {
            to.0.iter().zip(&from.0).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
        }
        for (to, from) in self.counter_moves.0.iter().zip(&other.counter_moves.0) {
            to.store(from.load(Relaxed), Relaxed);
        }
    }

    /// Sets every rating to zero, and forgets every counter-move.
    pub fn clear(&self) {
        self.ratings.iter().flat_map(|row| &row.0).for_each(|cell| cell.store(0, Relaxed));
        self.counter_moves.0.iter().for_each(|cell| cell.store(0, Relaxed));
    }
}

#[test]
fn a_rating_approaches_its_bound_and_never_passes_it() {
    let table = ContinuationTable::<8, 5>::default();
    for (bonus, end) in [(700, MAX_RATING), (-1, -MAX_RATING), (i32::MAX, MAX_RATING)] {
        for _ in 0..4 * MAX_RATING {
            table.adjust(3, 5, bonus);
            assert!(table.rating(3, 5).abs() <= MAX_RATING);
        }
        assert!((table.rating(3, 5) - end).abs() <= MAX_RATING / 100, "{bonus}");
    }
    assert_eq!([table.rating(3, 6), table.rating(4, 5)], [0, 0]);
}

#[test]
fn a_rating_lies_in_the_line_that_the_table_names() {
    type Table = ContinuationTable<100, 3>;
    let table = Table::default();
    let line = |row: usize, kind: usize| {
        std::ptr::from_ref(&table.ratings[row].0[kind]).addr() / LINE_BYTES
    };
    for (context, kind) in [(0, 31), (0, 32), (1, 0), (2, 99)] {
        assert_eq!(line(context, kind) - line(0, 0), Table::line_of(context, kind));
    }
    assert!(Table::line_of(Table::COUNTER_MOVES, 0) > Table::line_of(2, 99));
}
