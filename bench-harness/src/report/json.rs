//! Every figure of a report, for scripts.

use leiserchess_support::statistics::Estimate;
use serde_json::{Map, Value, json};

use super::analysis::{Analysis, Chapter};
use super::comparison::{Comparison, WorkerGroup};
use super::configuration::{Configuration, Level};
use super::counters::COUNTERS;
use super::disagreements::{Agreement, Answer, Disagreement};
use super::losses::{self, LOSSES};
use super::outliers::{self, Residual};
use super::paired::SamplingUnit;
use super::scaling::Metric;
use super::scheduling::{self, SchedulingChange};
use super::section::Cell;
use super::setup::Reach;
use super::source::Source;

const FORMAT_VERSION: u32 = 1;

pub(super) fn json(analysis: &Analysis) -> Value {
    let of_each =
        |rows: &dyn Fn(&Chapter) -> Vec<Value>| {
            let chapters = analysis.chapters.iter().enumerate();
            Vec::from_iter(chapters.flat_map(|(index, it)| {
                rows(it).into_iter().map(move |row| placed(index, it, row))
            }))
        };
    let comparisons = |is_listed: fn(&Comparison) -> bool| {
        of_each(&|chapter| {
            chapter.comparisons.iter().filter(|it| is_listed(it)).map(comparison).collect()
        })
    };
    let groups = analysis.alike_but_for_scheduling();
    let changes = groups.iter().flat_map(|chapters| scheduling::changes(chapters));
    json!({
        "format_version": FORMAT_VERSION,
        "answer": analysis.answer(),
        "warnings": analysis.warnings,
        "sections": of_each(&|chapter| vec![section(chapter)]),
        "effects": comparisons(|it| it.is_effect() && it.group != WorkerGroup::AllParallel),
        "pooled_effects": comparisons(|it| it.is_effect() && it.group == WorkerGroup::AllParallel),
        "configurations": comparisons(|it| !it.is_effect()),
        "scaling": of_each(&scaling),
        "losses": of_each(&losses),
        "scheduling": Vec::from_iter(changes.map(|change| scheduling_change(analysis, &change))),
        "outliers": of_each(&|chapter| outliers(chapter, &analysis.sources)),
        "disagreements": of_each(&disagreements),
        "sources": Vec::from_iter(analysis.sources.iter().map(source)),
    })
}

/// Adds the section's conditions, so that each entry of a list can be read alone.
fn placed(index: usize, chapter: &Chapter, mut entry: Value) -> Value {
    let conditions = &chapter.section.conditions;
    entry["section"] = json!(index);
    (entry["depth"], entry["size"]) = match conditions.reach {
        Reach::Depth(depth) => (json!(depth), Value::Null),
        Reach::Size(nodes) => (Value::Null, json!(nodes)),
    };
    entry["scheduler"] = json!(conditions.scheduler);
    entry["pinned"] = json!(conditions.pinned);
    entry["simulated_cores"] = json!(conditions.setup.simulated_cores);
    entry["machine"] = json!(conditions.setup.machine);
    entry["profile"] = json!(conditions.setup.search.get("profile"));
    entry["phase"] = json!(conditions.phase());
    entry
}

fn section(chapter: &Chapter) -> Value {
    let section = &chapter.section;
    json!({
        "title": chapter.title,
        "setup": chapter.setup,
        "search": section.conditions.setup.search,
        "positions": section.positions.len(),
        "sampling_unit": match section.sampling_unit() {
            SamplingUnit::Position => "position",
            SamplingUnit::Run => "run",
        },
        "baseline_workers": chapter.baseline.workers,
        "verdict": chapter.verdict(),
        "caveats": chapter.caveats(),
    })
}

fn levels(levels: &[Level]) -> Map<String, Value> {
    levels.iter().map(|level| (level.axis.clone(), json!(level.value))).collect()
}

/// `key` names the mean. The bounds are null where there is only one observation.
fn figure(key: &str, mean: f64, interval: Option<(f64, f64)>) -> Value {
    let (low, high) = interval.unzip();
    json!({ key: mean, "low": low, "high": high })
}

fn ratio(estimate: Option<Estimate>) -> Value {
    estimate.map_or(Value::Null, |it| figure("ratio", it.mean.exp(), it.ratio_interval()))
}

fn comparison(comparison: &Comparison) -> Value {
    let contrast = &comparison.contrast;
    json!({
        "workers": match comparison.group {
            WorkerGroup::AllParallel => None,
            WorkerGroup::Workers(count) => Some(count),
        },
        "factor": contrast.factor.name(),
        "level": contrast.candidate,
        "baseline": contrast.reference,
        "given": levels(&contrast.given),
        "observations": comparison.time.count,
        "detected": comparison.detected,
        "time": ratio(Some(comparison.time)),
        "nodes": ratio(comparison.nodes),
        "node_rate": ratio(comparison.node_rate),
    })
}

