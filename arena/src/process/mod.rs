//! An engine's process: non-blocking pipes to it, and killing it with all its descendants.

mod error;
#[cfg(unix)]
mod group;
#[cfg(unix)]
mod lines;
#[cfg(unix)]
mod pipes;
mod stopwatch;
#[cfg(not(unix))]
mod unsupported;

pub(crate) use error::ReadError;
#[cfg(unix)]
pub(crate) use pipes::Process;
pub(crate) use stopwatch::Stopwatch;
#[cfg(not(unix))]
pub(crate) use unsupported::Process;
