//! A section's conclusions in plain words.

use std::collections::{BTreeMap, BTreeSet};

use super::comparison::{Comparison, Factor, WorkerGroup};
use super::section::Section;
use crate::stats::median;
use crate::store::tables::TablesName;
use crate::words::{listed, workers};

/// A gap of more than threefold is not worth stating as a percentage.
const WIDEST_USEFUL_RATIO: f64 = 3.0;

const MORE_REPEATS: &str = "run more repeats, into another folder and with another seed";

/// The result for the widest group of workers, with its figures, then a line for each other group.
pub(super) fn verdict(section: &Section, comparisons: &[Comparison]) -> Vec<String> {
    if section.configurations().len() < 2 {
        return vec!["Only one configuration was run, so there is nothing to compare.".into()];
    }
    let mut verdicts = BTreeMap::<WorkerGroup, GroupVerdict>::new();
    for comparison in comparisons {
        let verdict = verdicts
            .entry(comparison.group)
            .or_insert_with_key(|&group| GroupVerdict::new(section, group));
        verdict.comparisons.push(comparison.with_faster_candidate());
    }
    let quiet =
        verdicts.extract_if(.., |_, verdict| !verdict.comparisons.iter().any(|c| c.detected));
    let quiet: Vec<WorkerGroup> = quiet.map(|(group, _)| group).collect();
    let advice = |groups: &[WorkerGroup]| {
        detectable_gap(comparisons.iter().filter(|c| groups.contains(&c.group)))
    };
    let Some((broadest, headline)) = verdicts.pop_first() else {
        let advice = advice(quiet.get(..1).unwrap_or_default());
        return vec![format!(
            "There is no detectable difference between the configurations. {advice}"
        )];
    };

    let mut lines = vec![format!("{}: {}", place(section, &[broadest]), headline.in_full())];
    for (&group, verdict) in &verdicts {
        lines.push(format!("{}: {}", place(section, &[group]), verdict.in_brief()));
    }
    if !quiet.is_empty() {
        lines.push(format!(
            "{}: no detectable difference. {}",
            place(section, &quiet),
            advice(&quiet)
        ));
    }
    lines
}

fn place(section: &Section, groups: &[WorkerGroup]) -> String {
    let count = |group: &WorkerGroup| {
        if let WorkerGroup::Workers(count) = *group { Some(count) } else { None }
    };
    let counts: Vec<u32> = groups.iter().filter_map(count).collect();
    let all = match section.oversubscribed.is_empty() {
        true => "Over all parallel runs",
        false => "Over all parallel runs, oversubscribed ones too",
    };
    match (groups.contains(&WorkerGroup::AllParallel), counts.is_empty()) {
        (true, true) => all.into(),
        (true, false) => format!("{all}, and with {}", workers(&counts)),
        (false, _) => format!("With {}", workers(&counts)),
    }
}

/// The comparisons for one group of worker counts.
struct GroupVerdict {
    /// Each has its faster side as the candidate.
    comparisons: Vec<Comparison>,
    /// Whether `P` is the same as `W` throughout the group.
    has_a_core_each: bool,
}

impl GroupVerdict {
    fn new(section: &Section, group: WorkerGroup) -> Self {
        let has_a_core_each = match group {
            WorkerGroup::Workers(count) => section.has_a_core_each(count),
            WorkerGroup::AllParallel => {
                section.cells.keys().all(|&count| section.has_a_core_each(count))
            }
        };
        Self { comparisons: Vec::new(), has_a_core_each }
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.of(Factor::Configuration).flat_map(|pair| [&*pair.candidate, &*pair.reference])
    }

    /// `name`, and the configurations that are the same search at these worker counts.
    fn equivalents(&self, name: &str) -> BTreeSet<TablesName> {
        let own = TablesName::parse(name);
        let is_equivalent = |other: &TablesName| {
            own.as_ref().is_some_and(|own| {
                own == other || (self.has_a_core_each && own.differs_only_in_p_and_w(other))
            })
        };
        self.names().filter_map(TablesName::parse).filter(is_equivalent).collect()
    }

    fn in_full(&self) -> String {
        let mut sentences = vec![self.ranking()];
        sentences.extend(self.headline_gap().map(gap));
        sentences.extend(self.effect(Factor::Killers, "killer"));
        sentences.extend(self.effect(Factor::History, "history"));
        sentences.join(". ") + "."
    }

