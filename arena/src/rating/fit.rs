//! The Bradley–Terry model: a player's expected score is the logistic function of its lead.
//!
//! Strengths are in log-odds. A draw counts as half a win and half a loss, so the scores vary less
//! than the model says, and more or less again in pairs of games. The intervals therefore take
//! their variance from the residuals, as a sandwich estimator does.

use rayon::prelude::*;

use super::cholesky::Cholesky;
use super::groups::Group;
use crate::stats::{ELO_SCALE, INTERVAL_DROP, Tally};

/// The points that a clean sweep is taken to have conceded, as in a match's report.
const CONCESSION: f64 = 0.25;
/// The variance of four even games without draws. It is added to the observed and the modelled
/// variance alike, so that a few draws don't pass for certainty.
const PRIOR_VARIANCE: f64 = 1.0;
/// Newton's method ends at a step that would gain less log-likelihood than this.
const TOLERANCE: f64 = 1e-12;
const MAX_STEPS: usize = 100;
/// While a lead changes by less than this, its log-likelihood is as good as a parabola.
const SMALL_CHANGE: f64 = 0.02;

/// A difference in Elo, and its 95% interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) elo: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Estimate {
    pub(super) fn shifted(self, by: f64) -> Self {
        Self { elo: self.elo + by, low: self.low + by, high: self.high + by }
    }
}

/// The games of two players.
struct Pairing {
    players: [usize; 2],
    games: f64,
    /// The first one's, after any concession.
    points: f64,
}

impl Pairing {
    /// The first player's value less the second's.
    fn difference(&self, values: &[f64]) -> f64 {
        values[self.players[0]] - values[self.players[1]]
    }

    fn log_likelihood(&self, lead: f64) -> f64 {
        self.points * lead - self.games * softplus(lead)
    }

    /// The variance of its points by the model, which is also its Fisher information.
    fn variance(&self, lead: f64) -> f64 {
        self.games * logistic(lead) * logistic(-lead)
    }
}

