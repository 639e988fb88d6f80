//! How each configuration scales: speed-up, and the node overhead and node rate that make it up.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use leiserchess_support::statistics::Estimate;

use super::configuration::Variant;
use super::paired::{Logs, PairKey, Paired, SamplingUnit};
use super::section::{Cell, Section};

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
/// All tables share it, so that they rank by speed-up exactly as they rank by time. Each variant has
/// its own, as another profile or program is another serial search.
pub(super) struct Baseline {
    pub(super) workers: u32,
    paired: BTreeMap<Variant, Paired>,
    sampling_unit: SamplingUnit,
}

impl Baseline {
    pub(super) fn new(section: &Section) -> Self {
        let empty = BTreeMap::new();
        let (&workers, row) = section.cells.first_key_value().unwrap_or((&1, &empty));
        // Leave out configurations such as `NK/NB`: they are slower, and would inflate the speed-ups.
        let has_thesis = row.keys().any(|each| each.tables.is_in_thesis());
        let serial = |variant: &Variant| {
            let cells = row.iter().filter(|(each, cell)| {
                let original = cell.copy_of.clone().map(|tables| each.with_tables(tables));
                let is_repeat = original.is_some_and(|original| row.contains_key(&original));
                each.variant == *variant && each.tables.is_in_thesis() == has_thesis && !is_repeat
            });
            let runs = cells.flat_map(|(_, cell)| &cell.runs);
            (Rc::clone(variant), runs.map(|run| (run.key, run.logs)).collect())
        };
        let variants = BTreeSet::from_iter(row.keys().map(|each| &each.variant));
        let paired = variants.into_iter().map(serial).collect();
        Self { workers, paired, sampling_unit: section.sampling_unit() }
    }

    pub(super) fn logs(&self, variant: &Variant, key: PairKey) -> Option<Logs> {
        self.paired.get(variant)?.get(key)
    }

    /// The logarithm of a metric. A relative one has none until a sample has its baseline.
    pub(super) fn estimate(
        &self,
        variant: &Variant,
        cell: &Cell,
        metric: Metric,
    ) -> Option<Estimate> {
        let log = |logs| metric.log(logs);
        if metric.is_relative() {
            let ratios: Paired = cell.paired.over(self.paired.get(variant)?).collect();
            ratios.estimate(self.sampling_unit, log)
        } else {
            cell.paired.estimate(self.sampling_unit, log)
        }
    }

    /// The metric for every `stride`th run.
    pub(super) fn values(
        &self,
        variant: &Variant,
        cell: &Cell,
        metric: Metric,
        stride: usize,
    ) -> Vec<f64> {
        let logs = cell.runs.iter().step_by(stride).filter_map(|run| match metric.is_relative() {
            true => Some(run.logs.over(self.logs(variant, run.key)?)),
            false => Some(run.logs),
        });
        logs.map(|logs| metric.log(logs).exp()).collect()
    }
}
