//! Tables that compare configurations, or whole sections that differ in their scheduling.

use leiserchess_support::statistics::Estimate;
use leiserchess_support::table::{MISSING, Table};

use super::cells::{change, workers};
use crate::report::analysis::Chapter;
use crate::report::comparison::{Comparison, WorkerGroup};
use crate::report::format;
use crate::report::scheduling::SchedulingChange;
use crate::report::section::Section;

/// A change of time within this share, either way, is too small to matter.
const MARGIN: f64 = 0.03;

pub(in crate::report) fn effects(chapter: &Chapter) -> Table {
    let what = if chapter.section.has_axes() { "setting" } else { "table" };
    let title = format!("The effect of each {what} apart, with 95% intervals");
    comparisons(&chapter.section, &title, chapter.effects().collect())
}

/// The effects, with a last column that sets each time against the margin.
pub(in crate::report) fn margins(chapter: &Chapter) -> Table {
    let mut table = effects(chapter);
    let last = table.header.len() - 1;
    table.header[last] = "The ±3% margin".into();
    for (row, effect) in table.rows.iter_mut().zip(chapter.effects()) {
        row[last] = margin(effect.time).into();
    }
    table
}

/// Where the interval of a change lies. Only `inside` shows that the change is too small to matter.
fn margin(change: Estimate) -> &'static str {
    let (least, most) = (1.0 - MARGIN, 1.0 + MARGIN);
    match change.ratio_interval() {
        None => MISSING,
        Some((low, high)) if high < least || low > most => "beyond",
        Some((low, high)) if least <= low && high <= most => "inside",
        Some(_) => "straddled",
    }
}

/// Every configuration against the first.
pub(in crate::report) fn configurations(chapter: &Chapter) -> Table {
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
    Table::new(
        section.conditions.label(title),
        2,
        ["Workers", "Comparison", "Time", "Nodes", "Node rate", "Detected"],
        comparisons.into_iter().map(row),
    )
}

/// Sections against the reference section that all the `changes` share.
pub(in crate::report) fn scheduling(changes: &[SchedulingChange]) -> Option<Table> {
    let conditions = &changes.first()?.reference.section.conditions;
    let row = |it: &SchedulingChange| {
        let section = &it.chapter.section;
        let labels = [section.conditions.scheduling(), workers(section, it.workers)];
        labels.into_iter().chain([it.time, it.nodes].map(change)).collect()
    };
    let title = format!(
        "{}{} against {}, over all configurations, with 95% intervals",
        conditions.reach.title(),
        conditions.phase().map(|phase| format!(", {phase},")).unwrap_or_default(),
        conditions.scheduling()
    );
    Some(Table::new(
        conditions.label(&title),
        2,
        ["Scheduler and pinning", "Workers", "Time", "Nodes"],
        changes.iter().map(row),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_interval_decides() {
        // A hundred values this far either side give an interval of a fifth of that.
        let margin = |ratio: f64, spread: f64| {
            let values = [ratio.ln() - spread, ratio.ln() + spread].repeat(50);
            margin(Estimate::of(&values).unwrap())
        };
        assert_eq!([0.985, 1.0, 1.015].map(|it| margin(it, 0.05)), ["inside"; 3]);
        assert_eq!([0.955, 1.045].map(|it| margin(it, 0.05)), ["beyond"; 2]);
        let near_a_line = [0.965, 0.975, 1.025, 1.035];
        assert_eq!(near_a_line.map(|it| margin(it, 0.05)), ["straddled"; 4]);
        assert_eq!(margin(1.0, 0.5), "straddled");
        assert_eq!(super::margin(Estimate::of(&[0.0]).unwrap()), MISSING);
    }
}
