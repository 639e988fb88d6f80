//! How each configuration scales: speed-up, and the node overhead and node rate that make it up.

use std::collections::BTreeMap;

use super::paired::{Logs, PairKey, Paired, SamplingUnit};
use super::section::{Cell, Section};
use crate::stats::Estimate;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Metric {
    Seconds,
    Nodes,
    NodesPerSecond,
    /// The baseline's time over this time: node rate divided by node overhead.
    SpeedUp,
    /// These nodes over the baseline's.
    NodeOverhead,
    /// These nodes a second over the baseline's.
    NodeRate,
}

impl Metric {
    pub(super) fn is_relative(self) -> bool {
        matches!(self, Self::SpeedUp | Self::NodeOverhead | Self::NodeRate)
    }

    fn log(self, logs: Logs) -> f64 {
        match self {
            Self::Seconds => logs.time,
            Self::SpeedUp => -logs.time,
            Self::Nodes | Self::NodeOverhead => logs.nodes,
            Self::NodesPerSecond | Self::NodeRate => logs.rate(),
        }
    }
}

/// What a section's relative figures are relative to: its samples with the fewest workers.
///
/// All configurations share it, so that they rank by speed-up exactly as they rank by time.
pub(super) struct Baseline {
    pub(super) workers: u32,
    paired: Paired,
    sampling_unit: SamplingUnit,
}

impl Baseline {
    pub(super) fn new(section: &Section) -> Self {
        let empty = BTreeMap::new();
        let (&workers, cells) = section.cells.first_key_value().unwrap_or((&1, &empty));
        // Leave out configurations such as `NK/NB`: they are slower, and would inflate the speed-ups.
        let has_thesis = cells.keys().any(|tables| tables.is_in_thesis());
        let serial = cells.iter().filter(|(tables, _)| tables.is_in_thesis() == has_thesis);
        let runs = serial.flat_map(|(_, cell)| &cell.runs);
        let paired = runs.map(|run| (run.key, run.logs)).collect();
        Self { workers, paired, sampling_unit: section.sampling_unit() }
    }

    pub(super) fn log_nodes(&self, key: PairKey) -> Option<f64> {
        self.paired.get(key).map(|logs| logs.nodes)
    }

    /// The logarithm of a metric. A relative one has none until a sample has its baseline.
    pub(super) fn estimate(&self, cell: &Cell, metric: Metric) -> Option<Estimate> {
        let log = |logs| metric.log(logs);
        if metric.is_relative() {
            cell.paired.over(&self.paired).collect::<Paired>().estimate(self.sampling_unit, log)
        } else {
            cell.paired.estimate(self.sampling_unit, log)
        }
    }

    /// The metric for each single run.
    pub(super) fn values(&self, cell: &Cell, metric: Metric) -> Vec<f64> {
        let logs = cell.runs.iter().filter_map(|run| match metric.is_relative() {
            true => Some(run.logs.over(self.paired.get(run.key)?)),
            false => Some(run.logs),
        });
        logs.map(|logs| metric.log(logs).exp()).collect()
    }
}
