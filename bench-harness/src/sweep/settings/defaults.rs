//! Fills the gaps of settings from their preset, and then from the defaults.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::time::Duration;

use leiserchess_engine::{Locality, MAX_WORKERS, Scheduler, TableChoice, TableConfig};
use leiserchess_support::text::printable;

use super::fields::Settings;
use super::presets::{ADVISE, ADVISE_BUDGET, ADVISE_PARTS};
use crate::error::{Error, Result};
use crate::leiserchess::engine::Leiserchess;
use crate::leiserchess::positions::{self, CORPUS, corpus_count};
use crate::machine::Machine;
use crate::report::POSITIONS_TO_GENERALISE;
use crate::store::grid::{Axis, ENGINE, Grid, MACHINE, WARM};
use crate::store::manifest::{MAX_SAMPLES, Shard};
use crate::subject::{Position, Subject};
use crate::sweep::order;
use crate::words::quoted;

const DEFAULT_DEPTH: u32 = 7;
const DEFAULT_REPEATS: u32 = 6;
const DEFAULT_SEED: u64 = 6172;

/// The most repeats of a sweep that stops by itself. An interval across positions soon gains nothing
/// from further seeds, but one from run to run always does.
const MOST_REPEATS_ACROSS_POSITIONS: u32 = 30;
const MOST_REPEATS: u32 = 1000;

/// What a sweep needs of its settings, with every default filled in.
pub(crate) struct Resolved {
    pub(crate) grid: Grid,
    pub(crate) shard: Shard,
    pub(crate) precision: Option<f64>,
    pub(crate) budget: Option<Duration>,
    /// The options that the user set, in order.
    pub(crate) options: Vec<(String, String)>,
    /// Warnings about settings and positions that the sweep doesn't follow.
    pub(crate) warnings: Vec<String>,
}

impl Settings {
    /// The sweeps that these settings ask for, each with the name of its folder within the output.
    ///
    /// The preset `advise` has one for each profile. Any other settings give themselves, and an
    /// empty name.
    ///
    /// # Errors
    /// If `advise` is combined with a varied axis or another engine.
    pub fn parts(&self) -> Result<Vec<(&'static str, Self)>> {
        if self.preset.is_none_or(|(name, _)| name != ADVISE) {
            return Ok(vec![("", self.clone())]);
        }
        let mut shared = self.with_preset()?;
        if !shared.axes.is_empty() || !shared.engine.0.is_empty() {
            return Err(Error::input(
                "`advise` compares only the tables; drop --vary and --engine",
            ));
        }
        if self.clone().gathered().tables.is_empty()
            && Leiserchess::has_several_caches(&shared.options, shared.simulate)?
        {
            let mut for_each_cache = TableConfig::default();
            for_each_cache.history = Locality::Cache;
            shared.tables.push(vec![for_each_cache.into()]);
        }
        let cores = shared.simulate.unwrap_or_else(|| shared.real_machine().usable_cpus());
        let workers = union(&shared.workers);
        let workers = workers.unwrap_or_else(|| vec![cores.min(MAX_WORKERS as u32)]);
        let most_workers = workers.last().copied().unwrap_or(1);
        let chosen = shared.option("profile").map(str::to_ascii_lowercase);
        let parts =
            ADVISE_PARTS.iter().filter(|it| chosen.as_ref().is_none_or(|p| p == it.profile));
        let shares: f64 = parts.clone().map(|part| part.share).sum();
        let budget = shared.budget.take().unwrap_or(ADVISE_BUDGET);
        let settings = parts.map(|part| {
            let milliseconds = budget.as_secs_f64() * 1e3 * part.share / shares;
            let own = Self {
                options: vec![("profile".into(), part.profile.into())],
                depth: vec![vec![part.depth_for(most_workers, shared.simulate.is_some())]],
                workers: vec![workers.clone()],
                precision: Some(part.precision),
                budget: Some(Duration::from_millis(milliseconds.round() as u64)),
                ..Self::default()
            };
            (part.profile, shared.clone().over(own))
        });
        Ok(settings.collect())
    }

    /// The settings of a single sweep, with their gaps filled from their preset.
    pub(crate) fn of_one_sweep(&self) -> Result<Self> {
        match &self.parts()?[..] {
            [(_, only)] => only.with_preset(),
            _ => Err(Error::input(
                "`advise` is a sweep for each profile; take its `Settings::parts`",
            )),
        }
    }

