//! Printing games as PGN, with the engine's opinions among their notes.

use indicatif::{ProgressBar, ProgressStyle};
use leiserchess_engine::board::Color;
use leiserchess_engine::board::pgn::{Note, Record};
use leiserchess_engine::{Control, Engine, Limits};

use super::opinion::{Fault, Opinion};
use crate::commands::play::limits_in_words;
use crate::diagram::words::Standing;
use crate::failure::Failure;
use crate::output::exit_when_output_closes;

const PROGRAM: &str = "leiserchess ";
const EVALUATION: &str = "[%eval ";

pub(super) fn print(
    records: Vec<Record>,
    engine: &mut Engine,
    limits: &Limits,
) -> Result<(), Failure> {
    exit_when_output_closes();
    let moves = records.iter().map(|record| record.game().moves().len() as u64).sum();
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} moves, about {eta} left");
    let bar = ProgressBar::new(moves).with_style(style.expect("the template is valid"));
    for mut record in records {
        let was_reviewed = sign(&mut record, limits);
        let mut game = record.game_before(0);
        for (index, made) in record.game().moves().to_vec().into_iter().enumerate() {
            let opinion = Opinion::form(engine, &Control::default(), &game, made, limits)?;
            if was_reviewed {
                remove_opinion(record.notes_mut(index));
            }
            add_opinion(&mut record, index, &opinion);
            game.play(made).map_err(Failure::bad_input)?;
            bar.inc(1);
        }
        bar.suspend(|| say!("{}\n", record.to_string().trim_end()))?;
    }
    bar.finish_and_clear();
    Ok(())
}

/// Adds this program to the annotators, and returns whether it was one already.
fn sign(record: &mut Record, limits: &Limits) -> bool {
    let old = record.tag("Annotator").unwrap_or_default().split("; ");
    let (ours, others): (Vec<_>, Vec<_>) = old.partition(|name| name.starts_with(PROGRAM));
    let signature = format!("{PROGRAM}{}, {}", env!("CARGO_PKG_VERSION"), limits_in_words(limits));
    let names = others.into_iter().filter(|name| !name.is_empty()).chain([signature.as_str()]);
    let (names, was_reviewed) = (names.collect::<Vec<_>>().join("; "), !ours.is_empty());
    record.set_tag("Annotator", &names);
    was_reviewed
}

/// The glyph goes first, the comment after the other glyphs, and the better line last.
fn add_opinion(record: &mut Record, index: usize, opinion: &Opinion) {
    let score = match opinion.played {
        Standing::Centipawns(score) => format!("{:.2}", f64::from(score) / 100.0),
        Standing::Won(Color::White, moves) => format!("#{moves}"),
        Standing::Won(Color::Black, moves) => format!("#-{moves}"),
    };
    let criticism = opinion.criticism().map(|text| format!(" {text}")).unwrap_or_default();
    let comment = format!("{EVALUATION}{score},{}]{criticism}", opinion.depth);
    let better = record.variation(index, &opinion.line);

    let notes = record.notes_mut(index);
    let glyphs = notes.iter().take_while(|note| matches!(note, Note::Glyph(_))).count();
    notes.insert(glyphs, Note::Comment(comment));
    if let Some(fault) = opinion.fault {
        notes.insert(0, Note::Glyph(fault.glyph()));
        notes.push(Note::Variation(better));
    }
}

/// Undoes [`add_opinion`], so that a second review replaces the first.
fn remove_opinion(notes: &mut Vec<Note>) {
    let Some(at) = notes.iter().position(is_opinion) else { return };
    let comment = notes.remove(at).to_string();
    let Some(fault) = Fault::ALL.into_iter().find(|fault| comment.contains(fault.name())) else {
        return;
    };
    if notes.first() == Some(&Note::Glyph(fault.glyph())) {
        notes.remove(0);
    }
    // The line is known by its first move, which the comment names.
    notes.pop_if(|note| {
        let text = note.to_string();
        let first = text.split([' ', ')']).nth(1).unwrap_or_default();
        matches!(note, Note::Variation(_)) && comment.contains(&format!(" {first} was better"))
    });
}

pub(super) fn is_opinion(note: &Note) -> bool {
    matches!(note, Note::Comment(text) if text.starts_with(EVALUATION))
}
