//! Saving a game to a PGN file after every move.

use std::fmt::Display;
use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use leiserchess_engine::board::Rules;
use leiserchess_engine::board::pgn::{GameResult, Reader, Record};
use leiserchess_support::document::Document;
use leiserchess_support::{file, lock};

use crate::failure::Failure;

/// How long a save waits for the lock on its folder, before it goes ahead without.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);

/// The file that a game is saved in. Each save replaces only that game's own text, so other games
/// keep their bytes, even those that another program has added meanwhile.
pub(crate) struct SaveFile {
    /// The path as the user gave it.
    pub(crate) name: PathBuf,
    /// The path with links followed, as renaming onto a link would replace the link.
    path: PathBuf,
    /// The game's text in the file, which the next save replaces. With `None`, it adds a game.
    pub(crate) saved: Option<String>,
}

impl SaveFile {
    /// Checks that the file can be written, and holds nothing but games.
    pub(crate) fn open(name: &Path, rules: Rules) -> Result<Self, Failure> {
        // A link to a file that doesn't exist yet has no canonical form.
        let path = fs::canonicalize(name)
            .or_else(|_| fs::read_link(name).map(|target| name.with_file_name("").join(target)))
            .unwrap_or_else(|_| name.to_owned());
        let file = Self { name: name.to_owned(), path, saved: None };
        let refuse = |cause: &dyn Display| Failure::BadInput(file.error_message(cause));
        if file.path.exists() {
            if !file.path.is_file() {
                return Err(refuse(&"it is not an ordinary file"));
            }
            File::options().append(true).open(&file.path).map_err(|cause| refuse(&cause))?;
            let document = Document::read(&file.path).map_err(|error| refuse(&error.cause))?;
            let mut games = Reader::new(document.text()).default_rules(rules);
            if let Some(Err(error)) = games.next()
                && !games.any(|game| game.is_ok())
            {
                return Err(refuse(&format!("it exists, and holds no game record ({error})")));
            }
        }
        file::check_replaceable(&file.path).map_err(|error| match error.is_bad_input() {
            true => refuse(&error.cause),
            false => Failure::Other(file.error_message(&error.cause)),
        })?;
        Ok(file)
    }

    pub(crate) fn is(&self, other: &Path) -> bool {
        fs::canonicalize(other).is_ok_and(|other| other == self.path)
    }

    /// Writes `record` to the file. The error is a message for the user.
    pub(crate) fn save(&mut self, record: &Record) -> Result<(), String> {
        let is_unplayed =
            record.game().moves().is_empty() && record.result() == GameResult::Unfinished;
        self.write(record, is_unplayed)
    }

    /// Like [`Self::save`], but it also adds a position without moves to a file of other games.
    pub(crate) fn save_even_unplayed(&mut self, record: &Record) -> Result<(), String> {
        self.write(record, false)
    }

    fn write(&mut self, record: &Record, may_skip: bool) -> Result<(), String> {
        // Another program may be saving too. The file is replaced, so the lock is on its folder.
        let _lock = lock::wait_for_folder(&self.path.with_file_name("."), LOCK_TIMEOUT);
        let document = match self.path.exists() {
            true => Document::read(&self.path).map_err(|error| self.error_message(&error.cause))?,
            false => Document::default(),
        };
        let (text, line_end) = (document.text(), document.saved_as().line_end);
        let game = record.to_string().trim_end().replace('\n', line_end);
        let (place, new) = match self.find_saved(text) {
            Some(place) => (place, game.clone()),
            // Don't add a game without moves, as --resume would pick it over the last real one.
            // If the file ends with just this game, the next save replaces that.
            None if may_skip && !text.trim().is_empty() => {
                self.saved = text.trim_end().ends_with(&game).then_some(game);
                return Ok(());
            }
            None => {
                let gap = line_end.repeat(missing_line_ends(text, line_end));
                (text.len()..text.len(), format!("{gap}{game}{line_end}{line_end}"))
            }
        };
        file::replace_keeping_permissions(&self.path, &document.replaced(place, &new))
            .map_err(|error| self.error_message(&error.cause))?;
        self.saved = Some(game);
        Ok(())
    }

    /// The byte range of the saved game in `text`, the file's contents.
    fn find_saved(&self, text: &str) -> Option<Range<usize>> {
        let saved = self.saved.as_deref()?;
        let found: Vec<usize> = text.match_indices(saved).map(|(start, _)| start).collect();
        if let [start] = found[..] {
            return Some(start..start + saved.len());
        }
        // The text of a short game can also be part of a longer one.
        let mut reader = Reader::new(text);
        let spans = std::iter::from_fn(|| reader.next().map(|_| reader.span()));
        spans.filter(|span| text[span.clone()] == *saved).last()
    }

    fn error_message(&self, cause: &dyn Display) -> String {
        format!("cannot save to {}: {cause}", self.name.display())
    }
}

/// How many line ends must follow `text` for a blank line to come before the next game.
fn missing_line_ends(text: &str, line_end: &str) -> usize {
    match text.strip_suffix(line_end) {
        _ if text.is_empty() => 0,
        Some(before) => usize::from(!before.ends_with(line_end)),
        None => 2,
    }
}
