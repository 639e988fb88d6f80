//! A running engine, and the referee's half of the text protocol.

mod audition;
mod offer;
mod thought;

use std::fmt::Write;
use std::io::{self, ErrorKind};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use leiserchess_engine::board::Move;

pub(crate) use audition::audition;
use offer::Offer;
pub(crate) use thought::Thought;

use crate::error::Error;
use crate::process::{Process, Silence};
use crate::referee::Termination;
use crate::settings::{Dialect, Entrant};

/// How long an engine may take to leave by itself.
const GRACE: Duration = Duration::from_secs(1);
/// The most options and warnings that are kept of an engine's.
const MOST_KEPT: usize = 1000;
/// The longest complaint of an engine's that is passed on.
const LONGEST_COMPLAINT: usize = 200;

/// Why an engine gave no answer that can be used.
pub(crate) enum Trouble {
    /// It is the engine's own doing, and costs it the game. The text follows its name.
    Fault(Termination, String),
    /// The match can't go on.
    Fatal(Error),
    /// The match is stopping.
    Halted,
}

type Result<T> = std::result::Result<T, Trouble>;

/// Dropping it ends the process: with `quit` if it is well, and in any case for certain.
pub(crate) struct Player<'a> {
    pub(crate) entrant: &'a Entrant,
    pub(crate) dialect: Dialect,
    process: Process,
    halt: &'a AtomicBool,
    offers: Vec<Offer>,
    warnings: Vec<String>,
    owes_answer: bool,
}

impl<'a> Player<'a> {
    /// Starts the engine, sets those of its options that it has, and readies it for a game. Every
    /// wait ends soon after `halt` is set.
    pub(crate) fn start(entrant: &'a Entrant, halt: &'a AtomicBool) -> Result<Self> {
        let command = entrant.program.command(entrant.workers).map_err(Trouble::Fatal)?;
        let mut player = Self {
            entrant,
            dialect: entrant.dialect.unwrap_or(Dialect::Full),
            process: Process::spawn(command).map_err(|cause| unstartable(entrant, &cause))?,
            halt,
            offers: Vec::new(),
            warnings: Vec::new(),
            owes_answer: false,
        };
        let mut offers = Vec::new();
        player.ask("uci", "uciok", |line| {
            offers.extend(Offer::parse(line).filter(|_| offers.len() < MOST_KEPT));
        })?;
        player.offers = offers;
        player.set_options()?;
        player.new_game()?;
        Ok(player)
    }

    fn set_options(&mut self) -> Result<()> {
        for option in &self.entrant.options {
            if let Some(offer) = self.offers.iter().find(|offer| offer.is_for(option)) {
                let value = offer.value_for(option).map_err(Trouble::Fatal)?;
                self.process.send(&format!("setoption name {} value {value}", offer.name));
            }
        }
        let (mut refusal, mut warnings) = (None, Vec::new());
        self.ask("isready", "readyok", |line| {
            refusal = refusal.take().or_else(|| complaint(line, "info string error:"));
            let warning = complaint(line, "info string warning:");
            warnings.extend(warning.filter(|_| warnings.len() < MOST_KEPT));
        })?;
        self.warnings = warnings;
        refusal.map_or(Ok(()), |why| Err(Trouble::Fatal(Error::input(why))))
    }

    /// Whether this process may play another game. One that can't be told of a new game would
    /// carry its tables over.
    pub(crate) fn is_reusable(&self) -> bool {
        !self.entrant.restart.unwrap_or(self.dialect == Dialect::Course)
    }

    /// The course's engines give themselves away here, by their answer to an unknown command.
    pub(crate) fn new_game(&mut self) -> Result<()> {
        if self.dialect == Dialect::Full {
            self.process.send("ucinewgame");
        }
        let mut is_unknown = false;
        self.ask("isready", "readyok", |line| is_unknown |= line.contains("Illegal command"))?;
        if is_unknown && self.entrant.dialect.is_none() {
            self.dialect = Dialect::Course;
        }
        Ok(())
    }

