//! Systems without process groups, where no engine is started.

use std::convert::Infallible;
use std::io;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::error::ReadError;
use super::stopwatch::Stopwatch;

/// No value of this type exists. The field is private, so the compiler does not call the code of its
/// users unreachable.
pub(crate) struct Process(Infallible);

impl Process {
    pub(crate) fn spawn(_: Command) -> io::Result<Self> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "matches need Linux, macOS or another Unix"))
    }

    pub(crate) fn id(&self) -> u32 {
        match self.0 {}
    }

    pub(crate) fn send(&mut self, _: &str) {
        match self.0 {}
    }

    pub(crate) fn read_line(
        &mut self,
        _: &mut Stopwatch,
        _: Duration,
        _: &AtomicBool,
    ) -> Result<String, ReadError> {
        match self.0 {}
    }

    pub(crate) fn describe_exit(&mut self) -> String {
        match self.0 {}
    }
}
