//! Sets simulated sections beside the real ones that they predict.

use leiserchess_support::statistics::Estimate;
use leiserchess_support::table::{MISSING, Table};

use super::cells::{change, configuration_title, workers};
use crate::report::analysis::{Analysis, Chapter};
use crate::report::comparison::{self, WorkerGroup};
use crate::report::format;
use crate::report::paired::{Logs, Paired};
use crate::report::scaling::Metric;
use crate::report::section::Cell;
use crate::report::setup::Reach;

/// The configurations whose node rates are compared with the first's, and the percentage points by
/// which a prediction of that may miss.
pub(crate) const PREDICTED_TABLES: [(&str, f64); 5] =
    [("WK/WB", 0.0), ("GK/GB", 2.0), ("GK/WB", 2.0), ("WK/GB", 2.0), ("LGK/LGB", 5.0)];

/// The configuration whose speed-up is compared, and the percentage by which that may miss.
pub(crate) const PREDICTED_SPEED_UP: (&str, f64) = ("WK/GB", 8.0);

/// Each real section, with each simulated one that has the same options and conditions.
fn pairs(analysis: &Analysis) -> impl Iterator<Item = (&Chapter, &Chapter)> {
    let all = &analysis.chapters;
    let pairs = all.iter().flat_map(move |real| all.iter().map(move |simulated| (real, simulated)));
    pairs.filter(|(real, simulated)| {
        let [a, b] = [real, simulated].map(|it| &it.section.conditions);
        b.setup.simulates(&a.setup)
            && (a.reach, &a.scheduler, a.pinned, &a.phase)
                == (b.reach, &b.scheduler, b.pinned, &b.phase)
    })
}

/// Joins the tables that `tabulate` makes of each real section and its simulation.
fn side_by_side(analysis: &Analysis, tabulate: fn(&Chapter, &Chapter) -> Table) -> Table {
    let parts = pairs(analysis).map(|(real, model)| (model.title.clone(), tabulate(real, model)));
    Table::stacked("Real threads beside", &Vec::from_iter(parts))
}

pub(in crate::report) fn effects(analysis: &Analysis) -> Table {
    side_by_side(analysis, |real, simulated| {
        let rows = real.effects().filter_map(|effect| {
            let WorkerGroup::Workers(count) = effect.group else { return None };
            let predicted = comparison::find_effect(&simulated.section, count, &effect.contrast)?;
            let figures =
                [Some(effect.time), Some(predicted.time), effect.node_rate, predicted.node_rate];
            let labels = [workers(&real.section, count), effect.contrast.title()];
            Some(labels.into_iter().chain(figures.map(change)).collect())
        });
        let titles = ["Workers", "Comparison", "Time", "Simulated", "Node rate", "Simulated rate"];
        Table::new("", 2, titles, rows)
    })
}

/// A pair of sections has rows only if both have the same baseline.
pub(in crate::report) fn scaling(analysis: &Analysis) -> Table {
    side_by_side(analysis, |real, simulated| {
        let fewest = real.baseline.workers;
        let counts = real.section.cells.range(fewest + 1..);
        let cells = counts.flat_map(|(&count, row)| row.iter().map(move |it| (count, it)));
        let rows = cells.filter_map(|(count, (configuration, cell))| {
            let predicted = simulated.section.cells.get(&count)?.get(configuration)?;
            let figures = [Metric::SpeedUp, Metric::NodeRate].into_iter().flat_map(|metric| {
                [(real, cell), (simulated, predicted)]
                    .map(|(it, cell)| it.baseline.estimate(&configuration.variant, cell, metric))
            });
            let labels = [workers(&real.section, count), real.section.name(configuration)];
            let row = labels.into_iter().chain(figures.map(format::ratio)).collect();
            (simulated.baseline.workers == fewest).then_some(row)
        });
        let labels = ["Workers", configuration_title(&real.section)];
        let titles =
            labels.into_iter().chain(["Speed-up", "Simulated", "Node rate", "Simulated rate"]);
        Table::new("", 2, titles, rows)
    })
}

/// Whether each simulated section, at its most workers, predicts the real one of its profile and
/// depth within the allowed error.
pub(in crate::report) fn check(analysis: &Analysis) -> Table {
    let is_real = |it: &&Chapter| it.section.conditions.setup.simulated_cores.is_none();
    let (real, simulated): (Vec<_>, Vec<_>) = analysis.chapters.iter().partition(is_real);
    let mut rows = Vec::new();
    for simulated in &simulated {
        let twin = real.iter().find(|real| search_of(real) == search_of(simulated));
        rows.extend(twin.into_iter().flat_map(|real| rows_of([simulated, real])));
    }
    let title = "Predicted against real, with 95% intervals";
    let title = simulated.first().map_or(title.into(), |it| it.section.conditions.label(title));
    let header =
        ["Profile", "Workers", "Figure", "Simulated", "Real", "Difference", "Allowed", "Met"];
    Table::new(title, 3, header, rows)
}

fn search_of(chapter: &Chapter) -> (Option<&String>, Reach) {
    let conditions = &chapter.section.conditions;
    (conditions.setup.search.get("profile"), conditions.reach)
}

/// The rows that check one simulated section, which comes first, against the real one.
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
    let profile = search_of(chapters[0]).0.map_or(MISSING, |name| name);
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
