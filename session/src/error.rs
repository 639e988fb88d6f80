//! The error that ends a session, or keeps one from starting.

use leiserchess_support::file::FileError;

/// A failure, with a message for the user.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user asked for something wrong.
    #[error("{0}")]
    BadInput(String),
    /// Something else went wrong.
    #[error("{0}")]
    Other(String),
}

impl Error {
    /// Whether the user's input caused it.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::BadInput(_))
    }

    fn new(is_bad_input: bool, message: String) -> Self {
        if is_bad_input { Self::BadInput(message) } else { Self::Other(message) }
    }
}

impl From<leiserchess_engine::Error> for Error {
    fn from(error: leiserchess_engine::Error) -> Self {
        Self::new(error.is_bad_input(), error.to_string())
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::new(error.is_bad_input(), error.to_string())
    }
}
