//! Paired measurements, which are compared for the same position and seed.
//!
//! Everything is kept as a logarithm, so differences are ratios and means are geometric means.

use leiserchess_support::statistics::{Estimate, mean};

use crate::store::sample::Sample;

/// With fewer positions than this, an interval across them is too wide to say anything.
pub(crate) const POSITIONS_TO_GENERALISE: usize = 8;

/// What samples must share to be paired: the tree and the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PairKey {
    pub(super) position: u32,
    pub(super) repeat: u32,
    pub(super) seed: Option<u64>,
}

/// What counts as one independent observation, and so what an interval generalises to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SamplingUnit {
    /// Further runs on the same positions.
    Run,
    /// Further positions like these.
    Position,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Logs {
    pub(super) time: f64,
    pub(super) nodes: f64,
}

impl Logs {
    pub(super) fn of(sample: &Sample) -> Self {
        Self { time: sample.time().ln(), nodes: (sample.nodes as f64).ln() }
    }

    pub(super) fn rate(self) -> f64 {
        self.nodes - self.time
    }

    pub(super) fn over(self, reference: Self) -> Self {
        Self { time: self.time - reference.time, nodes: self.nodes - reference.nodes }
    }
}

/// One value for each key, in their order. Collecting averages the values that share a key.
#[derive(Clone, Debug, Default)]
pub(super) struct Paired(Vec<(PairKey, Logs)>);

impl Paired {
    pub(super) fn get(&self, key: PairKey) -> Option<Logs> {
        self.0.binary_search_by_key(&key, |&(key, _)| key).ok().map(|index| self.0[index].1)
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = PairKey> {
        self.0.iter().map(|&(key, _)| key)
    }

    /// The ratios to `reference`, for the keys that both have.
    pub(super) fn over(&self, reference: &Self) -> impl Iterator<Item = (PairKey, Logs)> {
        let mut others = reference.0.iter().peekable();
        self.0.iter().filter_map(move |&(key, logs)| {
            while others.next_if(|(other, _)| *other < key).is_some() {}
            Some((key, logs.over(others.next_if(|(other, _)| *other == key)?.1)))
        })
    }

    pub(super) fn estimate(
        &self,
        unit: SamplingUnit,
        of: impl Fn(Logs) -> f64,
    ) -> Option<Estimate> {
        estimate(&Vec::from_iter(self.0.iter().map(|&(key, logs)| (key, of(logs)))), unit)
    }
}

impl FromIterator<(PairKey, Logs)> for Paired {
    fn from_iter<I: IntoIterator<Item = (PairKey, Logs)>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_by_key(|&(key, _)| key);
        let average = |same: &[(PairKey, Logs)]| {
            let time = mean(same.iter().map(|(_, logs)| logs.time));
            (same[0].0, Logs { time, nodes: mean(same.iter().map(|(_, logs)| logs.nodes)) })
        };
        Self(values.chunk_by(|a, b| a.0 == b.0).map(average).collect())
    }
}

/// The mean of `values`, which are in the order of their keys. Those of one unit are averaged first.
pub(super) fn estimate(values: &[(PairKey, f64)], unit: SamplingUnit) -> Option<Estimate> {
    Estimate::of(&unit_means(values, unit))
}

/// The mean of each unit's `values`, which are in the order of their keys.
pub(super) fn unit_means(values: &[(PairKey, f64)], unit: SamplingUnit) -> Vec<f64> {
    let units = values.chunk_by(|(a, _), (b, _)| match unit {
        SamplingUnit::Run => a == b,
        SamplingUnit::Position => a.position == b.position,
    });
    units.map(|unit| mean(unit.iter().map(|&(_, value)| value))).collect()
}
