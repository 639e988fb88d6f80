//! Lays an analysis out as a summary or as a full report.

use leiserchess_support::table::Table;

use super::analysis::{Analysis, Chapter};
use super::comparison::FAMILY_WISE_ERROR_RATE;
use super::disagreements::Agreement;
use super::document::{Block, Figure, TITLE};
use super::outliers::LEAST_OUTLIER_RATIO;
use super::paired::POSITIONS_TO_GENERALISE;
use super::plots::plot::Plot;
use super::plots::{forest, section};
use super::tables::{effects, samples};
use super::{scheduling, stopping};
use crate::error::Result;

/// The summary for a terminal. Verdicts and warnings come last, so that they stay in view.
pub(super) fn in_brief(analysis: &Analysis) -> Vec<Block> {
    let mut blocks = Vec::new();
    for chapter in &analysis.chapters {
        let outliers = samples::outliers(chapter, &analysis.sources);
        blocks.extend(heading(chapter));
        let (scaling, losses) = (samples::scaling(chapter), samples::losses(chapter));
        blocks.extend(filled([scaling, losses, effects::effects(chapter), outliers]));
        blocks.push(Block::List(chapter.caveats()));
        blocks.extend(agreement(chapter));
        blocks.extend(verdict(chapter));
    }
    blocks.extend(schedulers(analysis));
    blocks.extend(listed_under("Precision", stopping::statements(&analysis.sources)));
    blocks.extend(listed_under("Warnings", analysis.warnings.clone()));
    blocks
}

/// The page, which starts with the answer.
pub(super) fn in_full(analysis: &Analysis) -> Result<Vec<Block>> {
    let figures = |plots: &[Plot]| plots.iter().map(Plot::figure).collect::<Result<Vec<Figure>>>();
    let mut blocks = vec![Block::Heading(1, TITLE.into()), Block::Highlights(analysis.answer())];
    blocks.push(Block::Figures(figures(forest::plot(analysis).as_slice())?));
    blocks.extend(stopping::statements(&analysis.sources).into_iter().map(Block::Paragraph));
    blocks.extend(listed_under("Warnings", analysis.warnings.clone()));
    for (chapter, plots) in analysis.chapters.iter().zip(section::plots(analysis)) {
        blocks.extend(heading(chapter));
        blocks.extend(verdict(chapter));
        blocks.push(Block::List(chapter.caveats()));
        blocks.extend(filled([effects::effects(chapter)]));
        blocks.extend(agreement(chapter));
        blocks.push(Block::Figures(figures(&plots)?));
        let rest = [samples::scaling, samples::losses, samples::shares, samples::events]
            .map(|table| table(chapter));
        blocks.extend(filled(rest).chain(filled([samples::outliers(chapter, &analysis.sources)])));
    }
    blocks.extend(schedulers(analysis));
    blocks.extend(listed_under("Method", method()));
    blocks.push(Block::Table(samples::sources(analysis)));
    Ok(blocks)
}

fn listed_under(heading: &str, items: Vec<String>) -> Vec<Block> {
    if items.is_empty() {
        return Vec::new();
    }
    vec![Block::Heading(2, heading.into()), Block::List(items)]
}

fn filled<const N: usize>(tables: [Table; N]) -> impl Iterator<Item = Block> {
    tables.into_iter().filter(|table| !table.rows.is_empty()).map(Block::Table)
}

fn schedulers(analysis: &Analysis) -> Vec<Block> {
    let mut blocks = Vec::new();
    for chapters in analysis.alike_but_for_scheduling() {
        if let Some(table) = effects::scheduling(&scheduling::changes(&chapters)) {
            blocks.push(Block::Heading(2, "Schedulers and pinning".into()));
            blocks.extend([Block::Paragraph(chapters[0].setup.clone()), Block::Table(table)]);
        }
    }
    blocks
}

fn heading(chapter: &Chapter) -> [Block; 2] {
    [Block::Heading(2, chapter.title.clone()), Block::Paragraph(chapter.setup.clone())]
}

fn agreement(chapter: &Chapter) -> Vec<Block> {
    Agreement::of(&chapter.section).map(|it| it.blocks()).unwrap_or_default()
}

fn verdict(chapter: &Chapter) -> [Block; 2] {
    let title = chapter.section.conditions.label("Verdict");
    [Block::Heading(3, title), Block::Highlights(chapter.verdict())]
}

fn method() -> Vec<String> {
    vec![
        "The experiment is that of Tana Wattanawaroon's thesis, “Local versus Global Tables in \
         Minimax Game Search” (MIT, 2014). The killer table (K) and the best-move history (B) are \
         each global (G), one a worker (W) or one a processor (P)."
            .into(),
        "Means are geometric, but those of counters are arithmetic. A ratio of times is the ratio \
         of nodes divided by the ratio of node rates. Speed-up, node overhead and node rate are \
         ratios to the one-worker samples of the same position, seed and varied settings."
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
