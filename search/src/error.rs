//! The errors of setting up an engine and of running a search.

use leiserchess_support::text::excerpt;
use leiserchess_tables::AllocationError;

use crate::bounds::MAX_DEPTH;

/// A failure of the engine. The engine stays usable.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options are not valid.
    #[error(transparent)]
    Options(#[from] OptionError),
    /// The transposition table is too large for this machine.
    #[error(transparent)]
    Hash(#[from] AllocationError),
    /// The depth limit is out of range.
    #[error("depth must be from 1 to {MAX_DEPTH}, not {0}")]
    Depth(u32),
    /// The system would not start the workers.
    #[error("could not start the workers: {0}")]
    Workers(String),
    /// A worker panicked, which is a bug.
    #[error("a worker panicked: {0}")]
    WorkerPanicked(String),
}

impl Error {
    /// Whether the caller asked for something impossible, as opposed to something going wrong.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::Options(_) | Self::Hash(_) | Self::Depth(_))
    }
}

/// An unknown option, or a value that it can't take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionError(String);

impl OptionError {
    /// The option `name` was given the value `found`, but takes only what `expected` describes.
    pub fn value(name: &str, expected: &str, found: &str) -> Self {
        Self(format!("{name} must be {expected}, not `{}`", excerpt(found)))
    }

    /// An error with this message.
    pub fn because(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

impl From<Error> for leiserchess_support::error::Error {
    fn from(error: Error) -> Self {
        if error.is_bad_input() { Self::input(error) } else { Self::failure(error) }
    }
}
