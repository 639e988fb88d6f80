//! The forest plot of a report's effects.

use leiserchess_support::plot::{Forest, ForestGroup, ForestRow, Ratio};
use leiserchess_support::statistics::Estimate;

use super::plot::{Kind, Plot, data_header, data_row};
use crate::report::analysis::{Analysis, Chapter};
use crate::report::comparison::{Comparison, WorkerGroup};
use crate::words::counted;

/// The most rows that fit on a screen.
const MOST_ROWS: usize = 40;

const COLUMNS: &str = "section,workers,factor,comparison,time,time_low,time_high,nodes,nodes_low,\
                       nodes_high,node_rate,node_rate_low,node_rate_high";

pub(in crate::report) fn plot(analysis: &Analysis) -> Option<Plot> {
    let mut effects = Vec::from_iter(analysis.chapters.iter().flat_map(effects_of));
    let total = effects.len();
    if total > MOST_ROWS {
        effects.retain(|(chapter, effect)| is_broadest(chapter, effect));
        effects.truncate(MOST_ROWS);
    }
    let is_simulated = |it: &Chapter| it.section.conditions.setup.simulated_cores.is_some();
    let simulated = match analysis.chapters.iter().filter(|it| is_simulated(it)).count() {
        0 => "",
        count if count == analysis.chapters.len() => " (simulated)",
        _ => " (partly simulated)",
    };
    let mut subtitle = format!("Paired geometric means, with 95% intervals{simulated}");
    if effects.len() < total {
        subtitle += &format!("; {} of the {total} in the tables", effects.len());
    }
    let same_group = |a: &(&Chapter, &Comparison), b: &(&Chapter, &Comparison)| {
        std::ptr::eq(a.0, b.0) && a.1.group == b.1.group
    };
    let forest = Forest {
        title: "Effects on time, split into nodes and node rate".into(),
        subtitle,
        panels: ["Time", "Nodes", "Node rate"].map(String::from).into(),
        groups: effects.chunk_by(same_group).map(group).collect(),
    };
    let mut data = data_header(COLUMNS);
    data.extend(effects.iter().map(|&(chapter, effect)| {
        let (workers, title) = (workers(effect.group), effect.contrast.title());
        let figures = ratios(effect).map(|ratio| ratio.map(|it| (it.mean, it.interval)));
        data_row(&[&chapter.title, &workers, effect.contrast.factor.name(), &title], figures)
    }));
    (total > 0).then(|| Plot { name: "effects".into(), kind: Kind::Forest(forest), data })
}

fn effects_of(chapter: &Chapter) -> impl Iterator<Item = (&Chapter, &Comparison)> {
    chapter.effects().map(move |effect| (chapter, effect))
}

/// Whether the effect is over all parallel runs or, if the section has no such effect, at its most
/// workers.
fn is_broadest(chapter: &Chapter, effect: &Comparison) -> bool {
    let groups = || chapter.effects().map(|effect| effect.group);
    Some(effect.group) == groups().find(|&it| it == WorkerGroup::AllParallel).or(groups().max())
}

fn workers(group: WorkerGroup) -> String {
    match group {
        WorkerGroup::AllParallel => "all above 1".into(),
        WorkerGroup::Workers(count) => count.to_string(),
    }
}

fn group(effects: &[(&Chapter, &Comparison)]) -> ForestGroup {
    let (chapter, first) = effects[0];
    let workers = match first.group {
        WorkerGroup::AllParallel => "All parallel runs".into(),
        WorkerGroup::Workers(count) => counted(count, "worker"),
    };
    let row = |&(_, effect): &(&Chapter, &Comparison)| ForestRow {
        label: effect.contrast.title(),
        ratios: ratios(effect).into(),
        is_detected: effect.detected,
    };
    ForestGroup {
        title: format!("{workers}. {}", chapter.title),
        rows: effects.iter().map(row).collect(),
    }
}

fn ratios(effect: &Comparison) -> [Option<Ratio>; 3] {
    let ratio = |it: Estimate| Ratio { mean: it.mean.exp(), interval: it.ratio_interval() };
    [Some(effect.time), effect.nodes, effect.node_rate].map(|estimate| estimate.map(ratio))
}
