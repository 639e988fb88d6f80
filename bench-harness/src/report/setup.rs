//! The conditions that all samples of a section share.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use super::configuration::Configuration;
use super::format;
use crate::store::grid::{Axis, ENGINE, MACHINE, Program, WARM};
use crate::store::manifest::{DEFAULT_SUBJECT, Manifest, SimulatedMachine};
use crate::store::sample::Point;
use crate::words::{counted, listed_briefly};

/// The machine and the search. Samples of different setups are never pooled or paired.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Setup {
    pub(super) simulated_cores: Option<u32>,
    /// The name of the simulated machine, unless it is unknown or a varied axis.
    pub(super) machine: Option<String>,
    /// Those other than `flat`. Two files of one name may differ.
    pub(super) simulated_machines: Vec<SimulatedMachine>,
    /// Empty when simulated, as virtual time is the same on every machine.
    pub(super) hardware: String,
    pub(super) usable_cpus: Option<u32>,
    /// The subject's name, signatures and options, and the simulator's costs.
    pub(super) search: BTreeMap<String, String>,
    /// Their levels are not known without a manifest.
    pub(super) axes: Vec<Axis>,
    pub(super) engines: Vec<Program>,
}

impl Setup {
    /// That of `point`, and of the other samples of its file on the same cores.
    pub(super) fn new(manifest: Option<&Manifest>, point: &Point) -> Self {
        let simulated_cores = point.simulated_cores;
        let (hardware, usable_cpus) = match (simulated_cores, manifest) {
            (Some(cores), _) => (String::new(), Some(cores)),
            (None, Some(manifest)) => (manifest.hardware(), Some(manifest.machine.usable_cpus())),
            (None, None) => ("an unknown machine".into(), None),
        };
        let open = |(name, _): &(String, _)| Axis { name: name.clone(), levels: Vec::new() };
        let (axes, engines) = match manifest {
            Some(Manifest { settings, .. }) => (settings.vary.clone(), settings.engines.clone()),
            None => (point.levels.iter().map(open).collect(), Vec::new()),
        };
        let search = manifest.map(search).unwrap_or_default();
        let machine = manifest.filter(|_| simulated_cores.is_some()).and_then(machine_name);
        let machines = manifest.into_iter().flat_map(|it| it.simulated_machines.values());
        Self {
            simulated_cores,
            machine,
            simulated_machines: machines.cloned().collect(),
            hardware,
            usable_cpus,
            search,
            axes,
            engines,
        }
    }

    /// `words` and the simulated machine's name, or nothing if it has none.
    pub(super) fn machine_after(&self, words: &str) -> String {
        self.machine.iter().flat_map(|name| [words, name]).collect()
    }

    /// Such as `12 simulated cores of x5650`.
    fn simulated(&self) -> Option<String> {
        Some(counted(self.simulated_cores?, "simulated core") + &self.machine_after(" of "))
    }

    pub(super) fn varies(&self, name: &str) -> bool {
        self.axes.iter().any(|axis| axis.name == name)
    }

    /// Whether the node counts of two configurations mean the same. Programs that nothing is known
    /// of are taken to differ.
    pub(super) fn count_nodes_alike(&self, configurations: &[Configuration; 2]) -> bool {
        let [a, b] = configurations.each_ref().map(|each| each.level(ENGINE));
        let program = |name| self.engines.iter().find(|program| Some(&*program.name) == name);
        a == b || program(a).zip(program(b)).is_some_and(|(a, b)| a.counts_nodes_like(b))
    }

    /// Whether it is a simulation of the same program and options as `real` ran on real threads.
    pub(super) fn simulates(&self, real: &Self) -> bool {
        let mut options = real.search.iter().filter(|&(name, _)| name != MACHINE);
        (self.simulated_cores.is_some() && real.simulated_cores.is_none())
            && self.search.get(WARM) == real.search.get(WARM)
            && options.all(|(name, value)| self.search.get(name) == Some(value))
    }

