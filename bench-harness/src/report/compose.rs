//! Analyses the samples, and lays the results out as a summary or as a full report.

use std::collections::BTreeSet;

use super::comparison::{self, Comparison, FAMILY_WISE_ERROR_RATE};
use super::document::{Block, TITLE, Table};
use super::outliers::LEAST_OUTLIER_RATIO;
use super::paired::POSITIONS_TO_GENERALISE;
use super::scaling::Baseline;
use super::section::{Section, Setup};
use super::source::Source;
use super::{caveats, figures, tables, verdict, warnings};
use crate::error::{Error, Result};
use crate::store::manifest::DEFAULT_SUBJECT;
use crate::words::{counted, listed_briefly};

/// Limits on a report's cost: each section has a dozen plots, and each pair of configurations is
/// tested.
const MAX_SECTIONS: usize = 1000;
const MAX_CONFIGURATIONS: usize = 64;

pub(super) struct Analysis {
    warnings: Vec<String>,
    pub(super) chapters: Vec<Chapter>,
    sources: Table,
}

/// A section with its analysis.
pub(super) struct Chapter {
    section: Section,
    baseline: Baseline,
    pub(super) comparisons: Vec<Comparison>,
    /// The machine, and whatever else sets this setup apart from the others of the report.
    setup: String,
}

impl Analysis {
    pub(super) fn new(sources: &[Source]) -> Result<Self> {
        let sections = Section::all(sources);
        check_size(&sections)?;
        let setups: BTreeSet<_> = sections.iter().map(|s| s.conditions.setup.clone()).collect();
        let setups: Vec<&Setup> = setups.iter().map(AsRef::as_ref).collect();
        let chapter = |section: Section| Chapter {
            baseline: Baseline::new(&section),
            comparisons: comparison::compare(&section),
            setup: describe(&section.conditions.setup, &setups),
            section,
        };
        let mut chapters: Vec<Chapter> = sections.into_iter().map(chapter).collect();
        comparison::correct_for_multiplicity(
            chapters.iter_mut().flat_map(|chapter| &mut chapter.comparisons),
        );

        let mut warnings = warnings::warnings(sources);
        if setups.len() > 1 {
            warnings.push(format!(
                "The samples come from {} different machines, builds or engine settings, which \
                 are kept apart.",
                setups.len()
            ));
        }
        Ok(Self { warnings, chapters, sources: tables::sources(sources) })
    }

    /// The summary for a terminal. Verdicts and warnings come last, so that they stay in view.
    pub(super) fn in_brief(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for chapter in &self.chapters {
            blocks.extend(chapter.heading());
            blocks.extend(chapter.tables());
            blocks.push(Block::List(chapter.caveats()));
            blocks.extend(chapter.verdict());
        }
        blocks.extend(self.variants());
        blocks.extend(self.warnings());
        blocks
    }

    pub(super) fn in_full(&self) -> Result<Vec<Block>> {
        let mut blocks = vec![Block::Heading(1, TITLE.into())];
        blocks.extend(self.warnings());
        let mut stems = BTreeSet::new();
        for chapter in &self.chapters {
            let stem = figures::unused_stem(&chapter.section.conditions, &mut stems);
            blocks.extend(chapter.heading());
            blocks.extend(chapter.verdict());
            blocks.push(Block::List(chapter.caveats()));
            blocks.push(Block::Figures(figures::draw(&chapter.section, &chapter.baseline, &stem)?));
            blocks.extend(chapter.tables());
        }
        blocks.extend(self.variants());
        blocks.extend([Block::Heading(2, "Method".into()), Block::List(method())]);
        blocks.push(Block::Table(self.sources.clone()));
        Ok(blocks)
    }

    fn warnings(&self) -> Vec<Block> {
        if self.warnings.is_empty() {
            return Vec::new();
        }
        vec![Block::Heading(2, "Warnings".into()), Block::List(self.warnings.clone())]
    }