    /// Waiting for `readyok` keeps this off the clock, and drops what is left of the last answer.
    pub(crate) fn set_position(&mut self, moves: &[Move]) -> Result<()> {
        let mut command = String::from("position startpos");
        command.extend(moves.first().map(|_| " moves"));
        moves.iter().for_each(|made| write!(command, " {made}").expect("a string takes any text"));
        self.process.send(&command);
        let mut objection = None;
        self.ask("isready", "readyok", |line| {
            if line.ends_with(" is illegal") || line.starts_with("info string error:") {
                objection = complaint(line, "info string");
            }
        })?;
        objection.map_or(Ok(()), |why| {
            Err(Trouble::Fault(Termination::Dispute, format!("refuses a legal position: {why}")))
        })
    }

    /// Sends `go`, and returns the text of the move. `allowed` is the time after which the engine
    /// has lost on time, if a time limit governs it.
    pub(crate) fn search(
        &mut self,
        go: &str,
        allowed: Option<Duration>,
    ) -> Result<(String, Thought)> {
        let (started, mut thought) = (Instant::now(), Thought::default());
        let patience = allowed.unwrap_or(self.entrant.timeout);
        let answer = self.converse(go, "bestmove", patience, |line| thought.hear(line));
        thought.time = Duration::from_micros(started.elapsed().as_micros() as u64);
        let is_late = answer == Err(Silence::Late) || (answer.is_ok() && thought.time > patience);
        if is_late && allowed.is_some() {
            let what = format!("loses on time: no move within {:.3}s", patience.as_secs_f64());
            return Err(Trouble::Fault(Termination::TimeForfeit, what));
        }
        Ok((answer.map_err(|silence| self.trouble(silence, "go"))?, thought))
    }

    fn ask(&mut self, command: &str, reply: &str, hear: impl FnMut(&str)) -> Result<()> {
        let answer = self.converse(command, reply, self.entrant.timeout, hear);
        answer.map(drop).map_err(|silence| self.trouble(silence, command))
    }

    /// Passes lines to `hear` until one begins with the word `reply`, and returns its next word.
    fn converse(
        &mut self,
        command: &str,
        reply: &str,
        patience: Duration,
        mut hear: impl FnMut(&str),
    ) -> std::result::Result<String, Silence> {
        let deadline = Instant::now() + patience;
        self.owes_answer = true;
        self.process.send(command);
        loop {
            let line = self.process.read_line(deadline, self.halt)?;
            let mut words = line.split_whitespace();
            if words.next() == Some(reply) {
                self.owes_answer = false;
                return Ok(words.next().unwrap_or_default().to_owned());
            }
            hear(&line);
        }
    }

    fn trouble(&mut self, silence: Silence, command: &str) -> Trouble {
        match silence {
            Silence::Halted => Trouble::Halted,
            Silence::Gone => {
                let fate = self.process.post_mortem();
                Trouble::Fault(Termination::Crash, format!("crashes after `{command}` ({fate})"))
            }
            Silence::Late => {
                let timeout = self.entrant.timeout.as_secs_f64();
                let what =
                    format!("hangs: no answer to `{command}` within the timeout of {timeout}s");
                Trouble::Fault(Termination::Hang, what)
            }
        }
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        if !self.owes_answer {
            self.process.send("quit");
            let (deadline, never) = (Instant::now() + GRACE, AtomicBool::new(false));
            while self.process.read_line(deadline, &never).is_ok() {}
        }
    }
}

/// What follows `prefix`, made fit for a message.
fn complaint(line: &str, prefix: &str) -> Option<String> {
    let text = line.strip_prefix(prefix)?.trim().chars().take(LONGEST_COMPLAINT);
    Some(text.map(|c| if c.is_control() { ' ' } else { c }).collect())
}

/// Never the engine's loss: a machine that is out of processes says nothing about its play.
fn unstartable(entrant: &Entrant, cause: &io::Error) -> Trouble {
    /// `ENOEXEC`, which has no `ErrorKind`.
    const NOT_A_PROGRAM: i32 = 8;
    let path = entrant.program.path.display();
    let message = format!("cannot start {path}: {cause}");
    let is_its_own = matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied)
        || cause.raw_os_error() == Some(NOT_A_PROGRAM);
    Trouble::Fatal(if is_its_own { Error::input(message) } else { Error::failure(message) })
}
