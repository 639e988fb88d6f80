//! Seeded random numbers, from SplitMix64.
//!
//! Node counts, shards and resumed matches depend on them, so no sequence here may ever change.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// What SplitMix64 adds to its state for each number.
const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// Turns any number into one that looks random, the same on every machine (SplitMix64).
#[inline(always)]
pub const fn scramble(input: u64) -> u64 {
    let mut bits = input.wrapping_add(1).wrapping_mul(GAMMA);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// How 64 random bits become a number below a bound. Stored results depend on both ways.
#[derive(Clone, Copy, Debug)]
pub enum Reduction {
    /// The remainder of a division by the bound. Sweeps, matches and tuning use it.
    Modulo,
    /// The high half of a product with the bound. The search uses it.
    Multiply,
}

/// A random number generator.
#[derive(Clone, Debug)]
pub struct Random {
    bits: SplitMix64,
    reduction: Reduction,
}

impl Random {
    /// The reference sequence for `seed`, with [`Reduction::Modulo`].
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self { bits: SplitMix64::from_seed(seed.to_le_bytes()), reduction: Reduction::Modulo }
    }

    /// One of many unrelated sequences for `seed`.
    pub fn stream(seed: u64, stream: u64, reduction: Reduction) -> Self {
        let first_index = scramble(scramble(seed) ^ stream).wrapping_add(1);
        Self { reduction, ..Self::new(first_index.wrapping_mul(GAMMA)) }
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.bits.next_u64()
    }

    /// A number in `0..bound`, which must not be empty.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        match self.reduction {
            Reduction::Modulo => (self.next_u64() % bound as u64) as usize,
            Reduction::Multiply => ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize,
        }
    }

    /// A Fisher–Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Removes a random item, if there is any. The last item takes its place.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }
}