    fn with_preset(&self) -> Result<Self> {
        let text = self.preset.map_or("", |(_, text)| text);
        let mut preset = Self::from_toml(Path::new("preset"), text)?;
        if self.stops_by_itself() {
            // The preset's size would keep the sweep from reaching its precision.
            preset.repeats = None;
            preset.positions.take_if(|positions| corpus_count(positions).is_some());
        }
        Ok(Self { preset: None, ..self.clone().over(preset) })
    }

    /// Reads the file of Leiserchess positions, if there is one, and takes the edition that it names.
    /// The file is read only here, because it may be a pipe.
    pub(crate) fn with_positions_read(mut self) -> Result<Self> {
        let Some(path) = self.positions.as_deref().filter(|it| positions::is_file(it)) else {
            return Ok(self);
        };
        let rules = Leiserchess::rules_of(&self.options)?;
        let file = positions::open_positions(path, rules, self.option("rules").is_some())?;
        if file.rules() != rules {
            self.options.push(("rules".into(), file.rules().edition.to_string()));
        }
        self.from_file = Some(positions::for_sweep(&file)?);
        self.warnings.extend(file.warning());
        Ok(self)
    }

    /// This computer, with only the CPUs that real threads are to use.
    pub(crate) fn real_machine(&self) -> Machine {
        let mut machine = Machine::detect();
        if let (Some(cores), None) = (self.cores, self.simulate) {
            machine.affinity.truncate(cores as usize);
        }
        machine
    }

    /// The words of each program to compare, and the edition that they are to play.
    pub(crate) fn engines(&self) -> (&[Vec<String>], &str) {
        (&self.engine.0, self.option("rules").unwrap_or("2013"))
    }

    /// Makes the programs with these names the last axis.
    pub(crate) fn vary_engines(&mut self, levels: Vec<String>, warnings: Vec<String>) {
        self.axes.push(Axis { name: ENGINE.into(), levels });
        self.warnings.extend(warnings);
    }

    /// Fills in the defaults. `has_corpus` tells whether the subject knows positions of that name.
    pub(crate) fn resolve(
        mut self,
        subject: &mut dyn Subject,
        machine: &Machine,
        has_corpus: bool,
    ) -> Result<Resolved> {
        if self.size.is_some() && !self.depth.is_empty() {
            return Err(Error::input(
                "--size chooses each position's depth, so it can't go with --depth",
            ));
        }
        // A user who gets the tables by default gets the hash by default too.
        if has_corpus && self.tables.concat().contains(&TableChoice::Auto) && !self.has("hash") {
            self.options.push(("hash".into(), "auto".into()));
        }
        if self.precision.is_some() && self.shard.is_some() {
            return Err(Error::input(
                "--precision can't go with --shard, as no shard sees the others' samples; give \
                 --positions corpus:N and --repeats",
            ));
        }
        if self.has(MACHINE) && self.simulate.is_none() {
            return Err(Error::input(
                "`machine` needs `simulate`, which gives the number of its cores to use",
            ));
        }
        let (grid, unused) = (self.grid(subject, machine, has_corpus)?, self.without_effect());
        Ok(Resolved {
            grid,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            precision: self.precision,
            budget: self.budget,
            options: self.options,
            warnings: [self.warnings, Vec::from_iter(unused), subject.warnings()].concat(),
        })
    }

    fn grid(&self, subject: &mut dyn Subject, machine: &Machine, has_corpus: bool) -> Result<Grid> {
        let mut options = subject.configure(&self.options)?;
        options.retain(|name, _| !self.varies(name));
        let selection = self.positions.as_deref().unwrap_or(self.default_positions(has_corpus));
        let positions = self.from_file.clone().map_or_else(|| subject.positions(selection), Ok)?;
        // Other programs may have neither workers nor pinning.
        let is_own = self.engine.0.is_empty();
        let cores = self.simulate.unwrap_or_else(|| machine.usable_cpus());
        let workers = doublings_to(if is_own { cores } else { 1 });
        let tables =
            if self.axes.is_empty() { TableConfig::all() } else { vec![Default::default()] };
        let tables =
            union(&self.tables).unwrap_or(tables.into_iter().map(TableChoice::Fixed).collect());
        let schedulers = union(&self.scheduler);
        let mut grid = Grid {
            positions: checked(positions, self.most_warm())?,
            depth: union(&self.depth)
                .unwrap_or(Vec::from_iter(self.size.is_none().then_some(DEFAULT_DEPTH))),
            size: self.size,
            workers: union(&self.workers).unwrap_or(workers),
            tables: tables.iter().map(ToString::to_string).collect(),
            scheduler: schedulers.unwrap_or(vec![Scheduler::Steal.to_string()]),
            pin: union(&self.pin).unwrap_or(vec![is_own]),
            repeats: 1,
            warmup: self.warmup.unwrap_or(1),
            seed: self.seed.unwrap_or(DEFAULT_SEED),
            simulate: self.simulate,
            options,
            warm: self.warm.unwrap_or(0),
            vary: self.axes.clone(),
            ..Grid::default()
        };
        grid.repeats = self.repeats.unwrap_or_else(|| self.default_repeats(&grid));
        Ok(grid)
    }

