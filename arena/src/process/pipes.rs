//! The three pipes to an engine, served by the one thread that waits for its answer.
//!
//! An engine whose turn it isn't is not read from. If it floods its output it blocks only itself,
//! until its turn comes.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use leiserchess_engine::board::kernel::excerpt;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::Signal;

use super::Silence;
use super::family::Family;
use super::lines::Lines;

/// How often a wait looks whether the match has stopped or the engine has exited.
const GLANCE: Duration = Duration::from_millis(50);
const CHUNK: usize = 8192;

/// Dropping it kills the process and its descendants.
pub(crate) struct Process {
    family: Family,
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
        let mut family = Family::spawn(command)?;
        Ok(Self {
            stdin: nonblocking(family.head.stdin.take())?,
            stdout: nonblocking(family.head.stdout.take())?,
            stderr: nonblocking(family.head.stderr.take())?,
            family,
            unsent: Vec::new(),
            output: Lines::default(),
            errors: Lines::default(),
            last_error: None,
        })
    }

    /// Sends a line. What the pipe won't take now is sent while waiting for an answer.
    pub(crate) fn send(&mut self, line: &str) {
        self.unsent.extend(line.as_bytes());
        self.unsent.push(b'\n');
        self.write_input();
    }

    pub(crate) fn read_line(
        &mut self,
        deadline: Instant,
        halt: &AtomicBool,
    ) -> Result<String, Silence> {
        let mut next_glance = Instant::now() + GLANCE;
        let mut last_chance = None;
        loop {
            if let Some(line) = self.output.pop() {
                return Ok(line);
            }
            if halt.load(Relaxed) {
                return Err(Silence::Halted);
            }
            if let Some(silence) = last_chance.or(self.stdout.is_none().then_some(Silence::Gone)) {
                return Err(silence);
            }
            let now = Instant::now();
            if now >= deadline {
                return Err(Silence::Late);
            }
            if now >= next_glance {
                // A descendant can hold the pipe open after the engine has died.
                last_chance = self.family.head_has_exited().then_some(Silence::Gone);
                next_glance = now + GLANCE;
            }
            self.serve_pipes(deadline.min(next_glance) - now);
        }
    }

    /// Ends a process that is [`Silence::Gone`], and says what became of it.
    pub(crate) fn post_mortem(&mut self) -> String {
        let fate = match self.family.end().map(|status| (status.signal(), status)) {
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
            Some(line) => format!("{fate}; its last words were `{}`", excerpt(&line)),
            None => fate,
        }
    }

    /// Waits until a pipe is ready, for `patience` at most, and serves those that are.
    fn serve_pipes(&mut self, patience: Duration) {
        let input = self.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let watched = [
            self.stdout.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            input.map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
        ];
        let mut watched: Vec<PollFd> = watched.into_iter().flatten().collect();
        // After a signal the caller simply comes round again.
        let _ = poll(&mut watched, Timespec::try_from(patience).ok().as_ref());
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
        match self.stdin.as_mut().filter(|_| !self.unsent.is_empty()).map(|p| p.write(&self.unsent))
        {
            Some(Ok(count)) => drop(self.unsent.drain(..count)),
            Some(Err(cause)) if !is_passing(&cause) => self.stdin = None,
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
        Some(Err(cause)) if is_passing(&cause) => {}
        _ => *pipe = None,
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
