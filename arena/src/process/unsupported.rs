//! Systems without process groups, where no engine is started.

use std::io;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::error::ReadError;
use super::stopwatch::Stopwatch;

pub(crate) enum Process {}

impl Process {
    pub(crate) fn spawn(_: Command) -> io::Result<Self> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "matches need Linux, macOS or another Unix"))
    }

    pub(crate) fn id(&self) -> u32 {
        match *self {}
    }

    pub(crate) fn send(&mut self, _: &str) {
        match *self {}
    }

    pub(crate) fn read_line(
        &mut self,
        _: &mut Stopwatch,
        _: Duration,
        _: &AtomicBool,
    ) -> Result<String, ReadError> {
        match *self {}
    }

    pub(crate) fn describe_exit(&mut self) -> String {
        match *self {}
    }
}
