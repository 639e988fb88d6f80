//! Which tables to use, in a few lines that end with the flags.

use leiserchess_engine::TableConfig;

use super::analysis::{Analysis, Chapter};
use super::comparison::{Comparison, Factor, WorkerGroup};
use super::document::Block;
use super::format;
use crate::store::tables::TablesName;
use crate::words::counted;

pub(super) fn advice(analysis: &Analysis) -> Vec<Block> {
    let (mut blocks, mut flags) = (Vec::new(), Vec::new());
    for chapter in &analysis.chapters {
        let Some(choice) = Choice::new(chapter) else { continue };
        let profile = chapter.section.conditions.setup.search.get("profile");
        let heading = format!("Advice for {}", profile.map_or("this search", |name| name));
        let profile = profile.map(|name| format!("--profile {name} ")).unwrap_or_default();
        blocks.push(Block::Heading(2, chapter.section.conditions.label(&heading)));
        blocks.push(Block::List(choice.reasons()));
        flags.push(format!("  {profile}--tables {}", choice.tables()));
    }
    blocks.push(Block::Heading(2, "The flags to use".into()));
    blocks.push(Block::Lines(flags));
    blocks
}

pub(super) fn default_tables() -> Option<TablesName> {
    TablesName::parse(&TableConfig::default().to_string())
}

/// A section's effects at its greatest worker count.
struct Choice<'a> {
    chapter: &'a Chapter,
    workers: u32,
    default: TablesName,
}

impl<'a> Choice<'a> {
    fn new(chapter: &'a Chapter) -> Option<Self> {
        let workers = *chapter.section.cells.last_key_value()?.0;
        Some(Self { chapter, workers, default: default_tables()? })
    }

    /// Each has its faster side as the candidate.
    fn effects(&self, factor: &Factor) -> Vec<Comparison> {
        let is_listed = |it: &&Comparison| {
            it.group == WorkerGroup::Workers(self.workers) && it.contrast.factor == *factor
        };
        self.chapter.effects().filter(is_listed).map(Comparison::with_faster_candidate).collect()
    }

    /// The default, unless another locality detectably beats it. Then the one that does so by most.
    fn locality(&self, factor: &Factor, default: String) -> String {
        let wins = self
            .effects(factor)
            .into_iter()
            .filter(|it| it.detected && it.contrast.reference == default);
        let best = wins.min_by(|a, b| a.time.mean.total_cmp(&b.time.mean));
        best.map_or_else(|| default.clone(), |win| win.contrast.candidate)
    }

    fn tables(&self) -> String {
        let killers = self.locality(&Factor::Killers, format!("{}K", self.default.killers));
        let history = self.locality(&Factor::History, format!("{}B", self.default.history));
        format!("{killers}/{history}")
    }

    fn reasons(&self) -> Vec<String> {
        let section = &self.chapter.section;
        let (depth, positions) = (section.conditions.depth, section.positions.len());
        let mut reasons = vec![format!(
            "Use {}. It was timed with {} to depth {depth}, on {}.",
            self.tables(),
            counted(self.workers, "worker"),
            counted(positions, "position")
        )];
        if self.workers == 1 {
            reasons.push("With one worker, global and local tables are the same search.".into());
            return reasons;
        }
        let effects =
            [Factor::Killers, Factor::History].map(|factor| self.effects(&factor)).concat();
        let (wins, ties): (Vec<_>, Vec<_>) = effects.iter().partition(|effect| effect.detected);
        reasons.extend(wins.into_iter().map(|win| format!("{}.", format::saving(win))));
        reasons.extend(ties.into_iter().map(|tie| {
            let ([a, b], change) = (tie.contrast.sides(), format::change(tie.time));
            format!("This machine could not tell {a} from {b} ({change}).")
        }));
        if section.has_a_core_each(self.workers) {
            reasons.push("With a core for each worker, PK is the same as WK, and PB as WB.".into());
        }
        reasons
    }
}
