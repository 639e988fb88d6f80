//! The one error type of the crate.

use std::fmt::Display;

use leiserchess_support::file::FileError;

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// Why a study could not be run or saved. The message names the parameter or the file.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    bad_input: bool,
}

impl Error {
    /// Whether the parameters or the folder given are at fault, rather than the machine.
    pub fn is_bad_input(&self) -> bool {
        self.bad_input
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self { message: message.to_string(), bad_input: true }
    }

    pub(crate) fn failure(message: impl Display) -> Self {
        Self { message: message.to_string(), bad_input: false }
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self { message: error.to_string(), bad_input: error.is_bad_input() }
    }
}
