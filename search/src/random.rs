//! The search's streams of random numbers. Node counts depend on them.

pub use leiserchess_support::random::Random;
use leiserchess_support::random::Reduction;

/// What a stream is for, so that one seed gives unrelated streams.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// The shuffle of the root's moves.
    RootOrder,
    /// The choice of whom to steal from.
    Victims,
    /// The jitter of simulated costs.
    Timing,
}

/// A worker's stream for one purpose.
pub fn stream(seed: u64, purpose: Purpose, worker: usize) -> Random {
    Random::stream(seed, (purpose as u64) << 32 ^ worker as u64, Reduction::Multiply)
}
