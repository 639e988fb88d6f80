//! `manifest.json`: what was measured, by which build, on which machine.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use leiserchess_support::text;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::check_version;
use crate::error::{Error, Result};
use crate::machine::Machine;

pub(crate) const FORMAT_VERSION: u32 = 1;

/// The subject of a manifest that names none.
pub(crate) const DEFAULT_SUBJECT: &str = "leiserchess";

/// The largest grid. It also bounds the number of repeats and of shards.
pub(crate) const MAX_SAMPLES: u32 = 1_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) format_version: u32,
    /// When the folder was begun, in RFC 3339 form.
    pub(crate) started: String,
    pub(crate) build: Build,
    pub(crate) machine: Machine,
    pub(crate) settings: Grid,
    pub(crate) shard: Shard,
    /// How many samples the folder holds when it is complete.
    pub(crate) samples: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Build {
    /// The program that was timed, unless it is the Leiserchess engine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) subject: Option<String>,
    pub(crate) version: String,
    pub(crate) commit: Option<String>,
    pub(crate) debug: bool,
    /// The node count of the engine's benchmark, which changes whenever the search does.
    pub(crate) signature: u64,
    /// The ticks of a fixed simulated search, which change whenever the cost model does.
    pub(crate) simulator_signature: Option<u64>,
}

impl Build {
    pub(crate) fn subject_name(&self) -> &str {
        self.subject.as_deref().unwrap_or(DEFAULT_SUBJECT)
    }
}

/// The settings of a sweep, with every default filled in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub(crate) positions: Vec<NamedPosition>,
    pub(crate) depth: Vec<u32>,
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NamedPosition {
    pub(crate) name: String,
    pub(crate) fen: String,
}

/// Part `index` of a grid split in `count`, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Manifest {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u32,
        }
        let text = text::read(path)?;
        let damaged = |error: serde_json::Error| {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            Error::at_line(path, error.line(), format!("not the manifest of a sweep: {cause}"))
        };
        // Read the version alone first, as a newer file's other fields may not parse.
        let Versioned { format_version } = serde_json::from_str(&text).map_err(damaged)?;
        check_version(format_version, FORMAT_VERSION).map_err(|why| Error::in_file(path, why))?;
        let manifest: Self = serde_json::from_str(&text).map_err(damaged)?;
        let shard @ Shard { index, count } = manifest.shard;
        if !(1..=count).contains(&index) || count > MAX_SAMPLES {
            return Err(Error::in_file(path, format!("there can be no shard {shard}")));
        }
        Ok(manifest)
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest has only string keys") + "\n"
    }

    /// The first difference that forbids a sweep described by `new` to resume this one.
    pub(crate) fn conflict(&self, new: &Self) -> Option<String> {
        let (old_build, new_build) = (&self.build, &new.build);
        let simulator = |build: &Build| build.simulator_signature.unwrap_or_default();
        let conflict = changed("the subject", old_build.subject_name(), new_build.subject_name())
            .or_else(|| self.settings.difference(&new.settings))
            .or_else(|| changed("the shard", self.shard, new.shard))
            .or_else(|| changed("the search signature", old_build.signature, new_build.signature))
            .or_else(|| {
                changed("the simulator's signature", simulator(old_build), simulator(new_build))
            });
        match self.settings.simulate {
            Some(_) => conflict,
            None => conflict.or_else(|| changed("the machine", self.hardware(), new.hardware())),
        }
    }

    /// Describes what real timings depend on. Timings are pooled only where this is the same.
    pub(crate) fn hardware(&self) -> String {
        let build = if self.build.debug { ", debug build" } else { "" };
        format!("{}{build}", self.machine)
    }
}

impl Grid {
    /// The first setting that differs. Options that only one of the two builds knows are ignored.
    fn difference(&self, new: &Self) -> Option<String> {
        let option = self.options.iter().find_map(|(name, old)| {
            changed(&format!("the option `{name}`"), old, new.options.get(name)?)
        });
        if option.is_some() {
            return option;
        }
        if self.positions != new.positions {
            return Some("`positions` differ, in their names, order or FENs".into());
        }
        let [old, new] = [self, new].map(|grid| serde_json::to_value(grid).unwrap_or(Value::Null));
        let mut settings = old.as_object()?.iter().filter(|(name, _)| *name != "options");
        settings.find_map(|(name, old)| changed(&format!("`{name}`"), old, &new[name]))
    }
}

fn changed<T: PartialEq + fmt::Display>(what: &str, old: T, new: T) -> Option<String> {
    (old != new).then(|| format!("{what} was {old} and is now {new}"))
}
