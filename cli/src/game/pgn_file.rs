//! Reading the games of a PGN file.

use std::mem::take;
use std::path::Path;

use leiserchess_engine::board::Rules;
use leiserchess_engine::board::pgn::{Reader, Record};
use leiserchess_support::document::Document;

use crate::failure::Failure;

/// The most errors that are listed. A file that is not PGN at all can give very many.
const MAX_ERRORS: usize = 10;

/// One game of a file.
pub(crate) struct StoredGame {
    /// Its place in the file, from 1.
    pub(crate) number: usize,
    /// The record, or a message that names the file and says why the game can't be read.
    pub(crate) record: Result<Record, String>,
    /// What had to be overlooked to read it. Each message names the file.
    pub(crate) warnings: Vec<String>,
    /// The game's text, exactly as in the file.
    pub(crate) text: String,
}

/// Reads every game of the file, or only the `wanted` one. Finding none is an error.
///
/// A record that names no edition is read under `rules`. If the user `chose_edition`, a record
/// that names another is an error.
pub(crate) fn read(
    path: &Path,
    rules: Rules,
    chose_edition: bool,
    wanted: Option<usize>,
) -> Result<Vec<StoredGame>, Failure> {
    let document = Document::read(path)?;
    let (text, name) = (document.text(), path.display());
    let mut reader = Reader::new(text).default_rules(rules);
    if chose_edition {
        reader = reader.require_edition(rules.edition);
    }
    let (mut games, mut count) = (Vec::new(), 0);
    while let Some(record) = reader.next() {
        count += 1;
        if wanted.is_none_or(|wanted| wanted == count) {
            let record = record.map_err(|error| format!("{name}: {error}"));
            let mut warnings: Vec<_> =
                reader.warnings().iter().map(|warning| format!("{name}: {warning}")).collect();
            if !rules.ko && record.as_ref().is_ok_and(|record| record.game().start().rules().ko) {
                warnings.push(format!("{name}: game {count} has Ko, so use_ko=0 is ignored"));
            }
            let text = text[reader.span()].to_owned();
            games.push(StoredGame { number: count, record, warnings, text });
        }
    }
    let missing = match wanted {
        _ if !games.is_empty() => return Ok(games),
        Some(wanted) if count > 0 => format!("has no game {wanted}: its games are 1 to {count}"),
        _ => "holds no game".to_owned(),
    };
    Err(Failure::BadInput(format!("{name} {missing}")))
}

pub(crate) struct ReadableGame {
    pub(crate) number: usize,
    pub(crate) record: Record,
    pub(crate) text: String,
}

/// A file's games, for a command that goes on when some of them are broken.
#[derive(Default)]
pub(crate) struct Games {
    /// Never empty.
    pub(crate) readable: Vec<ReadableGame>,
    pub(crate) warnings: Vec<String>,
    /// One for each of the others, for [`fail_on`].
    pub(crate) errors: Vec<String>,
}

impl Games {
    /// It is an error if none of `stored` can be read.
    pub(crate) fn sort(stored: Vec<StoredGame>) -> Result<Self, Failure> {
        let mut games = Self::default();
        for StoredGame { number, record, warnings, text } in stored {
            games.warnings.extend(warnings);
            match record {
                Ok(record) => games.readable.push(ReadableGame { number, record, text }),
                Err(error) => games.errors.push(error),
            }
        }
        if games.readable.is_empty() {
            fail_on(take(&mut games.errors))?;
        }
        Ok(games)
    }
}

/// Fails if any games could not be read.
pub(crate) fn fail_on(mut errors: Vec<String>) -> Result<(), Failure> {
    if errors.len() > MAX_ERRORS {
        let more = errors.split_off(MAX_ERRORS - 1).len();
        errors.push(format!("{more} more games could not be read"));
    }
    if errors.is_empty() { Ok(()) } else { Err(Failure::BadInput(errors.join("\nerror: "))) }
}
