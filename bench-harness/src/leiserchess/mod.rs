//! The Leiserchess engine as a [`Subject`]. No other module of the crate knows the game.

use std::cell::RefCell;
use std::collections::BTreeMap;

use leiserchess_engine::board::{Game, Rules};
use leiserchess_engine::{
    BENCH_DEPTH, Counters, Engine, Limits, OptionSpec, Options, Pinning, Scheduler, TableConfig,
    bench,
};

use crate::error::{Error, Result};
use crate::input::lists::Parsed;
use crate::input::positions;
use crate::store::implied;
use crate::store::manifest::NamedPosition;
use crate::subject::{Measurement, Request, Subject};

/// The options that a sweep sets itself, from the settings of the same names.
const VARIED_OPTIONS: [&str; 7] =
    ["threads", "workers", "tables", "scheduler", "pin", "seed", "simulate"];

const SIMULATOR_SIGNATURE_DEPTH: u32 = 5;

/// The name, simulated cores, workers and tables of searches that do what the signature's don't:
/// spin on a core of their own, take locks, inherit tables, and share a core while pinned.
const PROBES: [(&str, usize, usize, &str); 4] = [
    ("probe_spinning", 4, 4, "NK/NB"),
    ("probe_locks", 4, 4, "LGK/LGB"),
    ("probe_inheritance", 4, 4, "IK/IB"),
    ("probe_crowding", 2, 5, "LGK/IB"),
];

/// Options that the engine accepts, but that no search to a fixed depth reads.
const CLOCK_OPTIONS: [&str; 2] = ["move_overhead", "ponder"];

#[derive(Default)]
pub(crate) struct Leiserchess {
    /// The options that all samples share.
    options: Options,
    /// Kept between samples, so that it can reuse its threads and tables.
    engine: Option<Engine>,
    /// About the positions that were read last.
    skipped: RefCell<Option<String>>,
}

impl Leiserchess {
    pub(crate) fn has_option(name: &str) -> bool {
        Options::default().get(name).is_some()
    }

    /// Refuses an option that the engine lacks, or that would skip the searches.
    pub(crate) fn check_option(name: &str, value: &str) -> Result<()> {
        let mut options = Options::default();
        options.set(name, value).map_err(Error::input)?;
        if options.get("ownbook") != Options::default().get("ownbook") {
            return Err(Error::input("a sweep measures searches, and `ownbook` would skip them"));
        }
        Ok(())
    }

    /// Refuses a scheduler that doesn't go with the options or the machine. It starts no engine.
    pub(crate) fn check_scheduler(&self, scheduler: &str, simulate: Option<u32>) -> Result<()> {
        let mut options = self.options.clone();
        options.simulate = simulate.map(|cores| cores as usize);
        options.set("scheduler", scheduler).and_then(|()| options.check()).map_err(Error::input)
    }

    /// The ticks of the [`PROBES`], which change with how the simulator applies its costs. Their
    /// options are fixed, so that one set of figures holds for every sweep of a build.
    pub(crate) fn probe_simulator() -> Result<BTreeMap<String, u64>> {
        let mut options = Options::default();
        for (name, value) in implied::OPTIONS {
            options.set(name, value).map_err(Error::failure)?;
        }
        (options.scheduler, options.pin, options.seed) = (Scheduler::Steal, Pinning::On, 0);
        let (game, limits) = (Game::new(options.rules), Limits::depth(SIMULATOR_SIGNATURE_DEPTH));
        let mut ticks = BTreeMap::new();
        for (name, cores, workers, tables) in PROBES {
            // A build without global tables can't run every probe, nor any sweep that needs it.
            let Ok(tables) = tables.parse() else { continue };
            (options.simulate, options.workers, options.tables) = (Some(cores), workers, tables);
            let report = Engine::new(options.clone())?.search(&game, &limits)?;
            ticks.insert(name.to_owned(), report.ticks.unwrap_or(0));
        }
        Ok(ticks)
    }

    /// Whether `stored` is what release 0.1.0 made of the line that gives `read`. It dropped a
    /// FEN's last move, and a name that starts with `#`.
    pub(crate) fn is_older_reading(stored: &NamedPosition, read: &NamedPosition) -> bool {
        let without_last_move = read.fen.split(' ').take(2);
        (stored.name == read.name || read.name.starts_with('#'))
            && (stored.fen == read.fen || stored.fen.split(' ').eq(without_last_move))
    }

