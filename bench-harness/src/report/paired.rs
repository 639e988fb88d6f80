//! Measurements that can be set against each other sample by sample.
//!
//! Everything is kept as a logarithm, so differences are ratios and means are geometric means.

use std::collections::BTreeMap;

use crate::stats::{Estimate, Mean};
use crate::store::sample::Sample;

/// With fewer positions than this, an interval across them is too wide to say anything.
pub(super) const POSITIONS_TO_GENERALISE: usize = 8;

/// What samples must share to be paired: the tree and the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Unit {
    pub(super) position: usize,
    pub(super) repeat: u32,
    pub(super) seed: Option<u64>,
}

/// What counts as one independent observation, and so what an interval is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Across {
    /// Further runs on the same positions.
    Runs,
    /// Further positions like these.
    Positions,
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

/// One value for each unit. Collecting averages the values that share a unit.
#[derive(Clone, Debug, Default)]
pub(super) struct Paired(BTreeMap<Unit, Logs>);

impl Paired {
    pub(super) fn get(&self, unit: Unit) -> Option<Logs> {
        self.0.get(&unit).copied()
    }

    pub(super) fn units(&self) -> impl Iterator<Item = &Unit> {
        self.0.keys()
    }

    /// The ratios to `reference`, for the units that both have.
    pub(super) fn over(&self, reference: &Self) -> impl Iterator<Item = (Unit, Logs)> {
        self.0.iter().filter_map(|(&unit, logs)| Some((unit, logs.over(reference.get(unit)?))))
    }

    pub(super) fn estimate(&self, across: Across, of: impl Fn(Logs) -> f64) -> Option<Estimate> {
        let values: Vec<f64> = match across {
            Across::Runs => self.0.values().copied().map(of).collect(),
            Across::Positions => {
                let mut means = BTreeMap::<usize, Mean>::new();
                for (unit, &logs) in &self.0 {
                    means.entry(unit.position).or_default().add(of(logs));
                }
                means.into_values().map(Mean::value).collect()
            }
        };
        Estimate::of(&values)
    }
}

impl FromIterator<(Unit, Logs)> for Paired {
    fn from_iter<I: IntoIterator<Item = (Unit, Logs)>>(values: I) -> Self {
        let mut means = BTreeMap::<Unit, (Mean, Mean)>::new();
        for (unit, logs) in values {
            let (time, nodes) = means.entry(unit).or_default();
            time.add(logs.time);
            nodes.add(logs.nodes);
        }
        let logs = |(time, nodes): (Mean, Mean)| Logs { time: time.value(), nodes: nodes.value() };
        Self(means.into_iter().map(|(unit, means)| (unit, logs(means))).collect())
    }
}
