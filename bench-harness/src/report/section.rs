//! Sorts samples into sections, within which only the worker count and the configuration vary.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use leiserchess_engine::board::position_file::PHASES;
use leiserchess_support::statistics::Estimate;

use super::configuration::{self, Configuration, Level, Variant};
use super::counters::Counts;
use super::disagreements::Answer;
use super::paired::{self, Logs, POSITIONS_TO_GENERALISE, PairKey, Paired, SamplingUnit};
use super::setup::{Conditions, Reach, Setup};
use crate::store::manifest::Manifest;
use crate::store::sample::{Point, Sample};
use crate::store::tables::TablesName;

/// One sample, and where it came from.
pub(super) struct Run {
    pub(super) key: PairKey,
    pub(super) logs: Logs,
    pub(super) counts: Counts,
    /// Only a sweep of several engines keeps it.
    pub(super) answer: Option<Box<Answer>>,
    /// The index of its file among the report's.
    pub(super) source: u32,
    pub(super) line: u32,
}

/// The samples of one configuration at one worker count.
#[derive(Default)]
pub(super) struct Cell {
    /// In the order of their keys.
    pub(super) runs: Vec<Run>,
    pub(super) paired: Paired,
    /// The tables of the cell that is provably the same search, and was run in this one's place.
    pub(super) copy_of: Option<TablesName>,
}

impl Cell {
    /// The arithmetic mean of the figures for `COUNTERS[index]`. It is not geometric, as they may be zero.
    pub(super) fn counter(&self, index: usize, unit: SamplingUnit) -> Option<Estimate> {
        let figures = self.runs.iter().filter_map(|run| Some((run.key, run.counts.get(index)?)));
        paired::estimate(&Vec::from_iter(figures), unit)
    }

    fn sources(&self, key: PairKey) -> impl Iterator<Item = u32> {
        let runs = &self.runs[self.runs.partition_point(|run| run.key < key)..];
        runs.iter().take_while(move |run| run.key == key).map(|run| run.source)
    }
}

/// The cells of one worker count.
pub(super) type Row = BTreeMap<Configuration, Cell>;

pub(super) struct Section {
    pub(super) conditions: Conditions,
    /// A row of cells for each worker count. There is at least one row, and no row is empty.
    pub(super) cells: BTreeMap<u32, Row>,
    /// The names of the positions, by the numbers that keys give them.
    pub(super) positions: BTreeMap<u32, String>,
    pub(super) oversubscribed: BTreeSet<u32>,
    pub(super) tables: BTreeSet<TablesName>,
}

impl Section {
    pub(super) fn sampling_unit(&self) -> SamplingUnit {
        if self.positions.len() < POSITIONS_TO_GENERALISE {
            SamplingUnit::Run
        } else {
            SamplingUnit::Position
        }
    }

    pub(super) fn configurations(&self) -> BTreeSet<&Configuration> {
        self.cells.values().flat_map(BTreeMap::keys).collect()
    }

    pub(super) fn has_axes(&self) -> bool {
        !self.conditions.setup.axes.is_empty()
    }

    /// `WK/GB, split_depth=3`, without tables that every configuration has.
    pub(super) fn name(&self, Configuration { variant, tables }: &Configuration) -> String {
        match configuration::names(variant) {
            levels if levels.is_empty() => tables.to_string(),
            levels if self.tables.len() == 1 => levels,
            levels => format!("{tables}, {levels}"),
        }
    }

    /// Whether two cells' samples of a key may be tested against each other. Real timings must come
    /// from the same sweep, which interleaved them; otherwise the machine's drift would be tested.
    pub(super) fn can_pair(&self, [first, second]: [&Cell; 2], key: PairKey) -> bool {
        self.conditions.setup.simulated_cores.is_some()
            || first.sources(key).eq(second.sources(key))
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

/// The simulated cores, and the other conditions but the setup.
type Place = (Option<u32>, Reach, Option<String>, Option<bool>, Option<String>);

/// One file's manifest, and what has been looked up for its rows.
pub(super) struct Origin<'a> {
    source: u32,
    manifest: Option<&'a Manifest>,
    by_phase: bool,
    fens: HashMap<&'a str, &'a str>,
    sections: HashMap<Place, usize>,
    variants: HashMap<Vec<(String, String)>, Variant>,
}

impl<'a> Origin<'a> {
    pub(super) fn new(source: u32, manifest: Option<&'a Manifest>, by_phase: bool) -> Self {
        let positions = manifest.iter().flat_map(|manifest| &manifest.settings.positions);
        let fens = positions.map(|known| (&*known.name, &*known.fen)).collect();
        Self {
            source,
            manifest,
            by_phase,
            fens,
            sections: HashMap::new(),
            variants: HashMap::new(),
        }
    }