fn logistic(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// ln(1 + eˣ), without overflow.
fn softplus(lead: f64) -> f64 {
    lead.max(0.0) + (-lead.abs()).exp().ln_1p()
}

/// How a pairing's points vary about the fit.
struct Spread {
    modelled: f64,
    /// The sum of the squared residuals of its pairs and single games.
    observed: f64,
    /// What the model expects of that sum, which is less by the share that the fit absorbs.
    expected: f64,
}

/// The likeliest strengths of a group's players.
pub(super) struct Fit {
    pairings: Vec<Pairing>,
    spreads: Vec<Spread>,
    strengths: Vec<f64>,
    /// The strengths' covariance by the model, up to a constant that no difference depends on.
    covariance: Vec<Vec<f64>>,
}

impl Fit {
    pub(super) fn new(group: &Group, components: &[usize]) -> Self {
        let (size, pairings) = (group.players.len(), with_concessions(group, components));
        let strengths = likeliest(size, &pairings);
        let information = information(&pairings, &strengths);
        let column = |own| information.solve((0..size).map(|i| f64::from(i == own)).collect());
        let covariance: Vec<Vec<f64>> = (0..size).into_par_iter().map(column).collect();
        let spread = |(pairing, (_, tally)): (&Pairing, &(_, Tally))| {
            let lead = pairing.difference(&strengths);
            let [first, second] = pairing.players.map(|own| pairing.difference(&covariance[own]));
            let modelled = pairing.variance(lead);
            let leverage = modelled * (first - second);
            let samples = tally.count() - tally.pairs.count();
            Spread {
                modelled,
                observed: squared_residuals(tally, logistic(lead)),
                expected: modelled * (1.0 - leverage / samples as f64),
            }
        };
        let spreads = pairings.iter().zip(&group.pairings).map(spread).collect();
        Self { pairings, spreads, strengths, covariance }
    }

    /// The players, the strongest first.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let mut players = Vec::from_iter(0..self.strengths.len());
        players.sort_by(|&a, &b| self.strengths[b].total_cmp(&self.strengths[a]));
        players
    }

    pub(super) fn lead(&self, own: usize, other: usize) -> Estimate {
        self.estimate(own, self.strengths[other], &self.covariance[other])
    }

    /// Each player's lead over the mean of `others`.
    pub(super) fn leads_over(&self, others: &[usize]) -> Vec<Estimate> {
        let mean = |all: &[f64]| others.iter().map(|&i| all[i]).sum::<f64>() / others.len() as f64;
        let covariance = Vec::from_iter(self.covariance.iter().map(|row| mean(row)));
        let strength = mean(&self.strengths);
        let lead = |own| match others == [own] {
            true => Estimate { elo: 0.0, low: 0.0, high: 0.0 },
            false => self.estimate(own, strength, &covariance),
        };
        (0..self.strengths.len()).into_par_iter().map(lead).collect()
    }

    /// The lead of `own` over a `strength` that has this `covariance` with each player's.
    ///
    /// The interval holds the leads that a likelihood-ratio test doesn't reject. As the lead is
    /// varied, all the strengths move along the line that costs least likelihood at the maximum.
    fn estimate(&self, own: usize, strength: f64, covariance: &[f64]) -> Estimate {
        let line = Vec::from_iter(self.covariance[own].iter().zip(covariance).map(|(a, b)| a - b));
        let slopes = Vec::from_iter(self.pairings.iter().map(|it| it.difference(&line)));
        let (variance, dispersion) = self.variance_and_dispersion(&slopes);
        let drop = INTERVAL_DROP * dispersion;
        let [low, high] = self.distances(&slopes, (2.0 * drop / variance).sqrt(), drop);
        let lead = self.strengths[own] - strength;
        let [elo, low, high] = [0.0, low, high].map(|it| ELO_SCALE * (lead + it * variance));
        Estimate { elo, low, high }
    }

    /// A lead's variance by the model, and the factor by which its games vary more than that.
    /// `slopes` say how much a point in each pairing moves the lead.
    fn variance_and_dispersion(&self, slopes: &[f64]) -> (f64, f64) {
        let [mut variance, mut observed, mut expected, mut weights] = [0.0; 4];
        for (spread, slope) in self.spreads.iter().zip(slopes) {
            let weight = slope * slope;
            variance += weight * spread.modelled;
            observed += weight * spread.observed;
            expected += weight * spread.expected;
            weights += weight * weight * spread.modelled;
        }
        let prior = PRIOR_VARIANCE * weights / variance;
        (variance, (observed + prior) / (expected + prior))
    }

    /// How far back and how far on along a line the log-likelihood has fallen by `drop`. If it were
    /// a parabola, both would be `guess`.
    fn distances(&self, slopes: &[f64], guess: f64, drop: f64) -> [f64; 2] {
        // In a large group most pairings hardly change, and one parabola stands for them all.
        let (mut curvature, mut changing) = (0.0, Vec::new());
        for ((pairing, spread), &slope) in self.pairings.iter().zip(&self.spreads).zip(slopes) {
            if (slope * guess).abs() < SMALL_CHANGE {
                curvature += spread.modelled * slope * slope;
            } else {
                changing.push((pairing.games, pairing.difference(&self.strengths), slope));
            }
        }
        // The fall is convex, so Newton's method stays on the side where it starts.
        [-guess, guess].map(|mut distance| {
            for _ in 0..MAX_STEPS {
                let (mut fall, mut rate) =
                    (curvature * distance * distance / 2.0, curvature * distance);
                for &(games, lead, slope) in &changing {
                    // At the maximum, the points sum to what the model expects.
                    let (score, moved) = (logistic(lead), lead + distance * slope);
                    fall += games * (softplus(moved) - softplus(lead) - score * distance * slope);
                    rate += games * slope * (logistic(moved) - score);
                }
                distance -= (fall - drop) / rate;
                if (fall / drop - 1.0).abs() < 1e-4 {
                    break;
                }
            }
            distance
        })
    }
}

