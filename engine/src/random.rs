//! Seeded random numbers.
//!
//! Node counts depend on them, so they must not change with the machine or a dependency's version.

use leiserchess_board::kernel::scramble;

/// What a stream of numbers is for, so that one seed gives unrelated streams.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    RootOrder,
    Victims,
    Timing,
}

pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64, purpose: Purpose, worker: usize) -> Self {
        Self(scramble(scramble(seed) ^ (purpose as u64) << 32 ^ worker as u64))
    }

    /// A number in `0..bound`.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(1);
        ((u128::from(scramble(self.0)) * bound as u128) >> 64) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
