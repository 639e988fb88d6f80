//! Seeded random numbers. Resumed matches depend on them, so they must never change.

use leiserchess_engine::board::kernel::scramble;

pub(crate) struct Random(u64);

impl Random {
    /// Each `stream` of a seed is unrelated to the others.
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        Self(scramble(scramble(seed) ^ stream))
    }

    /// A number in `0..bound`, which must not be empty.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(1);
        (scramble(self.0) % bound as u64) as usize
    }

    /// Puts `items` in a random order.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Removes one of `items`, if there are any.
    pub(crate) fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }
}