    fn in_brief(&self) -> String {
        let wins = self.wins(Factor::Killers).chain(self.wins(Factor::History));
        match listed(wins.map(|win| format!("{} beats {}", win.candidate, win.reference))) {
            effects if effects.is_empty() => format!("{}.", self.ranking()),
            effects => format!("{}. {effects}.", self.ranking()),
        }
    }

    fn of(&self, factor: Factor) -> impl Iterator<Item = &Comparison> {
        self.comparisons.iter().filter(move |comparison| comparison.factor == factor)
    }

    fn wins(&self, factor: Factor) -> impl Iterator<Item = &Comparison> {
        self.of(factor).filter(|comparison| comparison.detected)
    }

    /// The configuration that took less time than every other, whether by chance or not.
    fn leader(&self) -> Option<&str> {
        let pairs = || self.of(Factor::Configuration);
        let mut candidates = pairs().map(|pair| pair.candidate.as_str());
        candidates.find(|&name| pairs().all(|pair| pair.reference != name))
    }

    /// The leader, if it detectably beats every configuration but its equivalents.
    fn winner(&self) -> Option<&str> {
        let leader = self.leader()?;
        let beats = |name: &str| {
            self.wins(Factor::Configuration).any(|w| w.candidate == leader && w.reference == name)
        };
        let equivalents: Vec<String> =
            self.equivalents(leader).iter().map(ToString::to_string).collect();
        let mut rivals = self
            .names()
            .filter(|&name| !equivalents.iter().any(|equivalent| equivalent == name))
            .peekable();
        (rivals.peek().is_some() && rivals.all(beats)).then_some(leader)
    }

    fn ranking(&self) -> String {
        match self.winner().map(|winner| self.equivalents(winner)) {
            Some(equivalents) if equivalents.len() > 1 => {
                return format!("{}, the same thing here, are fastest", listed(equivalents));
            }
            Some(winner) => return format!("{} is fastest", listed(winner)),
            None => {}
        }
        let mut text = String::from("no clear winner");
        if let Some(leader) = self.leader() {
            text += &format!(", though {leader} took the least time");
        }
        let beaten =
            self.wins(Factor::Configuration).filter_map(|w| TablesName::parse(&w.reference));
        match beaten.collect::<BTreeSet<_>>() {
            beaten if beaten.is_empty() => text,
            beaten => format!("{text}. Detectably slower than another: {}", listed(beaten)),
        }
    }

    /// A winner's lead over the runner-up, or else the widest gap that was detected.
    fn headline_gap(&self) -> Option<&Comparison> {
        let by_gap = |a: &&Comparison, b: &&Comparison| b.time.mean.total_cmp(&a.time.mean);
        let wins = self.wins(Factor::Configuration);
        match self.winner() {
            Some(winner) => wins.filter(|win| win.candidate == winner).min_by(by_gap),
            None => wins.max_by(by_gap),
        }
    }

    fn effect(&self, factor: Factor, table: &str) -> Option<String> {
        self.of(factor).next()?;
        Some(match listed(self.wins(factor).map(gap)) {
            gaps if gaps.is_empty() => format!("The choice of {table} table shows no clear effect"),
            gaps => format!("The {table} table matters: {gaps}"),
        })
    }
}

fn gap(Comparison { candidate, reference, time, .. }: &Comparison) -> String {
    let saving = |log: f64| 100.0 * (1.0 - log.exp());
    let (low, high) = time.interval().unwrap_or((time.mean, time.mean));
    let (mean, least, most) = (saving(time.mean), saving(high), saving(low));
    format!("{candidate} takes {mean:.1}% less time than {reference} ({least:.1}% to {most:.1}%)")
}

/// Says how large a difference could have gone undetected.
fn detectable_gap<'a>(comparisons: impl Iterator<Item = &'a Comparison>) -> String {
    let pairs = comparisons.filter(|comparison| comparison.factor == Factor::Configuration);
    let margins: Vec<f64> = pairs.filter_map(|pair| pair.time.margin(pair.alpha)).collect();
    if margins.is_empty() {
        return format!("A test needs at least two paired samples of each; {MORE_REPEATS}.");
    }
    match median(margins).exp() {
        ratio if ratio > WIDEST_USEFUL_RATIO => {
            format!(
                "These samples are too few or too noisy to show any but a huge one; {MORE_REPEATS}."
            )
        }
        ratio => format!(
            "A gap of under about {:.0}% would not stand out from chance here; more repeats or \
             positions would narrow that.",
            (100.0 * (ratio - 1.0)).max(1.0)
        ),
    }
}
