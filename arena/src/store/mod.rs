//! The PGN file of a match, which is all that is needed to resume it.
//!
//! Games are only appended, each with one write. The file is truncated only to remove a partly
//! written game of ours at its end, as a kill or a full disk leaves one.

mod format;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use leiserchess_engine::board::pgn::{GameResult, Reader, Record};
use leiserchess_support::file::{Action, FileError};
use leiserchess_support::lock;

use format::{EVENT, Format};

use crate::error::{Error, Result};
use crate::game::FinishedGame;
use crate::plan::Plan;

/// A match's PGN file, locked against other matches until it is dropped or the process ends.
pub(crate) struct PgnFile<'a> {
    path: &'a Path,
    file: File,
    format: Format<'a>,
    /// A warning, if a partly written game was removed.
    pub(crate) repair: Option<String>,
}

impl<'a> PgnFile<'a> {
    /// Creates the file, or passes each game in it to `resume`. A refused file is not changed.
    pub(crate) fn open(
        path: &'a Path,
        plan: &'a Plan,
        resume: impl FnMut(&FinishedGame),
    ) -> Result<Self> {
        let mut store = Self { path, format: Format::new(plan)?, file: lock(path)?, repair: None };
        let advise = |error| Error::input(format!("{error}; choose another PGN file"));
        let text = store.read().map_err(advise)?;
        let valid_len = store.replay(&text, resume).map_err(advise)?;
        if valid_len < text.len() {
            store.repair = Some(format!(
                "{}: the last game was cut short, and is played again",
                path.display()
            ));
        }
        // This also removes the bytes that `read` dropped.
        store.file.set_len(valid_len as u64).map_err(|cause| store.unwritable(&cause))?;
        let line_ends = text[..valid_len].bytes().rev().filter(|&byte| byte != b'\r');
        if valid_len > 0 {
            store.write(&"\n\n"[line_ends.take(2).take_while(|&byte| byte == b'\n').count()..])?;
        }
        Ok(store)
    }

    /// Appends a game, and returns once it is on disk.
    pub(crate) fn append(&mut self, played: &FinishedGame) -> Result<()> {
        self.write(&self.format.record(played).to_string())
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let written = self.file.write_all(text.as_bytes()).and_then(|()| self.file.sync_data());
        written.map_err(|cause| self.unwritable(&cause))
    }

    fn unwritable(&self, cause: &io::Error) -> Error {
        Error::failure(format!(
            "cannot write {}: {cause}; the games so far are kept, and the same command resumes",
            self.path.display()
        ))
    }

    /// Reads the text. It drops what a power cut can leave at the end: zeros, or part of a
    /// character.
    fn read(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        self.file.read_to_end(&mut bytes).map_err(FileError::of(Action::Read, self.path))?;
        let is_empty = bytes.is_empty();
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        if let Some(cut) = str::from_utf8(&bytes).err().filter(|cut| cut.error_len().is_none()) {
            bytes.truncate(cut.valid_up_to());
        }
        let is_ours = |text: &String| text.contains(&first_line()) || is_torn_game(text);
        let text = String::from_utf8(bytes).ok().filter(|text| is_empty || is_ours(text));
        text.ok_or_else(|| {
            Error::input(format!("{} was not written by `leiserchess match`", self.path.display()))
        })
    }

    /// Passes each game to `resume`, and returns the length of the text to keep.
    fn replay(&self, text: &str, mut resume: impl FnMut(&FinishedGame)) -> Result<usize> {
        let (mut reader, mut game_ids) = (Reader::new(text), HashSet::new());
        while let Some(read) = reader.next() {
            let span = reader.span();
            let line = || text[..span.start].matches('\n').count() + 1;
            let here = |error: Error| error.at_line(self.path, line());
            let record = match read {
                Ok(record) if is_whole(&record, &text[span.clone()]) => record,
                _ if is_torn_game(&text[span.start..]) => return Ok(span.start),
                Ok(_) => return Err(here(Error::input("the game doesn't end with its result"))),
                Err(error) => {
                    return Err(Error::input(format!("{}, {error}", self.path.display())));
                }
            };
            let played = self.format.parse(&record).map_err(here)?;
            if !game_ids.insert(played.id) {
                return Err(here(Error::input(format!("game {} is there twice", played.id))));
            }
            resume(&played);
        }
        Ok(text.len())
    }
}

fn lock(path: &Path) -> Result<File> {
    let refuse = |why: &str| Error::input(why).context(path.display());
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(refuse("the games need an ordinary file, which this is not"));
    }
    Ok(lock::try_file(path)?.ok_or_else(|| refuse("another match is writing this file"))?.file)
}

/// How each of our games begins.
fn first_line() -> String {
    format!("[Event \"{EVENT}\"]")
}

fn is_whole(record: &Record, text: &str) -> bool {
    record.result() != GameResult::Unfinished && text.ends_with(&record.result().to_string())
}

/// Whether `text` is the start of one game of ours, and nothing else.
fn is_torn_game(text: &str) -> bool {
    let is_moves = |line: &str| {
        let ends_game = |word| ["1-0", "0-1", "1/2-1/2"].contains(&word);
        !line.is_empty() && !line.starts_with('[') && !line.split_whitespace().any(ends_game)
    };
    let mut lines = text.lines();
    match lines.next() {
        Some(first) if first == first_line() => {
            let is_tag = |line: &&str| line.starts_with('[') && !line.starts_with("[Event ");
            let mut rest = lines.skip_while(is_tag);
            rest.next().is_none_or(str::is_empty) && rest.all(is_moves)
        }
        Some(_) => first_line().starts_with(text),
        None => false,
    }
}

#[cfg(test)]
mod tests;
