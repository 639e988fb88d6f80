//! What the user asked for, from flags, a file or a preset.

use std::path::Path;

use leiserchess_engine::{MAX_DEPTH, MAX_WORKERS, Options, TableConfig};

use super::lists::{Parsed, list, number, numbers};
use super::settings_file;
use crate::error::{Error, Result};
use crate::input::number::switch;
use crate::input::text::{self, quoted};
use crate::store::manifest::{MAX_SAMPLES, Shard};
use crate::words::listed;

const NAMES: [&str; 15] = [
    "preset",
    "positions",
    "depth",
    "workers",
    "tables",
    "scheduler",
    "pin",
    "repeats",
    "warmup",
    "seed",
    "simulate",
    "shard",
    "rules",
    "profile",
    "hash",
];

const PRESETS: [(&str, &str); 2] = [
    ("quick", include_str!("../../presets/quick.toml")),
    ("thesis", include_str!("../../presets/thesis.toml")),
];

/// The engine's options that a sweep sets itself, from the settings of the same names.
pub(super) const VARIED_OPTIONS: [&str; 7] =
    ["threads", "workers", "tables", "scheduler", "pin", "seed", "simulate"];

const MAX_WARMUPS: u32 = 1000;

/// The settings of a sweep. Whatever is not set comes from the preset, or else from a default.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The preset's own settings file.
    preset: Option<&'static str>,
    pub(super) positions: Option<String>,
    pub(super) depth: Option<Vec<u32>>,
    pub(super) workers: Option<Vec<u32>>,
    pub(super) tables: Option<Vec<TableConfig>>,
    pub(super) scheduler: Option<Vec<String>>,
    pub(super) pin: Option<Vec<bool>>,
    pub(super) repeats: Option<u32>,
    pub(super) warmup: Option<u32>,
    pub(super) seed: Option<u64>,
    pub(super) simulate: Option<u32>,
    pub(super) shard: Option<Shard>,
    /// In the order given, as a later one overrides an earlier.
    pub(super) options: Vec<(String, String)>,
}

