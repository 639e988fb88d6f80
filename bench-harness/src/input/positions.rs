//! The positions of a sweep: built in, or from a file.

use std::collections::HashMap;
use std::path::Path;

use leiserchess_support::text::{self, printable};

use super::is_comment;
use super::lists::{Parsed, items_of};
use crate::error::{Error, Result};
use crate::words::quoted;

/// Each position's name and FEN.
type Positions = Vec<(String, String)>;

/// Returns a FEN in the game's own spelling, or says why it can't be searched.
type CheckFen<'a> = &'a dyn Fn(&str) -> Parsed<String>;

const SUITE: &str = "suite";
/// Names in the suite are one of these, with or without a hyphen and a number.
const PHASES: [&str; 4] = ["start", "opening", "middlegame", "endgame"];
const NAME_COLUMNS: [&str; 5] = ["name", "id", "label", "title", "position"];

/// Whether the setting `positions` is a path, rather than names from the suite.
pub(crate) fn is_file(selection: &str) -> bool {
    !items_of(&selection.to_ascii_lowercase())
        .all(|item| item == SUITE || PHASES.contains(&phase(item)))
}

fn phase(name: &str) -> &str {
    let numbered = name.split_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(name, |(phase, _)| phase)
}

pub(crate) fn load(selection: &str, suite: &[(&str, &str)], check: CheckFen) -> Result<Positions> {
    if !is_file(selection) {
        return from_suite(&selection.to_ascii_lowercase(), suite);
    }
    let path = Path::new(selection);
    let text = text::read(path).map_err(|error| {
        Error::input(format!("positions: {error}; give a file, `start` or `suite`"))
    })?;
    parse(path, &text, check)
}

fn from_suite(selection: &str, suite: &[(&str, &str)]) -> Result<Positions> {
    if items_of(selection).next().is_none() {
        return Err(Error::input("positions: the list is empty"));
    }
    let selects = |item: &str, name: &str| [SUITE, name, phase(name)].contains(&item);
    if let Some(item) = items_of(selection).find(|item| !suite.iter().any(|p| selects(item, p.0))) {
        return Err(Error::input(format!("positions: the suite has no {}", quoted(item))));
    }
    let selected =
        suite.iter().filter(|(name, _)| items_of(selection).any(|item| selects(item, name)));
    Ok(selected.map(|&(name, fen)| (name.into(), fen.into())).collect())
}

fn parse(path: &Path, text: &str, check: CheckFen) -> Result<Positions> {
    let mut rows: Vec<(usize, Vec<String>)> = (1..)
        .zip(text.lines())
        .filter(|(_, text)| !is_comment(text))
        .map(|(line, text)| (line, cells(text)))
        .filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
        .collect();
    let name_column = take_header(&mut rows);

    let mut positions = Vec::new();
    let mut lines = HashMap::new();
    for (line, cells) in &rows {
        let (name, fen) = name_and_fen(cells, name_column);
        let fault = |cause: String| Error::at_line(path, *line, cause);
        let fen = check(fen).map_err(fault)?;
        let name = name.map_or_else(|| format!("position-{}", positions.len() + 1), printable);
        let name = name.trim().to_owned();
        if let Some(first) = lines.insert(name.clone(), line) {
            return Err(fault(format!("line {first} already has the name {}", quoted(&name))));
        }
        positions.push((name, fen));
    }
    if positions.is_empty() {
        return Err(Error::in_file(path, "the file has no positions"));
    }
    Ok(positions)
}

/// Splits a line by tab, or else by whichever of semicolon and comma is outside quotes.
fn cells(line: &str) -> Vec<String> {
    let unquoted: String = line.trim().split('"').step_by(2).collect();
    let delimiter = b"\t;,".iter().copied().find(|byte| unquoted.as_bytes().contains(byte));
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(delimiter.unwrap_or(b'\t'));
    let record = reader.from_reader(line.trim().as_bytes()).into_records().flatten().next();
    let stray = |c: char| c.is_whitespace() || c == ',' || c == ';';
    record.iter().flatten().map(|cell| cell.trim_matches(stray).to_owned()).collect()
}

/// Removes the header and any titles above it, and returns the column that it gives to names.
fn take_header(rows: &mut Vec<(usize, Vec<String>)>) -> Option<usize> {
    let is_title = |word: &str| ["fen", "fens", "position", "board"].contains(&word);
    let names_fen = |cell: &String| cell.to_lowercase().split([' ', '_', '"']).any(is_title);
    let above_positions =
        rows.iter().take_while(|(_, cells)| !cells.iter().any(|c| is_like_fen(c)));
    let headers = above_positions.enumerate().filter(|(_, (_, cells))| cells.iter().any(names_fen));
    let (index, _) = headers.last()?;
    let (_, header) = rows.drain(..=index).next_back()?;
    NAME_COLUMNS.iter().find_map(|name| header.iter().position(|c| c.eq_ignore_ascii_case(name)))
}

fn slashes(text: &str) -> usize {
    text.matches('/').count()
}

/// Whether the cell has more slashes than a date. Even a damaged FEN does.
fn is_like_fen(cell: &str) -> bool {
    slashes(cell) > 2
}

/// The FEN is the cell with the most slashes, wherever it stands. `cells` must not be empty.
fn name_and_fen(cells: &[String], name_column: Option<usize>) -> (Option<&str>, &str) {
    let filled = || (0..cells.len()).filter(|&column| !cells[column].is_empty());
    let fen_column = filled().max_by_key(|&column| slashes(&cells[column])).unwrap_or(0);
    let cell = cells[fen_column].split(" #").next().unwrap_or_default();
    // Without a delimiter, a name may stand before the FEN with only spaces between them.
    let first_rank = cell.split_once('/').map_or("", |(before, _)| before.trim_end());
    let (prefix, fen) = cell.split_at(first_rank.rfind(' ').unwrap_or(0));

    let others = || filled().filter(|&c| c != fen_column && !is_comment(&cells[c]));
    let column = others().find(|&column| Some(column) == name_column).or_else(|| others().next());
    let name = column.map(|column| cells[column].as_str()).unwrap_or(prefix);
    (Some(name).filter(|name| !name.is_empty()), fen.trim_matches([' ', '"']))
}