    fn variants(&self) -> Vec<Block> {
        let alike = |a: &Chapter, b: &Chapter| {
            let [a, b] = [a, b].map(|chapter| &chapter.section.conditions);
            a.setup == b.setup && a.depth == b.depth
        };
        let mut blocks = Vec::new();
        for chapters in self.chapters.chunk_by(alike) {
            let sections: Vec<&Section> = chapters.iter().map(|chapter| &chapter.section).collect();
            if let Some(table) = tables::variants(&sections) {
                blocks.push(Block::Heading(2, "Schedulers and pinning".into()));
                blocks.extend([Block::Paragraph(chapters[0].setup.clone()), Block::Table(table)]);
            }
        }
        blocks
    }
}

impl Chapter {
    fn heading(&self) -> [Block; 2] {
        [Block::Heading(2, self.section.conditions.title()), Block::Paragraph(self.setup.clone())]
    }

    fn verdict(&self) -> [Block; 2] {
        [
            Block::Heading(3, self.section.conditions.label("Verdict")),
            Block::Highlights(verdict::verdict(&self.section, &self.comparisons)),
        ]
    }

    fn caveats(&self) -> Vec<String> {
        caveats::caveats(&self.section, &self.baseline)
    }

    fn tables(&self) -> impl Iterator<Item = Block> {
        let tables = [
            tables::scaling(&self.section, &self.baseline),
            tables::effects(&self.section, &self.comparisons),
            tables::outliers(&self.section, &self.baseline),
        ];
        tables.into_iter().filter(|table| !table.rows.is_empty()).map(Block::Table)
    }
}

fn check_size(sections: &[Section]) -> Result<()> {
    let most = sections.iter().map(|section| section.configurations().len()).max().unwrap_or(0);
    let sizes = [
        (sections.len(), MAX_SECTIONS, "combinations of depth, scheduler, pinning and machine"),
        (most, MAX_CONFIGURATIONS, "table configurations"),
    ];
    match sizes.into_iter().find(|(size, limit, _)| size > limit) {
        Some((size, limit, what)) => {
            Err(Error::input(format!("the samples have {size} {what}, and a report takes {limit}")))
        }
        None => Ok(()),
    }
}

fn describe(setup: &Setup, all: &[&Setup]) -> String {
    let machine = match setup.simulated_cores {
        Some(cores) => format!("On {}", counted(cores, "simulated core")),
        None => format!("On {}", setup.hardware),
    };
    // Only a setup of the same kind is set apart by lacking a name, as one from a later release is.
    let kind = |it: &Setup| (it.search.get("subject").cloned(), it.simulated_cores.is_some());
    let differs = |name: &String, value: &String| {
        all.iter().any(|other| match other.search.get(name) {
            Some(other) => other != value,
            None => kind(other) == kind(setup),
        })
    };
    // The title names Leiserchess, so any other subject is always named.
    let distinctions = setup.search.iter().filter(|&(name, value)| {
        differs(name, value) || name == "subject" && value != DEFAULT_SUBJECT
    });
    match listed_briefly(distinctions.map(|(name, value)| format!("{name}={value}"))) {
        distinctions if distinctions.is_empty() => format!("{machine}."),
        distinctions => format!("{machine}, with {distinctions}."),
    }
}

fn method() -> Vec<String> {
    vec![
        "The experiment is that of Tana Wattanawaroon's thesis, “Local versus Global Tables in \
         Minimax Game Search” (MIT, 2014). The killer table (K) and the best-move history (B) are \
         each global (G), one a worker (W) or one a processor (P)."
            .into(),
        "Means are geometric. Speed-up is node rate divided by node overhead. All three are ratios \
         to the one-worker samples of the same position and seed."
            .into(),
        format!(
            "Intervals are Student's, at 95%, on the logarithms of paired ratios. From \
             {POSITIONS_TO_GENERALISE} positions up, each position counts as one observation."
        ),
        format!(
            "Each interval stands alone, so about one in twenty misses by chance. Verdicts and the \
             column “Detected” allow for all the comparisons in this report, by Holm's method: \
             where no configurations differ, at most {:.0}% of reports say that some do.",
            100.0 * FAMILY_WISE_ERROR_RATE
        ),
        format!(
            "An outlier's time is at least {LEAST_OUTLIER_RATIO} times off what is typical of its \
             position, seed and settings, with a modified z-score above 3.5. If its nodes are \
             typical, the machine was probably disturbed."
        ),
    ]
}