/// The group's pairings. Between components the likeliest gap is infinite, so there the winners
/// concede a little: no component gives or gets more than [`CONCESSION`] in all.
fn with_concessions(group: &Group, components: &[usize]) -> Vec<Pairing> {
    let winner_and_loser = |&(players, tally): &([usize; 2], Tally)| {
        let [first, second] = players.map(|player| components[player]);
        (first != second).then_some(if tally.points() > 0.0 {
            [first, second]
        } else {
            [second, first]
        })
    };
    let [mut won, mut lost] = [(); 2].map(|()| vec![0; components.len()]);
    for pairing @ (_, tally) in &group.pairings {
        if let Some([winner, loser]) = winner_and_loser(pairing) {
            won[winner] += tally.count();
            lost[loser] += tally.count();
        }
    }
    let pairing = |pairing @ &(players, tally): &([usize; 2], Tally)| {
        let games = tally.count() as f64;
        let conceded = winner_and_loser(pairing).map_or(0.0, |[winner, loser]| {
            CONCESSION * games / won[winner].max(lost[loser]) as f64
        });
        Pairing { players, games, points: tally.points().clamp(conceded, games - conceded) }
    };
    group.pairings.iter().map(pairing).collect()
}

/// Newton's method, with each step halved until it gains likelihood.
fn likeliest(size: usize, pairings: &[Pairing]) -> Vec<f64> {
    let log_likelihood = |strengths: &[f64]| -> f64 {
        pairings.iter().map(|it| it.log_likelihood(it.difference(strengths))).sum()
    };
    let mut strengths = vec![0.0; size];
    for _ in 0..MAX_STEPS {
        let mut gradient = vec![0.0; size];
        for pairing in pairings {
            let surplus = pairing.points - pairing.games * logistic(pairing.difference(&strengths));
            gradient[pairing.players[0]] += surplus;
            gradient[pairing.players[1]] -= surplus;
        }
        let step = information(pairings, &strengths).solve(gradient.clone());
        let gain = gradient.iter().zip(&step).map(|(a, b)| a * b).sum::<f64>() / 2.0;
        let shares = (0..).map(|halvings| 0.5_f64.powi(halvings));
        let before = log_likelihood(&strengths);
        let better = (shares.take_while(|share| share * gain > TOLERANCE))
            .map(|share| Vec::from_iter(strengths.iter().zip(&step).map(|(a, b)| a + share * b)))
            .find(|moved| log_likelihood(moved) > before);
        let Some(better) = better else { break };
        strengths = better;
    }
    strengths
}

/// The Fisher information. Games say nothing of the mean strength, so a constant in every cell
/// holds that still.
fn information(pairings: &[Pairing], strengths: &[f64]) -> Cholesky {
    let size = strengths.len();
    let mut rows = Vec::from_iter((0..size).map(|row| vec![1.0 / size as f64; size - row]));
    for pairing in pairings {
        let ([first, second], variance) =
            (pairing.players, pairing.variance(pairing.difference(strengths)));
        rows[first][0] += variance;
        rows[second][0] += variance;
        rows[first.min(second)][first.abs_diff(second)] -= variance;
    }
    Cholesky::new(rows)
}

/// Sums over the pairs and the single games, if a game's expected score is `score`.
fn squared_residuals(tally: &Tally, score: f64) -> f64 {
    let sum = |counts: &[u32], games: f64| -> f64 {
        let residual = |half_points: usize| half_points as f64 / 2.0 - games * score;
        counts.iter().enumerate().map(|(i, &count)| f64::from(count) * residual(i).powi(2)).sum()
    };
    sum(&tally.pairs.0, 2.0) + sum(&tally.singles, 1.0)
}
