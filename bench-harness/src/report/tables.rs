//! The tables of a report.

use super::analysis::{Analysis, Chapter};
use super::comparison::{Comparison, WorkerGroup};
use super::counters::{self, COUNTERS, Whole};
use super::document::{Table, header};
use super::format::{self, MISSING};
use super::margin::{self, Margin};
use super::outliers::{self, Residual};
use super::scaling::Metric;
use super::scheduling::SchedulingChange;
use super::section::Section;
use super::source::Source;
use crate::stats::Estimate;
use crate::words::counted;

const MOST_OUTLIERS_LISTED: usize = 10;

pub(super) fn workers(section: &Section, count: u32) -> String {
    format!("{count}{}", if section.oversubscribed.contains(&count) { "*" } else { "" })
}

pub(super) fn configuration_title(section: &Section) -> &'static str {
    if section.has_axes() { "Configuration" } else { "Tables" }
}

pub(super) fn change(estimate: Option<Estimate>) -> String {
    estimate.map_or(MISSING.into(), format::change)
}

pub(super) fn scaling(Chapter { section, baseline, .. }: &Chapter) -> Table {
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
    Table {
        title: section.conditions.label(&title),
        label_columns: 2,
        header: header(titles),
        rows,
    }
}

pub(super) fn effects(chapter: &Chapter) -> Table {
    let what = if chapter.section.has_axes() { "setting" } else { "table" };
    let title = format!("The effect of each {what} apart, with 95% intervals");
    comparisons(&chapter.section, &title, chapter.effects().collect())
}

/// The effects, with where each time lies in place of whether it was detected.
pub(super) fn margins(chapter: &Chapter) -> Table {
    let mut table = effects(chapter);
    let last = table.header.len() - 1;
    table.header[last] = margin::TITLE.into();
    for (row, effect) in table.rows.iter_mut().zip(chapter.effects()) {
        row[last] = Margin::of(effect.time).map_or(MISSING.into(), |it| it.to_string());
    }
    table
}

/// Every configuration against the first.
pub(super) fn configurations(chapter: &Chapter) -> Table {
    let first = chapter.section.configurations().first().copied();
    let is_listed = |it: &&Comparison| !it.is_effect() && Some(&it.configurations[1]) == first;
    let title = "Each configuration against the first, with 95% intervals";
    comparisons(&chapter.section, title, chapter.comparisons.iter().filter(is_listed).collect())
}

fn comparisons(section: &Section, title: &str, comparisons: Vec<&Comparison>) -> Table {
    let row = |comparison: &Comparison| {
        vec![
            match comparison.group {
                WorkerGroup::AllParallel => "all > 1".into(),
                WorkerGroup::Workers(count) => workers(section, count),
            },
            comparison.contrast.title(),
            format::change(comparison.time),
            change(comparison.nodes),
            change(comparison.node_rate),
            if comparison.detected { "yes" } else { "no" }.into(),
        ]
    };
    Table {
        title: section.conditions.label(title),
        label_columns: 2,
        header: header(["Workers", "Comparison", "Time", "Nodes", "Node rate", "Detected"]),
        rows: comparisons.into_iter().map(row).collect(),
    }
}

/// The counters that are shares of something.
pub(super) fn shares(chapter: &Chapter) -> Table {
    counter_table(&chapter.section, false, "Counters, as percentages with 95% intervals")
}

pub(super) fn events(chapter: &Chapter) -> Table {
    counter_table(&chapter.section, true, "Counters, per 1,000 nodes with 95% intervals")
}

/// It leaves out counters that are zero throughout, and rows that are copies.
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
        let column =
            Vec::from_iter(cells.iter().map(|(_, (_, it))| counters::estimate(it, index, unit)));
        if column.iter().flatten().any(|estimate| estimate.mean > 0.0) {
            titles.push(counter.title);
            let write = if per_nodes { format::count } else { format::share };
            rows.iter_mut()
                .zip(column)
                .for_each(|(row, it)| row.push(it.map_or(MISSING.into(), write)));
        }
    }
    rows.retain(|row| row.len() > 2);
    Table { title: section.conditions.label(title), label_columns: 2, header: header(titles), rows }
}

pub(super) fn outliers(Chapter { section, baseline, .. }: &Chapter, sources: &[Source]) -> Table {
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
    Table {
        title: section.conditions.label(&title),
        label_columns: labels.len(),
        header: header(labels.into_iter().chain(["Time/typical", "Nodes/typical"])),
        rows: found.iter().take(MOST_OUTLIERS_LISTED).map(row).collect(),
    }
}

/// `changes` share their reference.
pub(super) fn scheduling(changes: &[SchedulingChange]) -> Option<Table> {
    let conditions = &changes.first()?.reference.section.conditions;
    let row = |it: &SchedulingChange| {
        let section = &it.chapter.section;
        let labels = [section.conditions.scheduling(), workers(section, it.workers)];
        labels.into_iter().chain([it.time, it.nodes].map(change)).collect()
    };
    let title = format!(
        "Depth {}{} against {}, over all configurations, with 95% intervals",
        conditions.depth,
        conditions.phase().map(|phase| format!(", {phase},")).unwrap_or_default(),
        conditions.scheduling()
    );
    Some(Table {
        title: conditions.label(&title),
        label_columns: 2,
        header: header(["Scheduler and pinning", "Workers", "Time", "Nodes"]),
        rows: changes.iter().map(row).collect(),
    })
}

pub(super) fn sources(analysis: &Analysis) -> Table {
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
    Table {
        title: "The files that were read".into(),
        label_columns: 4,
        header: header(["File", "Started", "Machine", "Build", "Signature", "Shard", "Samples"]),
        rows: analysis.sources.iter().map(row).collect(),
    }
}
