//! How far single runs lie apart, which a mean and its interval don't show.

use super::analysis::Chapter;
use super::document::{Table, header};
use super::scaling::Metric;
use super::tables;

const METRICS: [(&str, Metric); 2] =
    [("Speed-up", Metric::SpeedUp), ("Node overhead", Metric::NodeOverhead)];

/// Each with the sixths of the runs that lie at or below it.
const QUANTILES: [(&str, usize); 5] =
    [("Least", 0), ("Lower tercile", 2), ("Median", 3), ("Upper tercile", 4), ("Greatest", 6)];

/// The runs of all configurations together, without the copies.
pub(super) fn table(Chapter { section, baseline, .. }: &Chapter) -> Table {
    let mut rows = Vec::new();
    for (&count, row) in section.cells.iter().filter(|(count, _)| **count > baseline.workers) {
        for (name, metric) in METRICS {
            let cells = row.iter().filter(|(_, cell)| cell.copy_of.is_none());
            let runs = cells.flat_map(|(it, cell)| baseline.values(&it.variant, cell, metric, 1));
            let labels = [tables::workers(section, count), name.into()];
            rows.extend(figures(runs.collect()).map(|figures| [labels.into(), figures].concat()));
        }
    }
    let titles = ["Workers", "Ratio", "Runs"].into_iter().chain(QUANTILES.map(|(title, _)| title));
    let title = section.conditions.label("Single runs");
    Table { title, label_columns: 2, header: header(titles), rows }
}

/// The number of values, and their quantiles by nearest rank. `None` if there are none.
fn figures(mut values: Vec<f64>) -> Option<Vec<String>> {
    values.sort_by(f64::total_cmp);
    let quantile = |sixths: usize| {
        let rank = (sixths * values.len()).div_ceil(6).max(1);
        values.get(rank - 1).map(|value| format!("{value:.2}"))
    };
    let count = Some(values.len().to_string());
    [count].into_iter().chain(QUANTILES.map(|(_, sixths)| quantile(sixths))).collect()
}