    /// The values of the options that a sweep doesn't vary, by name.
    pub(crate) fn option_values(&self) -> BTreeMap<String, String> {
        let is_shared = |name: &&str| !VARIED_OPTIONS.contains(name);
        let value = |name: &str| Some((name.to_owned(), self.options.get(name)?));
        Options::specs().iter().map(OptionSpec::name).filter(is_shared).filter_map(value).collect()
    }

    /// Starts the threads and empties the tables.
    fn prepare(&mut self, request: &Request) -> Result<&mut Engine> {
        let mut options = self.options.clone();
        options.workers = request.workers;
        options.tables = request.tables;
        options.scheduler = request.scheduler;
        options.pin = request.pin;
        options.seed = request.seed;
        options.simulate = request.simulate;
        let engine = match self.engine.take() {
            Some(mut engine) => engine.configure(options).map(|()| engine),
            None => Engine::new(options),
        };
        let engine = self.engine.insert(engine?);
        engine.clear();
        Ok(engine)
    }
}

impl Subject for Leiserchess {
    fn positions(&self, selection: &str) -> Result<Vec<(String, String)>> {
        let rules = self.options.rules;
        let check = |fen: &str| searchable(rules, fen);
        let (positions, skipped) = positions::load(selection, rules.edition.suite(), &check)?;
        self.skipped.replace(skipped);
        Ok(positions)
    }

    fn signature(&mut self, simulated: bool) -> Result<u64> {
        let mut options = self.options.clone();
        if !simulated {
            let mut plain = Options::default();
            (plain.profile, plain.rules) = (options.profile, options.rules.edition.into());
            return Ok(bench(&plain, BENCH_DEPTH)?.nodes);
        }
        (options.simulate, options.workers, options.pin) = (Some(3), 4, Pinning::Off);
        (options.tables, options.seed) = (TableConfig::all()[0], 0);
        let (game, limits) = (Game::new(options.rules), Limits::depth(SIMULATOR_SIGNATURE_DEPTH));
        let mut ticks = 0;
        for scheduler in [Scheduler::Steal, Scheduler::LazySmp] {
            options.scheduler = scheduler;
            ticks += Engine::new(options.clone())?.search(&game, &limits)?.ticks.unwrap_or(0);
        }
        Ok(ticks)
    }

    fn measure(&mut self, request: &Request) -> Result<Measurement> {
        let game = Game::from_fen(self.options.rules, request.position).map_err(Error::input)?;
        let engine = self.prepare(request)?;
        let report = engine.search(&game, &Limits::depth(request.depth))?;
        Ok(Measurement {
            nodes: report.nodes,
            elapsed: report.elapsed,
            ticks: report.ticks,
            pinned: engine.is_pinned(),
            score: report.score.centipawns(),
            best_move: report.best_move.map(|best| best.to_string()),
            counters: report.counters.entries().map(|(name, n)| (name.into(), n)).collect(),
            warnings: engine.warnings(),
        })
    }

    fn configure(&mut self, options: &[(String, String)]) -> Result<BTreeMap<String, String>> {
        self.options.set("profile", "classic").map_err(Error::input)?;
        for (name, value) in options {
            self.options.set(name, value).map_err(Error::input)?;
        }
        Ok(self.option_values())
    }

    fn check(&mut self, request: &Request) -> Result<()> {
        self.prepare(request).map(drop)
    }

    fn warnings(&self) -> Vec<String> {
        let is_set = |name: &&str| self.options.get(name) != Options::default().get(name);
        let unused = |name| format!("`{name}` has no effect, as a sweep searches to a fixed depth");
        let unused = CLOCK_OPTIONS.into_iter().filter(is_set).map(unused);
        unused.chain(self.skipped.borrow().clone()).collect()
    }

    fn counter_names(&self) -> Vec<String> {
        Counters::default().entries().map(|(name, _)| name.into()).collect()
    }
}

/// The FEN in the game's own spelling, unless the game is over.
fn searchable(rules: Rules, fen: &str) -> Parsed<String> {
    let game = Game::from_fen(rules, fen).map_err(|error| error.to_string())?;
    match game.outcome() {
        Some(end) => Err(format!("there is nothing to search, as the game is over: {end}")),
        None => Ok(game.fen_with_ko()),
    }
}

impl From<leiserchess_engine::Error> for Error {
    fn from(error: leiserchess_engine::Error) -> Self {
        if error.is_bad_input() { Self::input(error) } else { Self::failure(error) }
    }
}

#[cfg(test)]
mod tests;
