//! Counts of results, Elo estimates and the sequential probability ratio test.

mod elo;
mod likelihood;
mod sprt;
mod tally;

pub(crate) use elo::{ELO_SCALE, INTERVAL_DROP};
pub use elo::{Elo, Pairs};
pub use sprt::{EloModel, Sprt, Verdict};
pub(crate) use tally::{Tally, half_points};

#[cfg(test)]
mod tests;
