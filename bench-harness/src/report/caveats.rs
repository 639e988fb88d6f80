//! The caveats that go with a section's figures.

use std::collections::BTreeMap;

use super::paired::SamplingUnit;
use super::scaling::Baseline;
use super::section::{Cell, Section};
use crate::store::grid::ENGINE;
use crate::words::{counted, listed_briefly, workers};

pub(super) fn caveats(section: &Section, baseline: &Baseline) -> Vec<String> {
    let conditions = &section.conditions;
    let mut caveats = vec![generalisation(section)];
    if conditions.setup.simulated_cores.is_some() {
        let coherence = match conditions.setup.simulated_machines.iter().any(|it| it.has_coherence)
        {
            true => "come from a model of cache coherence, and leave out",
            false => "and leave out cache coherence,",
        };
        caveats.push(format!(
            "All figures are simulated. Times are virtual, {coherence} memory bandwidth and turbo."
        ));
    }
    caveats.extend(imbalance(section));
    caveats.extend(timed_apart(section));
    caveats.extend(programs(section));
    caveats.extend(copies(section));
    if baseline.workers > 1 && (section.cells.len() > 1 || !section.has_axes()) {
        caveats.push(format!(
            "There are no one-worker samples, so ratios are to the mean of the configurations with \
             {} workers, not to the serial search.",
            baseline.workers
        ));
    } else if baseline.workers == 1
        && section.tables.iter().filter(|tables| tables.is_in_thesis()).count() > 1
    {
        caveats.push("With one worker, global and local tables are the same search.".into());
    }
    caveats.extend(coinciding_localities(section));
    if !section.oversubscribed.is_empty() {
        let counts: Vec<u32> = section.oversubscribed.iter().copied().collect();
        caveats.push(format!("Oversubscribed, and marked * in the tables: {}.", workers(&counts)));
    }
    caveats
}

fn programs(section: &Section) -> Option<String> {
    let setup = &section.conditions.setup;
    let all = Vec::from_iter(section.configurations());
    let are_alike = all.iter().all(|&it| setup.count_nodes_alike(&[all[0].clone(), it.clone()]));
    let nodes = if are_alike {
        ""
    } else {
        " They count nodes in their own ways, so only their times are compared."
    };
    setup.varies(ENGINE).then(|| {
        format!("Each engine was run through the text protocol, in a new process for each sample.{nodes}")
    })
}

fn copies(section: &Section) -> Option<String> {
    section.cells.values().flat_map(BTreeMap::values).any(|cell| cell.copy_of.is_some()).then(|| {
        "A row whose runs are “as” another's is provably the same search, and was not run again. \
         It adds nothing to any comparison."
            .into()
    })
}

fn coinciding_localities(section: &Section) -> Option<String> {
    let has = |locality| {
        let mut localities = section.tables.iter().flat_map(|t| [&t.killers, &t.history]);
        localities.any(|name| name.to_string() == locality)
    };
    let (placed, otherwise) = match section.conditions.setup.simulated_cores {
        Some(_) => ("each on a simulated core", ""),
        None => ("pinned one to a core", " or are unpinned"),
    };
    let coincide = |&count: &u32| count > 1 && section.has_a_core_each(count);
    let counts: Vec<u32> = section.cells.keys().copied().filter(coincide).collect();
    (has("W") && has("P") && !counts.is_empty()).then(|| {
        format!(
            "With {} {placed}, PK is the same thing as WK, and PB as WB. They can differ only when \
             workers outnumber the cores{otherwise}.",
            workers(&counts)
        )
    })
}

fn imbalance(section: &Section) -> Option<String> {
    let mut cells = section.cells.values().flat_map(BTreeMap::values);
    let first = cells.next()?;
    cells.any(|cell| !cell.paired.keys().eq(first.paired.keys())).then(|| {
        "Not every row has the same positions and seeds. Ratios and verdicts use paired samples \
         only, but plain times and node counts cannot be compared between rows."
            .into()
    })
}

fn timed_apart(section: &Section) -> Option<String> {
    let mut cells = section.cells.values().flat_map(BTreeMap::values);
    let first = cells.next()?;
    let is_apart = |cell: &Cell| {
        cell.paired.over(&first.paired).any(|(key, _)| !section.can_pair([cell, first], key))
    };
    cells.any(is_apart).then(|| {
        "Some rows were timed by different sweeps, so their speed-ups include the machine's drift. \
         Verdicts compare only samples of the same sweep."
            .into()
    })
}

fn generalisation(section: &Section) -> String {
    let (count, names) = (section.positions.len(), listed_briefly(section.positions.values()));
    match section.sampling_unit() {
        SamplingUnit::Position => format!(
            "Intervals are across {count} positions, so they speak for other positions like these."
        ),
        SamplingUnit::Run => format!(
            "Intervals are from run to run on {} ({names}), and say nothing about other positions.",
            counted(count, "position")
        ),
    }
}
