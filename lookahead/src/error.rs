//! The one error type of the crate.

use std::fmt::Display;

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

    pub(crate) fn of_writing(cause: leiserchess_bench_harness::Error) -> Self {
        Self { message: cause.to_string(), bad_input: cause.is_bad_input() }
    }
}
