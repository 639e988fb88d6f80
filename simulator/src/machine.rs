//! A machine to simulate, as data: a preset, or a file.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use leiserchess_support::{self as support, suggest, text};

use crate::cores::Layout;
use crate::model::{Coherence, Model};
use crate::{file, run};
use leiserchess_search::machine::{Crew, Host, Simulation, VirtualMachine};
use leiserchess_search::{Counters, OptionError};
use leiserchess_tables::Topology;

/// The usual number of nodes that a worker searches before the next worker has its turn.
pub const NODES_PER_TURN: u64 = 64;

const FLAT: &str = "flat";

/// The presets other than `flat`, which is the default of every figure.
const PRESETS: [(&str, &str); 3] = [
    ("x5650", include_str!("presets/x5650.toml")),
    ("epyc7r13", include_str!("presets/epyc7r13.toml")),
    ("xeon8375c", include_str!("presets/xeon8375c.toml")),
];

const MAX_FILE_BYTES: u64 = 1 << 16;

/// A machine to simulate: its sockets, its cache groups and its costs.
///
/// It is parsed from a preset's name or a file's path, and displayed as that. The default is `flat`,
/// on which sharing memory costs nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    /// The preset's name, or the file's path.
    source: String,
    name: String,
    model: Model,
}

impl Default for Machine {
    fn default() -> Self {
        Self { source: FLAT.into(), name: FLAT.into(), model: Model::default() }
    }
}

impl Machine {
    /// The names of the presets.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        [FLAT].into_iter().chain(PRESETS.map(|(name, _)| name))
    }

    /// What to label its figures with: the `name` in its file, or else the file's own name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The most cores that can be simulated on it.
    pub fn cores(&self) -> usize {
        self.model.cores()
    }

    /// Whether moving cache lines between its cores takes time.
    pub fn has_coherence(&self) -> bool {
        self.model.coherence.is_some()
    }

    /// A file that gives every figure of this machine.
    pub fn to_toml(&self) -> String {
        file::write(Some(&self.name), self.model, &Default::default())
    }

    /// This machine with the cores of a `measured` one, and the same times to move cache lines between
    /// them. A machine without coherence stays as it is.
    pub fn with_transfers_of(&self, measured: &Self) -> Self {
        let Some((own, theirs)) = self.model.coherence.zip(measured.model.coherence) else {
            return self.clone();
        };
        // A calibration only estimates these.
        let Coherence { shared_read, prefetch, cache_kb, look, scheduler_line, .. } = own;
        let coherence =
            Coherence { shared_read, prefetch, cache_kb, look, scheduler_line, ..theirs };
        let model = Model { shape: measured.model.shape, coherence: Some(coherence), ..self.model };
        Self { source: self.source.clone(), name: "this machine".into(), model }
    }

    /// A simulation of this many of its cores.
    pub fn simulate(&self, cores: usize) -> Simulation {
        Simulation { machine: Arc::new(self.clone()), cores, nodes_per_turn: NODES_PER_TURN }
    }

    fn preset(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case(FLAT) {
            return Some(Self::default());
        }
        let (name, text) =
            PRESETS.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known))?;
        Some(Self::parse(name, text).expect("the presets are valid"))
    }

    fn parse(source: &str, text: &str) -> Result<Self, String> {
        let (name, model) = file::read(text, &|base| Some(Self::preset(base)?.model))?;
        let file_name = Path::new(source).file_name().unwrap_or_default().to_string_lossy();
        let name = name.unwrap_or_else(|| {
            text::printable(&file_name).chars().take(file::MAX_NAME_CHARS).collect()
        });
        Ok(Self { source: source.to_owned(), name, model })
    }

    fn read(path: &str) -> Result<Self, String> {
        let bytes =
            support::file::read_regular(Path::new(path), MAX_FILE_BYTES).map_err(|error| {
                if error.cause.kind() != ErrorKind::NotFound {
                    return text::printable(&error.to_string());
                }
                let (unknown, presets) = (
                    suggest::unknown("machine", path, Self::presets()),
                    Vec::from_iter(Self::presets()),
                );
                format!("{unknown}: give {} or the path of a file", presets.join(", "))
            })?;
        let in_file = |cause| format!("the machine file `{}`: {cause}", text::excerpt(path));
        let machine = Self::parse(path, &text::decode(&bytes)).map_err(in_file)?;
        match Self::preset(&machine.name).is_some_and(|preset| preset.model != machine.model) {
            true => {
                Err(in_file("`name` is a preset's, whose figures differ: choose another".into()))
            }
            false => Ok(machine),
        }
    }
}

impl VirtualMachine for Machine {
    fn name(&self) -> &str {
        &self.name
    }

    fn topology(&self) -> Topology {
        self.model.topology()
    }

    fn has_coherence(&self) -> bool {
        self.has_coherence()
    }

    fn run(&self, crew: Crew, work: &dyn Fn(usize, &dyn Host)) -> io::Result<(u64, Counters)> {
        let Crew { placement, cores, workers, pinned, seed, nodes_per_turn } = crew;
        let model = self.model;
        run::run(Layout { model, placement, cores, workers, pinned, seed, nodes_per_turn }, work)
    }
}

impl FromStr for Machine {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let text = text.trim();
        Self::preset(text).map_or_else(|| Self::read(text), Ok).map_err(OptionError::because)
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.source)
    }
}

#[cfg(test)]
mod tests;
