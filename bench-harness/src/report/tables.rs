//! The tables of a report.

use super::comparison::{Comparison, Factor, WorkerGroup};
use super::document::Table;
use super::format::{self, MISSING};
use super::outliers::{self, Residual};
use super::paired::{Logs, Paired};
use super::scaling::{Baseline, Metric};
use super::section::Section;
use super::source::Source;
use crate::words::counted;

const MOST_OUTLIERS_LISTED: usize = 10;

fn workers(section: &Section, count: u32) -> String {
    format!("{count}{}", if section.oversubscribed.contains(&count) { "*" } else { "" })
}

pub(super) fn scaling(section: &Section, baseline: &Baseline) -> Table {
    let mut rows = Vec::new();
    for (&count, cells) in &section.cells {
        for (tables, cell) in cells {
            let estimate = |metric| baseline.estimate(cell, metric);
            let mean = |metric, write: fn(f64) -> String| {
                estimate(metric).map_or(MISSING.into(), |estimate| write(estimate.mean.exp()))
            };
            rows.push(vec![
                workers(section, count),
                tables.to_string(),
                cell.runs.len().to_string(),
                mean(Metric::Seconds, format::seconds),
                mean(Metric::Nodes, format::quantity),
                mean(Metric::NodesPerSecond, format::quantity),
                format::ratio(estimate(Metric::SpeedUp)),
                format::ratio(estimate(Metric::NodeOverhead)),
                format::ratio(estimate(Metric::NodeRate)),
            ]);
        }
    }
    let title = format!("Scaling from {}, with 95% intervals", counted(baseline.workers, "worker"));
    let means = ["Workers", "Tables", "Runs", "Time", "Nodes", "Nodes/s"];
    let header = means.into_iter().chain(["Speed-up", "Node overhead", "Node rate"]).collect();
    Table { title: section.conditions.label(&title), label_columns: 2, header, rows }
}

pub(super) fn effects(section: &Section, comparisons: &[Comparison]) -> Table {
    let row = |comparison: &Comparison| {
        let table = match comparison.factor {
            Factor::Killers => "killer",
            Factor::History => "history",
            Factor::Configuration => return None,
        };
        Some(vec![
            match comparison.group {
                WorkerGroup::AllParallel => "all > 1".into(),
                WorkerGroup::Workers(count) => workers(section, count),
            },
            table.into(),
            format!("{} against {}", comparison.candidate, comparison.reference),
            format::change(comparison.time),
            format::change(comparison.nodes),
            if comparison.detected { "yes" } else { "no" }.into(),
        ])
    };
    Table {
        title: section.conditions.label("The effect of each table apart, with 95% intervals"),
        label_columns: 3,
        header: vec!["Workers", "Table", "Comparison", "Time", "Nodes", "Detected"],
        rows: comparisons.iter().filter_map(row).collect(),
    }
}

pub(super) fn outliers(section: &Section, baseline: &Baseline) -> Table {
    let found = outliers::find(section, baseline);
    let row = |outlier: &Residual| {
        vec![
            workers(section, outlier.workers),
            outlier.tables.to_string(),
            section.positions[&outlier.run.key.position].clone(),
            format!("{}, line {}", outlier.run.file.display(), outlier.run.line),
            format!("{:.2}", outlier.ratios.time.exp()),
            format!("{:.2}", outlier.ratios.nodes.exp()),
        ]
    };
    let mut title = format!("{}, kept in all figures", counted(found.len(), "outlier"));
    if found.len() > MOST_OUTLIERS_LISTED {
        title += &format!("; the {MOST_OUTLIERS_LISTED} furthest out");
    }
    Table {
        title: section.conditions.label(&title),
        label_columns: 4,
        header: vec!["Workers", "Tables", "Position", "Sample", "Time/typical", "Nodes/typical"],
        rows: found.iter().take(MOST_OUTLIERS_LISTED).map(row).collect(),
    }
}

/// Compares sections that differ only in scheduler or pinning with the one nearest the defaults.
pub(super) fn variants(sections: &[&Section]) -> Option<Table> {
    let reference = sections.iter().max_by_key(|Section { conditions, .. }| {
        (conditions.scheduler.as_deref() == Some("steal"), conditions.pinned)
    })?;
    let mut rows = Vec::new();
    for section in sections.iter().filter(|section| section.conditions != reference.conditions) {
        for (&count, cells) in &section.cells {
            let pairs = cells.iter().filter_map(|(tables, cell)| {
                Some(cell.paired.over(&reference.cells.get(&count)?.get(tables)?.paired))
            });
            let ratios: Paired = pairs.flatten().collect();
            let change = |of: fn(Logs) -> f64| {
                ratios.estimate(section.sampling_unit(), of).map_or(MISSING.into(), format::change)
            };
            let (time, nodes) = (change(|logs| logs.time), change(|logs| logs.nodes));
            rows.push(vec![section.conditions.variant(), workers(section, count), time, nodes]);
        }
    }
    let conditions = &reference.conditions;
    let title = format!(
        "Depth {} against {}, over all configurations, with 95% intervals",
        conditions.depth,
        conditions.variant()
    );
    let header = vec!["Scheduler and pinning", "Workers", "Time", "Nodes"];
    (!rows.is_empty()).then(|| Table {
        title: conditions.label(&title),
        label_columns: 2,
        header,
        rows,
    })
}

pub(super) fn sources(sources: &[Source]) -> Table {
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
        let (path, samples) = (source.path.display().to_string(), source.runs.rows.len());
        [path].into_iter().chain(origin).chain([samples.to_string()]).collect()
    };
    Table {
        title: "The files that were read".into(),
        label_columns: 4,
        header: vec!["File", "Started", "Machine", "Build", "Signature", "Shard", "Samples"],
        rows: sources.iter().map(row).collect(),
    }
}
