//! Elo estimates and the sequential probability ratio test.

mod elo;
mod likelihood;
mod sprt;

pub(crate) use elo::{ELO_SCALE, INTERVAL_DROP};
pub use elo::{Elo, Pairs};
pub(crate) use likelihood::bisect;
pub use sprt::{EloModel, Sprt, Verdict};

#[cfg(test)]
mod tests;
