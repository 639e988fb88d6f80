//! Paired comparisons between configurations, and which of them are more than chance.

use std::collections::BTreeMap;

use super::paired::{Logs, PairKey, Paired};
use super::section::{Cell, Section};
use crate::stats::{Estimate, holm};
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

/// What differs between the two sides of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Factor {
    /// Two killer localities, averaged over the history localities that were run with both.
    Killers,
    /// Two history localities, averaged likewise over the killer localities.
    History,
    Configuration,
}

/// `candidate` against `reference`, as logarithms of ratios.
#[derive(Clone, Debug)]
pub(super) struct Comparison {
    pub(super) group: WorkerGroup,
    pub(super) factor: Factor,
    pub(super) candidate: String,
    pub(super) reference: String,
    pub(super) time: Estimate,
    pub(super) nodes: Estimate,
    /// Whether the difference in time survives the correction for many comparisons.
    pub(super) detected: bool,
    /// Bonferroni's threshold: a p-value below it is detected whatever the other comparisons give.
    pub(super) alpha: f64,
}

impl Comparison {
    pub(super) fn with_faster_candidate(&self) -> Self {
        if self.time.mean <= 0.0 {
            return self.clone();
        }
        Self {
            candidate: self.reference.clone(),
            reference: self.candidate.clone(),
            time: self.time.negated(),
            nodes: self.nodes.negated(),
            ..*self
        }
    }
}

/// Every comparison that the section's samples allow, none yet detected.
pub(super) fn compare(section: &Section) -> Vec<Comparison> {
    let parallel: Vec<u32> = section.cells.keys().copied().filter(|&count| count > 1).collect();
    let mut comparisons = Vec::new();
    if parallel.len() > 1 {
        comparisons.extend(compare_at(section, WorkerGroup::AllParallel, &parallel));
    }
    // With one worker the thesis's nine are one search, so testing them would only cost power.
    let skip_serial =
        !parallel.is_empty() && section.configurations().iter().all(|t| t.is_in_thesis());
    for &count in section.cells.keys().filter(|&&count| count > 1 || !skip_serial) {
        comparisons.extend(compare_at(section, WorkerGroup::Workers(count), &[count]));
    }
    comparisons
}

fn compare_at(section: &Section, group: WorkerGroup, counts: &[u32]) -> Vec<Comparison> {
    // The keys are names and not strings, so that they sort in the thesis's order.
    let mut killers = BTreeMap::<_, Vec<_>>::new();
    let mut history = BTreeMap::<_, Vec<_>>::new();
    let mut whole = BTreeMap::<(&TablesName, &TablesName), Vec<_>>::new();
    for cells in counts.iter().map(|count| &section.cells[count]) {
        for (index, (a, reference)) in cells.iter().enumerate() {
            for (b, candidate) in cells.iter().skip(index + 1) {
                let pair = [candidate, reference];
                whole.entry((a, b)).or_default().push(pair);
                if a.history == b.history {
                    killers.entry((&a.killers, &b.killers)).or_default().push(pair);
                } else if a.killers == b.killers {
                    history.entry((&a.history, &b.history)).or_default().push(pair);
                }
            }
        }
    }
    let comparison = |factor, reference, candidate, pairs: Vec<[&Cell; 2]>| {
        let ratios: Paired =
            pairs.into_iter().flat_map(|cells| paired_ratios(section, cells)).collect();
        let time = ratios.estimate(section.sampling_unit(), |logs| logs.time)?;
        let nodes = ratios.estimate(section.sampling_unit(), |logs| logs.nodes)?;
        let (detected, alpha) = (false, 0.0);
        Some(Comparison { group, factor, candidate, reference, time, nodes, detected, alpha })
    };
    let killers = killers.into_iter().filter_map(|((a, b), pairs)| {
        comparison(Factor::Killers, format!("{a}K"), format!("{b}K"), pairs)
    });
    let history = history.into_iter().filter_map(|((a, b), pairs)| {
        comparison(Factor::History, format!("{a}B"), format!("{b}B"), pairs)
    });
    let whole = whole.into_iter().filter_map(|((a, b), pairs)| {
        comparison(Factor::Configuration, a.to_string(), b.to_string(), pairs)
    });
    killers.chain(history).chain(whole).collect()
}

fn paired_ratios<'a>(
    section: &'a Section,
    cells: [&'a Cell; 2],
) -> impl Iterator<Item = (PairKey, Logs)> {
    let [candidate, reference] = cells;
    candidate.paired.over(&reference.paired).filter(move |(key, _)| section.can_pair(cells, key))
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
        let family = (
            comparison.group == WorkerGroup::AllParallel,
            comparison.factor == Factor::Configuration,
        );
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
