//! The three pipes to an engine, served by the one thread that waits for its answer.
//!
//! Only the engine to move is read from. If the other floods its output, it blocks only itself.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use leiserchess_support::text::excerpt;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::Signal;

use super::error::ReadError;
use super::group::ProcessGroup;
use super::lines::Lines;
use super::stopwatch::{Stopwatch, TICK};

const CHUNK: usize = 8192;

/// A child process. Dropping it kills the process and its descendants.
pub(crate) struct Process {
    group: ProcessGroup,
    /// Each pipe is `None` once its other end has closed.
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    unsent: Vec<u8>,
    output: Lines,
    errors: Lines,
    last_error: Option<String>,
}

impl Process {
    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(command)?;
        Ok(Self {
            stdin: nonblocking(group.engine.stdin.take())?,
            stdout: nonblocking(group.engine.stdout.take())?,
            stderr: nonblocking(group.engine.stderr.take())?,
            group,
            unsent: Vec::new(),
            output: Lines::default(),
            errors: Lines::default(),
            last_error: None,
        })
    }

    /// The system's number for the engine's process.
    pub(crate) fn id(&self) -> u32 {
        self.group.engine.id()
    }

    /// Sends a line. What the pipe won't take now is sent while waiting for an answer.
    pub(crate) fn send(&mut self, line: &str) {
        self.unsent.extend(line.as_bytes());
        self.unsent.push(b'\n');
        self.write_input();
    }

    /// Waits for a line until `stopwatch` shows `timeout`.
    pub(crate) fn read_line(
        &mut self,
        stopwatch: &mut Stopwatch,
        timeout: Duration,
        stop: &AtomicBool,
    ) -> Result<String, ReadError> {
        let mut next_check = stopwatch.read() + TICK;
        let mut exited = None;
        loop {
            if let Some(line) = self.output.pop() {
                return Ok(line);
            }
            if stop.load(Relaxed) {
                return Err(ReadError::Stopped);
            }
            if let Some(error) = exited.or(self.stdout.is_none().then_some(ReadError::Closed)) {
                return Err(error);
            }
            let now = stopwatch.read();
            if now >= timeout {
                return Err(ReadError::Timeout);
            }
            if now >= next_check {
                // A descendant can hold the pipe open after the engine has died.
                exited = self.group.engine_has_exited().then_some(ReadError::Closed);
                next_check = now + TICK;
            }
            self.poll_pipes(timeout.min(next_check) - now);
        }
    }

    /// Kills the process after [`ReadError::Closed`], and gives its exit status and its last line
    /// on standard error.
    pub(crate) fn describe_exit(&mut self) -> String {
        let status = match self.group.kill().map(|status| (status.signal(), status)) {
            Ok((Some(signal), _)) if signal == Signal::KILL.as_raw() => {
                "it closed its output, or was killed".to_owned()
            }
            Ok((_, status)) => status.to_string(),
            Err(cause) => cause.to_string(),
        };
        // Enough reads to empty a full pipe, even if something still writes to it.
        (0..16).for_each(|_| self.read_errors());
        self.errors.feed(b"\n");
        match self.errors.pop().or(self.last_error.take()) {
            Some(line) => format!("{status}; its last words were `{}`", excerpt(&line)),
            None => status,
        }
    }

    /// Waits up to `timeout` for a pipe to be ready, and then reads and writes what it can.
    fn poll_pipes(&mut self, timeout: Duration) {
        let input = self.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let watched = [
            self.stdout.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            input.map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
        ];
        let mut watched: Vec<PollFd> = watched.into_iter().flatten().collect();
        // An error means a signal, and the caller's loop polls again.
        let _ = poll(&mut watched, Timespec::try_from(timeout).ok().as_ref());
        self.write_input();
        self.read_errors();
        read_chunk(&mut self.stdout, &mut self.output);
    }

    fn read_errors(&mut self) {
        read_chunk(&mut self.stderr, &mut self.errors);
        while let Some(line) = self.errors.pop() {
            self.last_error = Some(line);
        }
    }

    fn write_input(&mut self) {
        let input = self.stdin.as_mut().filter(|_| !self.unsent.is_empty());
        match input.map(|pipe| pipe.write(&self.unsent)) {
            Some(Ok(count)) => drop(self.unsent.drain(..count)),
            Some(Err(cause)) if !is_transient(&cause) => self.stdin = None,
            _ => {}
        }
    }
}

fn nonblocking<P: AsFd>(pipe: Option<P>) -> io::Result<Option<P>> {
    pipe.iter().try_for_each(|pipe| ioctl_fionbio(pipe, true))?;
    Ok(pipe)
}

fn read_chunk(pipe: &mut Option<impl Read>, lines: &mut Lines) {
    let mut chunk = [0; CHUNK];
    match pipe.as_mut().map(|pipe| pipe.read(&mut chunk)) {
        Some(Ok(count @ 1..)) => lines.feed(&chunk[..count]),
        Some(Err(cause)) if is_transient(&cause) => {}
        _ => *pipe = None,
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
