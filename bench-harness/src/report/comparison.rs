//! Paired comparisons between configurations, and which of them are more than chance.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use leiserchess_support::statistics::{Estimate, holm};

use super::configuration::{self, Configuration, Level};
use super::paired::{Logs, PairKey, Paired};
use super::section::{Cell, Row, Section};
use crate::store::tables::TablesName;

/// The greatest chance that a report names any difference when there is none.
pub(super) const FAMILY_WISE_ERROR_RATE: f64 = 0.05;

/// The worker counts whose samples a comparison uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WorkerGroup {
    /// Every count above one worker, averaged. It has the most power against a constant effect.
    AllParallel,
    Workers(u32),
}

/// What differs between the two sides of a comparison. All but the last are *effects*.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Factor {
    /// A level of a varied axis against its first, averaged over the tables.
    Axis(String),
    /// Two killer localities, averaged over the history localities that were run with both.
    Killers,
    /// Two history localities, averaged likewise over the killer localities.
    History,
    /// Both tables at once, where no configuration was run that would tell their effects apart.
    Tables,
    /// Any two configurations, for ranking them.
    Configuration,
}

impl Factor {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Axis(name) => name,
            Self::Killers => "killers",
            Self::History => "history",
            Self::Tables => "tables",
            Self::Configuration => "configuration",
        }
    }
}

/// Which comparisons to make.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Effects,
    All,
}

/// What is set against what.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Contrast {
    pub(super) factor: Factor,
    /// The levels of the other axes. Effects are never averaged over those, as one profile's may be
    /// nothing like the other's.
    pub(super) given: Vec<Level>,
    pub(super) candidate: String,
    pub(super) reference: String,
}

impl Contrast {
    /// The two sides, as people read them.
    pub(super) fn sides(&self) -> [String; 2] {
        [&self.candidate, &self.reference].map(|side| match &self.factor {
            Factor::Axis(axis) => Level::new(axis, side, &[]).name(),
            _ => side.clone(),
        })
    }

    /// ", with profile=strong", or nothing.
    pub(super) fn condition(&self) -> String {
        let with = if self.given.is_empty() { "" } else { ", with " };
        format!("{with}{}", configuration::names(&self.given))
    }

    pub(super) fn title(&self) -> String {
        let [candidate, reference] = self.sides();
        format!("{candidate} against {reference}{}", self.condition())
    }
}

/// The candidate against the reference, as logarithms of ratios.
#[derive(Clone, Debug)]
pub(super) struct Comparison {
    pub(super) group: WorkerGroup,
    pub(super) contrast: Contrast,
    /// The candidate and the reference of its first pair of rows.
    pub(super) configurations: [Configuration; 2],
    pub(super) time: Estimate,
    /// `None` for programs that count their nodes differently, as is `node_rate`.
    pub(super) nodes: Option<Estimate>,
    pub(super) node_rate: Option<Estimate>,
    /// Whether the difference in time survives the correction for many comparisons.
    pub(super) detected: bool,
    /// Bonferroni's threshold: a p-value below it is detected whatever the other comparisons give.
    pub(super) alpha: f64,
}

impl Comparison {
    pub(super) fn is_effect(&self) -> bool {
        self.contrast.factor != Factor::Configuration
    }

    pub(super) fn with_faster_candidate(&self) -> Self {
        let mut turned = self.clone();
        if self.time.mean > 0.0 {
            std::mem::swap(&mut turned.contrast.candidate, &mut turned.contrast.reference);
            turned.configurations.reverse();
            turned.time = self.time.negated();
            turned.nodes = self.nodes.map(Estimate::negated);
            turned.node_rate = self.node_rate.map(Estimate::negated);
        }
        turned
    }
}

/// A candidate's and a reference's rows at one worker count.
#[derive(Clone, Copy)]
struct Pair<'a> {
    workers: u32,
    rows: [(&'a Configuration, &'a Cell); 2],
}

impl Pair<'_> {
    /// The searches that were really made. Copies of them are no further evidence.
    fn originals(&self) -> (u32, [Configuration; 2]) {
        let original = |(own, cell): (&Configuration, &Cell)| {
            own.with_tables(cell.copy_of.as_ref().unwrap_or(&own.tables).clone())
        };
        (self.workers, self.rows.map(original))
    }

    fn ratios(&self, section: &Section) -> impl Iterator<Item = (PairKey, Logs)> {
        let cells = self.rows.map(|(_, cell)| cell);
        cells[0].paired.over(&cells[1].paired).filter(move |(key, _)| section.can_pair(cells, *key))
    }
}

/// Every comparison that the section's samples allow. None is marked as detected until
/// [`correct_for_multiplicity`] has seen those of the whole report.
pub(super) fn compare(section: &Section, scope: Scope) -> Vec<Comparison> {
    let parallel: Vec<u32> = section.cells.keys().copied().filter(|&count| count > 1).collect();
    let pooled = (parallel.len() > 1).then_some((WorkerGroup::AllParallel, parallel));
    let single = section.cells.keys().map(|&count| (WorkerGroup::Workers(count), vec![count]));
    let mut comparisons = Vec::new();
    for (group, counts) in pooled.into_iter().chain(single) {
        let mut tested = HashSet::new();
        for (contrast, mut pairs) in contrasts(section, &counts, scope) {
            let mut originals = BTreeSet::new();
            pairs.retain(|pair| originals.insert(pair.originals()));
            let differs =
                originals.iter().any(|(_, [candidate, reference])| candidate != reference);
            // Two copies of the same two searches are one comparison, whichever way round.
            let unordered = originals.into_iter().map(|(n, [a, b])| (n, BTreeSet::from([a, b])));
            if differs && tested.insert((contrast.factor.clone(), BTreeSet::from_iter(unordered))) {
                comparisons.extend(estimate(section, group, contrast, &pairs));
            }
        }
    }
    comparisons
}

