//! Reading the games of a PGN file.

use std::path::Path;

use leiserchess_engine::board::Rules;
use leiserchess_engine::board::pgn::{Reader, Record};
use leiserchess_support::document::Document;

use crate::failure::Failure;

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
