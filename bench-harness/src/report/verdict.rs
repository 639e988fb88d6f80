//! The findings of a section in plain words.

use std::collections::{BTreeMap, BTreeSet};

use super::comparison::{Choice, Comparison, Scope};
use super::section::Section;
use crate::stats::median;
use crate::store::tables::TablesName;
use crate::words::{listed, workers};

/// A gap of more than threefold is no longer worth stating as a percentage.
const WIDEST_USEFUL_RATIO: f64 = 3.0;

const MORE_REPEATS: &str = "run more repeats, into another folder and with another seed";

/// The broadest finding with its figures, then a line for each further worker count.
pub(super) fn verdict(section: &Section, comparisons: &[Comparison]) -> Vec<String> {
    if section.configurations().len() < 2 {
        return vec!["Only one configuration was run, so there is nothing to compare.".into()];
    }
    let mut contests = BTreeMap::<Scope, Contest>::new();
    for comparison in comparisons {
        let contest = contests
            .entry(comparison.scope)
            .or_insert_with_key(|&scope| Contest::new(section, scope));
        contest.comparisons.push(comparison.with_faster_subject());
    }
    let quiet =
        contests.extract_if(.., |_, contest| !contest.comparisons.iter().any(|c| c.detected));
    let quiet: Vec<Scope> = quiet.map(|(scope, _)| scope).collect();
    let advice =
        |scopes: &[Scope]| resolution(comparisons.iter().filter(|c| scopes.contains(&c.scope)));
    let Some((broadest, headline)) = contests.pop_first() else {
        let advice = advice(quiet.get(..1).unwrap_or_default());
        return vec![format!(
            "There is no detectable difference between the configurations. {advice}"
        )];
    };

    let mut lines = vec![format!("{}: {}", place(section, &[broadest]), headline.in_full())];
    for (&scope, contest) in &contests {
        lines.push(format!("{}: {}", place(section, &[scope]), contest.in_brief()));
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

fn place(section: &Section, scopes: &[Scope]) -> String {
    let count = |scope: &Scope| if let Scope::Workers(count) = *scope { Some(count) } else { None };
    let counts: Vec<u32> = scopes.iter().filter_map(count).collect();
    let all = match section.oversubscribed.is_empty() {
        true => "Over all parallel runs",
        false => "Over all parallel runs, oversubscribed ones too",
    };
    match (scopes.contains(&Scope::AllParallel), counts.is_empty()) {
        (true, true) => all.into(),
        (true, false) => format!("{all}, and with {}", workers(&counts)),
        (false, _) => format!("With {}", workers(&counts)),
    }
}

struct Contest {
    /// Those of one scope, each with its faster side as the subject.
    comparisons: Vec<Comparison>,
    /// Whether `P` is the same as `W` throughout the scope.
    has_twins: bool,
}

impl Contest {
    fn new(section: &Section, scope: Scope) -> Self {
        let has_twins = match scope {
            Scope::Workers(count) => section.keeps_cores_apart(count),
            Scope::AllParallel => {
                section.cells.keys().all(|&count| section.keeps_cores_apart(count))
            }
        };
        Self { comparisons: Vec::new(), has_twins }
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.of(Choice::Configuration).flat_map(|pair| [&*pair.subject, &*pair.reference])
    }

    /// `name`, and the configurations that are the same thing here.
    fn twins(&self, name: &str) -> BTreeSet<TablesName> {
        let own = TablesName::parse(name);
        let is_twin = |other: &TablesName| {
            own.as_ref()
                .is_some_and(|own| own == other || (self.has_twins && own.is_twin_of(other)))
        };
        self.names().filter_map(TablesName::parse).filter(is_twin).collect()
    }

    fn in_full(&self) -> String {
        let mut sentences = vec![self.ranking()];
        sentences.extend(self.telling_gap().map(gap));
        sentences.extend(self.effect(Choice::Killers, "killer"));
        sentences.extend(self.effect(Choice::History, "history"));
        sentences.join(". ") + "."
    }

    fn in_brief(&self) -> String {
        let wins = self.wins(Choice::Killers).chain(self.wins(Choice::History));
        match listed(wins.map(|win| format!("{} beats {}", win.subject, win.reference))) {
            effects if effects.is_empty() => format!("{}.", self.ranking()),
            effects => format!("{}. {effects}.", self.ranking()),
        }
    }

    fn of(&self, choice: Choice) -> impl Iterator<Item = &Comparison> {
        self.comparisons.iter().filter(move |comparison| comparison.choice == choice)
    }

    fn wins(&self, choice: Choice) -> impl Iterator<Item = &Comparison> {
        self.of(choice).filter(|comparison| comparison.detected)
    }

    /// The configuration that took less time than every other, whether by chance or not.
    fn leader(&self) -> Option<&str> {
        let pairs = || self.of(Choice::Configuration);
        let mut subjects = pairs().map(|pair| pair.subject.as_str());
        subjects.find(|&name| pairs().all(|pair| pair.reference != name))
    }

    /// The leader, if it detectably beats every configuration that is not its twin.
    fn winner(&self) -> Option<&str> {
        let leader = self.leader()?;
        let beats = |name: &str| {
            self.wins(Choice::Configuration).any(|w| w.subject == leader && w.reference == name)
        };
        let twins: Vec<String> = self.twins(leader).iter().map(ToString::to_string).collect();
        let mut rivals =
            self.names().filter(|&name| !twins.iter().any(|twin| twin == name)).peekable();
        (rivals.peek().is_some() && rivals.all(beats)).then_some(leader)
    }

    fn ranking(&self) -> String {
        match self.winner().map(|winner| self.twins(winner)) {
            Some(twins) if twins.len() > 1 => {
                return format!("{}, the same thing here, are fastest", listed(twins));
            }
            Some(winner) => return format!("{} is fastest", listed(winner)),
            None => {}
        }
        let mut text = String::from("no clear winner");
        if let Some(leader) = self.leader() {
            text += &format!(", though {leader} took the least time");
        }
        let beaten =
            self.wins(Choice::Configuration).filter_map(|w| TablesName::parse(&w.reference));
        match beaten.collect::<BTreeSet<_>>() {
            beaten if beaten.is_empty() => text,
            beaten => format!("{text}. Detectably slower than another: {}", listed(beaten)),
        }
    }

    /// A winner's lead over the runner-up, or else the widest gap that was detected.
    fn telling_gap(&self) -> Option<&Comparison> {
        let by_gap = |a: &&Comparison, b: &&Comparison| b.time.mean.total_cmp(&a.time.mean);
        let wins = self.wins(Choice::Configuration);
        match self.winner() {
            Some(winner) => wins.filter(|win| win.subject == winner).min_by(by_gap),
            None => wins.max_by(by_gap),
        }
    }

    fn effect(&self, choice: Choice, table: &str) -> Option<String> {
        self.of(choice).next()?;
        Some(match listed(self.wins(choice).map(gap)) {
            gaps if gaps.is_empty() => format!("The choice of {table} table shows no clear effect"),
            gaps => format!("The {table} table matters: {gaps}"),
        })
    }
}

fn gap(Comparison { subject, reference, time, .. }: &Comparison) -> String {
    let saving = |log: f64| 100.0 * (1.0 - log.exp());
    let (low, high) = time.interval().unwrap_or((time.mean, time.mean));
    let (mean, least, most) = (saving(time.mean), saving(high), saving(low));
    format!("{subject} takes {mean:.1}% less time than {reference} ({least:.1}% to {most:.1}%)")
}

/// How large a difference could have been missed.
fn resolution<'a>(comparisons: impl Iterator<Item = &'a Comparison>) -> String {
    let pairs = comparisons.filter(|comparison| comparison.choice == Choice::Configuration);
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
