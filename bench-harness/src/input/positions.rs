//! The positions of a sweep: built in, or from a file.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::Path;

use leiserchess_support::text::{self, printable};

use super::is_comment;
use super::lists::{Parsed, items_of};
use crate::error::{Error, Result};
use crate::words::{listed_briefly, quoted};

/// Each position's name and FEN.
type Positions = Vec<(String, String)>;

/// The positions, and a warning about any that were skipped.
type Loaded = (Positions, Option<String>);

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

pub(crate) fn load(selection: &str, suite: &[(&str, &str)], check: CheckFen) -> Result<Loaded> {
    if !is_file(selection) {
        return Ok((from_suite(&selection.to_ascii_lowercase(), suite)?, None));
    }
    let path = Path::new(selection);
    let text = text::read(path).map_err(|error| {
        let is_absent = error.cause.kind() == ErrorKind::NotFound;
        let advice = if is_absent { "; give a file, `start` or `suite`" } else { "" };
        Error::input(format!("positions: {error}{advice}"))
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

/// A line of a file that is neither blank nor a comment.
struct Row<'a> {
    line: usize,
    text: &'a str,
    cells: Vec<String>,
}

/// What a file's header says of its rows.
#[derive(Default)]
struct Header {
    name_column: Option<usize>,
    delimiter: Option<u8>,
}

pub(crate) fn parse(path: &Path, text: &str, check: CheckFen) -> Result<Loaded> {
    let mut rows: Vec<Row> = (1..)
        .zip(text.lines())
        .filter(|(_, text)| !is_comment(text))
        .map(|(line, text)| Row { line, text, cells: cells(text, delimiter(text, None)) })
        .filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
        .collect();
    let header = take_header(&mut rows).unwrap_or_default();

    let mut positions = Vec::new();
    let mut lines = HashMap::new();
    for row in &mut rows {
        if delimiter(row.text, header.delimiter) != delimiter(row.text, None) {
            row.cells = cells(row.text, header.delimiter);
        }
        let (name, fen) = name_and_fen(row, header.name_column);
        let fault = |cause: String| Error::at_line(path, row.line, cause);
        let fen = check(fen).map_err(fault)?;
        let name = name.map(|name| printable(name).trim().to_owned()).filter(|n| !n.is_empty());
        let name = name.unwrap_or_else(|| format!("position-{}", positions.len() + 1));
        if let Some(first) = lines.insert(name.clone(), row.line) {
            return Err(fault(format!("line {first} already has the name {}", quoted(&name))));
        }
        positions.push((name, fen));
    }
    let skipped = commented_positions(text);
    if positions.is_empty() {
        let why = skipped.map(|why| format!("; {why}")).unwrap_or_default();
        return Err(Error::in_file(path, format!("the file has no positions{why}")));
    }
    Ok((positions, skipped.map(|why| format!("{}: {why}", path.display()))))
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

/// The first of tab, the header's delimiter, semicolon and comma that is outside quotes.
fn delimiter(line: &str, of_header: Option<u8>) -> Option<u8> {
    let is_used =
        |byte: &u8| line.trim().split('"').step_by(2).any(|s| s.as_bytes().contains(byte));
    [b'\t'].into_iter().chain(of_header).chain(*b";,").find(is_used)
}

fn cells(line: &str, delimiter: Option<u8>) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(delimiter.unwrap_or(b'\t'));
    let record = reader.from_reader(line.trim().as_bytes()).into_records().flatten().next();
    let stray = |c: char| c.is_whitespace() || c == ',' || c == ';';
    record.iter().flatten().map(|cell| cell.trim_matches(stray).to_owned()).collect()
}

/// Removes the header and any titles above it.
fn take_header(rows: &mut Vec<Row>) -> Option<Header> {
    let is_title = |word: &str| ["fen", "fens", "position", "board"].contains(&word);
    let names_fen = |cell: &String| cell.to_lowercase().split([' ', '_', '"']).any(is_title);
    let above_positions = rows.iter().take_while(|row| !row.cells.iter().any(|c| is_like_fen(c)));
    let headers = above_positions.enumerate().filter(|(_, row)| row.cells.iter().any(names_fen));
    let (index, _) = headers.last()?;
    let Row { text, cells, .. } = rows.drain(..=index).next_back()?;
    let column = |name: &&str| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
    Some(Header {
        name_column: NAME_COLUMNS.iter().find_map(column),
        delimiter: delimiter(text, None),
    })
}

fn slashes(text: &str) -> usize {
    text.matches('/').count()
}

/// Whether the cell has more slashes than a date. Even a damaged FEN does.
fn is_like_fen(cell: &str) -> bool {
    slashes(cell) > 2
}

/// The FEN is the cell with the most slashes, wherever it stands.
fn name_and_fen<'a>(row: &'a Row, name_column: Option<usize>) -> (Option<&'a str>, &'a str) {
    let cells = &row.cells;
    let filled = || (0..cells.len()).filter(|&column| !cells[column].is_empty());
    let fen_column = filled().max_by_key(|&column| slashes(&cells[column])).unwrap_or(0);
    let cell = cells[fen_column].split(" #").next().unwrap_or_default();
    // Without a delimiter, a name may stand before the FEN with only spaces between them.
    let first_rank = cell.split_once('/').map_or("", |(before, _)| before.trim_end());
    let (prefix, fen) = cell.split_at(first_rank.rfind(' ').unwrap_or(0));

    // `#1` is a name. So is `# 1`, if it is quoted or under the header's name.
    let is_remark = |column: usize| {
        cells[column].split_whitespace().next() == Some("#")
            && Some(column) != name_column
            && !row.text.contains("\"#")
    };
    let others = || filled().filter(|&column| column != fen_column && !is_remark(column));
    let column = others().find(|&column| Some(column) == name_column).or_else(|| others().next());
    let name = column.map(|column| cells[column].as_str()).unwrap_or(prefix);
    (Some(name).filter(|name| !name.is_empty()), fen.trim_matches([' ', '"']))
}
