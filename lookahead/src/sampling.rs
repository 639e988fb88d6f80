//! Monte Carlo sampling whose results don't depend on the number of threads.
//!
//! Each sample has its own generator. Samples are summed in blocks that depend only on the number
//! of samples, and the blocks are summed in order, so even the rounding errors are repeatable.

use leiserchess_support::random::scramble;
use leiserchess_support::statistics::Estimate;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rayon::prelude::*;

use crate::error::Result;

pub(crate) type Generator = Xoshiro256PlusPlus;

const BLOCKS: u64 = 512;

/// A seed, from which unrelated seeds can be derived.
#[derive(Clone, Copy)]
pub(crate) struct Seed(u64);

impl Seed {
    pub(crate) fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    /// The derived seed with this number.
    pub(crate) fn branch(self, number: impl Into<u64>) -> Self {
        Self::new(self.0 ^ number.into())
    }

    pub(crate) fn generator(self) -> Generator {
        Generator::seed_from_u64(self.0)
    }
}

#[inline]
pub(crate) fn normal(random: &mut Generator) -> f64 {
    random.sample(StandardNormal)
}

/// The sums, squares and products of independent samples of a value, each paired with a baseline.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    count: f64,
    /// Of the values, and of the baselines.
    sums: [f64; 2],
    squares: [f64; 2],
    products: f64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: f64) {
        self.add_pair(value, 0.0);
    }

    pub(crate) fn add_pair(&mut self, value: f64, baseline: f64) {
        let sums = [value, baseline];
        self.merge(&Self {
            count: 1.0,
            sums,
            squares: sums.map(|x| x * x),
            products: value * baseline,
        });
    }

    fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.products += other.products;
        for side in 0..2 {
            self.sums[side] += other.sums[side];
            self.squares[side] += other.squares[side];
        }
    }

    pub(crate) fn mean(&self) -> Estimate {
        self.combination(1.0, 0.0)
    }

    pub(crate) fn baseline(&self) -> Estimate {
        self.combination(0.0, 1.0)
    }

    /// The value less the baseline.
    pub(crate) fn difference(&self) -> Estimate {
        self.combination(1.0, -1.0)
    }

    /// The mean value over the mean baseline, with its error by the delta method.
    pub(crate) fn ratio(&self) -> Estimate {
        let mean = if self.sums[1] == 0.0 { f64::NAN } else { self.sums[0] / self.sums[1] };
        let residual = self.combination(1.0, -mean);
        Estimate {
            mean,
            standard_error: residual.standard_error / self.baseline().mean,
            ..residual
        }
    }

    /// The mean of `a` × value + `b` × baseline.
    fn combination(&self, a: f64, b: f64) -> Estimate {
        let sum = a * self.sums[0] + b * self.sums[1];
        let squares =
            a * a * self.squares[0] + 2.0 * a * b * self.products + b * b * self.squares[1];
        let mean = sum / self.count;
        // Rounding errors can make a spread of zero slightly negative.
        let spread = (squares - sum * mean).abs();
        let variance = if self.count > 1.0 { spread / (self.count - 1.0) } else { f64::NAN };
        Estimate {
            mean,
            count: self.count as usize,
            standard_error: (variance / self.count).sqrt(),
        }
    }
}

/// Fills `width` moments from `samples` calls of a sampler. `new_sampler` makes one, with whatever
/// buffers it keeps, for each block.
pub(crate) fn sample<S: FnMut(&mut Generator, &mut [Moments])>(
    seed: Seed,
    samples: u64,
    width: usize,
    new_sampler: impl Fn() -> S + Sync,
) -> Vec<Moments> {
    let wrapped = try_sample(seed, samples, width, &|| {
        let mut sampler = new_sampler();
        Ok(Box::new(move |random, moments| {
            sampler(random, moments);
            Ok(())
        }))
    });
    wrapped.expect("these samplers cannot fail")
}

/// Boxed, so that rayon's machinery is compiled once and not for every study.
type Sampler<'a> = Box<dyn FnMut(&mut Generator, &mut [Moments]) -> Result + 'a>;

/// [`sample`] with samplers that can fail.
pub(crate) fn try_sample<'a>(
    seed: Seed,
    samples: u64,
    width: usize,
    new_sampler: &(dyn Fn() -> Result<Sampler<'a>> + Sync),
) -> Result<Vec<Moments>> {
    let blocks = samples.min(BLOCKS);
    let sample_block = |block: u64| {
        let (mut sampler, mut moments) = (new_sampler()?, vec![Moments::default(); width]);
        for index in block * samples / blocks..(block + 1) * samples / blocks {
            sampler(&mut seed.branch(index).generator(), &mut moments)?;
        }
        Ok(moments)
    };
    let mut totals = vec![Moments::default(); width];
    for block in (0..blocks).into_par_iter().map(sample_block).collect::<Result<Vec<_>>>()? {
        totals.iter_mut().zip(&block).for_each(|(total, part)| total.merge(part));
    }
    Ok(totals)
}

/// The population standard deviation.
pub(crate) fn std_dev(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let count = values.clone().count() as f64;
    let mean = values.clone().sum::<f64>() / count;
    (values.map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments(pairs: &[(f64, f64)]) -> Moments {
        let mut moments = Moments::default();
        pairs.iter().for_each(|&(value, baseline)| moments.add_pair(value, baseline));
        moments
    }

    #[test]
    fn estimates_are_those_worked_by_hand() {
        let moments = moments(&[(1.0, 1.0), (2.0, 1.0), (6.0, 4.0)]);
        for (estimate, mean, variance) in [
            (moments.mean(), 3.0, 7.0 / 3.0),
            (moments.baseline(), 2.0, 1.0),
            (moments.difference(), 1.0, 1.0 / 3.0),
            (moments.ratio(), 1.5, 0.25 / 3.0 / 4.0),
        ] {
            assert!((estimate.mean - mean).abs() < 1e-12, "{estimate:?}");
            assert!((estimate.standard_error.powi(2) - variance).abs() < 1e-12, "{estimate:?}");
        }
    }

    #[test]
    fn too_little_evidence_gives_no_number() {
        assert!(moments(&[(0.3, 0.7)]).mean().standard_error.is_nan());
        assert!(moments(&[(1.0, 0.0), (2.0, 0.0)]).ratio().mean.is_nan());
    }

    #[test]
    fn every_sample_is_taken_once() {
        for samples in [1, BLOCKS - 1, BLOCKS, 3 * BLOCKS + 7] {
            let moments = sample(Seed::new(1), samples, 1, || |_, moments| moments[0].add(1.0));
            assert_eq!(moments[0].count, samples as f64);
        }
    }

    #[test]
    fn a_ratio_lies_within_two_standard_errors_95_times_in_100() {
        let covers = |&seed: &u64| {
            let moments = sample(Seed::new(seed), 200, 1, || {
                |random, moments| {
                    let baseline = 4.0 + normal(random);
                    moments[0].add_pair(baseline + 4.0 + normal(random), baseline);
                }
            });
            let ratio = moments[0].ratio();
            (ratio.mean - 2.0).abs() < 1.96 * ratio.standard_error
        };
        assert!((925..=975).contains(&(0..1000).filter(covers).count()));
    }
}
