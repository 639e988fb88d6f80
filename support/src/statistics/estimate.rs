//! Means, with Student's intervals and tests.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The share of intervals that miss the true mean.
const INTERVAL_ALPHA: f64 = 0.05;

/// A mean this close to zero is rounding error, however consistent it is.
const NEGLIGIBLE: f64 = 1e-12;

/// The arithmetic mean, which is NaN if there are no values.
pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}

/// The mean of independent observations, and how well they determine it.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The arithmetic mean.
    pub mean: f64,
    /// The number of observations.
    pub count: usize,
    /// The standard error of the mean, which is NaN for one observation.
    pub standard_error: f64,
}

impl Estimate {
    /// The estimate from these observations, if there are any.
    pub fn of(values: &[f64]) -> Option<Self> {
        if values.is_empty() {
            return None;
        }
        let n = values.len() as f64;
        let mean = mean(values.iter().copied());
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Some(Self { mean, count: values.len(), standard_error: (squares / (n - 1.0) / n).sqrt() })
    }

    /// The 95% confidence interval. One observation gives none.
    pub fn interval(self) -> Option<(f64, f64)> {
        let margin = self.margin(INTERVAL_ALPHA)?;
        Some((self.mean - margin, self.mean + margin))
    }

    /// The interval of a logarithm, as ratios.
    pub fn ratio_interval(self) -> Option<(f64, f64)> {
        self.interval().map(|(low, high)| (low.exp(), high.exp()))
    }

    /// The half-width of the 95% interval of a logarithm, as a share of the ratio: 0.03 for ±3%.
    pub fn precision(self) -> Option<f64> {
        self.margin(INTERVAL_ALPHA).map(f64::exp_m1)
    }

    /// How far from zero the mean must lie to have a p-value of `alpha`.
    pub fn margin(self, alpha: f64) -> Option<f64> {
        Some(self.distribution()?.inverse_cdf(1.0 - alpha / 2.0) * self.standard_error)
    }

    /// The two-sided p-value against a true mean of zero. One observation gives none.
    pub fn p_value(self) -> Option<f64> {
        let distribution = self.distribution()?;
        if self.mean.abs() < NEGLIGIBLE {
            return Some(1.0);
        }
        Some(2.0 * distribution.sf(self.mean.abs() / self.standard_error.max(NEGLIGIBLE)))
    }

    /// The estimate of the opposite. For the logarithm of a ratio, that is the inverse ratio.
    pub fn negated(self) -> Self {
        Self { mean: -self.mean, ..self }
    }

    fn distribution(self) -> Option<StudentsT> {
        StudentsT::new(0.0, 1.0, self.count.checked_sub(1)? as f64).ok()
    }
}

#[cfg(test)]
mod tests {
    use crate::random::Random;

    use super::*;
    use crate::statistics::synthetic::normal;

    /// The paired differences of Student's 1908 sleep data, with the answers of R's `t.test`.
    #[test]
    fn students_own_example() {
        let estimate = Estimate::of(&[1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4]).unwrap();
        let (low, high) = estimate.interval().unwrap();
        assert!((estimate.mean - 1.58).abs() < 1e-12);
        assert!((low - 0.700_114).abs() < 1e-5 && (high - 2.459_886).abs() < 1e-5);
        assert!((estimate.p_value().unwrap() - 0.002_833).abs() < 1e-6);
    }

    #[test]
    fn margins_match_the_tables_from_two_observations_to_very_many() {
        for (count, quantile) in [(2, 12.7062), (6, 2.5706), (31, 2.0423), (100_000, 1.9600)] {
            let (_, high) = Estimate { mean: 0.0, count, standard_error: 1.0 }.interval().unwrap();
            assert!((high - quantile).abs() < 1e-3, "{count}: {high}");
        }
    }

    #[test]
    fn intervals_cover_the_truth_95_times_in_100() {
        let mut random = Random::new(1);
        let covers = |_: &u32| {
            let values = [(); 6].map(|()| normal(&mut random));
            let (low, high) = Estimate::of(&values).unwrap().interval().unwrap();
            (low..high).contains(&0.0)
        };
        assert!((3760..3840).contains(&(0..4000).filter(covers).count()));
    }

    #[test]
    fn degenerate_samples_claim_no_more_than_they_show() {
        assert!(Estimate::of(&[]).is_none());
        let single = Estimate::of(&[3.0]).unwrap();
        assert_eq!((single.interval(), single.p_value()), (None, None));
        assert_eq!(Estimate::of(&[0.0; 4]).unwrap().p_value(), Some(1.0));
        assert!(Estimate::of(&[0.5; 4]).unwrap().p_value().unwrap() < 1e-9);
    }
}
