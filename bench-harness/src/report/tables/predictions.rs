//! Sets simulated sections beside the real ones that they predict.

use std::collections::BTreeSet;

use leiserchess_support::statistics::Estimate;
use leiserchess_support::table::{MISSING, Table};

use super::cells::{change, configuration_title, workers};
use crate::report::analysis::{Analysis, Chapter};
use crate::report::comparison::{self, WorkerGroup};
use crate::report::format;
use crate::report::paired::{SamplingUnit, unit_means};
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

/// Whether the simulated sections, at their most workers, predict the real ones of their profile and
/// depth within the allowed error. Sections are pooled, as each block of a check has its own machine.
pub(in crate::report) fn check(analysis: &Analysis) -> Table {
    let is_real = |it: &&Chapter| it.section.conditions.setup.simulated_cores.is_none();
    let (real, simulated): (Vec<_>, Vec<_>) = analysis.chapters.iter().partition(is_real);
    let searches = BTreeSet::from_iter(simulated.iter().map(|it| search_of(it)));
    let rows = searches.into_iter().flat_map(|search| {
        let [simulated, real] = [&simulated, &real]
            .map(|all| Vec::from_iter(all.iter().copied().filter(|it| search_of(it) == search)));
        rows_of([&simulated, &real])
    });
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

/// The rows that check the simulated sections of one search, which come first, against the real ones.
fn rows_of(chapters: [&[&Chapter]; 2]) -> Vec<Vec<String>> {
    let counts = chapters[0].iter().flat_map(|it| it.section.cells.keys());
    let workers = counts.copied().max().unwrap_or(1);
    let both = |of: &dyn Fn(&Chapter) -> Option<Vec<f64>>| {
        let [predicted, real] = chapters
            .map(|all| Estimate::of(&Vec::from_iter(all.iter().filter_map(|it| of(it)).flatten())));
        predicted.zip(real)
    };
    let (reference, _) = PREDICTED_TABLES[0];
    let of_rates = PREDICTED_TABLES[1..].iter().filter_map(|&(tables, allowed)| {
        let (predicted, real) = both(&|it| node_rates(it, workers, [tables, reference]))?;
        let miss = 100.0 * (predicted.mean.exp() - real.mean.exp());
        let figure = format!("Node rate, {tables} against {reference}");
        Some((figure, [predicted, real].map(format::change), miss, allowed, " points"))
    });
    let (tables, allowed) = PREDICTED_SPEED_UP;
    let speed_up = both(&|it| speed_ups(it, workers, tables)).map(|(predicted, real)| {
        let miss = 100.0 * (predicted.mean - real.mean).exp_m1();
        let figures = [predicted, real].map(Some).map(format::ratio);
        (format!("Speed-up, {tables}"), figures, miss, allowed, "%")
    });
    let profile = search_of(chapters[0][0]).0.map_or(MISSING, |name| name);
    let rows = of_rates.chain(speed_up).map(|(figure, [predicted, real], miss, allowed, unit)| {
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

/// The logarithm of the ratio in each position.
fn node_rates(chapter: &Chapter, workers: u32, tables: [&str; 2]) -> Option<Vec<f64>> {
    let [candidate, reference] = tables.map(|tables| cell(chapter, workers, tables));
    let (section, cells) = (&chapter.section, [candidate?, reference?]);
    let ratios = cells[0].paired.over(&cells[1].paired);
    let ratios = ratios.filter(|&(key, _)| section.can_pair(cells, key));
    let values = Vec::from_iter(ratios.map(|(key, logs)| (key, logs.rate())));
    Some(unit_means(&values, SamplingUnit::Position))
}

/// The logarithm of the speed-up in each position.
fn speed_ups(chapter: &Chapter, workers: u32, tables: &str) -> Option<Vec<f64>> {
    let baseline = Some(&chapter.baseline).filter(|it| it.workers == 1 && workers > 1)?;
    let paired = &cell(chapter, workers, tables)?.paired;
    let speed_up = |key| Some((key, baseline.logs(&[].into(), key)?.over(paired.get(key)?).time));
    Some(unit_means(&Vec::from_iter(paired.keys().filter_map(speed_up)), SamplingUnit::Position))
}
