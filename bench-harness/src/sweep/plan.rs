//! Settings with every gap filled and every name resolved.

use std::collections::BTreeMap;
use std::fmt;

use leiserchess_engine::board::Game;
use leiserchess_engine::{Cpus, MAX_WORKERS, OptionSpec, Options, Pinning, TableConfig};

use super::positions;
use super::schedule::{self, Job};
use super::settings::{Settings, VARIED_OPTIONS};
use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::store::manifest::{Grid, MAX_SAMPLES, Shard};
use crate::store::sample::{Point, on_off};
use crate::store::tables::TablesName;
use crate::words::{counted, listed, listed_briefly};

const DEFAULT_DEPTH: u32 = 7;
const DEFAULT_REPEATS: u32 = 6;

#[derive(Debug)]
pub(super) struct Plan {
    pub(super) grid: Grid,
    pub(super) shard: Shard,
    pub(super) machine: Machine,
    pub(super) jobs: Vec<Job>,
    /// What all samples have in common.
    pub(super) shared: Options,
}

impl Plan {
    pub(super) fn new(settings: &Settings) -> Result<Self> {
        let settings = settings.with_preset()?;
        let machine = Machine::detect(Cpus::detect().ids().to_vec());
        let options = shared_options(&settings)?;
        let shard = settings.shard.unwrap_or(Shard::WHOLE);
        let grid = grid(settings, &options, &machine)?;
        let size = schedule::size(&grid);
        if size > u128::from(MAX_SAMPLES) {
            let limit = format!("the grid has {size} samples, and the limit is {MAX_SAMPLES}");
            return Err(Error::input(limit));
        }
        for scheduler in &grid.scheduler {
            let mut options = options.clone();
            options
                .set("scheduler", scheduler)
                .and_then(|()| options.check())
                .map_err(Error::input)?;
        }
        Ok(Self { jobs: schedule::jobs(&grid, shard), grid, shard, machine, shared: options })
    }

    pub(super) fn options(&self, job: &Job) -> Result<Options> {
        let mut options = self.shared.clone();
        options.workers = job.workers as usize;
        options.tables = self.grid.tables[job.tables].parse().map_err(Error::input)?;
        options.scheduler = self.grid.scheduler[job.scheduler].parse().map_err(Error::input)?;
        options.pin = if job.pin { Pinning::On } else { Pinning::Off };
        options.seed = job.seed;
        Ok(options)
    }

    pub(super) fn game(&self, job: &Job) -> Result<Game> {
        let fen = &self.grid.positions[job.position].fen;
        Game::from_fen(self.shared.rules, fen).map_err(Error::input)
    }

    pub(super) fn point(&self, job: &Job) -> Point {
        let tables = TablesName::parse(&self.grid.tables[job.tables]);
        Point {
            position: self.grid.positions[job.position].name.clone(),
            depth: job.depth,
            workers: job.workers,
            tables: tables.expect("the engine names its configurations like WK/PB"),
            repeat: job.repeat,
            scheduler: Some(self.grid.scheduler[job.scheduler].clone()),
            pin: Some(job.pin),
            seed: Some(job.seed),
            simulated_cores: self.grid.simulate,
        }
    }

    /// How many workers can run at once without taking turns.
    pub(super) fn cores(&self) -> u32 {
        self.grid.simulate.unwrap_or_else(|| self.machine.usable_cpus())
    }
}

fn shared_options(settings: &Settings) -> Result<Options> {
    let mut options = Options::default();
    options.set("profile", "classic").map_err(Error::input)?;
    for (name, value) in &settings.options {
        options.set(name, value).map_err(Error::input)?;
    }
    options.simulate = settings.simulate.map(|cores| cores as usize);
    Ok(options)
}

fn grid(settings: Settings, options: &Options, machine: &Machine) -> Result<Grid> {
    let cores = settings.simulate.unwrap_or_else(|| machine.usable_cpus());
    let tables = settings.tables.unwrap_or_else(TableConfig::all);
    Ok(Grid {
        positions: positions::load(
            settings.positions.as_deref().unwrap_or("start"),
            options.rules,
        )?,
        depth: settings.depth.unwrap_or_else(|| vec![DEFAULT_DEPTH]),
        workers: settings.workers.unwrap_or_else(|| doublings_to(cores)),
        tables: tables.iter().map(ToString::to_string).collect(),
        scheduler: settings.scheduler.unwrap_or_else(|| vec![options.scheduler.to_string()]),
        pin: settings.pin.unwrap_or_else(|| vec![true]),
        repeats: settings.repeats.unwrap_or(DEFAULT_REPEATS),
        warmup: settings.warmup.unwrap_or(1),
        seed: settings.seed.unwrap_or(options.seed),
        simulate: settings.simulate,
        options: shared_values(options),
    })
}

/// The values of the options that a sweep doesn't vary, by name.
pub(crate) fn shared_values(options: &Options) -> BTreeMap<String, String> {
    let is_shared = |name: &&str| !VARIED_OPTIONS.contains(name);
    let value = |name: &str| Some((name.to_owned(), options.get(name)?));
    Options::specs().iter().map(OptionSpec::name).filter(is_shared).filter_map(value).collect()
}

/// 1, 2, 4 and so on, ending at the number of cores.
fn doublings_to(cores: u32) -> Vec<u32> {
    let most = cores.min(MAX_WORKERS as u32);
    (0..).map(|power| 1 << power).take_while(|&count| count < most).chain([most]).collect()
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = &self.grid;
        let defaults = shared_options(&Settings::default()).map_err(|_| fmt::Error)?;
        let changed =
            grid.options.iter().filter(|(name, v)| defaults.get(name).as_ref() != Some(v));
        let crowded = grid.workers.iter().filter(|&&workers| workers > self.cores());
        let share = match self.shard {
            Shard::WHOLE => String::new(),
            shard => format!(" in shard {shard}, of {} in all", schedule::size(grid)),
        };
        let lines = [
            ("positions", listed_briefly(grid.positions.iter().map(|position| &position.name))),
            ("depth", listed(&grid.depth)),
            ("workers", listed_briefly(&grid.workers)),
            ("tables", listed(&grid.tables)),
            ("scheduler", listed(&grid.scheduler)),
            ("pin", listed(grid.pin.iter().copied().map(on_off))),
            ("repeats", format!("{}, from seed {}", grid.repeats, grid.seed)),
            ("options", listed(changed.map(|(name, value)| format!("{name}={value}")))),
            ("machine", self.machine.to_string()),
            ("simulated", listed(grid.simulate.map(|cores| counted(cores, "core")))),
            ("oversubscribed", listed_briefly(crowded)),
        ];
        write!(f, "A sweep of {}{share}:", counted(self.jobs.len(), "sample"))?;
        let mut lines = lines.iter().filter(|(_, value)| !value.is_empty());
        lines.try_for_each(|(name, value)| write!(f, "\n  {name:<15} {value}"))
    }
}
