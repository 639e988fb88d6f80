//! Measuring this machine, to simulate it.
//!
//! No figure comes from a parallel search, as those are what the model is to predict.

mod benchmarks;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::time::Duration;

use leiserchess_tables::{Cpus, Place, Topology};

use crate::file;
use crate::model::{Coherence, Model, Shape};
pub use benchmarks::median;
use benchmarks::{Pair, Pattern, TOGETHER};
use leiserchess_search::MAX_WORKERS;

/// The most benchmarks that one machine needs.
const BENCHMARKS: u32 = 7;

type IsSoFar = fn(&Place, &Place) -> bool;

/// The field for each distance, nearest first, and whether two cores are that far apart.
const DISTANCES: [(&str, IsSoFar); 3] = [
    ("within_group", |a, b| a.group == b.group),
    ("between_groups", |a, b| a.group != b.group && a.socket == b.socket),
    ("between_sockets", |a, b| a.socket != b.socket),
];

/// What searches with one worker have shown.
pub struct LoneSearches {
    /// The nanoseconds of a node with a cheap evaluation, and of one with a learned one.
    pub node_ns: [f64; 2],
    /// The speed of each while every core runs one, against its speed alone.
    pub crowded_speed: f64,
    /// What a split point with a few moves adds to a search.
    pub split_ns: f64,
    /// What a lock adds, if the build has locked tables. It is several times what it takes in a loop of
    /// its own.
    pub lock_ns: Option<f64>,
}

/// This machine's physical cores, in the order in which a simulated machine has its own.
pub struct Calibrator {
    cpus: Cpus,
    /// The first slots of `cpus`: one for each core that this process can keep busy.
    cores: usize,
}

/// Each figure that was measured, by its field's name.
type Measured = BTreeMap<&'static str, f64>;

impl Calibrator {
    /// Call it from a thread that has not been pinned.
    pub fn detect() -> Self {
        let cpus = Cpus::detect().arranged(Topology::compact);
        let physical = distinct(cpus.topology().places(), |place| place.core);
        Self { cpus, cores: physical.min(Cpus::usable()).min(MAX_WORKERS) }
    }

    /// How many cores it describes.
    pub fn cores(&self) -> usize {
        self.cores
    }

    /// Pins the calling thread to one of them, and says whether that worked.
    pub fn pin_to(&self, core: usize) -> bool {
        self.cpus.pin_to_slot(core)
    }

    /// The ways in which a machine's file can't describe these cores.
    pub fn warnings(&self) -> Vec<String> {
        let is_uneven = Model { shape: shape_of(self.places()), ..Model::default() }.cores()
            != self.cores
            || distinct(self.places(), |place| place.capacity) > 1;
        let warnings = [
            (self.cores == 1, "only one core is usable, so no transfer was measured"),
            (is_uneven, "the cores or their groups are not all alike, and the file makes them so"),
        ];
        warnings.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect()
    }

    /// Runs the benchmarks for at most about `time`, and gives the machine's file. It pins the
    /// calling thread.
    pub fn measure(&self, lone: &LoneSearches, time: Duration) -> io::Result<String> {
        let mut measured = self.transfers(time / BENCHMARKS)?;
        measured.extend([
            ("node", lone.node_ns[0]),
            ("strong_node", lone.node_ns[1]),
            ("ceiling_percent", 100.0 * lone.crowded_speed),
            ("split", lone.split_ns),
        ]);
        measured.extend(lone.lock_ns.map(|it| ("lock", it)));
        Ok(file_of(shape_of(self.places()), &measured))
    }

    /// Like [`Self::measure`], but it times only what passes between the cores.
    pub fn measure_transfers(&self, time: Duration) -> io::Result<String> {
        Ok(file_of(shape_of(self.places()), &self.transfers(time / BENCHMARKS)?))
    }

    fn transfers(&self, each: Duration) -> io::Result<Measured> {
        let mut measured = Measured::new();
        let pair = |(name, is_so_far)| Some((name, pair_of(self.places(), is_so_far)?));
        let pairs = Vec::from_iter(DISTANCES.into_iter().filter_map(pair));
        for (index, &(name, slots)) in pairs.iter().enumerate() {
            benchmarks::with_pair(&self.cpus, slots, &mut |pair| {
                let latency = pair.stall(Pattern::Atomic, each).max(1.0);
                measured.insert(name, latency);
                // At the greatest distance, the overlap is least likely to hide the whole transfer.
                if index + 1 == pairs.len() {
                    measured.extend(overlaps_and_signals(pair, latency, each));
                }
            })?;
        }
        Ok(measured)
    }

