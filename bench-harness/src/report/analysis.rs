//! The arithmetic of a report: its sections, each with a baseline and comparisons.

use std::collections::BTreeSet;

use super::comparison::{self, Comparison, Scope};
use super::scaling::Baseline;
use super::section::Section;
use super::setup::Setup;
use super::source::{Samples, Source};
use super::{caveats, verdict, warnings};
use crate::error::{Error, Result};
use crate::store::grid::MAX_CONFIGURATIONS;

pub(super) struct Analysis {
    pub(super) warnings: Vec<String>,
    pub(super) chapters: Vec<Chapter>,
    pub(super) sources: Vec<Source>,
}

/// A section with its analysis.
pub(super) struct Chapter {
    pub(super) section: Section,
    pub(super) baseline: Baseline,
    pub(super) comparisons: Vec<Comparison>,
    /// The section's title, with the profile or subject if another section has a different one.
    pub(super) title: String,
    /// The machine, and whatever else sets this setup apart from the others of the report.
    pub(super) setup: String,
}

impl Analysis {
    pub(super) fn new(Samples { sources, sections, .. }: Samples) -> Result<Self> {
        let sections = sections.finish();
        let most = sections.iter().map(|section| section.configurations().len()).max();
        if let Some(size) = most.filter(|&size| size > MAX_CONFIGURATIONS) {
            let what = if sections.iter().any(Section::has_axes) { "" } else { "table " };
            return Err(Error::input(format!(
                "the samples have {size} {what}configurations, and a report takes {MAX_CONFIGURATIONS}"
            )));
        }
        let setups: BTreeSet<_> = sections.iter().map(|s| s.conditions.setup.clone()).collect();
        let setups: Vec<&Setup> = setups.iter().map(AsRef::as_ref).collect();
        let mut chapters = Vec::from_iter(sections.into_iter().map(|it| Chapter::new(it, &setups)));
        comparison::correct_for_multiplicity(
            chapters.iter_mut().flat_map(|chapter| &mut chapter.comparisons),
        );

        let mut warnings = warnings::warnings(&sources);
        // Nobody expects two profiles to be pooled.
        let profiles = BTreeSet::from_iter(setups.iter().map(|setup| setup.search.get("profile")));
        if setups.len() > profiles.into_iter().flatten().count().max(1) {
            warnings.push(format!(
                "The samples come from {} different machines, builds or engine settings, which \
                 are kept apart.",
                setups.len()
            ));
        }
        Ok(Self { warnings, chapters, sources })
    }

    /// The first line of each section's verdict.
    pub(super) fn answer(&self) -> Vec<String> {
        let line = |chapter: &Chapter| format!("{}. {}", chapter.title, chapter.verdict()[0]);
        self.chapters.iter().map(line).collect()
    }

    /// The runs of chapters that differ only in scheduler or pinning.
    pub(super) fn alike_but_for_scheduling(&self) -> Vec<Vec<&Chapter>> {
        let mut groups: Vec<Vec<&Chapter>> = Vec::new();
        for chapter in &self.chapters {
            let is_alike = |group: &&mut Vec<&Chapter>| {
                let [a, b] = [group[0], chapter].map(|each| &each.section.conditions);
                (a.reach, &a.phase, &a.setup) == (b.reach, &b.phase, &b.setup)
            };
            match groups.iter_mut().find(is_alike) {
                Some(group) => group.push(chapter),
                None => groups.push(vec![chapter]),
            }
        }
        groups
    }
}

impl Chapter {
    fn new(section: Section, setups: &[&Setup]) -> Self {
        let setup = &section.conditions.setup;
        let headlines = ["profile=", "subject=", "warm="];
        let is_headline = |it: &String| headlines.iter().any(|name| it.starts_with(name));
        let distinctions = setup.distinctions(setups).into_iter().filter(is_headline);
        let title = [section.conditions.title()].into_iter().chain(distinctions);
        Self {
            baseline: Baseline::new(&section),
            comparisons: comparison::compare(&section, Scope::All),
            title: Vec::from_iter(title).join(", "),
            setup: setup.describe(setups),
            section,
        }
    }

    pub(super) fn effects(&self) -> impl Iterator<Item = &Comparison> {
        self.comparisons.iter().filter(|comparison| comparison.is_effect())
    }

    pub(super) fn verdict(&self) -> Vec<String> {
        verdict::verdict(&self.section, &self.comparisons)
    }

    pub(super) fn caveats(&self) -> Vec<String> {
        caveats::caveats(&self.section, &self.baseline)
    }
}
