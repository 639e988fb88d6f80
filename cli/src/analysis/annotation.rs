//! Writing the engine's analysis into a record, as PGN glyphs, comments and variations.

use leiserchess_engine::board::Color;
use leiserchess_engine::board::pgn::{Note, Record};
use leiserchess_engine::{Control, Engine, Limits};

use super::move_analysis::{Judgement, MoveAnalysis};
use crate::failure::Failure;
use crate::format::limits_in_words;
use crate::game::score::WhiteScore;

const PROGRAM: &str = "leiserchess ";
const EVALUATION: &str = "[%eval ";

/// Annotates every move of `record`, replacing any earlier annotations of ours. `on_move` is called
/// after each.
pub(crate) fn annotate(
    record: &mut Record,
    engine: &mut Engine,
    limits: &Limits,
    on_move: &dyn Fn(),
) -> Result<(), Failure> {
    let was_reviewed = add_annotator(record, limits);
    let mut game = record.game_before(0);
    for (index, mv) in record.game().moves().to_vec().into_iter().enumerate() {
        let analysis = MoveAnalysis::search(engine, &Control::default(), &game, mv, limits)?;
        if was_reviewed {
            remove_annotation(record.notes_mut(index));
        }
        add_annotation(record, index, &analysis);
        game.play(mv).map_err(Failure::bad_input)?;
        on_move();
    }
    Ok(())
}

/// Adds this program to the `Annotator` tag, and returns whether it was there already.
fn add_annotator(record: &mut Record, limits: &Limits) -> bool {
    let old = record.tag("Annotator").unwrap_or_default().split("; ");
    let (ours, others): (Vec<_>, Vec<_>) = old.partition(|name| name.starts_with(PROGRAM));
    let signature = format!("{PROGRAM}{}, {}", env!("CARGO_PKG_VERSION"), limits_in_words(limits));
    let names = others.into_iter().filter(|name| !name.is_empty()).chain([signature.as_str()]);
    let (names, was_reviewed) = (names.collect::<Vec<_>>().join("; "), !ours.is_empty());
    record.set_tag("Annotator", &names);
    was_reviewed
}

/// Adds to the notes of move `index`: our glyph first, our comment after all glyphs, and the better
/// line last.
fn add_annotation(record: &mut Record, index: usize, analysis: &MoveAnalysis) {
    let score = match analysis.played {
        WhiteScore::Centipawns(score) => format!("{:.2}", f64::from(score) / 100.0),
        WhiteScore::Won(Color::White, moves) => format!("#{moves}"),
        WhiteScore::Won(Color::Black, moves) => format!("#-{moves}"),
    };
    let advice = analysis.advice().map(|text| format!(" {text}")).unwrap_or_default();
    let comment = format!("{EVALUATION}{score},{}]{advice}", analysis.depth);
    let better = record.variation(index, &analysis.line);

    let notes = record.notes_mut(index);
    let glyphs = notes.iter().take_while(|note| matches!(note, Note::Glyph(_))).count();
    notes.insert(glyphs, Note::Comment(comment));
    if let Some(judgement) = analysis.judgement {
        notes.insert(0, Note::Glyph(judgement.glyph()));
        notes.push(Note::Variation(better));
    }
}

/// Undoes [`add_annotation`], so that a second review replaces the first.
fn remove_annotation(notes: &mut Vec<Note>) {
    let Some(at) = notes.iter().position(is_annotation) else { return };
    let comment = notes.remove(at).to_string();
    let named = Judgement::ALL.into_iter().find(|judgement| comment.contains(judgement.name()));
    let Some(judgement) = named else { return };
    if notes.first() == Some(&Note::Glyph(judgement.glyph())) {
        notes.remove(0);
    }
    // The last variation is ours if it starts with the move that our comment recommends.
    notes.pop_if(|note| {
        let text = note.to_string();
        let first = text.split([' ', ')']).nth(1).unwrap_or_default();
        matches!(note, Note::Variation(_)) && comment.contains(&format!(" {first} was better"))
    });
}

/// Whether `note` is a comment that [`annotate`] wrote.
pub(crate) fn is_annotation(note: &Note) -> bool {
    matches!(note, Note::Comment(text) if text.starts_with(EVALUATION))
}
