//! Fills the gaps of settings from their preset, and then from the defaults.

use std::collections::HashSet;
use std::path::Path;

use leiserchess_engine::{Locality, MAX_WORKERS, Scheduler, TableConfig};
use leiserchess_support::text::printable;

use super::order;
use super::presets::{ADVISE, ADVISE_BUDGET, ADVISE_PARTS};
use super::settings::Settings;
use crate::error::{Error, Result};
use crate::input::positions::parse;
use crate::leiserchess::Leiserchess;
use crate::leiserchess::positions::{self, CORPUS, corpus_count};
use crate::machine::Machine;
use crate::report::POSITIONS_TO_GENERALISE;
use crate::store::grid::{Grid, WARM};
use crate::store::manifest::MAX_SAMPLES;
use crate::subject::{Position, Subject};
use crate::words::quoted;

const DEFAULT_DEPTH: u32 = 7;
const DEFAULT_REPEATS: u32 = 6;
const DEFAULT_SEED: u64 = 6172;

/// The most repeats of a sweep that stops by itself. An interval across positions soon gains nothing
/// from further seeds, but one from run to run always does.
const MOST_REPEATS_ACROSS_POSITIONS: u32 = 30;
const MOST_REPEATS: u32 = 1000;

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
        if !self.vary.is_empty() || !self.engines.is_empty() {
            return Err(Error::input(
                "`advise` compares only the tables; drop --vary and --engine",
            ));
        }
        let mut shared = self.with_preset()?;
        if self.tables.is_none()
            && Leiserchess::has_several_caches(&shared.options, shared.simulate)?
        {
            let mut for_each_cache = TableConfig::default();
            for_each_cache.history = Locality::Cache;
            shared.tables.get_or_insert_default().push(for_each_cache);
        }
        let cores = shared.simulate.unwrap_or_else(|| Machine::detect().usable_cpus());
        let workers = shared.workers.get_or_insert_with(|| vec![cores.min(MAX_WORKERS as u32)]);
        let workers = workers.iter().copied().max().unwrap_or(1);
        let chosen = shared.option("profile").map(str::to_ascii_lowercase);
        let parts =
            ADVISE_PARTS.iter().filter(|it| chosen.as_ref().is_none_or(|p| p == it.profile));
        let shares: f64 = parts.clone().map(|part| part.share).sum();
        let settings = parts.map(|part| {
            let mut own = shared.clone();
            own.options.push(("profile".into(), part.profile.into()));
            own.depth.get_or_insert_with(|| vec![part.depth_for(workers)]);
            own.precision.get_or_insert(part.precision);
            let budget = shared.budget.unwrap_or(ADVISE_BUDGET).mul_f64(part.share / shares);
            own.budget = Some(std::time::Duration::from_millis(
                budget.as_secs_f64().mul_add(1e3, 0.5) as u64,
            ));
            (part.profile, own)
        });
        Ok(settings.collect())
    }

    /// These settings, with their gaps filled from their preset.
    pub(super) fn with_preset(&self) -> Result<Self> {
        let Some((_, file)) = self.preset else { return Ok(self.clone()) };
        let (own, mut preset) = (self.clone(), Self::from_toml(Path::new("preset"), file)?);
        if own.stops_by_itself() {
            // The preset's size would keep the sweep from its precision.
            preset.repeats = None;
            preset.positions.take_if(|positions| corpus_count(positions).is_some());
        }
        Ok(Self {
            preset: None,
            positions: own.positions.or(preset.positions),
            depth: own.depth.or(preset.depth),
            workers: own.workers.or(preset.workers),
            tables: own.tables.or(preset.tables),
            scheduler: own.scheduler.or(preset.scheduler),
            pin: own.pin.or(preset.pin),
            repeats: own.repeats.or(preset.repeats),
            simulate: own.simulate.or(preset.simulate),
            options: [preset.options, own.options].concat(),
            ..own
        })
    }

    /// These settings with their file of Leiserchess positions read, and under the edition that it
    /// names. It is read only here, as it may be a pipe.
    pub(super) fn with_positions_read(mut self) -> Result<Self> {
        let Some(file) = self.positions.as_ref().filter(|it| positions::is_file(it)) else {
            return Ok(self);
        };
        let mut rules = Leiserchess::rules_of(&self.options)?;
        let (path, text) = positions::source(file, rules.edition)?;
        let chosen = self.option("rules").map(|_| rules.edition);
        if let Some(stated) = positions::stated_edition(&path, &text, chosen)? {
            rules.edition = stated;
            self.options.push(("rules".into(), stated.to_string()));
        }
        let (read, skipped) = parse(&path, &text, &rules)?;
        self.from_file = Some(read);
        self.warnings.extend(skipped);
        Ok(self)
    }

    /// The grid. `has_corpus` tells whether the subject knows positions of that name.
    pub(super) fn grid(
        &self,
        subject: &mut dyn Subject,
        machine: &Machine,
        has_corpus: bool,
    ) -> Result<Grid> {
        let mut options = subject.configure(&self.options)?;
        options.retain(|name, _| !self.varies(name));
        let needs_corpus = self.stops_by_itself() || self.most_warm() > 0 || !self.vary.is_empty();
        let positions =
            if has_corpus && needs_corpus { self.default_corpus() } else { "start".into() };
        let selection = self.positions.as_ref().unwrap_or(&positions);
        let positions = self.from_file.clone().map_or_else(|| subject.positions(selection), Ok)?;
        let cores = self.simulate.unwrap_or_else(|| machine.usable_cpus());
        // Other programs may have neither workers nor pinning.
        let is_own = self.engines.is_empty();
        let tables =
            if self.vary.is_empty() { TableConfig::all() } else { vec![Default::default()] };
        let mut grid = Grid {
            positions: checked(positions, self.most_warm())?,
            depth: self.depth.clone().unwrap_or_else(|| vec![DEFAULT_DEPTH]),
            workers: self
                .workers
                .clone()
                .unwrap_or_else(|| doublings_to(if is_own { cores } else { 1 })),
            tables: self
                .tables
                .as_ref()
                .unwrap_or(&tables)
                .iter()
                .map(ToString::to_string)
                .collect(),
            scheduler: self.unless_varied(
                "scheduler",
                &self.scheduler,
                Scheduler::Steal.to_string(),
            ),
            pin: self.unless_varied("pin", &self.pin, is_own),
            repeats: 1,
            warmup: self.warmup.unwrap_or(1),
            seed: self.seed.unwrap_or(DEFAULT_SEED),
            simulate: self.simulate,
            options,
            warm: self.warm.filter(|_| !self.varies(WARM)).unwrap_or(0),
            vary: self.vary.clone(),
            engines: Vec::new(),
            files: None,
        };
        grid.repeats = self.repeats.unwrap_or_else(|| self.default_repeats(&grid));
        Ok(grid)
    }

    fn default_corpus(&self) -> String {
        if self.stops_by_itself() { CORPUS.into() } else { format!("{CORPUS}:100") }
    }

    /// `grid` has one repeat.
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

    fn unless_varied<T: Clone>(&self, name: &str, given: &Option<Vec<T>>, default: T) -> Vec<T> {
        given.clone().filter(|_| !self.varies(name)).unwrap_or_else(|| vec![default])
    }

    fn most_warm(&self) -> usize {
        let levels =
            self.vary.iter().filter(|axis| axis.name == WARM).flat_map(|axis| &axis.levels);
        levels.flat_map(|level| level.parse()).max().or(self.warm).unwrap_or(0) as usize
    }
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
