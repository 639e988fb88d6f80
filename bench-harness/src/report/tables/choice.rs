//! Which tables to use: a grid for a page, and advice that ends with the flags.
//!
//! Both keep the default unless something detectably beats it. The grid compares whole configurations.
//! The advice compares each table's locality apart, which its short sweeps can detect sooner.

use std::collections::{BTreeMap, BTreeSet};

use leiserchess_engine::TableConfig;
use leiserchess_support::table::{MISSING, Table};

use crate::error::{Error, Result};
use crate::report::analysis::{Analysis, Chapter};
use crate::report::comparison::{self, Comparison, Factor, WorkerGroup};
use crate::report::configuration::{Configuration, Level};
use crate::report::document::Block;
use crate::report::format;
use crate::store::grid::WARM;
use crate::store::tables::TablesName;
use crate::words::counted;

/// The search and the machine.
type Labels = [String; 2];

/// A row for each search and machine, and a column for each worker count.
pub(in crate::report) fn fastest(analysis: &Analysis) -> Result<Table> {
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

/// The text of a cell, or `None` if the default was compared with nothing. Among the configurations
/// that beat the default, it prefers an unbeaten one, then one that changes one table, then the fastest.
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
    search.push(conditions.reach.to_string());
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
    let mut header = vec!["Search".to_owned(), "Machine".to_owned()];
    header.extend(counts.iter().map(|&&count| counted(count, "worker")));
    let rows = grid.iter().map(|(labels, row)| {
        let cells = counts.iter().map(|count| row.get(count).map_or(MISSING, String::as_str));
        labels.iter().cloned().chain(cells.map(String::from)).collect()
    });
    Table::new("", header.len(), header, rows)
}

pub(in crate::report) fn advice(analysis: &Analysis) -> Vec<Block> {
    let (mut blocks, mut flags) = (Vec::new(), Vec::new());
    for chapter in &analysis.chapters {
        let Some(choice) = Choice::new(chapter) else { continue };
        let profile = chapter.section.conditions.setup.search.get("profile");
        let heading = format!("Advice for {}", profile.map_or("this search", |name| name));
        let profile = profile.map(|name| format!("--profile {name} ")).unwrap_or_default();
        blocks.push(Block::Heading(2, chapter.section.conditions.label(&heading)));
        blocks.push(Block::List(choice.reasons()));
        flags.push(format!("  {profile}--tables {}", choice.tables()));
    }
    blocks.push(Block::Heading(2, "The flags to use".into()));
    blocks.push(Block::Lines(flags));
    blocks
}

fn default_tables() -> Option<TablesName> {
    TablesName::parse(&TableConfig::default().to_string())
}

/// A section's effects at its greatest worker count.
struct Choice<'a> {
    chapter: &'a Chapter,
    workers: u32,
    default: TablesName,
}

impl<'a> Choice<'a> {
    fn new(chapter: &'a Chapter) -> Option<Self> {
        let workers = *chapter.section.cells.last_key_value()?.0;
        Some(Self { chapter, workers, default: default_tables()? })
    }

    /// The effects of one factor, each with its faster side as the candidate.
    fn effects(&self, factor: &Factor) -> Vec<Comparison> {
        let is_listed = |it: &&Comparison| {
            it.group == WorkerGroup::Workers(self.workers) && it.contrast.factor == *factor
        };
        self.chapter.effects().filter(is_listed).map(Comparison::with_faster_candidate).collect()
    }

    /// The locality that detectably beats the default by most, or the default if none does.
    fn locality(&self, factor: &Factor, default: String) -> String {
        let wins = self
            .effects(factor)
            .into_iter()
            .filter(|it| it.detected && it.contrast.reference == default);
        let best = wins.min_by(|a, b| a.time.mean.total_cmp(&b.time.mean));
        best.map_or_else(|| default.clone(), |win| win.contrast.candidate)
    }

    fn tables(&self) -> String {
        let killers = self.locality(&Factor::Killers, format!("{}K", self.default.killers));
        let history = self.locality(&Factor::History, format!("{}B", self.default.history));
        format!("{killers}/{history}")
    }

    fn reasons(&self) -> Vec<String> {
        let section = &self.chapter.section;
        let (reach, positions) = (section.conditions.reach, section.positions.len());
        let mut reasons = vec![format!(
            "Use {}. It was timed with {} to {reach}, on {}.",
            self.tables(),
            counted(self.workers, "worker"),
            counted(positions, "position")
        )];
        if self.workers == 1 {
            reasons.push("With one worker, global and local tables are the same search.".into());
            return reasons;
        }
        let effects =
            [Factor::Killers, Factor::History].map(|factor| self.effects(&factor)).concat();
        let (wins, ties): (Vec<_>, Vec<_>) = effects.iter().partition(|effect| effect.detected);
        reasons.extend(wins.into_iter().map(|win| format!("{}.", format::saving(win))));
        reasons.extend(ties.into_iter().map(|tie| {
            let ([a, b], change) = (tie.contrast.sides(), format::change(tie.time));
            format!("This machine could not tell {a} from {b} ({change}).")
        }));
        if section.has_a_core_each(self.workers) {
            reasons.push("With a core for each worker, PK is the same as WK, and PB as WB.".into());
        }
        reasons
    }
}
