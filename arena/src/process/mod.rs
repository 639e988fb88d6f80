//! An engine's process: talking to it without ever blocking on it, and ending it for certain.

#[cfg(unix)]
mod family;
#[cfg(unix)]
mod lines;
#[cfg(unix)]
mod pipes;
#[cfg(not(unix))]
mod unsupported;

#[cfg(unix)]
pub(crate) use pipes::Process;
#[cfg(not(unix))]
pub(crate) use unsupported::Process;

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Silence {
    /// The deadline passed.
    Late,
    /// The process ended, or closed its output.
    Gone,
    /// The match is stopping.
    Halted,
}
