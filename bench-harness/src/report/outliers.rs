//! Finds the runs whose time is far from that of other runs with the same settings.

use std::collections::BTreeMap;

use leiserchess_support::statistics::{self, median};

use super::configuration::{Configuration, Variant};
use super::paired::Logs;
use super::scaling::Baseline;
use super::section::{Cell, Run, Section};

/// No run is an outlier unless its time is this far from the typical one, either way.
pub(super) const LEAST_OUTLIER_RATIO: f64 = 1.5;
/// With only two runs, there is no telling which is the outlier.
const FEWEST_RUNS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Residual<'a> {
    pub(super) workers: u32,
    pub(super) configuration: &'a Configuration,
    pub(super) run: &'a Run,
    /// Its ratios to the typical run.
    pub(super) ratios: Logs,
}

/// The furthest out come first.
pub(super) fn find<'a>(section: &'a Section, baseline: &Baseline) -> Vec<Residual<'a>> {
    let mut found = Vec::new();
    for (&workers, cells) in &section.cells {
        // The spread is judged over all configurations, as a few runs of one tell little about it.
        let mut all = Vec::new();
        for (configuration, cell) in cells.iter().filter(|(_, cell)| cell.copy_of.is_none()) {
            let residual = |(run, ratios)| Residual { workers, configuration, run, ratios };
            all.extend(residuals(&configuration.variant, cell, baseline).into_iter().map(residual));
        }
        let times: Vec<f64> = all.iter().map(|residual| residual.ratios.time).collect();
        found.extend(
            statistics::outliers(&times, LEAST_OUTLIER_RATIO.ln()).into_iter().map(|i| all[i]),
        );
    }
    found.sort_by(|a, b| b.ratios.time.abs().total_cmp(&a.ratios.time.abs()));
    found
}

/// Each run's ratio to the median for its position, corrected for the size of its seed's tree.
/// That size is the baseline's node count, which load on the machine doesn't change.
fn residuals<'a>(variant: &Variant, cell: &'a Cell, baseline: &Baseline) -> Vec<(&'a Run, Logs)> {
    let sizes: Option<Vec<f64>> =
        cell.runs.iter().map(|run| Some(baseline.logs(variant, run.key)?.nodes)).collect();
    let sizes = sizes.unwrap_or_else(|| vec![0.0; cell.runs.len()]);
    let mut by_position = BTreeMap::<u32, Vec<(&Run, Logs)>>::new();
    for (run, size) in cell.runs.iter().zip(sizes) {
        let scaled = run.logs.over(Logs { time: size, nodes: size });
        by_position.entry(run.key.position).or_default().push((run, scaled));
    }
    let mut residuals = Vec::new();
    for runs in by_position.into_values().filter(|runs| runs.len() >= FEWEST_RUNS) {
        let typical = Logs {
            time: median(runs.iter().map(|(_, logs)| logs.time)),
            nodes: median(runs.iter().map(|(_, logs)| logs.nodes)),
        };
        residuals.extend(runs.into_iter().map(|(run, logs)| (run, logs.over(typical))));
    }
    residuals
}
