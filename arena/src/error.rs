//! The one error type of the crate.

use std::fmt::Display;
use std::path::Path;

use leiserchess_support::file::FileError;
use leiserchess_support::text::printable;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a match could not begin or go on. The message names the cause and the place.
///
/// An engine that misbehaves in a game is no error: it loses that game.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    is_bad_input: bool,
}

impl Error {
    /// Whether the settings, files or engines given are at fault, rather than the machine.
    pub fn is_bad_input(&self) -> bool {
        self.is_bad_input
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self { message: one_line(message), is_bad_input: true }
    }

    pub(crate) fn failure(message: impl Display) -> Self {
        Self { message: one_line(message), is_bad_input: false }
    }

    /// The same error, with `place` before its message.
    pub(crate) fn context(self, place: impl Display) -> Self {
        Self { message: format!("{}: {}", one_line(place), self.message), ..self }
    }

    pub(crate) fn at_line(self, path: &Path, line: usize) -> Self {
        self.context(format_args!("{}, line {line}", path.display()))
    }
}

impl From<leiserchess_engine::Error> for Error {
    fn from(error: leiserchess_engine::Error) -> Self {
        if error.is_bad_input() { Self::input(error) } else { Self::failure(error) }
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self { message: one_line(&error), is_bad_input: error.is_bad_input() }
    }
}

/// Paths and engines' words can hold line breaks.
pub(crate) fn one_line(text: impl Display) -> String {
    printable(&text.to_string())
}
