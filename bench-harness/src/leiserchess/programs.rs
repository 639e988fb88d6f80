//! Other builds and other programs as a [`Subject`]. They are timed through the text protocol, and
//! the option `engine` chooses among them.

use std::collections::BTreeMap;
use std::sync::Arc;

use leiserchess_arena::timing::{Search, TimedEngine, Timing};
use leiserchess_engine::{Pinning, Scheduler, TableConfig};

use super::engine::Leiserchess;
use crate::error::{Error, Result};
use crate::store::grid::{ENGINE, Program};
use crate::subject::{Measurement, Position, Request, Subject};
use crate::words::listed;

/// Options that are sent even if the user didn't set them, as the protocol's defaults are not a
/// sweep's. Any other keeps each program's own default.
const ALWAYS_SENT: [&str; 4] = ["rules", "profile", "hash", "endgames"];

/// The options that make up a sweep's grid. An engine's own word for one overrides the grid.
const GRID_OPTIONS: [&str; 5] = ["threads", "tables", "scheduler", "pin", "seed"];

/// Only our own builds have this option, so it tells them from other programs.
const OUR_OPTION: &str = "split_siblings";

pub(crate) struct Programs {
    engines: Arc<[TimedEngine]>,
    chosen: usize,
    /// Our own engine, which reads the positions and checks the options.
    own: Leiserchess,
    /// The options that the user set.
    options: Vec<(String, String)>,
}

impl Programs {
    /// Starts each engine once, and returns them with any warnings. A lone engine is set against
    /// this program.
    pub(crate) fn start(
        words: &[Vec<String>],
        rules: &str,
    ) -> Result<(Arc<[TimedEngine]>, Vec<String>)> {
        let unknown = |cause| Error::failure(format!("cannot find this program: {cause}"));
        let mut settings =
            leiserchess_arena::Settings::new(std::env::current_exe().map_err(unknown)?);
        settings.set("rules", rules)?;
        if words.len() == 1 {
            settings.add_engine(&["name=this build"])?;
        }
        words.iter().try_for_each(|words| settings.add_engine(words))?;
        let (engines, mut warnings) = TimedEngine::all(&settings)?;
        for engine in &engines {
            let own = listed(GRID_OPTIONS.iter().filter(|name| engine.has_own_word(name)));
            warnings.extend((!own.is_empty()).then(|| {
                format!("{} has its own {own}, whatever the samples' columns say", engine.name())
            }));
        }
        Ok((engines.into(), warnings))
    }

    /// What the manifest records of an engine.
    pub(crate) fn describe(engine: &TimedEngine) -> Result<Program> {
        Ok(Program {
            name: engine.name().into(),
            settings: engine.words(),
            hash: engine.fingerprint()?,
            files: Some(engine.input_fingerprints()?),
            is_leiserchess: engine.has_option(OUR_OPTION),
        })
    }

    pub(crate) fn new(engines: Arc<[TimedEngine]>) -> Self {
        Self { engines, chosen: 0, own: Leiserchess::default(), options: Vec::new() }
    }

    fn options_for(&self, request: &Request) -> Vec<(String, String)> {
        let own = |name: &str| (name.to_owned(), self.own.options.get(name).unwrap_or_default());
        let grid = [
            // Some schedulers are refused until the cores are simulated.
            ("simulate", request.simulate.map(|cores| cores.to_string())),
            ("scheduler", Some(request.scheduler.to_string())),
            ("tables", Some(request.table_choice().to_string())),
            ("pin", Some(request.pin.to_string())),
            ("seed", Some(request.seed.to_string())),
        ];
        let grid = grid.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        let chosen = self.options.iter().map(|(name, _)| own(name));
        ALWAYS_SENT.into_iter().map(own).chain(chosen).chain(grid).collect()
    }

    fn warnings_of(&self, engine: &TimedEngine, timing: &Timing) -> Vec<String> {
        let lacking =
            self.options.iter().filter(|(name, _)| name != "rules" && !engine.has_option(name));
        let mut warnings =
            Vec::from_iter(lacking.map(|(name, _)| format!("it has no option `{name}`")));
        let overridden = self.options.iter().filter(|(name, _)| engine.has_own_word(name));
        warnings
            .extend(overridden.map(|(name, _)| format!("its own `{name}` overrides the sweep's")));
        warnings
            .extend(timing.nodes.is_none().then(|| "it counts no nodes, so 1 is recorded".into()));
        let all = warnings.iter().chain(&timing.warnings);
        all.map(|warning| format!("{}: {warning}", engine.name())).collect()
    }
}

impl Subject for Programs {
    fn positions(&self, selection: &str) -> Result<Vec<Position>> {
        self.own.positions(selection)
    }

    fn signature(&mut self, simulated: bool) -> Result<u64> {
        self.own.signature(simulated)
    }

    fn configure(&mut self, options: &[(String, String)]) -> Result<BTreeMap<String, String>> {
        let (engine, others): (Vec<_>, _) = options.iter().cloned().partition(|o| o.0 == ENGINE);
        let is_chosen = |known: &TimedEngine| engine.iter().any(|(_, name)| name == known.name());
        self.chosen = self.engines.iter().position(is_chosen).unwrap_or(0);
        self.options = others;
        self.own.configure(&self.options)
    }

    fn check(&mut self, request: &Request) -> Result<()> {
        let engine = &self.engines[self.chosen];
        let needed = [
            ("threads", request.workers > 1 && !engine.is_cilk(), "--workers 1"),
            ("tables", request.table_choice() != TableConfig::default().into(), "no --tables"),
            ("scheduler", request.scheduler != Scheduler::Steal, "no --scheduler"),
            ("pin", request.pin == Pinning::On, "--pin off"),
            ("simulate", request.simulate.is_some(), "no --simulate"),
        ];
        // An engine's own `workers` also reaches those that take them from the environment.
        let is_lacking = |name| !engine.has_option(name) && !engine.has_own_word(name);
        match needed.into_iter().find(|&(name, is_needed, _)| is_needed && is_lacking(name)) {
            Some((name, _, advice)) => Err(Error::input(format!(
                "{} has no option `{name}`; give {advice}",
                engine.name()
            ))),
            None => Ok(()),
        }
    }

    fn measure(&mut self, request: &Request) -> Result<Measurement> {
        let engine = &self.engines[self.chosen];
        let (options, &Request { workers, previous, position: fen, depth, .. }) =
            (&self.options_for(request), request);
        let search = Search { options, workers, previous, fen, depth };
        let timing = engine.time(&search, request.is_stopped)?;
        // The protocol gives virtual time in whole milliseconds, and the rate to eight digits.
        let ticks = || Some((timing.nodes? as f64 * 1e9 / timing.nodes_per_second? as f64) as u64);
        Ok(Measurement {
            nodes: timing.nodes.unwrap_or(1),
            elapsed: timing.elapsed,
            ticks: request.simulate.and_then(|_| ticks()),
            pinned: request.pin == Pinning::On,
            score: timing.score.unwrap_or(0),
            warnings: self.warnings_of(engine, &timing),
            best_move: Some(timing.best_move),
            counters: Vec::new(),
        })
    }

    fn warnings(&self) -> Vec<String> {
        self.own.warnings()
    }
}
