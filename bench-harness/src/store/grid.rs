//! The settings of a sweep, as its manifest records them.

use std::collections::BTreeMap;
use std::fmt::Display;

use leiserchess_support::fingerprint::{Fingerprints, first_change};
use leiserchess_support::switch;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::subject::Position;

/// The most combinations of tables and levels in one section, where each pair is tested.
pub(crate) const MAX_CONFIGURATIONS: usize = 64;

/// The axis whose levels are programs.
pub(crate) const ENGINE: &str = "engine";
/// The scheduler that reports set the others against.
pub(crate) const DEFAULT_SCHEDULER: &str = "steal";
/// The axis, or the setting, of how many previous positions are searched before each sample.
pub(crate) const WARM: &str = "warm";
/// The option, or the axis, that gives the machine to simulate.
pub(crate) const MACHINE: &str = "machine";

/// The settings of a sweep, with every default filled in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub(crate) positions: Vec<Position>,
    /// It is empty if the sweep has a `size`.
    pub(crate) depth: Vec<u32>,
    /// The nodes within which one worker finishes each position's depth.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) size: Option<u64>,
    pub(crate) workers: Vec<u32>,
    pub(crate) tables: Vec<String>,
    pub(crate) scheduler: Vec<String>,
    pub(crate) pin: Vec<bool>,
    pub(crate) repeats: u32,
    pub(crate) warmup: u32,
    pub(crate) seed: u64,
    pub(crate) simulate: Option<u32>,
    /// The engine's options that are the same for all samples, by their protocol names.
    pub(crate) options: BTreeMap<String, String>,
    #[serde(default)]
    pub(crate) warm: u32,
    /// An axis named `scheduler`, `pin` or `warm` takes the place of that setting.
    #[serde(default)]
    pub(crate) vary: Vec<Axis>,
    /// The levels of the axis [`ENGINE`].
    #[serde(default)]
    pub(crate) engines: Vec<Program>,
    /// The files of weights that the options name. An earlier version didn't record them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) files: Option<Fingerprints>,
}

/// Something that is varied within each block. Its first level is the baseline of the others.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Axis {
    /// Also the name of its column in `runs.csv`.
    pub(crate) name: String,
    pub(crate) levels: Vec<String>,
}

/// A program that is timed through the protocol.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Program {
    pub(crate) name: String,
    pub(crate) settings: Vec<String>,
    /// Of the program's file.
    pub(crate) hash: String,
    /// The other files that it depends on. An earlier version didn't record them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) files: Option<Fingerprints>,
    /// Whether it is a build of this project, and so counts nodes as we do.
    pub(crate) is_leiserchess: bool,
}

impl Program {
    pub(crate) fn counts_nodes_like(&self, other: &Self) -> bool {
        (self.is_leiserchess && other.is_leiserchess) || self.hash == other.hash
    }
}

impl Grid {
    /// The depths that each position is searched to. `None` stands for the position's own.
    pub(crate) fn depths(&self) -> Vec<Option<u32>> {
        self.size.map_or_else(|| self.depth.iter().copied().map(Some).collect(), |_| vec![None])
    }

    /// The number of *variants*: combinations of a level of each axis.
    pub(crate) fn variants(&self) -> usize {
        self.vary.iter().fold(1, |count, axis| count.saturating_mul(axis.levels.len()))
    }

    /// The name and level of each axis in a variant.
    pub(crate) fn levels(&self, mut variant: usize) -> impl Iterator<Item = (&str, &str)> {
        self.vary.iter().map(move |Axis { name, levels }| {
            let level = &levels[variant % levels.len()];
            variant /= levels.len();
            (&**name, &**level)
        })
    }

    /// The values that an option has in some sample.
    pub(crate) fn values_of(&self, option: &str) -> impl Iterator<Item = &String> {
        let axis = self.vary.iter().find(|axis| axis.name == option);
        self.options.get(option).into_iter().chain(axis.into_iter().flat_map(|axis| &axis.levels))
    }

