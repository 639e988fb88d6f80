//! Maximum likelihoods of counted results, under hypotheses about their score.
//!
//! The results are multinomial over `N` evenly spaced scores from 0 to 1: three for games, five for
//! pairs. A hypothesis fixes one figure of that distribution and leaves the rest free.

/// Stands in for a count of zero, so that a hypothesis can give an unseen result some probability.
const UNSEEN: f64 = 1e-3;

pub(super) struct Multinomial<const N: usize>([f64; N]);

impl<const N: usize> Multinomial<N> {
    pub(super) fn new(counts: [f64; N]) -> Self {
        Self(counts.map(|count| count.max(UNSEEN)))
    }

    /// The greatest log-likelihood without any constraint.
    pub(super) fn unconstrained(&self) -> f64 {
        self.log_likelihood(&self.frequencies())
    }

    /// The greatest log-likelihood if the mean score is `mean`, strictly between 0 and 1.
    pub(super) fn given_mean(&self, mean: f64) -> f64 {
        self.log_likelihood(&self.likeliest_with_zero_mean(scores().map(|score| score - mean)))
    }

    /// The greatest log-likelihood if the mean score is `t` standard deviations above a half.
    ///
    /// That constraint is not linear in the probabilities, so it is replaced by its tangent at the
    /// last solution until the solution stays put. With |t| below 0.9 each tangent can be met.
    pub(super) fn given_t_value(&self, t: f64) -> f64 {
        let mut solution = [1.0 / N as f64; N];
        for _ in 0..100 {
            let (mean, deviation) = mean_and_deviation(&solution);
            let tangent = scores().map(|score| {
                score - 0.5 - t * deviation * (1.0 + ((score - mean) / deviation).powi(2)) / 2.0
            });
            let last = std::mem::replace(&mut solution, self.likeliest_with_zero_mean(tangent));
            if last.iter().zip(solution).all(|(old, new)| (old / new - 1.0).abs() < 1e-9) {
                break;
            }
        }
        self.log_likelihood(&solution)
    }

    /// The likeliest distribution under which `values`, of both signs, have a mean of zero.
    ///
    /// By Lagrange's method it is `frequency / (1 + x * value)`, for the one `x` that meets the
    /// constraint and keeps every probability positive.
    fn likeliest_with_zero_mean(&self, values: [f64; N]) -> [f64; N] {
        let frequencies = self.frequencies();
        let tilted = |x: f64| std::array::from_fn(|i| frequencies[i] / (1.0 + x * values[i]));
        let least = values.into_iter().fold(f64::INFINITY, f64::min);
        let greatest = values.into_iter().fold(f64::NEG_INFINITY, f64::max);
        tilted(bisect(-1.0 / greatest, -1.0 / least, |x| dot(&tilted(x), &values) > 0.0))
    }

    fn frequencies(&self) -> [f64; N] {
        let total: f64 = self.0.iter().sum();
        self.0.map(|count| count / total)
    }

    fn log_likelihood(&self, probabilities: &[f64; N]) -> f64 {
        dot(&self.0, &probabilities.map(f64::ln))
    }
}

/// The mean and the standard deviation of the score, for results with these weights. The weights
/// need not sum to 1.
pub(super) fn mean_and_deviation<const N: usize>(weights: &[f64; N]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let mean = dot(weights, &scores()) / total;
    (mean, (dot(weights, &scores().map(|score| (score - mean).powi(2))) / total).sqrt())
}

fn scores<const N: usize>() -> [f64; N] {
    std::array::from_fn(|index| index as f64 / (N - 1) as f64)
}

fn dot<const N: usize>(left: &[f64; N], right: &[f64; N]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// The point from `low` to `high` where `is_below` turns false, by bisection.
pub(crate) fn bisect(mut low: f64, mut high: f64, is_below: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if is_below(middle) { low = middle } else { high = middle }
    }
    low.midpoint(high)
}
