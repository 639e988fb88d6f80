//! The tables to use, with a row for each search and machine, and a column for each worker count.

use std::collections::{BTreeMap, BTreeSet};

use super::advice::default_tables;
use super::analysis::{Analysis, Chapter};
use super::comparison::{self, Comparison, WorkerGroup};
use super::configuration::{Configuration, Level};
use super::document::{Table, header};
use super::format::{self, MISSING};
use crate::error::{Error, Result};
use crate::store::grid::WARM;
use crate::words::counted;

/// The search and the machine.
type Labels = [String; 2];

pub(super) fn table(analysis: &Analysis) -> Result<Table> {
    let mut grid = BTreeMap::<Labels, BTreeMap<u32, String>>::new();
    for chapter in &analysis.chapters {
        // Each section is a question of its own, so its tests are not corrected for the others'.
        let mut comparisons = chapter.comparisons.clone();
        comparison::correct_for_multiplicity(&mut comparisons);
        for (workers, default) in defaults(chapter) {
            let Some(choice) = choice(&comparisons, workers, default) else { continue };
            let labels = labels(chapter, &default.variant);
            if grid.entry(labels.clone()).or_default().insert(workers, choice).is_some() {
                let ([search, machine], workers) = (labels, counted(workers, "worker"));
                return Err(Error::input(format!(
                    "unlike samples share the cell for {search}; {machine}; {workers}. Select one \
                     kind, or add `by-folder`"
                )));
            }
        }
    }
    Ok(lay_out(&grid))
}

/// The default tables at each worker count and level that has them.
fn defaults(chapter: &Chapter) -> impl Iterator<Item = (u32, &Configuration)> {
    let (rows, default) = (chapter.section.cells.iter(), default_tables());
    let cells = rows.flat_map(|(&workers, row)| row.keys().map(move |it| (workers, it)));
    cells.filter(move |(_, it)| Some(&it.tables) == default.as_ref())
}

/// The default, unless some tables detectably beat it. Of those, it is one that no other beats, and
/// that changes the fewest tables, and then gains most. `None` if the default had no rival.
fn choice(comparisons: &[Comparison], workers: u32, default: &Configuration) -> Option<String> {
    let in_cell = Vec::from_iter(comparisons.iter().filter(|it| {
        (!it.is_effect() && it.group == WorkerGroup::Workers(workers))
            && it.configurations.iter().all(|each| each.variant == default.variant)
    }));
    in_cell.iter().find(|it| it.configurations.contains(default))?;
    let detected = in_cell.into_iter().filter(|it| it.detected);
    let wins = Vec::from_iter(detected.map(Comparison::with_faster_candidate));
    let rank = |win: &Comparison| {
        let winner = &win.configurations[0];
        let changes_both = winner.tables.killers != default.tables.killers
            && winner.tables.history != default.tables.history;
        (wins.iter().any(|it| it.configurations[1] == *winner), changes_both)
    };
    let over_default = wins.iter().filter(|it| it.configurations[1] == *default);
    let best =
        over_default.min_by(|a, b| rank(a).cmp(&rank(b)).then(a.time.mean.total_cmp(&b.time.mean)));
    Some(match best {
        Some(win) => format!("{} {}", win.configurations[0].tables, format::change(win.time)),
        None => default.tables.to_string(),
    })
}

fn labels(chapter: &Chapter, variant: &[Level]) -> Labels {
    let conditions = &chapter.section.conditions;
    let setup = &conditions.setup;
    let mut search = Vec::from_iter(setup.search.get("profile").cloned());
    search.push(format!("depth {}", conditions.depth));
    search.extend(setup.search.contains_key(WARM).then(|| WARM.into()));
    search.extend(conditions.phase().map(String::from));
    search.extend(variant.iter().map(Level::name));
    let machine = match setup.simulated_cores {
        Some(_) => format!("simulated{}", setup.machine_after(" ")),
        None => setup.hardware.clone(),
    };
    [search.join(", "), machine]
}

fn lay_out(grid: &BTreeMap<Labels, BTreeMap<u32, String>>) -> Table {
    let counts = BTreeSet::from_iter(grid.values().flat_map(BTreeMap::keys));
    let mut header = header(["Search", "Machine"]);
    header.extend(counts.iter().map(|&&count| counted(count, "worker")));
    let rows = grid.iter().map(|(labels, row)| {
        let cells = counts.iter().map(|count| row.get(count).map_or(MISSING, String::as_str));
        labels.iter().cloned().chain(cells.map(String::from)).collect()
    });
    Table { title: String::new(), label_columns: header.len(), header, rows: rows.collect() }
}
