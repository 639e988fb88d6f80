//! A whole match.

mod placement;
mod runner;
mod schedule;
mod table;

use std::path::PathBuf;
use std::{fmt, thread};

use leiserchess_engine::Cpus;
use leiserchess_engine::board::Edition;

use placement::Demand;
pub use runner::Event;
pub(crate) use schedule::{Fixture, Schedule};

use crate::error::{Error, Result};
use crate::openings::{Book, Source};
use crate::referee::{Adjudication, Ending, Scoresheet};
use crate::settings::{Entrant, MAX_GAMES, Settings};
use crate::stats::Sprt;

const USUAL_GAMES: u32 = 100;
const USUAL_OPENING_PLIES: usize = 6;

/// A match whose settings have been checked. It is displayed as a plan for people.
#[derive(Debug)]
pub struct Match {
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) edition: Edition,
    pub(crate) schedule: Schedule,
    pub(crate) openings: Source,
    pub(crate) seed: u64,
    pub(crate) adjudication: Adjudication,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) concurrency: usize,
    /// One for each concurrent game, or none if they are not pinned.
    pub(crate) cpu_sets: Vec<Vec<usize>>,
    pgn: Option<PathBuf>,
    warnings: Vec<String>,
}

/// A game of a match that has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Played {
    pub(crate) fixture: Fixture,
    pub(crate) sheet: Scoresheet,
    pub(crate) ending: Ending,
}

impl Match {
    /// Finds the programs and reads the openings, but starts nothing.
    ///
    /// The games may use the CPUs that the calling thread may.
    pub fn new(settings: &Settings) -> Result<Self> {
        let entrants = settings.entrants()?;
        if entrants.len() < 2 {
            return Err(Error::input(
                "a match needs two engines or more, as in `--engine depth=3 --engine depth=4`",
            ));
        }
        if entrants.len() > 2 && settings.sprt.is_some() {
            return Err(Error::input("an SPRT compares two engines, and no more"));
        }
        let mut warnings = Vec::new();
        let games = settings.games.unwrap_or(settings.sprt.map_or(USUAL_GAMES, |_| MAX_GAMES));
        if !games.is_multiple_of(2) {
            warnings.push(format!("games come in pairs, so there will be {}", games + 1));
        }
        let schedule = Schedule::new(entrants.len(), settings.gauntlet, games.div_ceil(2).into());
        let mut planned = Self {
            openings: openings(settings, schedule.rounds, &mut warnings)?,
            concurrency: (settings.concurrency as u64).min(schedule.games()) as usize,
            entrants,
            schedule,
            edition: settings.edition,
            seed: settings.seed(),
            adjudication: settings.adjudication,
            sprt: settings.sprt,
            cpu_sets: Vec::new(),
            pgn: settings.pgn.clone(),
            warnings,
        };
        planned.place(settings.pin);
        Ok(planned)
    }

    /// Engines that pin their own workers would pile onto the same CPUs, so either the games are
    /// pinned too, or the engines are told not to.
    fn place(&mut self, pin: Option<bool>) {
        let demand = Demand {
            concurrency: self.concurrency,
            cpus_a_game: self.entrants.iter().map(Entrant::cpus).max().unwrap_or(1),
            wants_pinning: pin.unwrap_or_else(|| self.entrants.iter().any(Entrant::pins_itself)),
        };
        let usable = thread::available_parallelism().map_or(1, usize::from);
        self.cpu_sets = demand.place(Cpus::detect().ids(), usable, &mut self.warnings);
        if pin.is_some() || demand.wants_pinning {
            let setting = if self.cpu_sets.is_empty() { "off" } else { "on" };
            self.entrants.iter_mut().for_each(|entrant| entrant.imply("pin", setting));
        }
    }

    /// The most games that will be played, unless only a test's verdict ends the match.
    pub(crate) fn planned_games(&self) -> Option<u64> {
        let is_open = self.sprt.is_some() && self.schedule.games() == u64::from(MAX_GAMES);
        (!is_open).then(|| self.schedule.games())
    }
}

fn openings(settings: &Settings, rounds: u64, warnings: &mut Vec<String>) -> Result<Source> {
    let Some((path, text)) = &settings.openings else {
        return Ok(Source::Generated {
            plies: settings.opening_plies.unwrap_or(USUAL_OPENING_PLIES),
        });
    };
    if settings.opening_plies.is_some() {
        return Err(Error::input("opening-plies is for generated openings, not for a file"));
    }
    let mut book = Book::parse(path, text, settings.edition)?;
    if settings.shuffle {
        book.shuffle(settings.seed());
    }
    let (path, count, repeats) = (path.display(), book.len(), book.repeats);
    if repeats > 0 {
        warnings.push(format!("{path}: openings that lead where an earlier one does: {repeats}"));
    }
    if rounds > count as u64 {
        warnings.push(format!("{path}: the openings start over after round {count}"));
    }
    Ok(Source::Book(book))
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.planned_games(), self.sprt) {
            (Some(games), None) => write!(f, "{games} games")?,
            (Some(games), Some(_)) => write!(f, "Up to {games} games")?,
            (None, _) => write!(f, "Games until the SPRT decides")?,
        }
        let pinned = if self.cpu_sets.is_empty() { "" } else { ", pinned" };
        write!(f, ", by the {} rules, {} at a time{pinned}", self.edition, self.concurrency)?;
        match &self.openings {
            Source::Generated { plies } => {
                write!(f, "\nOpenings: {plies} plies, seed {}", self.seed)?
            }
            Source::Book(book) => write!(f, "\nOpenings: {} from a file", book.len())?,
        }
        self.sprt.map_or(Ok(()), |test| write!(f, "\nSPRT: {test}"))?;
        self.entrants.iter().try_for_each(|entrant| {
            let (program, words) = (entrant.program.path.display(), entrant.words().join(" "));
            write!(f, "\n{}: {program} {words}", entrant.name)
        })
    }
}
