//! What a sweep will do: its settings with the defaults filled in, and its samples in order.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use leiserchess_engine::{Cpus, MAX_WORKERS, Pinning, Scheduler, TableConfig};
use leiserchess_support::text::printable;

use super::order::{self, PlannedSample};
use super::settings::Settings;
use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::store::manifest::{Grid, MAX_SAMPLES, NamedPosition, Shard};
use crate::store::sample::{Point, on_off};
use crate::store::tables::TablesName;
use crate::subject::{Request, Subject};
use crate::words::{counted, listed, listed_briefly, quoted};

const DEFAULT_DEPTH: u32 = 7;
const DEFAULT_REPEATS: u32 = 6;
const DEFAULT_SEED: u64 = 6172;

/// The bounds let a `Sweep` cross threads and `catch_unwind`.
type NewSubject = Arc<dyn Fn() -> Box<dyn Subject> + Send + Sync + RefUnwindSafe>;

#[derive(Clone)]
pub(super) struct Plan {
    pub(super) grid: Grid,
    pub(super) shard: Shard,
    pub(super) machine: Machine,
    pub(super) samples: Vec<PlannedSample>,
    pub(super) new_subject: NewSubject,
    /// The options that the user set, in order.
    pub(super) options: Vec<(String, String)>,
    default_options: BTreeMap<String, String>,
    /// About settings and positions that the sweep doesn't follow.
    pub(super) warnings: Vec<String>,
}

impl Plan {
    pub(super) fn new(settings: &Settings, new_subject: NewSubject) -> Result<Self> {
        let settings = settings.with_preset()?;
        let machine = Machine::detect(Cpus::detect().ids().to_vec());
        let (shard, options) = (settings.shard.unwrap_or(Shard::WHOLE), settings.options.clone());
        let (mut warnings, mut subject) = (settings.warnings.clone(), new_subject());
        warnings.extend(without_effect(&settings));
        let grid = grid(settings, &mut *subject, &machine)?;
        warnings.extend(subject.warnings());
        let size = order::size(&grid);
        if size > u128::from(MAX_SAMPLES) {
            let limit = format!("the grid has {size} samples, and the limit is {MAX_SAMPLES}");
            return Err(Error::input(limit));
        }
        let default_options = new_subject().configure(&[])?;
        let samples = order::samples(&grid, shard);
        Ok(Self { grid, shard, machine, samples, new_subject, options, default_options, warnings })
    }

    /// A new instance of the subject, with the options set.
    pub(super) fn subject(&self) -> Result<Box<dyn Subject>> {
        let mut subject = (self.new_subject)();
        subject.configure(&self.options).map(|_| subject)
    }

    pub(super) fn request(&self, planned: &PlannedSample) -> Result<Request<'_>> {
        Ok(Request {
            position: &self.grid.positions[planned.position].fen,
            depth: planned.depth,
            workers: planned.workers as usize,
            tables: self.grid.tables[planned.tables].parse().map_err(Error::input)?,
            scheduler: self.grid.scheduler[planned.scheduler].parse().map_err(Error::input)?,
            pin: if planned.pin { Pinning::On } else { Pinning::Off },
            seed: planned.seed,
            simulate: self.grid.simulate.map(|cores| cores as usize),
        })
    }

    pub(super) fn point(&self, planned: &PlannedSample) -> Point {
        let tables = TablesName::parse(&self.grid.tables[planned.tables]);
        Point {
            position: self.grid.positions[planned.position].name.clone(),
            depth: planned.depth,
            workers: planned.workers,
            tables: tables.expect("the engine names its configurations like WK/PB"),
            repeat: planned.repeat,
            scheduler: Some(self.grid.scheduler[planned.scheduler].clone()),
            pin: Some(planned.pin),
            seed: Some(planned.seed),
            simulated_cores: self.grid.simulate,
        }
    }

    /// The cores, real or simulated. More workers than this are oversubscribed.
    pub(super) fn cores(&self) -> u32 {
        self.grid.simulate.unwrap_or_else(|| self.machine.usable_cpus())
    }
}

/// Warns of a setting that is only for real threads, or only for simulated ones.
fn without_effect(settings: &Settings) -> Option<String> {
    if settings.simulate.is_some() {
        let warning = "`warmup` has no effect on simulated cores";
        return settings.warmup.filter(|&count| count > 0).map(|_| warning.into());
    }
    let is_set = settings.options.iter().any(|(name, _)| name == "simulate_turn");
    is_set.then(|| "`simulate_turn` has no effect without `simulate`".into())
}

fn grid(settings: Settings, subject: &mut dyn Subject, machine: &Machine) -> Result<Grid> {
    let options = subject.configure(&settings.options)?;
    let cores = settings.simulate.unwrap_or_else(|| machine.usable_cpus());
    let tables = settings.tables.unwrap_or_else(TableConfig::all);
    Ok(Grid {
        positions: named(subject.positions(settings.positions.as_deref().unwrap_or("start"))?)?,
        depth: settings.depth.unwrap_or_else(|| vec![DEFAULT_DEPTH]),
        workers: settings.workers.unwrap_or_else(|| doublings_to(cores)),
        tables: tables.iter().map(ToString::to_string).collect(),
        scheduler: settings.scheduler.unwrap_or_else(|| vec![Scheduler::Steal.to_string()]),
        pin: settings.pin.unwrap_or_else(|| vec![true]),
        repeats: settings.repeats.unwrap_or(DEFAULT_REPEATS),
        warmup: settings.warmup.unwrap_or(1),
        seed: settings.seed.unwrap_or(DEFAULT_SEED),
        simulate: settings.simulate,
        options,
    })
}

/// Refuses names that would not read back from `runs.csv` as different positions.
fn named(positions: Vec<(String, String)>) -> Result<Vec<NamedPosition>> {
    let mut seen = HashSet::new();
    for (name, _) in &positions {
        if name.is_empty() || name != printable(name).trim() || !seen.insert(name) {
            let why = "is empty, repeated, or has stray spaces or control characters";
            return Err(Error::input(format!("positions: the name {} {why}", quoted(name))));
        }
    }
    if positions.is_empty() {
        return Err(Error::input("positions: the list is empty"));
    }
    Ok(positions.into_iter().map(|(name, fen)| NamedPosition { name, fen }).collect())
}

/// 1, 2, 4 and so on, ending at the number of cores.
fn doublings_to(cores: u32) -> Vec<u32> {
    let most = cores.min(MAX_WORKERS as u32);
    (0..).map(|power| 1 << power).take_while(|&count| count < most).chain([most]).collect()
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = &self.grid;
        let changed = grid.options.iter().filter(|&(n, v)| self.default_options.get(n) != Some(v));
        let crowded = grid.workers.iter().filter(|&&workers| workers > self.cores());
        let share = match self.shard {
            Shard::WHOLE => String::new(),
            shard => format!(" in shard {shard}, of {} in all", order::size(grid)),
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
        write!(f, "A sweep of {}{share}:", counted(self.samples.len(), "sample"))?;
        let mut lines = lines.iter().filter(|(_, value)| !value.is_empty());
        lines.try_for_each(|(name, value)| write!(f, "\n  {name:<15} {value}"))
    }
}
