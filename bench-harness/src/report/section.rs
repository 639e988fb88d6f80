//! Sorts samples into sections, within which only the worker count and the tables vary.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::rc::Rc;

use super::paired::{Logs, POSITIONS_TO_GENERALISE, PairKey, Paired, SamplingUnit};
use super::source::Source;
use crate::store::manifest::Manifest;
use crate::store::tables::TablesName;
use crate::words::counted;

/// The machine and the search. Samples of different setups are never pooled or paired.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Setup {
    pub(super) simulated_cores: Option<u32>,
    /// Empty when simulated, as virtual time is the same on every machine.
    pub(super) hardware: String,
    pub(super) usable_cpus: Option<u32>,
    /// The subject's name, signatures and options, and the simulator's costs.
    pub(super) search: BTreeMap<String, String>,
}

impl Setup {
    fn new(manifest: Option<&Manifest>, simulated_cores: Option<u32>) -> Self {
        let mut search = BTreeMap::new();
        if let Some(Manifest { build, settings, .. }) = manifest {
            search.extend(settings.options.clone());
            search.insert("subject".into(), build.subject_name().into());
            search.insert("signature".into(), build.signature.to_string());
            search.extend(build.simulator_signature.map(|s| ("simulator".into(), s.to_string())));
            let costs = build.simulator_costs.iter().filter(|&(_, &cost)| cost > 0);
            search
                .extend(costs.map(|(name, cost)| (format!("simulator.{name}"), cost.to_string())));
        }
        let (hardware, usable_cpus) = match (simulated_cores, manifest) {
            (Some(cores), _) => (String::new(), Some(cores)),
            (None, Some(manifest)) => (manifest.hardware(), Some(manifest.machine.usable_cpus())),
            (None, None) => ("an unknown machine".into(), None),
        };
        Self { simulated_cores, hardware, usable_cpus, search }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Conditions {
    pub(super) setup: Rc<Setup>,
    pub(super) depth: u32,
    pub(super) scheduler: Option<String>,
    pub(super) pinned: Option<bool>,
}

impl Conditions {
    /// The scheduler and pinning, as far as they are recorded.
    pub(super) fn variant(&self) -> String {
        let pinned = self.pinned.map(|pinned| if pinned { "pinned" } else { "unpinned" });
        self.scheduler.as_deref().into_iter().chain(pinned).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn title(&self) -> String {
        let simulated = self.setup.simulated_cores.map(|cores| counted(cores, "simulated core"));
        let parts = [format!("Depth {}", self.depth), self.variant()].into_iter().chain(simulated);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// A title for a table or plot, which says so if its figures are simulated.
    pub(super) fn label(&self, title: &str) -> String {
        let simulated = if self.setup.simulated_cores.is_some() { " (simulated)" } else { "" };
        format!("{title}{simulated}")
    }
}

/// One sample, and where it came from.
pub(super) struct Run {
    pub(super) key: PairKey,
    pub(super) logs: Logs,
    pub(super) file: Rc<Path>,
    pub(super) line: usize,
}

/// The samples of one configuration at one worker count.
#[derive(Default)]
pub(super) struct Cell {
    pub(super) runs: Vec<Run>,
    pub(super) paired: Paired,
    /// The files that hold each key's runs.
    files: BTreeMap<PairKey, BTreeSet<Rc<Path>>>,
}

pub(super) struct Section {
    pub(super) conditions: Conditions,
    /// By worker count, then configuration. Neither level is ever empty.
    pub(super) cells: BTreeMap<u32, BTreeMap<TablesName, Cell>>,
    /// The names of the positions, by the numbers that keys give them.
    pub(super) positions: BTreeMap<usize, String>,
    pub(super) oversubscribed: BTreeSet<u32>,
}

impl Section {
    pub(super) fn all(sources: &[Source]) -> Vec<Self> {
        let mut builder = SectionBuilder::default();
        sources.iter().for_each(|source| builder.add(source));
        let mut sections: Vec<Self> = builder.sections.into_values().collect();
        for cell in
            sections.iter_mut().flat_map(|s| s.cells.values_mut().flat_map(|r| r.values_mut()))
        {
            cell.paired = cell.runs.iter().map(|run| (run.key, run.logs)).collect();
        }
        sections
    }

    pub(super) fn sampling_unit(&self) -> SamplingUnit {
        if self.positions.len() < POSITIONS_TO_GENERALISE {
            SamplingUnit::Run
        } else {
            SamplingUnit::Position
        }
    }

    pub(super) fn configurations(&self) -> BTreeSet<&TablesName> {
        self.cells.values().flat_map(BTreeMap::keys).collect()
    }

    /// Whether two cells' samples of a key may be tested against each other. Real timings must come
    /// from the same sweep, which interleaved them; otherwise the machine's drift would be tested.
    pub(super) fn can_pair(&self, cells: [&Cell; 2], key: &PairKey) -> bool {
        let [first, second] = cells.map(|cell| cell.files.get(key));
        self.conditions.setup.simulated_cores.is_some() || first == second
    }

    /// Whether each of that many workers has its own core, so that `P` is the same as `W`.
    pub(super) fn has_a_core_each(&self, workers: u32) -> bool {
        let is_placed =
            self.conditions.setup.simulated_cores.is_some() || self.conditions.pinned == Some(true);
        is_placed && !self.oversubscribed.contains(&workers)
    }

    /// The worker counts at which every worker has a core.
    pub(super) fn counts_within_cores(&self) -> Vec<u32> {
        self.cells.keys().copied().filter(|count| !self.oversubscribed.contains(count)).collect()
    }
}

#[derive(Default)]
struct SectionBuilder<'a> {
    sections: BTreeMap<Conditions, Section>,
    /// Positions are told apart by FEN where it is known, as two sweeps may name them differently.
    position_numbers: HashMap<&'a str, usize>,
}

impl<'a> SectionBuilder<'a> {
    fn add(&mut self, source: &'a Source) {
        let manifest = source.manifest.as_ref();
        let positions = manifest.iter().flat_map(|manifest| &manifest.settings.positions);
        let fens: HashMap<_, _> = positions.map(|known| (&known.name, &known.fen)).collect();
        let file = Rc::<Path>::from(source.path.as_path());
        let mut setups = HashMap::new();
        for row in &source.runs.rows {
            let (sample, point) = (&row.sample, &row.sample.point);
            let cores = point.simulated_cores;
            let setup = setups.entry(cores).or_insert_with(|| Rc::new(Setup::new(manifest, cores)));
            let identity = fens.get(&point.position).copied().unwrap_or(&point.position);
            let next_number = self.position_numbers.len();
            let position = *self.position_numbers.entry(identity).or_insert(next_number);
            let section = self.section(Conditions {
                setup: Rc::clone(setup),
                depth: point.depth,
                scheduler: point.scheduler.clone(),
                pinned: sample.pinned,
            });
            section.positions.entry(position).or_insert_with(|| point.position.clone());
            let beyond_cpus = setup.usable_cpus.is_some_and(|cpus| point.workers > cpus);
            if sample.oversubscribed.unwrap_or(beyond_cpus) {
                section.oversubscribed.insert(point.workers);
            }
            let key = PairKey { position, repeat: point.repeat, seed: point.seed };
            let run = Run { key, logs: Logs::of(sample), file: Rc::clone(&file), line: row.line };
            let cells = section.cells.entry(point.workers).or_default();
            let cell = cells.entry(point.tables.clone()).or_default();
            cell.files.entry(key).or_default().insert(Rc::clone(&file));
            cell.runs.push(run);
        }
    }

    fn section(&mut self, conditions: Conditions) -> &mut Section {
        self.sections.entry(conditions).or_insert_with_key(|conditions| Section {
            conditions: conditions.clone(),
            cells: BTreeMap::new(),
            positions: BTreeMap::new(),
            oversubscribed: BTreeSet::new(),
        })
    }
}
