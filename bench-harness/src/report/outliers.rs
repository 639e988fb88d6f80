//! Finds the runs whose time is unlike that of their fellows.

use std::collections::BTreeMap;

use super::paired::Logs;
use super::scaling::Baseline;
use super::section::{Cell, Run, Section};
use crate::stats::{self, median};
use crate::store::tables::TablesName;

/// No run is an outlier unless its time is this far from the typical one, either way.
pub(super) const LEAST_OUTLIER_RATIO: f64 = 1.5;
/// Of two runs that disagree, neither is the odd one.
const FEWEST_RUNS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Deviation<'a> {
    pub(super) workers: u32,
    pub(super) tables: &'a TablesName,
    pub(super) run: &'a Run,
    /// Its ratios to the typical run.
    pub(super) excess: Logs,
}

/// The furthest out come first.
pub(super) fn find<'a>(section: &'a Section, baseline: &Baseline) -> Vec<Deviation<'a>> {
    let mut found = Vec::new();
    for (&workers, cells) in &section.cells {
        // The spread is judged over all configurations, as a few runs of one tell little about it.
        let mut all = Vec::new();
        for (tables, cell) in cells {
            let deviation = |(run, excess)| Deviation { workers, tables, run, excess };
            all.extend(excesses(cell, baseline).into_iter().map(deviation));
        }
        let times: Vec<f64> = all.iter().map(|deviation| deviation.excess.time).collect();
        found.extend(stats::outliers(&times, LEAST_OUTLIER_RATIO.ln()).into_iter().map(|i| all[i]));
    }
    found.sort_by(|a, b| b.excess.time.abs().total_cmp(&a.excess.time.abs()));
    found
}

/// Each run against the median of its position, allowing for the size of the tree that its seed
/// gives. The baseline's nodes measure that size, and no disturbance of the machine changes them.
fn excesses<'a>(cell: &'a Cell, baseline: &Baseline) -> Vec<(&'a Run, Logs)> {
    let sizes: Option<Vec<f64>> =
        cell.runs.iter().map(|run| baseline.log_nodes(run.unit)).collect();
    let sizes = sizes.unwrap_or_else(|| vec![0.0; cell.runs.len()]);
    let mut by_position = BTreeMap::<usize, Vec<(&Run, Logs)>>::new();
    for (run, size) in cell.runs.iter().zip(sizes) {
        let scaled = run.logs.over(Logs { time: size, nodes: size });
        by_position.entry(run.unit.position).or_default().push((run, scaled));
    }
    let mut excesses = Vec::new();
    for runs in by_position.into_values().filter(|runs| runs.len() >= FEWEST_RUNS) {
        let typical = Logs {
            time: median(runs.iter().map(|(_, logs)| logs.time)),
            nodes: median(runs.iter().map(|(_, logs)| logs.nodes)),
        };
        excesses.extend(runs.into_iter().map(|(run, logs)| (run, logs.over(typical))));
    }
    excesses
}
