//! The one error type of the crate.

use std::fmt::Display;
use std::path::Path;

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

    pub(crate) fn input(message: impl Display) -> Self {
        Self { message: message.to_string(), bad_input: true }
    }

    pub(crate) fn failure(message: impl Display) -> Self {
        Self { message: message.to_string(), bad_input: false }
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::input(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn at_line(path: &Path, line: usize, cause: impl Display) -> Self {
        Self::input(format!("{}, line {line}: {cause}", path.display()))
    }

    /// A full disk is the machine's fault; any other unwritable path is a bad choice of path.
    pub(crate) fn unwritable(path: &Path, cause: &std::io::Error) -> Self {
        use std::io::ErrorKind::{AlreadyExists, FileTooLarge, QuotaExceeded, StorageFull};
        if cause.kind() == AlreadyExists {
            return Self::in_file(path, "this is a file, and a folder is needed");
        }
        Self {
            message: format!("cannot write {}: {cause}", path.display()),
            bad_input: !matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge),
        }
    }
}

impl From<leiserchess_engine::Error> for Error {
    fn from(error: leiserchess_engine::Error) -> Self {
        Self { message: error.to_string(), bad_input: error.is_bad_input() }
    }
}