fn scaling(chapter: &Chapter) -> Vec<Value> {
    let rows = chapter.section.cells.iter();
    rows.flat_map(|(&n, row)| row.iter().map(move |it| cell(chapter, n, it))).collect()
}

fn cell(chapter: &Chapter, workers: u32, (configuration, cell): (&Configuration, &Cell)) -> Value {
    let estimate = |metric| chapter.baseline.estimate(&configuration.variant, cell, metric);
    let mean =
        |metric| estimate(metric).map(|it| figure("mean", it.mean.exp(), it.ratio_interval()));
    let counters = COUNTERS.iter().enumerate().filter_map(|(index, counter)| {
        let it = cell.counter(index, chapter.section.sampling_unit())?;
        Some((counter.column.to_owned(), figure("mean", it.mean, it.interval())))
    });
    json!({
        "workers": workers,
        "oversubscribed": chapter.section.oversubscribed.contains(&workers),
        "tables": configuration.tables.to_string(),
        "levels": levels(&configuration.variant),
        "runs": cell.runs.len(),
        "copy_of": cell.copy_of.as_ref().map(ToString::to_string),
        "seconds": mean(Metric::Seconds),
        "nodes": mean(Metric::Nodes),
        "nodes_per_second": mean(Metric::NodesPerSecond),
        "speed_up": ratio(estimate(Metric::SpeedUp)),
        "node_overhead": ratio(estimate(Metric::NodeOverhead)),
        "node_rate": ratio(estimate(Metric::NodeRate)),
        "counters": Map::from_iter(counters),
    })
}

fn losses(chapter: &Chapter) -> Vec<Value> {
    let of_configuration = |configuration: &Configuration| {
        let entry = |(workers, shares): (u32, losses::Shares)| {
            let named =
                LOSSES.iter().zip(shares).map(|(&(key, _), share)| (key.into(), json!(share)));
            json!({
                "workers": workers,
                "tables": configuration.tables.to_string(),
                "levels": levels(&configuration.variant),
                "shares": Map::from_iter(named),
            })
        };
        Vec::from_iter(losses::by_workers(chapter, configuration).into_iter().map(entry))
    };
    chapter.section.configurations().into_iter().flat_map(of_configuration).collect()
}

fn scheduling_change(analysis: &Analysis, change: &SchedulingChange) -> Value {
    let index =
        |chapter| analysis.chapters.iter().take_while(|&it| !std::ptr::eq(it, chapter)).count();
    let entry = json!({
        "baseline_section": index(change.reference),
        "workers": change.workers,
        "time": ratio(change.time),
        "nodes": ratio(change.nodes),
    });
    placed(index(change.chapter), change.chapter, entry)
}

fn outliers(Chapter { section, baseline, .. }: &Chapter, sources: &[Source]) -> Vec<Value> {
    let outlier = |Residual { workers, configuration, run, ratios }| {
        json!({
            "workers": workers,
            "tables": configuration.tables.to_string(),
            "levels": levels(&configuration.variant),
            "position": section.positions[&run.key.position],
            "file": sources[run.source as usize].path.to_string_lossy(),
            "line": run.line,
            "time": ratios.time.exp(),
            "nodes": ratios.nodes.exp(),
        })
    };
    outliers::find(section, baseline).into_iter().map(outlier).collect()
}

fn disagreements(chapter: &Chapter) -> Vec<Value> {
    let Some(agreement) = Agreement::of(&chapter.section) else { return Vec::new() };
    let answer = |(engine, it): &(&str, &Answer)| json!({ "engine": engine, "score": it.score, "bestmove": it.best_move });
    let entry = |it: &Disagreement| {
        json!({
            "position": it.position,
            "workers": agreement.workers,
            "scores_differ": it.scores_differ(),
            "moves_differ": it.moves_differ(),
            "answers": Vec::from_iter(it.answers.iter().map(answer)),
        })
    };
    agreement.disagreements.iter().map(entry).collect()
}

fn source(source: &Source) -> Value {
    let manifest = source.manifest.as_ref();
    json!({
        "file": source.path.to_string_lossy(),
        "samples": source.runs.count,
        "samples_under_load": source.doubts.under_load,
        "started": manifest.map(|it| &it.started),
        "machine": manifest.map(|it| it.hardware()),
        "build": manifest.map(|it| &it.build),
        "shard": manifest.map(|it| it.shard),
        "stopping": manifest.and_then(|it| it.stopping),
    })
}