/// One effect at one worker count, also where `compare` leaves it out as a copy of another.
pub(super) fn find_effect(
    section: &Section,
    workers: u32,
    wanted: &Contrast,
) -> Option<Comparison> {
    section.cells.get(&workers)?;
    let mut all = contrasts(section, &[workers], Scope::Effects).into_iter();
    let (contrast, pairs) = all.find(|(contrast, _)| contrast == wanted)?;
    estimate(section, WorkerGroup::Workers(workers), contrast, &pairs)
}

/// Each contrast at these worker counts, with the pairs of rows that it averages.
fn contrasts<'a>(
    section: &'a Section,
    counts: &[u32],
    scope: Scope,
) -> Vec<(Contrast, Vec<Pair<'a>>)> {
    // With one worker the thesis's nine are one search, so testing them would only cost power.
    let tables_are_alike = counts == [1]
        && section.cells.len() > 1
        && section.configurations().iter().all(|each| each.tables.is_in_thesis());
    let (mut contrasts, mut indices) = (Vec::<(Contrast, Vec<Pair>)>::new(), HashMap::new());
    for &workers in counts {
        let row = &section.cells[&workers];
        for (index, reference) in row.iter().enumerate() {
            for candidate in row.iter().skip(index + 1) {
                let effect = effect(row, candidate.0, reference.0)
                    .filter(|effect| !tables_are_alike || matches!(effect.factor, Factor::Axis(_)));
                let whole = (scope == Scope::All && !tables_are_alike).then(|| Contrast {
                    factor: Factor::Configuration,
                    given: Vec::new(),
                    candidate: section.name(candidate.0),
                    reference: section.name(reference.0),
                });
                for contrast in effect.into_iter().chain(whole) {
                    let index = *indices.entry(contrast).or_insert_with_key(|contrast| {
                        contrasts.push((contrast.clone(), Vec::new()));
                        contrasts.len() - 1
                    });
                    contrasts[index].1.push(Pair { workers, rows: [candidate, reference] });
                }
            }
        }
    }
    contrasts.sort_by(|(a, _), (b, _)| (&a.factor, &a.given).cmp(&(&b.factor, &b.given)));
    contrasts
}

/// The effect that two configurations of `row` show, if they differ in just one thing.
fn effect(row: &Row, candidate: &Configuration, reference: &Configuration) -> Option<Contrast> {
    let [a, b] = [candidate, reference].map(|each| &each.tables);
    let mut given = candidate.variant.to_vec();
    let differing = (0..given.len()).filter(|&axis| given[axis] != reference.variant[axis]);
    let has = |killers: &TablesName, history: &TablesName| {
        let (killers, history) = (killers.killers.clone(), history.history.clone());
        row.contains_key(&candidate.with_tables(TablesName { killers, history }))
    };
    let (factor, [candidate, reference]) = match Vec::from_iter(differing)[..] {
        [] if a.history == b.history => {
            (Factor::Killers, [a, b].map(|t| format!("{}K", t.killers)))
        }
        [] if a.killers == b.killers => {
            (Factor::History, [a, b].map(|t| format!("{}B", t.history)))
        }
        [] if !has(a, b) && !has(b, a) => (Factor::Tables, [a, b].map(ToString::to_string)),
        [axis] if a == b && row.keys().all(|it| it.variant[axis] >= reference.variant[axis]) => {
            let level = given.remove(axis);
            (Factor::Axis(level.axis), [level.value, reference.variant[axis].value.clone()])
        }
        _ => return None,
    };
    Some(Contrast { factor, given, candidate, reference })
}

fn estimate(
    section: &Section,
    group: WorkerGroup,
    contrast: Contrast,
    pairs: &[Pair],
) -> Option<Comparison> {
    let ratios: Paired = pairs.iter().flat_map(|pair| pair.ratios(section)).collect();
    let configurations = pairs.first()?.rows.map(|(configuration, _)| configuration.clone());
    let estimate = |of: fn(Logs) -> f64| ratios.estimate(section.sampling_unit(), of);
    let are_alike = section.conditions.setup.count_nodes_alike(&configurations);
    Some(Comparison {
        group,
        contrast,
        configurations,
        time: estimate(|logs| logs.time)?,
        nodes: estimate(|logs| logs.nodes).filter(|_| are_alike),
        node_rate: estimate(Logs::rate).filter(|_| are_alike),
        detected: false,
        alpha: 0.0,
    })
}

/// Marks the detected differences among all the comparisons of a report.
///
/// The error rate is split evenly between up to four families, each with Holm's correction.
/// In a single family, the hundreds of pairs of configurations would cost the few tests of one
/// table their power.
pub(super) fn correct_for_multiplicity<'a>(
    comparisons: impl IntoIterator<Item = &'a mut Comparison>,
) {
    let mut families = BTreeMap::<(bool, bool), (Vec<f64>, Vec<&mut Comparison>)>::new();
    for comparison in comparisons {
        let Some(p_value) = comparison.time.p_value() else { continue };
        let family = (comparison.group == WorkerGroup::AllParallel, comparison.is_effect());
        let (p_values, members) = families.entry(family).or_default();
        p_values.push(p_value);
        members.push(comparison);
    }
    let alpha = FAMILY_WISE_ERROR_RATE / families.len() as f64;
    for (p_values, members) in families.into_values() {
        for (comparison, detected) in members.into_iter().zip(holm(&p_values, alpha)) {
            comparison.detected = detected;
            comparison.alpha = alpha / p_values.len() as f64;
        }
    }
}
