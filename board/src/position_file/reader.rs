//! Reads a whole file of positions.

use std::collections::HashMap;
use std::fmt::Display;
use std::iter;
use std::path::{Path, PathBuf};

use leiserchess_support::text::excerpt;

use super::fields::{is_like_fen, slashes};
use super::position::FilePosition;
use super::table::{Header, Row, take_header};
use crate::{Edition, Rules};

/// A fault in a file of positions. The message names the file, and the line if there is one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PositionFileError(String);

type Result<T> = std::result::Result<T, PositionFileError>;

/// A file with at least one position, and the rules that it is read under.
#[derive(Debug)]
pub struct PositionFile {
    path: PathBuf,
    text: String,
    rules: Rules,
}

impl PositionFile {
    /// Takes the text of a file, whose `path` is only for messages. If the file names its edition,
    /// that replaces the edition of `rules`.
    ///
    /// # Errors
    /// If the file has no positions, or if the user `chose_edition` and the file names another.
    pub fn new(path: &Path, text: String, rules: Rules, chose_edition: bool) -> Result<Self> {
        let mut file = Self { path: path.to_owned(), text, rules };
        if file.header_and_rows().1.next().is_none() {
            let why = file.commented_positions().map(|why| format!("; {why}")).unwrap_or_default();
            return Err(file.error(format!("the file has no positions{why}")));
        }
        let (stated, given) = (file.stated_edition()?.unwrap_or(rules.edition), rules.edition);
        if chose_edition && stated != given {
            let why = format!("its positions are of the {stated} rules, and {given} was asked for");
            return Err(file.error(why));
        }
        file.rules.edition = stated;
        Ok(file)
    }

    /// The rules that its positions are read under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Each position in turn, or the fault of its line. A bad line spoils no other.
    pub fn positions(&self) -> impl Iterator<Item = Result<FilePosition>> {
        self.read(true)
    }

    /// All the positions, without the moves to find or avoid.
    ///
    /// # Errors
    /// If any line is wrong, or two positions have the same name.
    pub fn distinct_positions(&self) -> Result<Vec<FilePosition>> {
        let mut lines = HashMap::new();
        let mut check = |position: FilePosition| {
            let Some(first) = lines.insert(position.name.clone(), position.line) else {
                return Ok(position);
            };
            let why = format!("line {first} already has the name `{}`", excerpt(&position.name));
            Err(self.error_at(position.line, why))
        };
        self.read(false).map(|position| check(position?)).collect()
    }

    /// A warning if a comment holds a position, since a name such as `#1` may have been meant.
    pub fn warning(&self) -> Option<String> {
        self.commented_positions().map(|why| self.error(why).0)
    }

    fn read(&self, with_moves: bool) -> impl Iterator<Item = Result<FilePosition>> {
        let (header, rows) = self.header_and_rows();
        rows.zip(1..).map(move |(mut row, number)| {
            header.align(&mut row);
            let position = FilePosition::read(&row, number, &header, self.rules, with_moves);
            position.map_err(|why| self.error_at(row.line, why))
        })
    }

    /// The first edition that a row names.
    fn stated_edition(&self) -> Result<Option<Edition>> {
        let (header, mut rows) = self.header_and_rows();
        let stated = rows.find_map(|mut row| {
            header.align(&mut row);
            Some(header.rules(&row)?.parse().map_err(|why| self.error_at(row.line, why)))
        });
        stated.transpose()
    }

    fn header_and_rows(&self) -> (Header, impl Iterator<Item = Row<'_>>) {
        let mut rows = (1..)
            .zip(self.text.lines())
            .filter(|(_, text)| !is_comment(text))
            .map(|(line, text)| Row::new(line, text))
            .filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
            .peekable();
        let lacks_fen = |row: &Row| !row.cells.iter().any(|cell| is_like_fen(cell));
        let mut above_positions = Vec::from_iter(iter::from_fn(|| rows.next_if(lacks_fen)));
        let header = take_header(&mut above_positions).unwrap_or_default();
        (header, above_positions.into_iter().chain(rows))
    }

    fn commented_positions(&self) -> Option<String> {
        const FEWEST_RANKS: usize = 8;
        const MOST_LISTED: usize = 12;
        let has_fen =
            |text: &str| text.split_whitespace().any(|it| slashes(it) >= FEWEST_RANKS - 1);
        let comments = (1..).zip(self.text.lines()).filter(|(_, it)| is_comment(it) && has_fen(it));
        let mut lines = comments.map(|(line, _)| format!("line {line}"));
        let mut listed = Vec::from_iter(lines.by_ref().take(MOST_LISTED));
        listed.extend(lines.next().map(|_| format!("and {} more", 1 + lines.count())));
        (!listed.is_empty()).then(|| {
            format!(
                "a comment holds a position, which is skipped ({}); a name that starts with `#` \
                 needs double quotes",
                listed.join(", ")
            )
        })
    }

    fn error(&self, cause: impl Display) -> PositionFileError {
        PositionFileError(format!("{}: {cause}", self.path.display()))
    }

    fn error_at(&self, line: usize, cause: impl Display) -> PositionFileError {
        PositionFileError(format!("{}, line {line}: {cause}", self.path.display()))
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}
