//! The Leiserchess engine as a [`Subject`]. No other file of the crate knows the game.

use std::collections::BTreeMap;

use leiserchess_engine::board::Game;
use leiserchess_engine::{
    BENCH_DEPTH, Counters, Engine, Limits, OptionSpec, Options, Pinning, Scheduler, TableConfig,
    bench,
};

use crate::error::{Error, Result};
use crate::input::positions;
use crate::subject::{Measurement, Request, Subject};

/// The options that a sweep sets itself, from the settings of the same names.
const VARIED_OPTIONS: [&str; 7] =
    ["threads", "workers", "tables", "scheduler", "pin", "seed", "simulate"];

const SIMULATOR_SIGNATURE_DEPTH: u32 = 5;

#[derive(Default)]
pub(crate) struct Leiserchess {
    /// The options that all samples share.
    options: Options,
    /// Kept between samples, so that it can reuse its threads and tables.
    engine: Option<Engine>,
}

impl Leiserchess {
    /// Refuses an option that the engine lacks, or that a sweep must not set.
    pub(crate) fn check_option(name: &str, value: &str) -> Result<()> {
        if VARIED_OPTIONS.contains(&name) {
            let flag = if name == "threads" { "workers" } else { name };
            let why = format!("a sweep sets the option `{name}` itself; use `--{flag}`");
            return Err(Error::input(why));
        }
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
        positions::load(selection, rules.edition.suite(), &|fen| {
            let game = Game::from_fen(rules, fen).map_err(|error| error.to_string())?;
            match game.outcome() {
                Some(end) => Err(format!("there is nothing to search, as the game is over: {end}")),
                None => Ok(game.fen()),
            }
        })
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

    fn counter_names(&self) -> Vec<String> {
        Counters::default().entries().map(|(name, _)| name.into()).collect()
    }
}

impl From<leiserchess_engine::Error> for Error {
    fn from(error: leiserchess_engine::Error) -> Self {
        if error.is_bad_input() { Self::input(error) } else { Self::failure(error) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const FEN: &str = "ss2nw4/2nw5/1nw6/nw2nwne3/3SWSE2SE/6SE1/5SE2/4SE2NN W";

    fn read(text: &str) -> std::result::Result<Vec<(String, String)>, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("p.tsv");
        std::fs::write(&path, text.replace('@', FEN)).unwrap();
        let positions = Leiserchess::default().positions(path.to_str().unwrap());
        positions.map_err(|error| error.to_string().replace(path.to_str().unwrap(), "p.tsv"))
    }

    #[test]
    fn every_layout_gives_the_same_position() {
        let layouts = [
            "a b\t@",
            "name,fen\na b,@\n",
            "\n# mine\n  a b ;\t@ ; \n;;\n",
            "@,a b",
            "My set, 1/2/2024\n\nNote,FEN,Name\nsharp,\"@\",\"a b\"",
            "a b @ # sharp",
        ];
        for text in layouts {
            assert_eq!(read(text).unwrap(), [("a b".into(), FEN.into())], "{text}");
        }
        let names = |text| Vec::from_iter(read(text).unwrap().into_iter().map(|p| p.0));
        assert_eq!(names("fen\n@\n\n@\t# again"), ["position-1", "position-2"]);
        assert_eq!(names("\"a; </b>\",@\nc, d\t@"), ["a; </b>", "c, d"]);
    }

    #[test]
    fn mistakes_are_named_by_line() {
        let message = |text| read(text).unwrap_err();
        assert!(message("a\t@\n\nb\t9/8/8/8/8/8/8/8 W").starts_with("p.tsv, line 3: "));
        assert!(message("a\tnonsense\nb\t@").starts_with("p.tsv, line 1: "));
        assert_eq!(message("a\t@\na\t@"), "p.tsv, line 2: line 1 already has the name `a`");
        assert_eq!(message("name,fen\n"), "p.tsv: the file has no positions");
    }

    #[test]
    fn the_suite_can_be_taken_whole_by_phase_or_by_name() {
        let count =
            |selection| Leiserchess::default().positions(selection).map(|all| all.len()).ok();
        let selections = ["suite", "start", "Endgame, opening-2", "opening-9", "", "absent.tsv"];
        assert_eq!(selections.map(count), [Some(13), Some(1), Some(5), None, None, None]);
    }

    proptest! {
        #[test]
        fn any_text_is_read_or_refused_by_file(text in "[@aé8/ \t,;\"#\n]{0,30}") {
            if let Err(error) = read(&text) {
                prop_assert!(error.starts_with("p.tsv"));
            }
        }
    }
}
