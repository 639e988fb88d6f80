//! How a command can end badly, and the exit status for each way.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

pub(crate) enum Failure {
    /// The user asked for something wrong: status 2.
    BadInput(String),
    /// Anything else: status 1.
    Other(String),
    /// Nobody reads the output any more, which is no error.
    OutputClosed,
}

impl Failure {
    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    /// A failure to write to standard output.
    pub(crate) fn of_output(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Other(format!("could not write to standard output: {cause}")),
        }
    }

    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::BadInput(message) => (message, 2),
            Self::Other(message) => (message, 1),
            Self::OutputClosed => return ExitCode::SUCCESS,
        };
        note!("error: {message}");
        ExitCode::from(status)
    }
}

impl From<leiserchess_engine::Error> for Failure {
    fn from(error: leiserchess_engine::Error) -> Self {
        if error.is_bad_input() { Self::bad_input(error) } else { Self::Other(error.to_string()) }
    }
}

impl From<leiserchess_bench_harness::Error> for Failure {
    fn from(error: leiserchess_bench_harness::Error) -> Self {
        if error.is_bad_input() { Self::bad_input(error) } else { Self::Other(error.to_string()) }
    }
}
