//! The Leiserchess engine as a [`Subject`].

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use leiserchess_engine::board::{Edition, Game, Rules};
use leiserchess_engine::{
    BENCH_DEPTH, Counters, Engine, Limits, Locality, Machine, OptionSpec, Options, Pinning,
    Profile, Scheduler, TableConfig, bench,
};
use leiserchess_support::fingerprint::WatchedFile;

use super::positions;
use crate::error::{Error, Result};
use crate::store::grid::{Grid, MACHINE};
use crate::store::implied;
use crate::store::manifest::SimulatedMachine;
use crate::subject::{Measurement, Position, Request, Subject};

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
    pub(super) options: Options,
    /// Kept between samples, so that it can reuse its threads and tables.
    engine: Option<Engine>,
}

impl Leiserchess {
    pub(crate) fn has_option(name: &str) -> bool {
        Options::default().get(name).is_some()
    }

    /// Whether it is the exact name of an option that a sweep doesn't set itself.
    pub(crate) fn is_shared_option(name: &str) -> bool {
        !VARIED_OPTIONS.contains(&name) && Options::specs().iter().any(|spec| spec.name() == name)
    }

    /// Checks an option's value, and returns it as the engine spells it. An option that would skip
    /// the searches is refused.
    pub(crate) fn check_option(name: &str, value: &str) -> Result<String> {
        let mut options = Options::default();
        options.set(name, value).map_err(Error::input)?;
        if options.uses_book() {
            return Err(Error::input(format!(
                "a sweep measures searches, and `{name}` would skip them"
            )));
        }
        Ok(options.get(name).unwrap_or_default())
    }

    /// Refuses a scheduler that doesn't go with the options or the machine. It starts no engine.
    pub(crate) fn check_scheduler(&self, scheduler: &str, simulate: Option<u32>) -> Result<()> {
        let mut options = self.options.clone();
        options.simulate = simulate.map(|cores| cores as usize);
        options.set("scheduler", scheduler).and_then(|()| options.check()).map_err(Error::input)
    }

    /// The rules that these options give.
    pub(crate) fn rules_of(options: &[(String, String)]) -> Result<Rules> {
        let mut subject = Self::default();
        subject.configure(options).map(|_| subject.options.rules)
    }

