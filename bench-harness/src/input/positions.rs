//! Reads a file of positions, as people type it or a spreadsheet saves it.

use std::collections::HashMap;
use std::path::Path;

use leiserchess_support::text::printable;

use super::is_comment;
use super::lists::Parsed;
use crate::error::{Error, Result};
use crate::subject::Position;
use crate::words::{listed_briefly, quoted};

/// The positions, and a warning about any that were skipped.
pub(crate) type Loaded = (Vec<Position>, Option<String>);

pub(crate) const PHASES: [&str; 3] = ["opening", "middlegame", "endgame"];
const NAME_COLUMNS: [&str; 5] = ["name", "id", "label", "title", "position"];

/// What the reader needs to know of the game.
pub(crate) trait Notation {
    /// The FEN in the game's own spelling, or why it can't be searched.
    fn searchable(&self, fen: &str) -> Parsed<String>;

    /// The earlier positions of the side to move in `fen`, to which `moves` must lead from `start`.
    fn previous(&self, start: &str, moves: &str, fen: &str) -> Parsed<Vec<String>>;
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
    fen_column: Option<usize>,
    phase_column: Option<usize>,
    /// The columns `start` and `moves`, if it has both.
    history_columns: Option<(usize, usize)>,
    delimiter: Option<u8>,
}

impl Header {
    /// Tabs at the start of a line are taken for indentation, unless its FEN then comes too early.
    fn restore_empty_cells(&self, row: &mut Row) {
        let found = row.cells.iter().position(|cell| is_like_fen(cell));
        if let Some((found, expected)) = found.zip(self.fen_column)
            && row.text.starts_with('\t')
        {
            row.cells.splice(..0, (found..expected).map(|_| String::new()));
        }
    }

    fn phase(&self, row: &Row) -> Option<String> {
        let phase = printable(row.cells.get(self.phase_column?)?).trim().to_lowercase();
        (!phase.is_empty()).then_some(phase)
    }

    /// The row's `start` and `moves`, unless those columns mean something else.
    fn history<'a>(&self, row: &'a Row) -> Option<(&'a str, &'a str)> {
        let (start, moves) = self.history_columns?;
        let start = row.cells.get(start).filter(|start| is_like_fen(start))?;
        Some((start, row.cells.get(moves).map_or("", String::as_str)))
    }

    /// Whether a cell is the row's phase or history, and so neither its name nor its FEN.
    fn describes(&self, row: &Row, column: usize) -> bool {
        let is_phase = || self.phase(row).is_some_and(|phase| PHASES.contains(&&*phase));
        let is_history = |(start, moves)| [start, moves].contains(&column);
        (self.phase_column == Some(column) && is_phase())
            || (self.fen_column.is_some()
                && self.history_columns.is_some_and(is_history)
                && self.history(row).is_some())
    }
}

pub(crate) fn parse(path: &Path, text: &str, notation: &dyn Notation) -> Result<Loaded> {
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
        header.restore_empty_cells(row);
        let (name, fen) = name_and_fen(row, &header);
        let fault = |cause: String| Error::at_line(path, row.line, cause);
        let fen = notation.searchable(fen).map_err(fault)?;
        let history = header.history(row).filter(|_| header.fen_column.is_some());
        let previous = history.map(|(start, moves)| notation.previous(start, moves, &fen));
        let previous = previous.transpose().map_err(fault)?.unwrap_or_default();
        let name = name.map(|name| printable(name).trim().to_owned()).filter(|n| !n.is_empty());
        let name = name.unwrap_or_else(|| format!("position-{}", positions.len() + 1));
        if let Some(first) = lines.insert(name.clone(), row.line) {
            return Err(fault(format!("line {first} already has the name {}", quoted(&name))));
        }
        positions.push(Position { name, fen, phase: header.phase(row), previous });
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
        fen_column: column(&"fen"),
        phase_column: column(&"phase"),
        history_columns: column(&"start").zip(column(&"moves")),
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
fn name_and_fen<'a>(row: &'a Row, header: &Header) -> (Option<&'a str>, &'a str) {
    let (cells, name_column) = (&row.cells, header.name_column);
    let filled = || (0..cells.len()).filter(|&c| !cells[c].is_empty() && !header.describes(row, c));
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
