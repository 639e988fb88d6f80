//! Reads a file of positions, as people type it or a spreadsheet saves it.

mod epd;
mod table;

use std::collections::HashMap;
use std::iter;
use std::path::Path;

use leiserchess_support::text::printable;

use self::table::{Header, Row, fields, take_header};
use super::is_comment;
use super::lists::Parsed;
use crate::error::{Error, Result};
use crate::subject::Position;
use crate::words::{listed_briefly, quoted};

/// The positions, and a warning about any that were skipped.
pub(crate) type Loaded = (Vec<Position>, Option<String>);

pub(crate) const PHASES: [&str; 3] = ["opening", "middlegame", "endgame"];

/// What the reader needs to know of the game.
pub(crate) trait Notation {
    /// The FEN in the game's own spelling, or why it can't be searched.
    fn searchable(&self, fen: &str) -> Parsed<String>;

    /// The earlier positions of the side to move in `fen`, to which `moves` must lead from `start`.
    fn previous(&self, start: &str, moves: &str, fen: &str) -> Parsed<Vec<String>>;

    /// Refuses a position that is for other `rules` than these.
    fn check_rules(&self, rules: &str) -> Parsed<()>;

    /// Whether the word is written as a move, legal or not.
    fn is_move(&self, word: &str) -> bool;
}

/// A position, and what its line says of the moves to choose there.
pub(crate) struct Entry {
    pub(crate) line: usize,
    pub(crate) position: Position,
    pub(crate) best: String,
    pub(crate) avoid: String,
}

/// The parts of a line, still unchecked.
struct Fields {
    name: Option<String>,
    fen: String,
    best: Option<String>,
    avoid: Option<String>,
}

/// Reads the whole file, in which every line must be right and every name different.
pub(crate) fn parse(path: &Path, text: &str, notation: &dyn Notation) -> Result<Loaded> {
    let mut positions = Vec::new();
    let mut lines = HashMap::new();
    for entry in entries(path, text, notation) {
        let Entry { line, position, .. } = entry?;
        if let Some(first) = lines.insert(position.name.clone(), line) {
            let cause = format!("line {first} already has the name {}", quoted(&position.name));
            return Err(Error::at_line(path, line, cause));
        }
        positions.push(position);
    }
    if positions.is_empty() {
        return Err(no_positions(path, text));
    }
    Ok((positions, skipped_comments(path, text)))
}

/// Reads the lines below the header, each when it is asked for.
pub(crate) fn entries(
    path: &Path,
    text: &str,
    notation: &dyn Notation,
) -> impl Iterator<Item = Result<Entry>> {
    let (header, rows) = header_and_rows(text);
    rows.zip(1..).map(move |(mut row, number)| {
        entry(&mut row, number, &header, notation)
            .map_err(|cause| Error::at_line(path, row.line, cause))
    })
}

/// The first rules that a row of the file names, and its line.
pub(crate) fn stated_rules(text: &str) -> Option<(usize, String)> {
    let (header, mut rows) = header_and_rows(text);
    header.rules_column?;
    rows.find_map(|mut row| {
        header.align(&mut row);
        Some((row.line, header.rules(&row)?.to_owned()))
    })
}

fn header_and_rows(text: &str) -> (Header, impl Iterator<Item = Row<'_>>) {
    let mut rows = (1..)
        .zip(text.lines())
        .filter(|(_, text)| !is_comment(text))
        .map(|(line, text)| Row::new(line, text))
        .filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
        .peekable();
    let lacks_fen = |row: &Row| !row.cells.iter().any(|cell| is_like_fen(cell));
    let mut above_positions = Vec::from_iter(iter::from_fn(|| rows.next_if(lacks_fen)));
    let header = take_header(&mut above_positions).unwrap_or_default();
    (header, above_positions.into_iter().chain(rows))
}

fn entry(row: &mut Row, number: usize, header: &Header, notation: &dyn Notation) -> Parsed<Entry> {
    header.align(row);
    header.rules(row).map_or(Ok(()), |rules| notation.check_rules(rules))?;
    let epd = if header.has_columns() { None } else { epd::parse(row.text) };
    let Fields { name, fen, best, avoid } =
        epd.unwrap_or_else(|| Ok(fields(row, header, notation)))?;
    let fen = notation.searchable(&fen)?;
    let history = header.history(row);
    let previous = history.map(|(start, moves)| notation.previous(start, moves, &fen));
    let previous = previous.transpose()?.unwrap_or_default();
    let name = name.map(|name| printable(&name).trim().to_owned()).filter(|n| !n.is_empty());
    let name = name.unwrap_or_else(|| format!("position-{number}"));
    let position = Position { name, fen, phase: header.phase(row), previous };
    let (best, avoid) = (best.unwrap_or_default(), avoid.unwrap_or_default());
    Ok(Entry { line: row.line, position, best, avoid })
}

pub(crate) fn no_positions(path: &Path, text: &str) -> Error {
    let why = commented_positions(text).map(|why| format!("; {why}")).unwrap_or_default();
    Error::in_file(path, format!("the file has no positions{why}"))
}

pub(crate) fn skipped_comments(path: &Path, text: &str) -> Option<String> {
    commented_positions(text).map(|why| format!("{}: {why}", path.display()))
}

/// Names the comments that hold a FEN, as each may be meant as a position with a name like `#1`.
fn commented_positions(text: &str) -> Option<String> {
    const FEWEST_RANKS: usize = 8;
    let has_fen =
        |text: &str| text.split_whitespace().any(|word| slashes(word) >= FEWEST_RANKS - 1);
    let comments = (1..).zip(text.lines()).filter(|(_, text)| is_comment(text) && has_fen(text));
    let lines = listed_briefly(comments.map(|(line, _)| format!("line {line}")));
    (!lines.is_empty()).then(|| {
        format!(
            "a comment holds a position, which is skipped ({lines}); a name that starts with `#` \
             needs double quotes"
        )
    })
}

fn slashes(text: &str) -> usize {
    text.matches('/').count()
}

/// Whether the cell has more slashes than a date. Even a damaged FEN does.
fn is_like_fen(cell: &str) -> bool {
    slashes(cell) > 2
}