    /// Whether the cores of a sweep with these options have several last-level caches.
    pub(crate) fn has_several_caches(
        options: &[(String, String)],
        simulate: Option<u32>,
    ) -> Result<bool> {
        let mut subject = Self::default();
        subject.configure(options)?;
        subject.options.simulate = simulate.map(|cores| cores as usize);
        Ok(subject.options.config().topology().has_several_caches())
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

    /// The machines that the grid simulates, other than the default.
    pub(crate) fn simulated_machines(grid: &Grid) -> Result<BTreeMap<String, SimulatedMachine>> {
        let mut machines = BTreeMap::new();
        for source in grid.values_of(MACHINE).filter(|_| grid.simulate.is_some()) {
            let machine: Machine = source.parse().map_err(Error::input)?;
            if machine != Machine::default() {
                let (name, file) = (machine.name().into(), machine.to_toml());
                let has_coherence = machine.has_coherence();
                machines.insert(source.clone(), SimulatedMachine { name, has_coherence, file });
            }
        }
        Ok(machines)
    }

    /// The files of weights that the grid's options name.
    pub(crate) fn weights_files(grid: &Grid) -> Vec<WatchedFile> {
        named_files(grid, "evaluation", &["learned", "classic"])
    }

    /// The files of the machines that the grid simulates.
    pub(crate) fn machine_files(grid: &Grid) -> Vec<WatchedFile> {
        named_files(grid, MACHINE, &Vec::from_iter(Machine::presets()))
    }

    /// The values of the options that a sweep doesn't vary, by name.
    pub(crate) fn option_values(&self) -> BTreeMap<String, String> {
        let is_shared = |name: &&str| Self::is_shared_option(name);
        let value = |name: &str| Some((name.to_owned(), self.options.get(name)?));
        Options::specs().iter().map(OptionSpec::name).filter(is_shared).filter_map(value).collect()
    }

    /// Starts the threads and empties the tables.
    fn prepare(&mut self, request: &Request) -> Result<&mut Engine> {
        let mut options = self.options.clone();
        options.workers = request.workers;
        options.tables = request.table_choice();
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
    fn positions(&self, selection: &str) -> Result<Vec<Position>> {
        positions::for_sweep(&positions::open_positions(selection, self.options.rules, true)?)
    }

    fn signature(&mut self, simulated: bool) -> Result<u64> {
        let mut options = self.options.clone();
        if !simulated {
            return bench_nodes(options.profile, options.rules.edition);
        }
        let cores = options.machine.cores().min(3);
        (options.simulate, options.workers, options.pin) = (Some(cores), 4, Pinning::Off);
        (options.tables, options.seed) = (TableConfig::all()[0].into(), 0);
        let (game, limits) = (Game::new(options.rules), Limits::depth(SIMULATOR_SIGNATURE_DEPTH));
        let mut ticks = 0;
        for scheduler in [Scheduler::Steal, Scheduler::LazySmp] {
            options.scheduler = scheduler;
            ticks += Engine::new(options.clone())?.search(&game, &limits)?.ticks.unwrap_or(0);
        }
        Ok(ticks)
    }

    fn measure(&mut self, request: &Request) -> Result<Measurement> {
        let (rules, limits) = (self.options.rules, Limits::depth(request.depth));
        let engine = self.prepare(request)?;
        let mut search = |fen: &str| -> Result<_> {
            let game = Game::from_fen(rules, fen).map_err(Error::input)?;
            Ok(engine.search_under(&game, &limits, request.control)?)
        };
        request.previous.iter().try_for_each(|fen| search(fen).map(drop))?;
        let report = search(request.position)?;
        if report.depth < request.depth && !request.control.is_stopped() {
            return Err(Error::input(format!(
                "the search ended at depth {}, and not {}, as it does at a level below 8",
                report.depth, request.depth
            )));
        }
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

    fn depth_within(&mut self, request: &Request, nodes: u64) -> Result<u32> {
        let game = Game::from_fen(self.options.rules, request.position).map_err(Error::input)?;
        Ok(self
            .prepare(request)?
            .search_under(&game, &Limits::nodes(nodes), request.control)?
            .depth)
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

    /// A lone worker uses one copy of each table, and simulated workers that have a core each never
    /// migrate. Real searches are never the same twice.
    fn equivalent_tables(&self, request: &Request) -> TableConfig {
        let mut tables = request.tables;
        let Some(cores) = request.simulate else { return tables };
        let locked = [tables.locks_killers(), tables.locks_history()];
        let localities = [&mut tables.killers, &mut tables.history].into_iter().zip(locked);
        for (locality, _) in localities.filter(|&(_, is_locked)| !is_locked) {
            let is_private = match *locality {
                Locality::Global | Locality::Cache | Locality::Merged => request.workers == 1,
                Locality::Processor => request.workers <= cores,
                _ => false,
            };
            if is_private {
                *locality = Locality::Worker;
            }
        }
        tables
    }

    fn warnings(&self) -> Vec<String> {
        let is_set = |name: &&str| self.options.get(name) != Options::default().get(name);
        let unused = |name| format!("`{name}` has no effect, as a sweep searches to a fixed depth");
        CLOCK_OPTIONS.into_iter().filter(is_set).map(unused).collect()
    }

    fn counter_names(&self) -> Vec<String> {
        Counters::default().entries().map(|(name, _)| name.into()).collect()
    }
}

/// The files that an option names in some sample. Its `built_in` values name none.
fn named_files(grid: &Grid, option: &str, built_in: &[&str]) -> Vec<WatchedFile> {
    let paths = grid.values_of(option).filter(|value| !built_in.contains(&value.as_str()));
    paths.filter_map(|path| WatchedFile::at(path.as_ref())).collect()
}

/// The node count of `bench`. It is cached, since a sweep asks again for each variant.
fn bench_nodes(profile: Profile, edition: Edition) -> Result<u64> {
    static KNOWN: Mutex<Vec<(Profile, Edition, u64)>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&(.., nodes)) = known.iter().find(|it| (it.0, it.1) == (profile, edition)) {
        return Ok(nodes);
    }
    let mut plain = Options::default();
    (plain.profile, plain.rules) = (profile, edition.into());
    let nodes = bench(&plain, BENCH_DEPTH)?.nodes;
    known.push((profile, edition, nodes));
    Ok(nodes)
}
