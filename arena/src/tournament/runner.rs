//! Playing a match: a thread for each concurrent game, and the caller's to keep the score.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use leiserchess_engine::board::Game;

use super::placement::confine;
use super::table::Table;
use super::{Fixture, Match, Played};
use crate::error::{Error, Result};
use crate::openings::Openings;
use crate::player::audition;
use crate::store::Store;
use crate::summary::Summary;

/// How often the caller's flag is looked at.
const GLANCE: Duration = Duration::from_millis(50);

/// News from a running match.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The checks have passed. The summary holds the games of an earlier run, if any. This is the
    /// first event.
    Begun(&'a Summary),
    /// A game has ended, and is in the PGN file if there is one.
    Progress(&'a Summary),
    /// An engine has lost a game by misbehaving. The text names both, and the reason.
    Forfeit(&'a str),
    /// Something that may make the results less trustworthy.
    Warning(&'a str),
}

enum Message {
    Played(Box<Played>),
    Unpinned(std::io::Error),
    Failed(Error),
}

/// Hands out the games that are still to be played, in order, each with its opening.
struct Dealer<'a> {
    fixtures: Box<dyn Iterator<Item = Fixture> + Send + 'a>,
    openings: Openings<'a>,
}

impl Dealer<'_> {
    fn deal(&mut self) -> Result<Option<(Fixture, Game)>> {
        let Some(fixture) = self.fixtures.next() else { return Ok(None) };
        Ok(Some((fixture, self.openings.of_round(fixture.round)?)))
    }
}

impl Match {
    /// Plays until the games are over, the SPRT has decided, or `stop` is set. Games that are
    /// under way then are dropped. `on_event` is called on this thread.
    ///
    /// No engine is running when this returns, or soon after this process ends in any way. The
    /// process must ignore `SIGPIPE`, as Rust programs do.
    pub fn run(&self, stop: &AtomicBool, mut on_event: impl FnMut(Event)) -> Result<Summary> {
        let warnings = audition(&self.entrants, self.edition, stop)?;
        let mut summary = Summary::new(self);
        let mut openings = Openings::new(&self.openings, self.edition, self.seed)?;
        let mut done = HashSet::new();
        let resume = |played: &Played| {
            openings.remember(played.fixture.round, played.sheet.opening());
            summary.add(played);
            done.insert(played.fixture);
        };
        let mut store =
            self.pgn.as_ref().map(|path| Store::open(path, self, resume)).transpose()?;

        on_event(Event::Begun(&summary));
        let repair = store.iter().flat_map(|store| &store.repair);
        self.warnings
            .iter()
            .chain(&warnings)
            .chain(repair)
            .for_each(|w| on_event(Event::Warning(w)));
        if summary.is_finished() || stop.load(Relaxed) {
            return Ok(summary);
        }
        let fixtures = Box::new(self.schedule.fixtures().filter(move |game| !done.contains(game)));
        self.play(Dealer { fixtures, openings }, stop, |message| {
            match message {
                Message::Failed(error) => return Err(error),
                Message::Unpinned(cause) if std::mem::take(&mut summary.pinned) => {
                    on_event(Event::Warning(&format!("games run unpinned: {cause}")));
                }
                Message::Unpinned(_) => {}
                Message::Played(played) => {
                    store.iter_mut().try_for_each(|store| store.append(&played))?;
                    if let Some(forfeit) = summary.add(&played) {
                        on_event(Event::Forfeit(&forfeit.to_string()));
                    }
                    on_event(Event::Progress(&summary));
                }
            }
            Ok(!summary.is_finished())
        })?;
        Ok(summary)
    }

    /// Runs the tables for as long as `receive` asks for more.
    fn play(
        &self,
        dealer: Dealer,
        stop: &AtomicBool,
        mut receive: impl FnMut(Message) -> Result<bool>,
    ) -> Result<()> {
        let (dealer, halt) = (&Mutex::new(dealer), &AtomicBool::new(false));
        thread::scope(|scope| {
            let _halt_on_exit = HaltOnExit(halt);
            // Bounded, so that games don't pile up unwritten behind a slow disk.
            let (sender, messages) = mpsc::sync_channel(self.concurrency);
            for (number, sender) in std::iter::repeat_n(sender, self.concurrency).enumerate() {
                let host = move || {
                    if let Err(error) = self.host_table(number, dealer, halt, &sender) {
                        let _ = sender.send(Message::Failed(error));
                    }
                };
                thread::Builder::new()
                    .spawn_scoped(scope, host)
                    .map_err(|cause| Error::failure(format!("cannot start a thread: {cause}")))?;
            }
            loop {
                let goes_on = match messages.recv_timeout(GLANCE) {
                    // A signal to a whole job kills the engines too, which is no fault of theirs.
                    _ if stop.load(Relaxed) => false,
                    Ok(message) => receive(message)?,
                    Err(silence) => silence == RecvTimeoutError::Timeout,
                };
                if !goes_on {
                    return Ok(());
                }
            }
        })
    }

    /// A message that can't be sent is no loss, as the match has then halted.
    fn host_table(
        &self,
        number: usize,
        dealer: &Mutex<Dealer>,
        halt: &AtomicBool,
        messages: &SyncSender<Message>,
    ) -> Result<()> {
        if let Some(Err(cause)) = self.cpu_sets.get(number).map(|cpus| confine(cpus)) {
            let _ = messages.send(Message::Unpinned(cause));
        }
        let mut table = Table::new(self.adjudication, halt);
        while !halt.load(Relaxed) {
            let dealt = dealer.lock().unwrap_or_else(PoisonError::into_inner).deal()?;
            let Some((fixture, opening)) = dealt else { break };
            let sides = self.schedule.sides(fixture).map(|engine| &self.entrants[engine]);
            if let Some((sheet, ending)) = table.play(sides, opening)? {
                let _ = messages.send(Message::Played(Box::new(Played { fixture, sheet, ending })));
            }
        }
        Ok(())
    }
}

/// Ends the tables however the scorekeeping ends, a panic in the caller's callback included.
struct HaltOnExit<'a>(&'a AtomicBool);

impl Drop for HaltOnExit<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
