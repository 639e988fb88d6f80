//! Sections that differ only in scheduler or pinning, set against the one nearest the defaults.

use leiserchess_support::statistics::Estimate;

use super::analysis::Chapter;
use super::paired::{Logs, Paired};
use crate::store::grid::DEFAULT_SCHEDULER;

/// One section against the reference at one worker count, over all configurations.
pub(super) struct SchedulingChange<'a> {
    pub(super) chapter: &'a Chapter,
    pub(super) reference: &'a Chapter,
    pub(super) workers: u32,
    pub(super) time: Option<Estimate>,
    pub(super) nodes: Option<Estimate>,
}

pub(super) fn changes<'a>(chapters: &[&'a Chapter]) -> Vec<SchedulingChange<'a>> {
    let nearest_default = chapters.iter().max_by_key(|chapter| {
        let conditions = &chapter.section.conditions;
        (conditions.scheduler.as_deref() == Some(DEFAULT_SCHEDULER), conditions.pinned)
    });
    let Some(&reference) = nearest_default else { return Vec::new() };
    let mut changes = Vec::new();
    for &chapter in chapters.iter().filter(|&&chapter| !std::ptr::eq(chapter, reference)) {
        for (&workers, row) in &chapter.section.cells {
            let pairs = row.iter().filter_map(|(configuration, cell)| {
                let other = reference.section.cells.get(&workers)?.get(configuration)?;
                let is_repeat = cell.copy_of.is_some() && cell.copy_of == other.copy_of;
                (!is_repeat).then(|| cell.paired.over(&other.paired))
            });
            let ratios: Paired = pairs.flatten().collect();
            let change = |of: fn(Logs) -> f64| ratios.estimate(chapter.section.sampling_unit(), of);
            let (time, nodes) = (change(|logs| logs.time), change(|logs| logs.nodes));
            changes.push(SchedulingChange { chapter, reference, workers, time, nodes });
        }
    }
    changes
}
