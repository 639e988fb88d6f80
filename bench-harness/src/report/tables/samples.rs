//! Tables of what was measured: means, single runs, counters, outliers and the files that were read.

use leiserchess_support::table::{MISSING, Table};

use super::cells::{configuration_title, workers};
use crate::report::analysis::{Analysis, Chapter};
use crate::report::counters::{COUNTERS, Whole};
use crate::report::format;
use crate::report::losses::{self, LOSSES};
use crate::report::outliers::{self, Residual};
use crate::report::scaling::Metric;
use crate::report::section::Section;
use crate::report::source::Source;
use crate::words::counted;

const MOST_OUTLIERS_LISTED: usize = 10;

/// The quantiles of single runs, each with how many sixths of the runs lie at or below it.
const QUANTILES: [(&str, usize); 5] =
    [("Least", 0), ("Lower tercile", 2), ("Median", 3), ("Upper tercile", 4), ("Greatest", 6)];

pub(in crate::report) fn scaling(Chapter { section, baseline, .. }: &Chapter) -> Table {
    // Each variant is its own baseline, so with one worker count every ratio would be 1.
    let has_ratios = section.cells.len() > 1 || !section.has_axes();
    let relative = [Metric::SpeedUp, Metric::NodeOverhead, Metric::NodeRate];
    let mut rows = Vec::new();
    for (&count, row) in &section.cells {
        for (configuration, cell) in row {
            let estimate = |metric| baseline.estimate(&configuration.variant, cell, metric);
            let mean = |metric, write: fn(f64) -> String| {
                estimate(metric).map_or(MISSING.into(), |estimate| write(estimate.mean.exp()))
            };
            let runs = cell.copy_of.as_ref().map(|original| format!("as {original}"));
            let mut row = vec![
                workers(section, count),
                section.name(configuration),
                runs.unwrap_or_else(|| cell.runs.len().to_string()),
                mean(Metric::Seconds, format::seconds),
                mean(Metric::Nodes, format::quantity),
                mean(Metric::NodesPerSecond, format::quantity),
            ];
            row.extend(
                relative.iter().filter(|_| has_ratios).map(|&it| format::ratio(estimate(it))),
            );
            rows.push(row);
        }
    }
    let mut titles =
        vec!["Workers", configuration_title(section), "Runs", "Time", "Nodes", "Nodes/s"];
    let mut title = String::from("Geometric means");
    if has_ratios {
        titles.extend(["Speed-up", "Node overhead", "Node rate"]);
        title = format!("Scaling from {}, with 95% intervals", counted(baseline.workers, "worker"));
    }
    Table::new(section.conditions.label(&title), 2, titles, rows)
}

/// Where the workers' time went, under the configuration that scales best. It leaves out the shares
/// that are zero throughout.
pub(in crate::report) fn losses(chapter: &Chapter) -> Table {
    let (section, best) = (&chapter.section, losses::of_best(chapter));
    let (name, losses) = best.map(|(it, losses)| (section.name(it), losses)).unwrap_or_default();
    let shown =
        Vec::from_iter((0..LOSSES.len()).filter(|&at| losses.iter().any(|it| it.1[at] > 0.0)));
    let rows = losses.iter().filter(|(count, _)| *count > 1).map(|(count, shares)| {
        let percentages = shown.iter().map(|&at| format!("{:.1}", 100.0 * shares[at]));
        [workers(section, *count)].into_iter().chain(percentages).collect()
    });
    let title = format!("Where the workers' time went with {name}, in percent");
    let titles = ["Workers"].into_iter().chain(shown.iter().map(|&at| LOSSES[at].1));
    Table::new(section.conditions.label(&title), 1, titles, rows)
}

/// How far single runs lie apart, over all configurations but the copies.
pub(in crate::report) fn spread(Chapter { section, baseline, .. }: &Chapter) -> Table {
    let mut rows = Vec::new();
    for (&count, row) in section.cells.iter().filter(|(count, _)| **count > baseline.workers) {
        for (name, metric) in
            [("Speed-up", Metric::SpeedUp), ("Node overhead", Metric::NodeOverhead)]
        {
            let cells = row.iter().filter(|(_, cell)| cell.copy_of.is_none());
            let runs = cells.flat_map(|(it, cell)| baseline.values(&it.variant, cell, metric, 1));
            let labels = [workers(section, count), name.into()];
            rows.extend(
                quantiles(runs.collect()).map(|quantiles| [labels.into(), quantiles].concat()),
            );
        }
    }
    let titles = ["Workers", "Ratio", "Runs"].into_iter().chain(QUANTILES.map(|(title, _)| title));
    let title = section.conditions.label("Single runs");
    Table::new(title, 2, titles, rows)
}

