//! What results say about strength.

mod elo;
mod likelihood;
mod sprt;

pub use elo::{Elo, Pairs};
pub use sprt::{EloModel, Sprt, Verdict};

/// Logistic Elo points for each unit of log-odds.
const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;

/// Normalised Elo points for each standard deviation of a game's score.
const NORMALIZED_SCALE: f64 = 2.0 * ELO_SCALE;

fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_SCALE).exp())
}

fn elo_of_score(score: f64) -> f64 {
    ELO_SCALE * (score / (1.0 - score)).ln()
}

/// The place from `low` to `high` where `is_below` stops holding.
fn bisect(mut low: f64, mut high: f64, is_below: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if is_below(middle) { low = middle } else { high = middle }
    }
    low.midpoint(high)
}

#[cfg(test)]
mod tests;
