//! The positions of a sweep: built in, or from a file.

use std::collections::HashMap;
use std::path::Path;

use leiserchess_engine::board::{Game, Rules};

use super::lists::items_of;
use crate::error::{Error, Result};
use crate::input::text::{self, printable, quoted};
use crate::store::manifest::NamedPosition;

const SUITE: &str = "suite";
/// Names in the suite are one of these, with or without a hyphen and a number.
const PHASES: [&str; 4] = ["start", "opening", "middlegame", "endgame"];
const NAME_COLUMNS: [&str; 5] = ["name", "id", "label", "title", "position"];

/// Whether a choice of positions is a path, rather than names from the suite.
pub(super) fn is_file(choice: &str) -> bool {
    !items_of(&choice.to_ascii_lowercase())
        .all(|item| item == SUITE || PHASES.contains(&phase(item)))
}

fn phase(name: &str) -> &str {
    let numbered = name.split_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(name, |(phase, _)| phase)
}

pub(super) fn load(choice: &str, rules: Rules) -> Result<Vec<NamedPosition>> {
    if !is_file(choice) {
        return from_suite(&choice.to_ascii_lowercase(), rules);
    }
    let path = Path::new(choice);
    let text = text::read(path).map_err(|error| {
        Error::input(format!("positions: {error}; give a file, `start` or `suite`"))
    })?;
    parse(path, &text, rules)
}

fn from_suite(choice: &str, rules: Rules) -> Result<Vec<NamedPosition>> {
    let suite = rules.edition.suite();
    let selects = |item: &str, name: &str| [SUITE, name, phase(name)].contains(&item);
    if let Some(item) = items_of(choice).find(|item| !suite.iter().any(|p| selects(item, p.0))) {
        return Err(Error::input(format!("positions: the suite has no {}", quoted(item))));
    }
    let chosen = suite.iter().filter(|(name, _)| items_of(choice).any(|item| selects(item, name)));
    let chosen: Vec<_> =
        chosen.map(|&(name, fen)| NamedPosition { name: name.into(), fen: fen.into() }).collect();
    if chosen.is_empty() { Err(Error::input("positions: the list is empty")) } else { Ok(chosen) }
}

fn parse(path: &Path, text: &str, rules: Rules) -> Result<Vec<NamedPosition>> {
    let mut rows: Vec<(usize, Vec<String>)> = (1..)
        .zip(text.lines())
        .filter(|(_, text)| !text::is_comment(text))
        .map(|(line, text)| (line, cells(text)))
        .filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
        .collect();
    let name_column = take_header(&mut rows);

    let mut positions = Vec::new();
    let mut lines = HashMap::new();
    for (line, cells) in &rows {
        let (name, fen) = name_and_fen(cells, name_column);
        let fault = |cause: String| Error::at_line(path, *line, cause);
        let game = Game::from_fen(rules, fen).map_err(|error| fault(error.to_string()))?;
        if let Some(outcome) = game.outcome() {
            return Err(fault(format!(
                "there is nothing to search, as the game is over: {outcome}"
            )));
        }
        let name = name.map_or_else(|| format!("position-{}", positions.len() + 1), printable);
        let name = name.trim().to_owned();
        if let Some(first) = lines.insert(name.clone(), line) {
            return Err(fault(format!("line {first} already has the name {}", quoted(&name))));
        }
        positions.push(NamedPosition { name, fen: game.fen() });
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

/// Loose enough for a damaged FEN, and too strict for a date.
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

    let others = || filled().filter(|&c| c != fen_column && !text::is_comment(&cells[c]));
    let column = others().find(|&column| Some(column) == name_column).or_else(|| others().next());
    let name = column.map(|column| cells[column].as_str()).unwrap_or(prefix);
    (Some(name).filter(|name| !name.is_empty()), fen.trim_matches([' ', '"']))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const FEN: &str = "ss2nw4/2nw5/1nw6/nw2nwne3/3SWSE2SE/6SE1/5SE2/4SE2NN W";

    fn read(text: &str) -> Result<Vec<NamedPosition>> {
        parse(Path::new("p.tsv"), &text.replace('@', FEN), Rules::default())
    }

    #[test]
    fn every_layout_gives_the_same_position() {
        let layouts = [
            "a b\t@",
            "name,fen\na b,@\n",
            "\n# mine\n  a b ;\t@ ; \n;;\n",
            "@,a b",
            "My set, 1/2/2024\n\nNote,FEN,Name\nsharp,\"@\",\"a b\"",
            "a b @ # sharp",
        ];
        for text in layouts {
            let expected = NamedPosition { name: "a b".into(), fen: FEN.into() };
            assert_eq!(read(text).unwrap(), [expected], "{text}");
        }
        let names = |text| Vec::from_iter(read(text).unwrap().into_iter().map(|p| p.name));
        assert_eq!(names("fen\n@\n\n@\t# again"), ["position-1", "position-2"]);
        assert_eq!(names("\"a; </b>\",@\nc, d\t@"), ["a; </b>", "c, d"]);
    }

    #[test]
    fn mistakes_are_named_by_line() {
        let message = |text| read(text).unwrap_err().to_string();
        assert!(message("a\t@\n\nb\t9/8/8/8/8/8/8/8 W").starts_with("p.tsv, line 3: "));
        assert!(message("a\tnonsense\nb\t@").starts_with("p.tsv, line 1: "));
        assert_eq!(message("a\t@\na\t@"), "p.tsv, line 2: line 1 already has the name `a`");
        assert_eq!(message("name,fen\n"), "p.tsv: the file has no positions");
    }

    #[test]
    fn the_suite_can_be_taken_whole_by_phase_or_by_name() {
        let count = |choice| load(choice, Rules::default()).map(|all| all.len()).ok();
        let choices = ["suite", "start", "Endgame, opening-2", "opening-9", "", "absent.tsv"];
        assert_eq!(choices.map(count), [Some(13), Some(1), Some(5), None, None, None]);
    }

    proptest! {
        #[test]
        fn any_text_is_read_or_refused_by_file(text in "[@aé8/ \t,;\"#\n]{0,30}") {
            if let Err(error) = read(&text) {
                prop_assert!(error.to_string().starts_with("p.tsv"));
            }
        }
    }
}