    fn places(&self) -> &[Place] {
        &self.cpus.topology().places()[..self.cores]
    }
}

fn overlaps_and_signals(pair: &Pair, latency: f64, each: Duration) -> [(&'static str, f64); 5] {
    let [needed, together, store] = [Pattern::NeededLoad, Pattern::Together, Pattern::Store]
        .map(|pattern| pair.stall(pattern, each).max(0.0));
    let [unpark, signal] = pair.waking(each);
    [
        ("load_overlap", latency - needed),
        ("store_overlap", latency - store),
        ("further_miss_percent", 100.0 * (together - needed) / (TOGETHER - 1) as f64 / latency),
        ("unpark", unpark),
        ("signal_to_parked", signal),
    ]
}

fn pair_of(places: &[Place], is_so_far: IsSoFar) -> Option<[usize; 2]> {
    let mut pairs = (0..places.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    pairs.find(|&[a, b]| is_so_far(&places[a], &places[b]))
}

fn distinct(places: &[Place], part: fn(&Place) -> usize) -> usize {
    BTreeSet::from_iter(places.iter().map(part)).len()
}

/// The least even shape with room for every group of these cores.
fn shape_of(places: &[Place]) -> Shape {
    let groups_beside = |own: &Place| {
        let same_socket = places.iter().filter(|place| place.socket == own.socket);
        BTreeSet::from_iter(same_socket.map(|place| place.group)).len()
    };
    let groups = places.iter().map(groups_beside).max();
    let size = |own: &Place| places.iter().filter(|place| place.group == own.group).count();
    Shape {
        sockets: distinct(places, |place| place.socket) as u64,
        groups_per_socket: groups.unwrap_or(1) as u64,
        cores_per_group: places.iter().map(size).max().unwrap_or(1) as u64,
    }
}

/// A file with the `measured` figures, each within its range, and estimates for the others.
fn file_of(shape: Shape, measured: &Measured) -> String {
    let mut model = Model { shape, ..Model::default() };
    model.coherence = (model.cores() > 1).then_some(Coherence::DEFAULT);
    let scale = measured.get("node").map_or(1.0, |node| node / model.costs.node as f64);
    let mut notes =
        BTreeMap::from_iter(model.shape.figures().iter().map(|it| (it.name, "Detected.")));
    let coherence = model.coherence.iter_mut().flat_map(Coherence::figures);
    for figure in model.costs.figures().into_iter().chain(coherence) {
        let (value, note) = match (measured.get(figure.name), figure.name) {
            (Some(&value), _) => (value, "Measured."),
            (None, "task" | "prefetch") => {
                (*figure.value as f64 * scale, "Estimate: the default, scaled as `node` is.")
            }
            (None, "within_group" | "between_groups" | "between_sockets") => {
                (0.0, "No two cores are so far apart.")
            }
            (None, _) => (*figure.value as f64, "Estimate: the default."),
        };
        *figure.value = (value.round() as u64).clamp(*figure.range.start(), *figure.range.end());
        notes.insert(figure.name, note);
    }
    let heading = "# Written by `leiserchess calibrate`. Times are in nanoseconds.\n";
    heading.to_owned() + &file::write(None, model, &notes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_distance_is_measured_between_cores_that_are_so_far_apart() {
        let pairs = |topology: &Topology| DISTANCES.map(|(_, is)| pair_of(topology.places(), is));
        let chiplets = Topology::uniform(2, 3, 4);
        assert_eq!(pairs(&chiplets), [Some([0, 1]), Some([0, 4]), Some([0, 12])]);
        assert_eq!(pairs(&Topology::uniform(2, 1, 1)), [None, None, Some([0, 1])]);
        let whole = Shape { sockets: 2, groups_per_socket: 3, cores_per_group: 4 };
        assert_eq!([24, 13].map(|cores| shape_of(&chiplets.places()[..cores])), [whole; 2]);
    }

    #[test]
    fn noisy_measurements_still_give_a_file_that_is_read() {
        let measured = Measured::from([
            ("node", 50.4),
            ("ceiling_percent", 103.0),
            ("within_group", 30.0),
            ("load_overlap", -4.0),
        ]);
        let text = file_of(Shape { cores_per_group: 2, ..Shape::DEFAULT }, &measured);
        let (_, Model { costs, coherence, .. }) = file::read(&text, &|_| None).unwrap();
        assert_eq!([costs.node, costs.task, costs.ceiling_percent], [50, 18, 100]);
        assert_eq!(coherence.map(|it| [it.within_group, it.load_overlap]), Some([30, 0]));
        assert!(text.contains("node = 50 # Measured.") && text.contains("18 # Estimate"), "{text}");
    }
}
