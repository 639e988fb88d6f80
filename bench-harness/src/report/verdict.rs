//! The findings of a section in plain words.

use std::collections::{BTreeMap, BTreeSet};

use super::comparison::{Choice, Comparison, Scope};
use super::section::Section;
use crate::stats::median;
use crate::store::tables::TablesName;
use crate::words::{listed, workers};

/// A gap of more than threefold is no longer worth stating as a percentage.
const WIDEST_USEFUL_RATIO: f64 = 3.0;

/// The broadest finding with its figures, then a line for each further worker count.
pub(super) fn verdict(section: &Section, comparisons: &[Comparison]) -> Vec<String> {
    if section.configurations().len() < 2 {
        return vec!["Only one configuration was run, so there is nothing to compare.".into()];
    }
    let mut contests = BTreeMap::<Scope, Contest>::new();
    for comparison in comparisons {
        contests.entry(comparison.scope).or_default().0.push(comparison.with_faster_subject());
    }
    let quiet = contests.extract_if(.., |_, contest| !contest.0.iter().any(|c| c.detected));
    let quiet: Vec<Scope> = quiet.map(|(scope, _)| scope).collect();
    let advice =
        |scopes: &[Scope]| resolution(comparisons.iter().filter(|c| scopes.contains(&c.scope)));
    let Some((broadest, headline)) = contests.pop_first() else {
        let advice = advice(quiet.get(..1).unwrap_or_default());
        return vec![format!(
            "There is no detectable difference between the configurations. {advice}"
        )];
    };

    let mut lines = vec![format!("{}: {}", place(&[broadest]), headline.in_full())];
    for (&scope, contest) in &contests {
        lines.push(format!("{}: {}", place(&[scope]), contest.in_brief()));
    }
    if !quiet.is_empty() {
        lines.push(format!("{}: no detectable difference. {}", place(&quiet), advice(&quiet)));
    }
    lines
}

fn place(scopes: &[Scope]) -> String {
    let count = |scope: &Scope| if let Scope::Workers(count) = *scope { Some(count) } else { None };
    let counts: Vec<u32> = scopes.iter().filter_map(count).collect();
    match (scopes.contains(&Scope::AllParallel), counts.is_empty()) {
        (true, true) => "Over all parallel runs".into(),
        (true, false) => format!("Over all parallel runs, and with {}", workers(&counts)),
        (false, _) => format!("With {}", workers(&counts)),
    }
}

/// The comparisons of one scope, each with its faster side as the subject.
#[derive(Default)]
struct Contest(Vec<Comparison>);

impl Contest {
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
        self.0.iter().filter(move |comparison| comparison.choice == choice)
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

    /// The leader, if it detectably beats every other configuration.
    fn winner(&self) -> Option<&str> {
        let leader = self.leader()?;
        let beats = |name: &str| {
            self.wins(Choice::Configuration).any(|w| w.subject == leader && w.reference == name)
        };
        let mut names = self.of(Choice::Configuration).flat_map(|p| [&p.subject, &p.reference]);
        names.all(|name| name == leader || beats(name)).then_some(leader)
    }

    fn ranking(&self) -> String {
        if let Some(winner) = self.winner() {
            return format!("{winner} is fastest");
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
        return "A test needs at least two paired samples of each; run more repeats.".into();
    }
    match median(margins).exp() {
        ratio if ratio > WIDEST_USEFUL_RATIO => {
            "These samples are too few or too noisy to show any but a huge one; run more repeats."
                .into()
        }
        ratio => format!(
            "A gap of under about {:.0}% would not stand out from chance here; more repeats or \
             positions would narrow that.",
            (100.0 * (ratio - 1.0)).max(1.0)
        ),
    }
}