    /// Makes an axis of a list of schedulers, and of one of pinnings. Their samples share blocks just as
    /// an axis's levels do, so a report can compare them in the same way, if they are not too many.
    pub(crate) fn vary_lists(&mut self) {
        let pins = self.pin.iter().map(|&is_on| switch::name(is_on).to_owned());
        let mut schedulers = self.scheduler.clone();
        // The first level is the one that the others are set against.
        schedulers.sort_by_key(|name| name != DEFAULT_SCHEDULER);
        for (name, levels) in [("scheduler", schedulers), ("pin", pins.collect())] {
            let configurations = self.variants().saturating_mul(self.tables.len() * levels.len());
            if levels.len() > 1 && configurations <= MAX_CONFIGURATIONS {
                self.vary.push(Axis { name: name.to_owned(), levels });
            }
        }
    }

    pub(crate) fn has_scheduler(&self, name: &String) -> bool {
        let is_level = |axis: &Axis| axis.name == "scheduler" && axis.levels.contains(name);
        self.scheduler.contains(name) || self.vary.iter().any(is_level)
    }

    /// The first setting that differs. Options that only one of the two builds knows are ignored.
    pub(crate) fn difference(&self, new: &Self) -> Option<String> {
        if self.positions.len() != new.positions.len() {
            return self.difference_in_options(new).or(Some(OTHER_POSITIONS.into()));
        }
        self.difference_from_longer(new).or_else(|| changed("`repeats`", self.repeats, new.repeats))
    }

    /// Like [`Self::difference`], but `new` may have further positions, and any number of repeats.
    pub(crate) fn difference_from_longer(&self, new: &Self) -> Option<String> {
        if let Some(difference) = self.difference_in_options(new) {
            return Some(difference);
        }
        // Phases don't change a search, and older manifests have none.
        let is_as_warm = (self.warm, &self.vary) == (new.warm, &new.vary);
        let is_same = |(old, new): (&Position, &Position)| {
            (&old.name, &old.fen) == (&new.name, &new.fen)
                && (!is_as_warm || old.previous == new.previous)
        };
        if self.positions.len() > new.positions.len()
            || !self.positions.iter().zip(&new.positions).all(is_same)
        {
            return Some(OTHER_POSITIONS.into());
        }
        if self.size != new.size {
            let [old, new] =
                [self, new].map(|it| it.size.map_or("not given".into(), |it| it.to_string()));
            return changed("`size`", old, new);
        }
        let [old, new] = [self, new].map(|grid| {
            let engines = grid.engines.iter().map(|it| Program { files: None, ..it.clone() });
            let rest = Self {
                engines: engines.collect(),
                files: None,
                positions: Vec::new(),
                repeats: 0,
                options: BTreeMap::new(),
                ..grid.clone()
            };
            serde_json::to_value(rest).unwrap_or(Value::Null)
        });
        old.as_object()?
            .iter()
            .find_map(|(name, old)| changed(&format!("`{name}`"), old, &new[name]))
    }

    fn difference_in_options(&self, new: &Self) -> Option<String> {
        let option = |(name, old): (&String, &String)| {
            changed(&format!("the option `{name}`"), old, new.options.get(name)?)
        };
        let rebuilt = |(old, new): (&Program, &Program)| {
            (old.name == new.name && old.hash != new.hash)
                .then(|| format!("the program of the engine `{}` has changed", old.name))
        };
        let engines = || self.engines.iter().zip(&new.engines);
        (self.options.iter().find_map(option)).or_else(|| engines().find_map(rebuilt))
    }

    /// The first file that `new`, which has the same settings, reads with other contents.
    pub(crate) fn difference_in_files(&self, new: &Self) -> Option<String> {
        let of_engine = |(old, new): (&Program, &Program)| {
            let file = first_change(old.files.as_ref()?, new.files.as_ref()?)?;
            Some(format!("the file {file} of the engine `{}` has changed", old.name))
        };
        let own = self.files.as_ref().zip(new.files.as_ref());
        let own = own.and_then(|(old, new)| first_change(old, new));
        (own.map(|file| format!("the file {file} has changed")))
            .or_else(|| self.engines.iter().zip(&new.engines).find_map(of_engine))
    }
}

const OTHER_POSITIONS: &str = "`positions` differ, in their names, order or FENs";

pub(super) fn changed<T: PartialEq + Display>(what: &str, old: T, new: T) -> Option<String> {
    (old != new).then(|| format!("{what} was {old} and is now {new}"))
}
