//! Elo from pairs of games.

use std::f64::consts::{LN_10, SQRT_2};

use statrs::function::erf::erfc;

use super::likelihood::{Multinomial, bisect, mean_and_deviation};

/// Logistic Elo points for each unit of log-odds.
pub(crate) const ELO_SCALE: f64 = 400.0 / LN_10;

/// Normalised Elo points for each standard deviation of a game's score.
pub(super) const NORMALIZED_SCALE: f64 = 2.0 * ELO_SCALE;

/// Half the 95th percentile of χ² with one degree of freedom.
pub(crate) const INTERVAL_DROP: f64 = 3.841_458_820_694_124 / 2.0;

/// How many pairs of games, each one opening with both colours, gave an engine 0, ½, 1, 1½ and 2
/// points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u32; 5]);

/// An estimate of a difference in strength. Every figure is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// The difference in logistic Elo.
    pub estimate: f64,
    /// The lower end of its 95% likelihood-ratio interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The difference in normalised Elo; `None` if every pair had the same score.
    pub normalized: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
    pub superiority: f64,
    /// Whether one side won every game. That sets no limit to its lead, so the figures are those
    /// for a quarter of a point conceded.
    pub clean_sweep: bool,
}

impl Pairs {
    /// The number of pairs.
    pub fn count(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }

    /// The engine's lead over its opponent; `None` if there are no pairs.
    pub fn elo(&self) -> Option<Elo> {
        let mut counts = self.0.map(f64::from);
        let (score, deviation) = (self.count() > 0).then(|| mean_and_deviation(&counts))?;
        let normalized =
            (deviation > 0.0).then(|| NORMALIZED_SCALE * (score - 0.5) / (deviation * SQRT_2));

        let clean_sweep = score == 0.0 || score == 1.0;
        if clean_sweep {
            let (extreme, beside) = if score == 0.0 { (0, 1) } else { (4, 3) };
            counts[extreme] -= 0.5;
            counts[beside] += 0.5;
        }
        let (score, _) = mean_and_deviation(&counts);
        let sample = Multinomial::new(counts);
        let drop_at = |mean| (sample.unconstrained() - sample.given_mean(mean)).max(0.0);
        let sigmas = if score == 0.5 { 0.0 } else { (2.0 * drop_at(0.5)).sqrt() };
        Some(Elo {
            estimate: elo_of_score(score),
            low: elo_of_score(bisect(0.0, score, |mean| drop_at(mean) > INTERVAL_DROP)),
            high: elo_of_score(bisect(score, 1.0, |mean| drop_at(mean) < INTERVAL_DROP)),
            normalized,
            superiority: erfc(-sigmas.copysign(score - 0.5) / SQRT_2) / 2.0,
            clean_sweep,
        })
    }
}

pub(super) fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_SCALE).exp())
}

pub(super) fn elo_of_score(score: f64) -> f64 {
    ELO_SCALE * (score / (1.0 - score)).ln()
}