    fn default_positions(&self, has_corpus: bool) -> &str {
        match has_corpus {
            true if self.stops_by_itself() => CORPUS,
            true if self.size.is_some() || self.most_warm() > 0 || !self.axes.is_empty() => {
                "corpus:100"
            }
            _ => "start",
        }
    }

    /// The number of repeats for a `grid` that so far has one.
    fn default_repeats(&self, grid: &Grid) -> u32 {
        if !self.stops_by_itself() {
            // Further positions tell more than further seeds.
            let is_from_corpus = grid.positions[0].name.starts_with(CORPUS)
                && self.positions.as_deref().is_none_or(|it| corpus_count(it).is_some());
            return if is_from_corpus { 1 } else { DEFAULT_REPEATS };
        }
        let is_across_positions = grid.positions.len() >= POSITIONS_TO_GENERALISE;
        let most = if is_across_positions { MOST_REPEATS_ACROSS_POSITIONS } else { MOST_REPEATS };
        (u128::from(MAX_SAMPLES) / order::size(grid)).clamp(1, most.into()) as u32
    }

    /// The most previous positions that any sample searches.
    fn most_warm(&self) -> usize {
        let levels =
            self.axes.iter().filter(|axis| axis.name == WARM).flat_map(|axis| &axis.levels);
        let most = levels.flat_map(|level| level.parse()).max();
        most.or(self.warm).unwrap_or(0) as usize
    }

    /// A warning about a setting that is for the other kind of machine.
    fn without_effect(&self) -> Option<String> {
        match self.simulate {
            Some(_) if self.warmup.is_some_and(|count| count > 0) => {
                Some("`warmup` has no effect on simulated cores".into())
            }
            None if self.has("simulate_turn") => {
                Some("`simulate_turn` has no effect without `simulate`".into())
            }
            _ => None,
        }
    }

    fn stops_by_itself(&self) -> bool {
        self.precision.is_some() || self.budget.is_some()
    }

    fn varies(&self, name: &str) -> bool {
        self.axes.iter().any(|axis| axis.name == name)
    }

    /// Whether the option is set or varied.
    fn has(&self, option: &str) -> bool {
        self.option(option).is_some() || self.varies(option)
    }
}

/// The items of a flag's lists in order and without repeats, or `None` if the flag wasn't given.
fn union<T: Clone + Ord>(lists: &[Vec<T>]) -> Option<Vec<T>> {
    let items = BTreeSet::from_iter(lists.concat());
    (!items.is_empty()).then(|| items.into_iter().collect())
}

/// Refuses names that would not read back from `runs.csv` as different positions, and keeps only the
/// `warm` previous positions that will be searched.
fn checked(mut positions: Vec<Position>, warm: usize) -> Result<Vec<Position>> {
    let mut seen = HashSet::new();
    for Position { name, .. } in &positions {
        if name.is_empty() || name != printable(name).trim() || !seen.insert(name) {
            let why = "is empty, repeated, or has stray spaces or control characters";
            return Err(Error::input(format!("positions: the name {} {why}", quoted(name))));
        }
    }
    if positions.is_empty() {
        return Err(Error::input("positions: the list is empty"));
    }
    let longest = positions.iter().map(|position| position.previous.len()).max().unwrap_or(0);
    if longest < warm {
        return Err(Error::input(format!(
            "warm: {warm} previous positions are asked for, and these have at most {longest}; the \
             corpus and files from `positions --history` have 4"
        )));
    }
    for Position { previous, .. } in &mut positions {
        previous.drain(..previous.len().saturating_sub(warm));
    }
    Ok(positions)
}

/// 1, 2, 4 and so on, ending at the number of cores.
fn doublings_to(cores: u32) -> Vec<u32> {
    let most = cores.min(MAX_WORKERS as u32);
    (0..).map(|power| 1 << power).take_while(|&count| count < most).chain([most]).collect()
}
