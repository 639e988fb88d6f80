//! Paired comparisons between configurations, and which of them are more than chance.

use std::collections::BTreeMap;

use super::paired::{Logs, Paired, Unit};
use super::section::{Cell, Section};
use crate::stats::{Estimate, holm};
use crate::store::tables::TablesName;

/// The most often that a whole report names any difference when there is none.
pub(super) const FALSE_ALARM_RATE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    /// Every count above one worker, averaged. A steady effect shows here first.
    AllParallel,
    Workers(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Choice {
    /// Two killer localities, averaged over the history localities that were run with both.
    Killers,
    /// The same, the other way round.
    History,
    Configuration,
}

/// `subject` against `reference`, as logarithms of ratios.
#[derive(Clone, Debug)]
pub(super) struct Comparison {
    pub(super) scope: Scope,
    pub(super) choice: Choice,
    pub(super) subject: String,
    pub(super) reference: String,
    pub(super) time: Estimate,
    pub(super) nodes: Estimate,
    /// Whether the difference in time survives the correction for many comparisons.
    pub(super) detected: bool,
    /// The p-value that would have been enough whatever the other comparisons gave.
    pub(super) alpha: f64,
}

impl Comparison {
    pub(super) fn with_faster_subject(&self) -> Self {
        if self.time.mean <= 0.0 {
            return self.clone();
        }
        Self {
            subject: self.reference.clone(),
            reference: self.subject.clone(),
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
        comparisons.extend(compare_at(section, Scope::AllParallel, &parallel));
    }
    // With one worker the thesis's nine are one search, so testing them would only cost power.
    let skip_serial =
        !parallel.is_empty() && section.configurations().iter().all(|t| t.is_in_thesis());
    for &count in section.cells.keys().filter(|&&count| count > 1 || !skip_serial) {
        comparisons.extend(compare_at(section, Scope::Workers(count), &[count]));
    }
    comparisons
}

fn compare_at(section: &Section, scope: Scope, counts: &[u32]) -> Vec<Comparison> {
    // The keys lead with the names' own order, which is the thesis's and not the alphabet's.
    let mut killers = BTreeMap::<_, Vec<_>>::new();
    let mut history = BTreeMap::<_, Vec<_>>::new();
    let mut whole = BTreeMap::<(&TablesName, &TablesName), Vec<_>>::new();
    for cells in counts.iter().map(|count| &section.cells[count]) {
        for (index, (a, reference)) in cells.iter().enumerate() {
            for (b, subject) in cells.iter().skip(index + 1) {
                let pair = [subject, reference];
                whole.entry((a, b)).or_default().push(pair);
                if a.history == b.history {
                    killers.entry((&a.killers, &b.killers)).or_default().push(pair);
                } else if a.killers == b.killers {
                    history.entry((&a.history, &b.history)).or_default().push(pair);
                }
            }
        }
    }
    let comparison = |choice, reference, subject, pairs: Vec<[&Cell; 2]>| {
        let ratios: Paired =
            pairs.into_iter().flat_map(|cells| fair_ratios(section, cells)).collect();
        let time = ratios.estimate(section.across(), |logs| logs.time)?;
        let nodes = ratios.estimate(section.across(), |logs| logs.nodes)?;
        let (detected, alpha) = (false, 0.0);
        Some(Comparison { scope, choice, subject, reference, time, nodes, detected, alpha })
    };
    let killers = killers.into_iter().filter_map(|((a, b), pairs)| {
        comparison(Choice::Killers, format!("{a}K"), format!("{b}K"), pairs)
    });
    let history = history.into_iter().filter_map(|((a, b), pairs)| {
        comparison(Choice::History, format!("{a}B"), format!("{b}B"), pairs)
    });
    let whole = whole.into_iter().filter_map(|((a, b), pairs)| {
        comparison(Choice::Configuration, a.to_string(), b.to_string(), pairs)
    });
    killers.chain(history).chain(whole).collect()
}

fn fair_ratios<'a>(
    section: &'a Section,
    cells: [&'a Cell; 2],
) -> impl Iterator<Item = (Unit, Logs)> {
    let [subject, reference] = cells;
    subject.paired.over(&reference.paired).filter(move |(unit, _)| section.can_pair(cells, unit))
}

/// Marks the detected differences among all the comparisons of a report.
///
/// The false-alarm rate is split evenly between up to four families, each with Holm's correction.
/// In one family, hundreds of pairs of configurations would drown the few broad questions.
pub(super) fn judge<'a>(comparisons: impl IntoIterator<Item = &'a mut Comparison>) {
    let mut families = BTreeMap::<(bool, bool), (Vec<f64>, Vec<&mut Comparison>)>::new();
    for comparison in comparisons {
        let Some(p_value) = comparison.time.p_value() else { continue };
        let family =
            (comparison.scope == Scope::AllParallel, comparison.choice == Choice::Configuration);
        let (p_values, members) = families.entry(family).or_default();
        p_values.push(p_value);
        members.push(comparison);
    }
    let alpha = FALSE_ALARM_RATE / families.len() as f64;
    for (p_values, members) in families.into_values() {
        for (comparison, detected) in members.into_iter().zip(holm(&p_values, alpha)) {
            comparison.detected = detected;
            comparison.alpha = alpha / p_values.len() as f64;
        }
    }
}
