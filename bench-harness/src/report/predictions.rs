//! What a simulated machine predicts, beside what real threads did.

use super::analysis::{Analysis, Chapter};
use super::document::{Table, header};
use super::format;
use super::paired::{Logs, Paired};
use super::scaling::Metric;
use super::section::Cell;
use crate::stats::Estimate;

/// The configurations whose node rates are compared with the first's, and the percentage points by
/// which a prediction of that may miss.
pub(crate) const PREDICTED_TABLES: [(&str, f64); 5] =
    [("WK/WB", 0.0), ("GK/GB", 2.0), ("GK/WB", 2.0), ("WK/GB", 2.0), ("LGK/LGB", 5.0)];

/// The configuration whose speed-up is compared, and the percentage by which that may miss.
pub(crate) const PREDICTED_SPEED_UP: (&str, f64) = ("WK/GB", 8.0);

const HEADER: [&str; 8] =
    ["Profile", "Workers", "Figure", "Simulated", "Real", "Difference", "Allowed", "Met"];

/// Each simulated section against the real one of its profile and depth, at its most workers.
pub(super) fn table(analysis: &Analysis) -> Table {
    let is_real = |it: &&Chapter| it.section.conditions.setup.simulated_cores.is_none();
    let (real, simulated): (Vec<_>, Vec<_>) = analysis.chapters.iter().partition(is_real);
    let mut rows = Vec::new();
    for simulated in &simulated {
        let twin = real.iter().find(|real| search_of(real) == search_of(simulated));
        rows.extend(twin.into_iter().flat_map(|real| rows_of([simulated, real])));
    }
    let title = "Predicted against real, with 95% intervals";
    let title = simulated.first().map_or(title.into(), |it| it.section.conditions.label(title));
    Table { title, label_columns: 3, header: header(HEADER), rows }
}

fn search_of(chapter: &Chapter) -> (Option<&String>, u32) {
    let conditions = &chapter.section.conditions;
    (conditions.setup.search.get("profile"), conditions.depth)
}

/// `chapters` are the simulated one and the real one.
fn rows_of(chapters: [&Chapter; 2]) -> Vec<Vec<String>> {
    let workers = chapters[0].section.cells.keys().copied().max().unwrap_or(1);
    let both = |of: &dyn Fn(&Chapter) -> Option<Estimate>| of(chapters[0]).zip(of(chapters[1]));
    let (reference, _) = PREDICTED_TABLES[0];
    let node_rates = PREDICTED_TABLES[1..].iter().filter_map(|&(tables, allowed)| {
        let (predicted, real) = both(&|it| node_rate(it, workers, [tables, reference]))?;
        let miss = 100.0 * (predicted.mean.exp() - real.mean.exp());
        let figure = format!("Node rate, {tables} against {reference}");
        Some((figure, [predicted, real].map(format::change), miss, allowed, " points"))
    });
    let (tables, allowed) = PREDICTED_SPEED_UP;
    let speed_up = both(&|it| speed_up(it, workers, tables)).map(|(predicted, real)| {
        let miss = 100.0 * (predicted.mean - real.mean).exp_m1();
        let figures = [predicted, real].map(Some).map(format::ratio);
        (format!("Speed-up, {tables}"), figures, miss, allowed, "%")
    });
    let profile = search_of(chapters[0]).0.map_or(format::MISSING, |name| name);
    let rows =
        node_rates.chain(speed_up).map(|(figure, [predicted, real], miss, allowed, unit)| {
            let met = if f64::abs(miss) <= allowed { "yes" } else { "no" };
            let labels = [profile.into(), workers.to_string(), figure, predicted, real];
            let verdict = [format!("{miss:+.1}{unit}"), format!("{allowed}{unit}"), met.into()];
            labels.into_iter().chain(verdict).collect()
        });
    rows.collect()
}

fn cell<'a>(chapter: &'a Chapter, workers: u32, tables: &str) -> Option<&'a Cell> {
    let mut row = chapter.section.cells.get(&workers)?.iter();
    let found = row.find(|(it, _)| it.variant.is_empty() && it.tables.to_string() == tables);
    found.map(|(_, cell)| cell)
}

fn node_rate(chapter: &Chapter, workers: u32, tables: [&str; 2]) -> Option<Estimate> {
    let [candidate, reference] = tables.map(|tables| cell(chapter, workers, tables));
    let (section, cells) = (&chapter.section, [candidate?, reference?]);
    let ratios = cells[0].paired.over(&cells[1].paired);
    let ratios: Paired = ratios.filter(|&(key, _)| section.can_pair(cells, key)).collect();
    ratios.estimate(section.sampling_unit(), Logs::rate)
}

fn speed_up(chapter: &Chapter, workers: u32, tables: &str) -> Option<Estimate> {
    let baseline = Some(&chapter.baseline).filter(|it| it.workers == 1 && workers > 1)?;
    baseline.estimate(&[].into(), cell(chapter, workers, tables)?, Metric::SpeedUp)
}
