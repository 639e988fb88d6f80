//! The one error type of the crate.

use std::fmt::Display;
use std::path::Path;

use leiserchess_engine::board::position_file::PositionFileError;
use leiserchess_support::file::FileError;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a sweep or a report could not be made. The message names the cause and the place.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    bad_input: bool,
}

impl Error {
    /// Whether the settings, files or folders given are at fault, rather than the machine.
    pub fn is_bad_input(&self) -> bool {
        self.bad_input
    }

    /// An error in the settings, files or folders given.
    pub fn input(message: impl Display) -> Self {
        Self { message: message.to_string(), bad_input: true }
    }

    /// Any other error.
    pub fn failure(message: impl Display) -> Self {
        Self { message: message.to_string(), bad_input: false }
    }

    pub(crate) fn followed_by(self, advice: &str) -> Self {
        Self { message: format!("{}; {advice}", self.message), ..self }
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::input(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn at_line(path: &Path, line: usize, cause: impl Display) -> Self {
        Self::input(format!("{}, line {line}: {cause}", path.display()))
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self { message: error.to_string(), bad_input: error.is_bad_input() }
    }
}

impl From<PositionFileError> for Error {
    fn from(error: PositionFileError) -> Self {
        Self::input(error)
    }
}
