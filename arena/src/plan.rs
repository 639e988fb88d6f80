//! A match's settings, checked and completed.

use std::fmt;
use std::path::PathBuf;

use leiserchess_engine::board::Edition;
use leiserchess_engine::{Cpus, Topology};
use leiserchess_support::text::excerpt;

use crate::adjudication::Adjudication;
use crate::affinity::{CpuDemand, check_allowed};
use crate::error::{Error, Result, one_line};
use crate::openings::{Book, OpeningSource};
use crate::schedule::Schedule;
use crate::settings::{DEFAULT_OPENING_PLIES, EngineConfig, MAX_GAMES, Settings};
use crate::stats::Sprt;

const DEFAULT_GAMES: u32 = 100;

/// Everything about a match that is known before its first game. It is displayed for people.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) engines: Vec<EngineConfig>,
    pub(crate) edition: Edition,
    pub(crate) schedule: Schedule,
    pub(crate) openings: OpeningSource,
    pub(crate) seed: u64,
    pub(crate) adjudication: Adjudication,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) concurrency: usize,
    /// The CPUs of each concurrent game. It is empty if the games are not pinned.
    pub(crate) cpu_sets: Vec<Vec<usize>>,
    pub(crate) pgn: Option<PathBuf>,
    pub(crate) title: Option<String>,
    pub(crate) warnings: Vec<String>,
}

impl Plan {
    pub(crate) fn new(settings: &Settings) -> Result<Self> {
        let engines = settings.engines()?;
        if engines.len() < 2 {
            return Err(Error::input(
                "a match needs two engines or more, as in `--engine depth=3 --engine depth=4`",
            ));
        }
        if engines.len() > 2 && settings.sprt.is_some() {
            return Err(Error::input("an SPRT compares two engines, and no more"));
        }
        let mut warnings = settings.warnings.clone();
        warnings.extend(settings.unheeded_words(&engines));
        warnings.extend(settings.adjudication.warnings());
        let games = settings.games.unwrap_or(settings.sprt.map_or(DEFAULT_GAMES, |_| MAX_GAMES));
        if !games.is_multiple_of(2) {
            warnings.push(format!("games come in pairs, so there will be {}", games + 1));
        }
        let rounds = games.div_ceil(2).into();
        let mut schedule = Schedule::new(engines.len(), settings.gauntlet, rounds);
        schedule.pairings.retain(|&[a, b]| engines[a].family() != engines[b].family());
        if schedule.pairings.is_empty() {
            return Err(Error::input(format!(
                "every engine is of the family `{}`, whose members never meet",
                excerpt(engines[0].family())
            )));
        }
        let mut plan = Self {
            openings: openings(settings, schedule.rounds, &mut warnings)?,
            concurrency: (settings.concurrency as u64).min(schedule.games()) as usize,
            engines,
            schedule,
            edition: settings.edition,
            seed: settings.seed(),
            adjudication: settings.adjudication,
            sprt: settings.sprt,
            cpu_sets: Vec::new(),
            pgn: settings.pgn.clone(),
            title: settings.title.clone(),
            warnings,
        };
        plan.check_move_limit()?;
        plan.assign_cpus(settings.pin);
        Ok(plan)
    }

    /// Refuses openings that would be scored as draws before an engine has moved.
    fn check_move_limit(&self) -> Result<()> {
        let plies = match &self.openings {
            OpeningSource::Generated { plies } => *plies,
            OpeningSource::Book(book) => book.longest(),
        };
        match self.adjudication.max_moves {
            limit if 2 * limit <= plies => Err(Error::input(format!(
                "max-moves {limit} leaves no move to play after an opening of {plies} plies"
            ))),
            _ => Ok(()),
        }
    }

    /// Assigns CPUs to the games. Engines that pin their own workers would all pick the same CPUs,
    /// so either the games are pinned too, or the engines are told not to pin.
    fn assign_cpus(&mut self, pin: Option<bool>) {
        let demand = CpuDemand {
            concurrency: self.concurrency,
            cpus_per_game: self.engines.iter().map(EngineConfig::cpus).max().unwrap_or(1),
            wants_pinning: pin
                .unwrap_or_else(|| self.engines.iter().any(EngineConfig::pins_itself)),
        };
        // A game's CPUs should be alike and share a cache, and the fastest should be used first.
        let cpus = Cpus::detect().arranged(Topology::compact);
        self.cpu_sets = demand.assign_cpus(cpus.ids(), Cpus::usable(), &mut self.warnings);
        if let Some(cause) = self.cpu_sets.iter().find_map(|cpus| check_allowed(cpus).err()) {
            self.warnings.push(format!("the games run unpinned, as {cause}"));
            self.cpu_sets.clear();
        }
        if pin.is_some() || demand.wants_pinning {
            let setting = if self.cpu_sets.is_empty() { "off" } else { "on" };
            self.engines.iter_mut().for_each(|config| config.imply("pin", setting));
        }
    }

    /// The most games that will be played, unless only a test's verdict ends the match.
    pub(crate) fn planned_games(&self) -> Option<u64> {
        let is_open = self.sprt.is_some() && self.schedule.games() == u64::from(MAX_GAMES);
        (!is_open).then(|| self.schedule.games())
    }
}

fn openings(settings: &Settings, rounds: u64, warnings: &mut Vec<String>) -> Result<OpeningSource> {
    let Some((path, text)) = &settings.openings else {
        if settings.shuffle {
            warnings.push("shuffle has no effect without a file of openings".to_owned());
        }
        return Ok(OpeningSource::Generated {
            plies: settings.opening_plies.unwrap_or(DEFAULT_OPENING_PLIES),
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
    Ok(OpeningSource::Book(book))
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.planned_games(), self.sprt) {
            (Some(games), None) => write!(f, "{games} games")?,
            (Some(games), Some(_)) => write!(f, "Up to {games} games")?,
            (None, _) => write!(f, "Games until the SPRT decides")?,
        }
        let pinned = if self.cpu_sets.is_empty() { "" } else { ", pinned" };
        write!(f, ", by the {} rules, {} at a time{pinned}", self.edition, self.concurrency)?;
        match &self.openings {
            OpeningSource::Generated { plies } => {
                write!(f, "\nOpenings: {plies} plies, seed {}", self.seed)?
            }
            OpeningSource::Book(book) => write!(f, "\nOpenings: {} from a file", book.len())?,
        }
        self.pgn.iter().try_for_each(|path| write!(f, "\nRecord: {}", one_line(path.display())))?;
        for (flag, streak) in self.adjudication.streaks() {
            write!(f, "\nAdjudication: --{flag} {streak}")?;
        }
        self.sprt.map_or(Ok(()), |test| write!(f, "\nSPRT: {test}"))?;
        self.engines.iter().try_for_each(|config| {
            let (program, words) =
                (one_line(config.program.path.display()), config.words().join(" "));
            write!(f, "\n{}: {program} {words}", config.name)
        })
    }
}
