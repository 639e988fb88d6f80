//! The rows of a positions file as a table: its header, and which cell is which.

use leiserchess_support::text::printable;

use super::fields::{Fields, is_like_fen, parse_move, slashes, words};

/// The phases that a file may name, in the order of a game.
pub const PHASES: [&str; 3] = ["opening", "middlegame", "endgame"];

const NAME_COLUMNS: [&str; 5] = ["name", "id", "label", "title", "position"];
const BEST_COLUMNS: [&str; 5] = ["bm", "bestmove", "bestmoves", "best", "solution"];
const AVOID_COLUMNS: [&str; 4] = ["am", "avoidmove", "avoidmoves", "avoid"];

/// A line of a file that is neither blank nor a comment.
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    pub(super) cells: Vec<String>,
}

impl<'a> Row<'a> {
    pub(super) fn new(line: usize, text: &'a str) -> Self {
        Self { line, text, cells: cells(text, delimiter(text, None)) }
    }
}

/// What a file's header says of its rows.
#[derive(Default)]
pub(super) struct Header {
    name_column: Option<usize>,
    fen_column: Option<usize>,
    phase_column: Option<usize>,
    rules_column: Option<usize>,
    best_column: Option<usize>,
    avoid_column: Option<usize>,
    /// The columns `start` and `moves`, if it has both.
    history_columns: Option<(usize, usize)>,
    delimiter: Option<u8>,
    /// The number of columns, which is 0 if there is no header.
    width: usize,
}

impl Header {
    /// Whether it names a FEN and another column. If not, it is only a title.
    pub(super) fn has_columns(&self) -> bool {
        self.fen_column.is_some() && self.width > 1
    }

    /// Puts the row's cells under their columns.
    pub(super) fn align(&self, row: &mut Row) {
        if delimiter(row.text, self.delimiter) != delimiter(row.text, None) {
            row.cells = cells(row.text, self.delimiter);
        }
        self.restore_empty_cells(row);
    }

    /// Tabs at the start of a line are taken for indentation, unless its FEN then comes too early.
    fn restore_empty_cells(&self, row: &mut Row) {
        let found = row.cells.iter().position(|cell| is_like_fen(cell));
        if let Some((found, expected)) = found.zip(self.fen_column)
            && row.text.starts_with('\t')
        {
            row.cells.splice(..0, (found..expected).map(|_| String::new()));
        }
    }

    pub(super) fn phase(&self, row: &Row) -> Option<String> {
        let phase = printable(row.cells.get(self.phase_column?)?).trim().to_lowercase();
        (!phase.is_empty()).then_some(phase)
    }

    /// The edition that the row names.
    pub(super) fn rules<'a>(&self, row: &'a Row) -> Option<&'a str> {
        row.cells.get(self.rules_column?).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// The row's `start` and `moves`, unless those columns mean something else.
    pub(super) fn history<'a>(&self, row: &'a Row) -> Option<(&'a str, &'a str)> {
        let (start, moves) = self.fen_column.and(self.history_columns)?;
        let start = row.cells.get(start).filter(|start| is_like_fen(start))?;
        Some((start, row.cells.get(moves).map_or("", String::as_str)))
    }

    /// The moves in a column. The last column takes the rest of the row, so it may hold commas.
    fn moves(&self, row: &Row, column: Option<usize>) -> Option<String> {
        let column = column?;
        let end = if column + 1 == self.width { row.cells.len() } else { column + 1 };
        Some(row.cells.get(column..end)?.join(" "))
    }

    /// Whether a cell is the row's phase, edition, history or moves, and so neither its name nor its FEN.
    fn describes(&self, row: &Row, column: usize) -> bool {
        let is_phase = || self.phase(row).is_some_and(|phase| PHASES.contains(&&*phase));
        let is_history = |(start, moves)| [start, moves].contains(&column);
        let is_moves = |first| column == first || (column > first && first + 1 == self.width);
        (self.phase_column == Some(column) && is_phase())
            || (self.rules_column == Some(column) && !is_like_fen(&row.cells[column]))
            || ([self.best_column, self.avoid_column].into_iter().flatten().any(is_moves)
                && !is_like_fen(&row.cells[column]))
            || (self.history_columns.is_some_and(is_history) && self.history(row).is_some())
    }
}

/// Without a header, moves that follow both the name and the FEN are the best moves.
pub(super) fn fields(row: &Row, header: &Header) -> Fields {
    let (name, fen) = name_and_fen(row, header);
    let untitled = row.cells.get(2..).filter(|_| header.width == 0).map(|rest| rest.join(" "));
    let untitled =
        untitled.filter(|rest| words(rest).next().is_some_and(|w| parse_move(w).is_ok()));
    Fields {
        name: name.map(str::to_owned),
        fen: fen.to_owned(),
        best: header.moves(row, header.best_column).or(untitled),
        avoid: header.moves(row, header.avoid_column),
    }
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

/// Removes the header and any titles above it from the rows that precede the first FEN.
pub(super) fn take_header(rows: &mut Vec<Row>) -> Option<Header> {
    let is_title = |word: &str| ["fen", "fens", "position", "board"].contains(&word);
    let names_fen = |cell: &String| cell.to_lowercase().split([' ', '_', '"']).any(is_title);
    let headers = rows.iter().enumerate().filter(|(_, row)| row.cells.iter().any(names_fen));
    // A bad row below the header, such as `one,not a fen`, must not take its place.
    let has_fen_column = |row: &Row| row.cells.iter().any(|cell| cell.eq_ignore_ascii_case("fen"));
    let (index, _) = headers.max_by_key(|(_, row)| has_fen_column(row))?;
    let Row { text, cells, .. } = rows.drain(..=index).next_back()?;
    let titles = Vec::from_iter(cells.iter().map(|cell| cell.replace([' ', '_', '-'], "")));
    let column = |name: &&str| titles.iter().position(|title| title.eq_ignore_ascii_case(name));
    Some(Header {
        name_column: NAME_COLUMNS.iter().find_map(column),
        fen_column: column(&"fen"),
        phase_column: column(&"phase"),
        rules_column: ["rules", "edition"].iter().find_map(column),
        best_column: BEST_COLUMNS.iter().find_map(column),
        avoid_column: AVOID_COLUMNS.iter().find_map(column),
        history_columns: column(&"start").zip(column(&"moves")),
        delimiter: delimiter(text, None),
        width: cells.len(),
    })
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
