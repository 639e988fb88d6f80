//! A section's conclusions in plain words.

use std::collections::{BTreeMap, BTreeSet};

use leiserchess_support::statistics::median;

use super::comparison::{Comparison, Factor, WorkerGroup};
use super::configuration::Configuration;
use super::format::{change, saving};
use super::section::Section;
use crate::words::{listed, workers};

/// A gap of more than threefold is not worth stating as a percentage.
const WIDEST_USEFUL_RATIO: f64 = 3.0;

const MORE_REPEATS: &str = "run more repeats or positions, or give `--precision`";

/// The result for the widest group of workers, with its figures, then a line for each other group.
pub(super) fn verdict(section: &Section, comparisons: &[Comparison]) -> Vec<String> {
    if section.configurations().len() < 2 {
        return vec!["Only one configuration was run, so there is nothing to compare.".into()];
    }
    if section.cells.values().all(|row| row.values().filter(|it| it.copy_of.is_none()).count() < 2)
        && section.cells.values().any(|row| row.len() > 1)
    {
        return vec!["The configurations are the same search here.".into()];
    }
    let mut verdicts = BTreeMap::<WorkerGroup, GroupVerdict>::new();
    for comparison in comparisons {
        let verdict = verdicts
            .entry(comparison.group)
            .or_insert_with_key(|&group| GroupVerdict::new(section, group));
        verdict.comparisons.push(comparison.with_faster_candidate());
    }
    let quiet = verdicts.extract_if(.., |_, verdict| !verdict.has_findings());
    let quiet: Vec<WorkerGroup> = quiet.map(|(group, _)| group).collect();
    let advice = |groups: &[WorkerGroup]| {
        detectable_gap(comparisons.iter().filter(|c| groups.contains(&c.group)))
    };
    // The headline is for all parallel runs, or else for the most workers.
    let broadest = |groups: &[WorkerGroup]| {
        groups
            .first()
            .filter(|&&first| first == WorkerGroup::AllParallel)
            .or(groups.last())
            .copied()
    };
    let found = broadest(&Vec::from_iter(verdicts.keys().copied()));
    let Some((broadest, headline)) = found.and_then(|group| verdicts.remove_entry(&group)) else {
        let group = broadest(&quiet);
        let is_shown = |it: &&Comparison| {
            Some(it.group) == group && matches!(it.contrast.factor, Factor::Axis(_))
        };
        let figure = |it: &Comparison| {
            format!(
                "{}, {} is {} in time. ",
                place(section, &[it.group]),
                it.contrast.title(),
                change(it.time)
            )
        };
        let figures: String = comparisons.iter().filter(is_shown).map(figure).collect();
        let advice = advice(group.as_slice());
        return vec![format!(
            "There is no detectable difference between the configurations. {figures}{advice}"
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
struct GroupVerdict<'a> {
    section: &'a Section,
    /// The comparisons, each with its faster side as the candidate.
    comparisons: Vec<Comparison>,
    /// Whether `P` is the same as `W` throughout the group.
    has_a_core_each: bool,
}

impl<'a> GroupVerdict<'a> {
    fn new(section: &'a Section, group: WorkerGroup) -> Self {
        let has_a_core_each = match group {
            WorkerGroup::Workers(count) => section.has_a_core_each(count),
            WorkerGroup::AllParallel => {
                section.cells.keys().all(|&count| section.has_a_core_each(count))
            }
        };
        Self { section, comparisons: Vec::new(), has_a_core_each }
    }

    fn configurations(&self) -> impl Iterator<Item = &Configuration> {
        self.of(&Factor::Configuration).flat_map(|pair| &pair.configurations)
    }

    fn names(&self, configurations: BTreeSet<&Configuration>) -> String {
        let name = |configuration| match self.section.name(configuration) {
            name if name.contains(',') => format!("({name})"),
            name => name,
        };
        listed(configurations.into_iter().map(name))
    }

    /// `own`, and the configurations that are the same search at these worker counts.
    fn equivalents(&self, own: &Configuration) -> BTreeSet<&'a Configuration> {
        let is_equivalent = |other: &&Configuration| {
            let is_twin = self.has_a_core_each && own.tables.differs_only_in_p_and_w(&other.tables);
            own.variant == other.variant && (own.tables == other.tables || is_twin)
        };
        self.section.configurations().into_iter().filter(is_equivalent).collect()
    }

    /// Whether a ranking would say more than the effects of the varied axes do.
    fn is_ranked(&self) -> bool {
        let pairs = self.of(&Factor::Configuration).count();
        pairs > usize::from(self.section.has_axes())
    }

    fn in_full(&self) -> String {
        let mut sentences = Vec::from_iter(self.axis_effects().map(finding));
        if self.is_ranked() {
            let lead_in = if sentences.is_empty() { "" } else { "Overall, " };
            sentences.push(format!("{lead_in}{}", self.ranking()));
            sentences.extend(self.headline_gap().filter(|_| !self.section.has_axes()).map(saving));
        }
        sentences.extend(self.effect(&Factor::Killers, "killer"));
        sentences.extend(self.effect(&Factor::History, "history"));
        sentences.join(". ") + "."
    }

    fn in_brief(&self) -> String {
        let wins = self.wins(&Factor::Killers).chain(self.wins(&Factor::History));
        let beats = |Comparison { contrast, .. }: &Comparison| {
            format!("{} beats {}{}", contrast.candidate, contrast.reference, contrast.condition())
        };
        let mut sentences =
            Vec::from_iter(self.axis_effects().filter(|it| it.detected).map(saving));
        sentences.extend((self.is_ranked() && sentences.is_empty()).then(|| self.ranking()));
        sentences.extend(Some(listed(wins.map(beats))).filter(|wins| !wins.is_empty()));
        sentences.join(". ") + "."
    }

    /// Whether any comparison that it would speak of was detected.
    fn has_findings(&self) -> bool {
        self.comparisons.iter().any(|it| it.detected && (it.is_effect() || self.is_ranked()))
    }

    fn axis_effects(&self) -> impl Iterator<Item = &Comparison> {
        self.comparisons.iter().filter(|it| matches!(it.contrast.factor, Factor::Axis(_)))
    }

    fn of(&self, factor: &Factor) -> impl Iterator<Item = &Comparison> {
        self.comparisons.iter().filter(move |comparison| comparison.contrast.factor == *factor)
    }

    fn wins(&self, factor: &Factor) -> impl Iterator<Item = &Comparison> {
        self.of(factor).filter(|comparison| comparison.detected)
    }

    /// The configuration that took less time than every other, whether by chance or not.
    fn leader(&self) -> Option<&Configuration> {
        let pairs = || self.of(&Factor::Configuration).map(|pair| &pair.configurations);
        pairs().map(|[faster, _]| faster).find(|&it| pairs().all(|[_, slower]| slower != it))
    }

    /// The leader, if it detectably beats every configuration but its equivalents.
    fn winner(&self) -> Option<&Configuration> {
        let leader = self.leader()?;
        let beats = |rival: &Configuration| {
            let mut wins = self.wins(&Factor::Configuration).map(|win| &win.configurations);
            wins.any(|[faster, slower]| faster == leader && slower == rival)
        };
        let equivalents = self.equivalents(leader);
        let mut rivals = self.configurations().filter(|it| !equivalents.contains(it)).peekable();
        (rivals.peek().is_some() && rivals.all(beats)).then_some(leader)
    }

    fn ranking(&self) -> String {
        match self.winner().map(|winner| self.equivalents(winner)) {
            Some(equivalents) if equivalents.len() > 1 => {
                return format!("{}, the same thing here, are fastest", self.names(equivalents));
            }
            Some(winner) => return format!("{} is fastest", self.names(winner)),
            None => {}
        }
        let mut text = String::from("no clear winner");
        if let Some(leader) = self.leader() {
            text += &format!(", though {} took the least time", self.names([leader].into()));
        }
        let beaten = self.wins(&Factor::Configuration).map(|win| &win.configurations[1]);
        match self.names(beaten.collect()) {
            beaten if beaten.is_empty() => text,
            beaten => format!("{text}. Detectably slower than another: {beaten}"),
        }
    }

    /// A winner's lead over the runner-up, or else the widest gap that was detected.
    fn headline_gap(&self) -> Option<&Comparison> {
        let by_gap = |a: &&Comparison, b: &&Comparison| b.time.mean.total_cmp(&a.time.mean);
        let wins = self.wins(&Factor::Configuration);
        match self.winner() {
            Some(winner) => wins.filter(|win| win.configurations[0] == *winner).min_by(by_gap),
            None => wins.max_by(by_gap),
        }
    }

    fn effect(&self, factor: &Factor, table: &str) -> Option<String> {
        self.of(factor).next()?;
        Some(match listed(self.wins(factor).map(saving)) {
            gaps if gaps.is_empty() => format!("The choice of {table} table shows no clear effect"),
            gaps => format!("The {table} table matters: {gaps}"),
        })
    }
}

/// An effect with its figure, whether it was detected or not.
fn finding(effect: &Comparison) -> String {
    if effect.detected {
        return saving(effect);
    }
    format!("{} is {} in time, which may be chance", effect.contrast.title(), change(effect.time))
}

/// Says how large a difference could have gone undetected.
fn detectable_gap<'a>(comparisons: impl Iterator<Item = &'a Comparison>) -> String {
    let (effects, pairs): (Vec<_>, Vec<_>) = comparisons.partition(|it| it.is_effect());
    let pairs = if effects.is_empty() { pairs } else { effects }.into_iter();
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
            "An effect of under about {:.0}% would not stand out from chance here; more positions or \
             repeats would narrow that.",
            (100.0 * (ratio - 1.0)).max(1.0)
        ),
    }
}