    fn place(&self, sample: &Sample) -> Place {
        let point = &sample.point;
        let is_fixed = |name| point.levels.iter().all(|(axis, _)| axis != name);
        let scheduler = point.scheduler.clone().filter(|_| is_fixed("scheduler"));
        let pinned = sample.pinned.filter(|_| is_fixed("pin"));
        let phase = sample.phase.clone().filter(|_| self.by_phase);
        let size = self.manifest.and_then(|manifest| manifest.settings.size);
        (
            point.simulated_cores,
            size.map_or(Reach::Depth(point.depth), Reach::Size),
            scheduler,
            pinned,
            phase,
        )
    }

    fn variant(&mut self, point: &Point, setup: &Setup) -> Variant {
        if let Some(variant) = self.variants.get(&point.levels) {
            return Rc::clone(variant);
        }
        let level = |(axis, value): &(String, String)| Level::new(axis, value, &setup.axes);
        let variant: Variant = point.levels.iter().map(level).collect();
        self.variants.insert(point.levels.clone(), Rc::clone(&variant));
        variant
    }
}

/// The sections of the samples so far.
#[derive(Default)]
pub(super) struct Sections {
    all: Vec<Section>,
    indices: BTreeMap<Conditions, usize>,
    /// Positions are told apart by FEN where it is known, as two sweeps may name them differently.
    position_numbers: HashMap<String, u32>,
}

impl Sections {
    /// Returns the index of the sample's section.
    pub(super) fn add(
        &mut self,
        origin: &mut Origin,
        sample: &Sample,
        line: usize,
        (counts, answer): (Counts, Option<Box<Answer>>),
    ) -> usize {
        let point = &sample.point;
        let position = self.number(origin.fens.get(&*point.position).unwrap_or(&&*point.position));
        let index = self.index_of(origin, sample);
        let section = &mut self.all[index];
        let setup = &section.conditions.setup;
        section.positions.entry(position).or_insert_with(|| point.position.clone());
        section.tables.insert(point.tables.clone());
        let beyond_cpus = setup.usable_cpus.is_some_and(|cpus| point.workers > cpus);
        if sample.oversubscribed.unwrap_or(beyond_cpus) {
            section.oversubscribed.insert(point.workers);
        }
        let variant = origin.variant(point, setup);
        let row = section.cells.entry(point.workers).or_default();
        let cell = row.entry(Configuration { variant, tables: point.tables.clone() }).or_default();
        cell.copy_of = cell.copy_of.take().or_else(|| sample.copy_of.clone());
        let key = PairKey { position, repeat: point.repeat, seed: point.seed };
        let (source, line) = (origin.source, line as u32);
        cell.runs.push(Run { key, logs: Logs::of(sample), counts, answer, source, line });
        index
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// The sections, with every sample so far paired.
    pub(super) fn paired(&mut self) -> &[Section] {
        let rows = self.all.iter_mut().flat_map(|section| section.cells.values_mut());
        for cell in rows.flat_map(BTreeMap::values_mut) {
            cell.runs.sort_by_key(|run| run.key);
            cell.paired = cell.runs.iter().map(|run| (run.key, run.logs)).collect();
        }
        &self.all
    }

    pub(super) fn finish(mut self) -> Vec<Section> {
        self.paired();
        self.all.sort_by(|a, b| a.conditions.cmp(&b.conditions));
        self.all
    }

    fn number(&mut self, position: &str) -> u32 {
        let next = self.position_numbers.len() as u32;
        let known = self.position_numbers.get(position).copied();
        known.unwrap_or_else(|| *self.position_numbers.entry(position.into()).or_insert(next))
    }

    /// Comparing setups is slow, so each file remembers where its rows go.
    fn index_of(&mut self, origin: &mut Origin, sample: &Sample) -> usize {
        let (place, manifest) = (origin.place(sample), origin.manifest);
        *origin.sections.entry(place).or_insert_with_key(|place| {
            let (_, reach, scheduler, pinned, phase) = place.clone();
            let rank = |name: &str| PHASES.iter().take_while(|&&known| known != name).count();
            let phase = phase.map(|name| (rank(&name), name));
            let setup = Rc::new(Setup::new(manifest, &sample.point));
            self.index(Conditions { setup, reach, scheduler, pinned, phase })
        })
    }

    fn index(&mut self, conditions: Conditions) -> usize {
        *self.indices.entry(conditions).or_insert_with_key(|conditions| {
            self.all.push(Section {
                conditions: conditions.clone(),
                cells: BTreeMap::new(),
                positions: BTreeMap::new(),
                oversubscribed: BTreeSet::new(),
                tables: BTreeSet::new(),
            });
            self.all.len() - 1
        })
    }
}
