//! Continuation history: how well a kind of move has done in a given context.

use std::num::NonZeroU16;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI16, AtomicU16};

/// No rating is further from zero.
pub const MAX_RATING: i32 = 1 << 13;

/// A rating for each of `CELLS` kinds of move in each of `CONTEXTS` contexts, and the last move that
/// refuted each kind. Larger kinds wrap around.
#[derive(Debug)]
pub struct ContinuationTable<const CELLS: usize, const CONTEXTS: usize> {
    ratings: Box<[[AtomicI16; CELLS]]>,
    counter_moves: [AtomicU16; CELLS],
}

impl<const CELLS: usize, const CONTEXTS: usize> Default for ContinuationTable<CELLS, CONTEXTS> {
    fn default() -> Self {
        let ratings = (0..CONTEXTS).map(|_| [const { AtomicI16::new(0) }; CELLS]).collect();
        Self { ratings, counter_moves: [const { AtomicU16::new(0) }; CELLS] }
    }
}

impl<const CELLS: usize, const CONTEXTS: usize> ContinuationTable<CELLS, CONTEXTS> {
    /// How much memory a table takes.
    pub const BYTES: usize = size_of::<Self>() + CONTEXTS * size_of::<[AtomicI16; CELLS]>();

    /// The rating of a kind of move in a context.
    #[inline(always)]
    pub fn rating(&self, context: usize, kind: usize) -> i32 {
        self.ratings[context][kind % CELLS].load(Relaxed).into()
    }

    /// Adds `bonus` to a rating, scaled down as the rating nears its bound ("history gravity").
    #[inline(always)]
    pub fn adjust(&self, context: usize, kind: usize, bonus: i32) {
        let (old, bonus) = (self.rating(context, kind), bonus.clamp(-MAX_RATING, MAX_RATING));
        let new = old + bonus - old * bonus.abs() / MAX_RATING;
        self.ratings[context][kind % CELLS].store(new as i16, Relaxed);
    }

    /// The move that last refuted this kind of move.
    #[inline(always)]
    pub fn counter_move(&self, kind: usize) -> Option<NonZeroU16> {
        NonZeroU16::new(self.counter_moves[kind % CELLS].load(Relaxed))
    }

    /// Records that `reply` refuted this kind of move.
    #[inline(always)]
    pub fn record_counter_move(&self, kind: usize, reply: NonZeroU16) {
        self.counter_moves[kind % CELLS].store(reply.get(), Relaxed);
    }

    /// Takes over all that `other` holds.
    pub fn copy_from(&self, other: &Self) {
        for (to, from) in self.ratings.as_flattened().iter().zip(other.ratings.as_flattened()) {
            to.store(from.load(Relaxed), Relaxed);
        }
        for (to, from) in self.counter_moves.iter().zip(&other.counter_moves) {
            to.store(from.load(Relaxed), Relaxed);
        }
    }

    /// Makes the table as it was when new.
    pub fn clear(&self) {
        self.ratings.as_flattened().iter().for_each(|cell| cell.store(0, Relaxed));
        self.counter_moves.iter().for_each(|cell| cell.store(0, Relaxed));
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
