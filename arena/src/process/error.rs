//! The error of reading from a process.

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only a Unix can start a process to read from"))]
pub(crate) enum ReadError {
    /// The time is up.
    Timeout,
    /// The process ended, or closed its output.
    Closed,
    /// The match is stopping.
    Stopped,
}
