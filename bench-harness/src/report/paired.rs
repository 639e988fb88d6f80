//! Paired measurements, which are compared for the same position and seed.
//!
//! Everything is kept as a logarithm, so differences are ratios and means are geometric means.

use std::collections::BTreeMap;

use crate::stats::{Estimate, Mean};
use crate::store::sample::Sample;

/// With fewer positions than this, an interval across them is too wide to say anything.
pub(super) const POSITIONS_TO_GENERALISE: usize = 8;

/// What samples must share to be paired: the tree and the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PairKey {
    pub(super) position: usize,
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

/// One value for each key. Collecting averages the values that share a key.
#[derive(Clone, Debug, Default)]
pub(super) struct Paired(BTreeMap<PairKey, Logs>);

impl Paired {
    pub(super) fn get(&self, key: PairKey) -> Option<Logs> {
        self.0.get(&key).copied()
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &PairKey> {
        self.0.keys()
    }

    /// The ratios to `reference`, for the keys that both have.
    pub(super) fn over(&self, reference: &Self) -> impl Iterator<Item = (PairKey, Logs)> {
        self.0.iter().filter_map(|(&key, logs)| Some((key, logs.over(reference.get(key)?))))
    }

    pub(super) fn estimate(
        &self,
        sampling_unit: SamplingUnit,
        of: impl Fn(Logs) -> f64,
    ) -> Option<Estimate> {
        let values: Vec<f64> = match sampling_unit {
            SamplingUnit::Run => self.0.values().copied().map(of).collect(),
            SamplingUnit::Position => {
                let mut means = BTreeMap::<usize, Mean>::new();
                for (key, &logs) in &self.0 {
                    means.entry(key.position).or_default().add(of(logs));
                }
                means.into_values().map(Mean::value).collect()
            }
        };
        Estimate::of(&values)
    }
}

impl FromIterator<(PairKey, Logs)> for Paired {
    fn from_iter<I: IntoIterator<Item = (PairKey, Logs)>>(values: I) -> Self {
        let mut means = BTreeMap::<PairKey, (Mean, Mean)>::new();
        for (key, logs) in values {
            let (time, nodes) = means.entry(key).or_default();
            time.add(logs.time);
            nodes.add(logs.nodes);
        }
        let logs = |(time, nodes): (Mean, Mean)| Logs { time: time.value(), nodes: nodes.value() };
        Self(means.into_iter().map(|(key, means)| (key, logs(means))).collect())
    }
}
