//! The tables that a page can ask for by name.

use leiserchess_support::table::Table;

use super::{choice, effects, predictions, samples};
use crate::error::Result;
use crate::report::analysis::{Analysis, Chapter};

pub(in crate::report) type Tabulate = fn(&Analysis) -> Result<Table>;

pub(in crate::report) const TABLES: [(&str, Tabulate); 11] = [
    ("effects", |all| Ok(merged(all, effects::effects))),
    ("margins", |all| Ok(merged(all, effects::margins))),
    ("configurations", |all| Ok(merged(all, effects::configurations))),
    ("scaling", |all| Ok(merged(all, samples::scaling))),
    ("spread", |all| Ok(merged(all, samples::spread))),
    ("counters", |all| Ok(merged(all, samples::shares))),
    ("events", |all| Ok(merged(all, samples::events))),
    ("fastest", choice::fastest),
    ("predictions", |all| Ok(predictions::check(all))),
    ("predicted-effects", |all| Ok(predictions::effects(all))),
    ("predicted-scaling", |all| Ok(predictions::scaling(all))),
];

/// One table for all sections. If there are several, a first column names each row's section. If
/// there is one, its worker counts say whether they are simulated.
fn merged(analysis: &Analysis, tabulate: fn(&Chapter) -> Table) -> Table {
    let [chapter] = &analysis.chapters[..] else {
        let parts = analysis.chapters.iter().map(|it| (it.title.clone(), tabulate(it)));
        return Table::stacked("Conditions", &Vec::from_iter(parts));
    };
    let (mut table, setup) = (tabulate(chapter), &chapter.section.conditions.setup);
    if setup.simulated_cores.is_some() {
        table.header[0] = "Simulated workers".into();
        table.rows.iter_mut().for_each(|row| row[0] += &setup.machine_after(" on "));
    }
    table
}