impl Settings {
    /// Reads a TOML file. Its keys are the names that [`set`](Self::set) takes, and its table
    /// `[options]` goes to [`set_option`](Self::set_option).
    ///
    /// # Errors
    /// If the file cannot be read or a setting is wrong. The message names the line.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        settings_file::parse(path.as_ref(), &text::read(path.as_ref())?)
    }

    /// Sets what the flag `--NAME VALUE` of `leiserchess sweep` sets.
    ///
    /// `positions`, `depth`, `workers`, `tables`, `scheduler` and `pin` take lists. `preset`,
    /// `repeats`, `warmup`, `seed`, `simulate`, `shard`, `rules`, `profile` and `hash` take one
    /// value.
    ///
    /// # Errors
    /// If the name is unknown or the value is wrong. Nothing changes then.
    pub fn set(&mut self, name: &str, value: &str) -> Result<&mut Self> {
        let name = name.trim().to_ascii_lowercase();
        if !NAMES.contains(&name.as_str()) {
            return Err(Error::input(unknown(&name)));
        }
        self.assign(&name, value.trim()).map_err(|why| Error::input(format!("{name}: {why}")))?;
        Ok(self)
    }

    /// Sets one of the engine's protocol options for every sample.
    ///
    /// # Errors
    /// If the engine refuses it, or if it is one that the sweep varies. Nothing changes then.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<&mut Self> {
        self.assign_option(&name.trim().to_ascii_lowercase(), value.trim())
            .map_err(Error::input)?;
        Ok(self)
    }

    fn assign(&mut self, name: &str, value: &str) -> Parsed<()> {
        let max_workers = MAX_WORKERS as u32;
        match name {
            "preset" => self.preset = Some(preset(value)?),
            "positions" => self.positions = Some(value.to_owned()),
            "depth" => self.depth = Some(numbers(value, 1..=MAX_DEPTH)?),
            "workers" => self.workers = Some(numbers(value, 1..=max_workers)?),
            "tables" => self.tables = Some(list(value, tables)?),
            "scheduler" => self.scheduler = Some(list(value, |name| Ok([scheduler(name)?]))?),
            "pin" => self.pin = Some(list(value, |item| Ok([pin(item)?]))?),
            "repeats" => self.repeats = Some(number(value, 1..=MAX_SAMPLES)?),
            "warmup" => self.warmup = Some(number(value, 0..=MAX_WARMUPS)?),
            "seed" => self.seed = Some(number(value, 0..=u64::MAX)?),
            "simulate" => self.simulate = Some(number(value, 1..=max_workers)?),
            "shard" => self.shard = Some(shard(value)?),
            option => self.assign_option(option, value)?,
        }
        Ok(())
    }

    fn assign_option(&mut self, name: &str, value: &str) -> Parsed<()> {
        if VARIED_OPTIONS.contains(&name) {
            let setting = if name == "threads" { "workers" } else { name };
            return Err(format!("a sweep sets the option `{name}` itself; use `--{setting}`"));
        }
        let mut trial = Options::default();
        trial.set(name, value).map_err(|error| error.to_string())?;
        if trial.get("ownbook") != Options::default().get("ownbook") {
            return Err("a sweep measures searches, and `ownbook` would skip them".to_owned());
        }
        self.options.push((name.to_owned(), value.to_owned()));
        Ok(())
    }

    /// These settings, with their gaps filled from their preset.
    pub(super) fn with_preset(&self) -> Result<Self> {
        let Some(preset) = self.preset else { return Ok(self.clone()) };
        let (own, preset) = (self.clone(), settings_file::parse(Path::new("preset"), preset)?);
        Ok(Self {
            preset: None,
            positions: own.positions.or(preset.positions),
            depth: own.depth.or(preset.depth),
            workers: own.workers.or(preset.workers),
            tables: own.tables.or(preset.tables),
            scheduler: own.scheduler.or(preset.scheduler),
            pin: own.pin.or(preset.pin),
            repeats: own.repeats.or(preset.repeats),
            warmup: own.warmup.or(preset.warmup),
            seed: own.seed.or(preset.seed),
            simulate: own.simulate.or(preset.simulate),
            shard: own.shard.or(preset.shard),
            options: [preset.options, own.options].concat(),
        })
    }
}

fn unknown(name: &str) -> String {
    let likeness = |known: &str| strsim::jaro_winkler(known, name);
    let nearest = NAMES.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|nearest| likeness(nearest) > 0.8) {
        Some(nearest) => format!("unknown setting {}; did you mean `{nearest}`?", quoted(name)),
        None => format!("unknown setting {}; there are {}", quoted(name), listed(NAMES)),
    }
}

fn preset(name: &str) -> Parsed<&'static str> {
    let found = PRESETS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let names = listed(PRESETS.map(|(name, _)| name));
    found.map(|(_, file)| *file).ok_or(format!("{} is unknown; there are {names}", quoted(name)))
}

fn tables(item: &str) -> Parsed<Vec<TableConfig>> {
    if item.eq_ignore_ascii_case("all") {
        return Ok(TableConfig::all());
    }
    item.parse::<TableConfig>().map(|config| vec![config]).map_err(|error| error.to_string())
}

/// The engine's own spelling of a scheduler's name.
fn scheduler(name: &str) -> Parsed<String> {
    let mut options = Options::default();
    options.set("scheduler", name).map_err(|error| error.to_string())?;
    Ok(options.scheduler.to_string())
}

fn pin(item: &str) -> Parsed<bool> {
    switch(item).ok_or_else(|| format!("{} is neither on nor off", quoted(item)))
}

fn shard(text: &str) -> Parsed<Shard> {
    let (index, count) =
        text.split_once('/').ok_or_else(|| format!("{} is not of the form 2/8", quoted(text)))?;
    let count = number(count, 1..=MAX_SAMPLES)?;
    Ok(Shard { index: number(index, 1..=count)?, count })
}