/// The number of values, and their quantiles by nearest rank. `None` if there are none.
fn quantiles(mut values: Vec<f64>) -> Option<Vec<String>> {
    values.sort_by(f64::total_cmp);
    let quantile = |sixths: usize| {
        let rank = (sixths * values.len()).div_ceil(6).max(1);
        values.get(rank - 1).map(|value| format!("{value:.2}"))
    };
    let count = Some(values.len().to_string());
    [count].into_iter().chain(QUANTILES.map(|(_, sixths)| quantile(sixths))).collect()
}

/// The counters that are shares of something.
pub(in crate::report) fn shares(chapter: &Chapter) -> Table {
    counter_table(&chapter.section, false, "Counters, as percentages with 95% intervals")
}

pub(in crate::report) fn events(chapter: &Chapter) -> Table {
    counter_table(&chapter.section, true, "Counters, per 1,000 nodes with 95% intervals")
}

/// A table of counters. It leaves out counters that are zero throughout, and rows that are copies.
fn counter_table(section: &Section, per_nodes: bool, title: &str) -> Table {
    let cells =
        section.cells.iter().flat_map(|(&count, row)| row.iter().map(move |it| (count, it)));
    let cells = Vec::from_iter(cells.filter(|(_, (_, cell))| cell.copy_of.is_none()));
    let mut titles = vec!["Workers", configuration_title(section)];
    let label = |&(count, (configuration, _)): &_| {
        vec![workers(section, count), section.name(configuration)]
    };
    let mut rows = Vec::from_iter(cells.iter().map(label));
    for (index, counter) in COUNTERS.iter().enumerate() {
        if (counter.whole == Whole::ThousandNodes) != per_nodes {
            continue;
        }
        let unit = section.sampling_unit();
        let column = Vec::from_iter(cells.iter().map(|(_, (_, it))| it.counter(index, unit)));
        if column.iter().flatten().any(|estimate| estimate.mean > 0.0) {
            titles.push(counter.title);
            let write = if per_nodes { format::count } else { format::share };
            rows.iter_mut()
                .zip(column)
                .for_each(|(row, it)| row.push(it.map_or(MISSING.into(), write)));
        }
    }
    rows.retain(|row| row.len() > 2);
    Table::new(section.conditions.label(title), 2, titles, rows)
}

pub(in crate::report) fn outliers(
    Chapter { section, baseline, .. }: &Chapter,
    sources: &[Source],
) -> Table {
    let found = outliers::find(section, baseline);
    let row = |Residual { workers: count, configuration, run, ratios }: &Residual| {
        vec![
            workers(section, *count),
            section.name(configuration),
            section.positions[&run.key.position].clone(),
            format!("{}, line {}", sources[run.source as usize].path.display(), run.line),
            format!("{:.2}", ratios.time.exp()),
            format!("{:.2}", ratios.nodes.exp()),
        ]
    };
    let mut title = format!("{}, kept in all figures", counted(found.len(), "outlier"));
    if found.len() > MOST_OUTLIERS_LISTED {
        title += &format!("; the {MOST_OUTLIERS_LISTED} furthest out");
    }
    let labels = ["Workers", configuration_title(section), "Position", "Sample"];
    Table::new(
        section.conditions.label(&title),
        labels.len(),
        labels.into_iter().chain(["Time/typical", "Nodes/typical"]),
        found.iter().take(MOST_OUTLIERS_LISTED).map(row),
    )
}

pub(in crate::report) fn sources(analysis: &Analysis) -> Table {
    let row = |source: &Source| {
        let origin = source.manifest.as_ref().map(|manifest| {
            let build = &manifest.build;
            let commit = build.commit.iter().flat_map(|commit| commit.chars().take(12));
            [
                manifest.started.clone(),
                manifest.hardware(),
                format!("{} {}", build.version, commit.collect::<String>()),
                build.signature.to_string(),
                manifest.shard.to_string(),
            ]
        });
        let origin = origin.unwrap_or_else(|| [MISSING; 5].map(String::from));
        let (path, samples) = (source.path.display().to_string(), source.runs.count);
        [path].into_iter().chain(origin).chain([samples.to_string()]).collect()
    };
    Table::new(
        "The files that were read",
        4,
        ["File", "Started", "Machine", "Build", "Signature", "Shard", "Samples"],
        analysis.sources.iter().map(row),
    )
}
