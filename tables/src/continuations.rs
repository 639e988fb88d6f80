//! Continuation history: how well a kind of move has done in a given context.

use std::num::NonZeroU16;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI16, AtomicU16};

const KINDS: usize = 1024;

/// A rating for each of 1,024 kinds of move. Larger indices wrap around.
#[derive(Debug)]
pub struct Ratings([AtomicI16; KINDS]);

impl Ratings {
    /// No rating is further from zero.
    pub const BOUND: i32 = 1 << 13;

    /// The rating of a kind of move.
    #[inline(always)]
    pub fn of(&self, kind: usize) -> i32 {
        self.0[kind % KINDS].load(Relaxed).into()
    }

    /// Moves a rating towards the bound on the side of `bonus`, by less the nearer it is.
    #[inline(always)]
    pub fn adjust(&self, kind: usize, bonus: i32) {
        let (old, bonus) = (self.of(kind), bonus.clamp(-Self::BOUND, Self::BOUND));
        let new = old + bonus - old * bonus.abs() / Self::BOUND;
        self.0[kind % KINDS].store(new as i16, Relaxed);
    }
}

/// [`Ratings`] for each of [`Self::CONTEXTS`] contexts, and the last move that refuted each kind of
/// move. It takes half a mebibyte.
#[derive(Debug)]
pub struct ContinuationTable {
    contexts: Box<[Ratings]>,
    counter_moves: [AtomicU16; KINDS],
}

impl Default for ContinuationTable {
    fn default() -> Self {
        let unrated = |_| Ratings([const { AtomicI16::new(0) }; KINDS]);
        Self {
            contexts: (0..Self::CONTEXTS).map(unrated).collect(),
            counter_moves: [const { AtomicU16::new(0) }; KINDS],
        }
    }
}

impl ContinuationTable {
    /// How many contexts there are.
    pub const CONTEXTS: usize = 259;
    /// How much memory a table takes.
    pub const BYTES: usize = size_of::<Self>() + Self::CONTEXTS * size_of::<Ratings>();

    /// The ratings in a context below [`Self::CONTEXTS`].
    #[inline(always)]
    pub fn ratings(&self, context: usize) -> &Ratings {
        &self.contexts[context]
    }

    /// The move that last refuted this kind of move.
    #[inline(always)]
    pub fn counter_move(&self, kind: usize) -> Option<NonZeroU16> {
        NonZeroU16::new(self.counter_moves[kind % KINDS].load(Relaxed))
    }

    /// Records that `reply` refuted this kind of move.
    #[inline(always)]
    pub fn record_counter_move(&self, kind: usize, reply: NonZeroU16) {
        self.counter_moves[kind % KINDS].store(reply.get(), Relaxed);
    }

    /// Takes over all that `other` holds.
    pub fn copy_from(&self, other: &Self) {
        for (to, from) in self.contexts.iter().zip(&other.contexts) {
            to.0.iter().zip(&from.0).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
        }
        for (to, from) in self.counter_moves.iter().zip(&other.counter_moves) {
            to.store(from.load(Relaxed), Relaxed);
        }
    }

    /// Makes the table as it was when new.
    pub fn clear(&self) {
        self.contexts.iter().flat_map(|ratings| &ratings.0).for_each(|cell| cell.store(0, Relaxed));
        self.counter_moves.iter().for_each(|cell| cell.store(0, Relaxed));
    }
}

#[test]
fn a_rating_approaches_its_bound_and_never_passes_it() {
    let table = ContinuationTable::default();
    let ratings = table.ratings(3);
    for (bonus, end) in [(700, Ratings::BOUND), (-1, -Ratings::BOUND), (i32::MAX, Ratings::BOUND)] {
        for _ in 0..4 * Ratings::BOUND {
            ratings.adjust(5, bonus);
            assert!(ratings.of(5).abs() <= Ratings::BOUND);
        }
        assert!((ratings.of(5) - end).abs() <= Ratings::BOUND / 100, "{bonus}");
    }
    assert_eq!([ratings.of(6), table.ratings(4).of(5)], [0, 0]);
}
