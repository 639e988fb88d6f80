//! Synthetic data whose truth is known, for testing statistics.

use crate::random::Random;

/// A draw from the standard normal distribution, by the Box–Muller transform.
pub fn normal(random: &mut Random) -> f64 {
    let mut uniform = || ((random.next_u64() >> 11) + 1) as f64 / (1u64 << 53) as f64;
    (-2.0 * uniform().ln()).sqrt() * (std::f64::consts::TAU * uniform()).cos()
}