    /// What sets it apart from the others among `all`, such as `profile=strong`.
    pub(super) fn distinctions(&self, all: &[&Self]) -> Vec<String> {
        // Only a setup of the same kind is set apart by lacking a name, as one from a later release is.
        let kind = |it: &Self| (it.search.get("subject").cloned(), it.simulated_cores.is_some());
        let differs = |name: &String, value: &String| {
            all.iter().any(|other| match other.search.get(name) {
                Some(other) => other != value,
                None => kind(other) == kind(self),
            })
        };
        // The title names Leiserchess, so any other subject is always named.
        let is_telling = |&(name, value): &(&String, &String)| {
            differs(name, value) || name == WARM || (name == "subject" && value != DEFAULT_SUBJECT)
        };
        self.search
            .iter()
            .filter(is_telling)
            .map(|(name, value)| format!("{name}={value}"))
            .collect()
    }

    /// The machine, and the [distinctions](Self::distinctions).
    pub(super) fn describe(&self, all: &[&Self]) -> String {
        let machine = format!("On {}", self.simulated().as_ref().unwrap_or(&self.hardware));
        match listed_briefly(self.distinctions(all)) {
            distinctions if distinctions.is_empty() => format!("{machine}."),
            distinctions => format!("{machine}, with {distinctions}."),
        }
    }
}

fn machine_name(manifest: &Manifest) -> Option<String> {
    let source = manifest.settings.options.get(MACHINE)?;
    Some(manifest.simulated_machines.get(source).map_or(source, |machine| &machine.name).clone())
}

fn search(Manifest { build, settings, .. }: &Manifest) -> BTreeMap<String, String> {
    let mut search = settings.options.clone();
    search.insert("subject".into(), build.subject_name().into());
    search.insert("signature".into(), build.signature.to_string());
    search.extend(build.simulator_signature.map(|s| ("simulator".into(), s.to_string())));
    search.extend((settings.warm > 0).then(|| (WARM.into(), settings.warm.to_string())));
    let files = settings.files.iter().flatten();
    search.extend(files.map(|(path, hash)| (format!("contents[{path}]"), hash.clone())));
    let costs = build.simulator_costs.iter().filter(|&(_, &cost)| cost > 0);
    search.extend(costs.map(|(name, cost)| (format!("simulator.{name}"), cost.to_string())));
    let signatures = build.varied_signatures.iter();
    search.extend(signatures.map(|(with, it)| (format!("signature[{with}]"), it.to_string())));
    search
}

/// How far a section's searches went. It displays as `depth 7` or `size 30.0 M`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Reach {
    Depth(u32),
    /// Each position had the depth that one worker finishes within so many nodes.
    Size(u64),
}

impl Reach {
    pub(super) fn title(self) -> String {
        match self {
            Self::Depth(depth) => format!("Depth {depth}"),
            Self::Size(nodes) => format!("Size {}", format::quantity(nodes as f64)),
        }
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut title = self.title();
        title[..1].make_ascii_lowercase();
        f.write_str(&title)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Conditions {
    pub(super) setup: Rc<Setup>,
    pub(super) reach: Reach,
    /// `None` also if it is a varied axis, as for `pinned`.
    pub(super) scheduler: Option<String>,
    pub(super) pinned: Option<bool>,
    /// Only if the report is split by phase. The number puts phases in the order of a game.
    pub(super) phase: Option<(usize, String)>,
}

impl Conditions {
    /// The scheduler and pinning, as far as they are recorded.
    pub(super) fn scheduling(&self) -> String {
        let pinned = self.pinned.map(|pinned| if pinned { "pinned" } else { "unpinned" });
        self.scheduler.as_deref().into_iter().chain(pinned).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn phase(&self) -> Option<&str> {
        self.phase.as_ref().map(|(_, name)| &**name)
    }

    pub(super) fn title(&self) -> String {
        let parts = [self.reach.title(), self.scheduling()].into_iter();
        let parts = parts.chain(self.setup.simulated()).chain(self.phase().map(String::from));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// A title for a table or plot, which says so if its figures are simulated.
    pub(super) fn label(&self, title: &str) -> String {
        match self.setup.simulated_cores {
            Some(_) => format!("{title} (simulated{})", self.setup.machine_after(" on ")),
            None => title.into(),
        }
    }
}
