//! Which CPUs share a core, a last-level cache, a NUMA node or a socket.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Where one logical CPU lies in the machine. CPUs that share a part, such as a socket, have the
/// same number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The system's id for the CPU.
    pub cpu: usize,
    /// Its physical core, which is named by the lowest CPU on it.
    pub core: usize,
    /// Its *cache group*, which is the set of CPUs that share its last-level cache. A group is
    /// named by its lowest CPU.
    pub group: usize,
    /// Its NUMA node.
    pub node: usize,
    /// Its socket.
    pub socket: usize,
    /// Its speed on Linux's scale, on which the machine's fastest core has 1,024.
    pub capacity: usize,
}

const FULL_CAPACITY: usize = 1024;

impl Place {
    /// A key by which the fastest core comes first.
    fn slowness(&self) -> usize {
        usize::MAX - self.capacity
    }
}

/// The CPUs of a real or a simulated machine, in the order in which workers are given them. A CPU's
/// *slot* is its index in [`Topology::places`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topology {
    /// There is at least one.
    places: Vec<Place>,
}

impl Topology {
    /// Reads what `/sys` says about these CPUs, and puts physical cores before their SMT siblings.
    /// If `/sys` says nothing, each CPU is taken to be a core of its own on the first socket, and
    /// each socket to be one cache group.
    pub(crate) fn read(sys: &Path, cpus: &[usize]) -> Self {
        let folder = |cpu| sys.join(format!("devices/system/cpu/cpu{cpu}"));
        // On Arm, Linux gives every core's capacity. On Intel it may only list the efficient cores,
        // which we then count as half as fast.
        let efficient = cpus_in(&sys.join("devices/cpu_atom/cpus")).unwrap_or_default();
        let capacity = |cpu| match number_in(&folder(cpu).join("cpu_capacity")) {
            None | Some(FULL_CAPACITY) if efficient.contains(&cpu) => FULL_CAPACITY / 2,
            rated => rated.unwrap_or(FULL_CAPACITY),
        };
        let place = |&cpu: &usize| {
            let folder = folder(cpu);
            let lowest = |file| cpus_in(&folder.join(file))?.first().copied();
            Place {
                cpu,
                core: lowest("topology/thread_siblings_list").unwrap_or(cpu),
                group: cache_group(&folder).or(lowest("topology/core_siblings_list")).unwrap_or(0),
                node: numbered_entries(&folder, "node").next().unwrap_or(0),
                socket: number_in(&folder.join("topology/physical_package_id")).unwrap_or(0),
                capacity: capacity(cpu),
            }
        };
        let topology = Self { places: cpus.iter().map(place).collect() };
        let sibling = topology.ranks(|place| place.core);
        topology.sorted_by(|slot, place| [sibling[slot], place.cpu, 0, 0, 0])
    }

    /// Every CPU that `/sys` describes. Linux describes only those that are online.
    pub(crate) fn of_online(sys: &Path) -> Option<Self> {
        let folder = sys.join("devices/system/cpu");
        let is_described = |cpu: &usize| folder.join(format!("cpu{cpu}/topology")).is_dir();
        let cpus = BTreeSet::from_iter(numbered_entries(&folder, "cpu").filter(is_described));
        (!cpus.is_empty()).then(|| Self::read(sys, &Vec::from_iter(cpus)))
    }

    /// A machine with equal sockets and equal cache groups, whose CPUs are numbered group by group.
    /// A count of 0 is taken as 1.
    pub fn uniform(sockets: usize, groups_per_socket: usize, cores_per_group: usize) -> Self {
        let per_group = cores_per_group.max(1);
        let per_socket = groups_per_socket.max(1) * per_group;
        let place = |cpu| {
            let (group, socket) = (cpu - cpu % per_group, cpu / per_socket);
            Place { cpu, core: cpu, group, node: socket, socket, capacity: FULL_CAPACITY }
        };
        Self { places: (0..sockets.max(1) * per_socket).map(place).collect() }
    }

    /// Every CPU, by slot. There is at least one.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Whether the CPUs span more than one last-level cache.
    pub fn has_several_caches(&self) -> bool {
        self.places.windows(2).any(|pair| pair[0].group != pair[1].group)
    }

    /// Keeps only the first `count` slots, but at least one.
    pub fn first(mut self, count: usize) -> Self {
        self.places.truncate(count.max(1));
        self
    }

    /// The order that fills one cache group before the next, and one socket before the next. Faster
    /// cores come first wherever they lie, and SMT siblings come last.
    pub fn compact(&self) -> Self {
        let sibling = self.ranks(|place| place.core);
        self.sorted_by(|slot, place| {
            [sibling[slot], place.slowness(), place.socket, place.node, place.group]
        })
    }

    /// The order that takes the sockets in turn, and each socket's cache groups in turn. Slow cores
    /// and SMT siblings come as in [`Self::compact`].
    pub fn spread(&self) -> Self {
        let deal = |topology: Self, part: fn(&Place) -> usize| {
            let (sibling, turn) = (topology.ranks(|place| place.core), topology.ranks(part));
            topology.sorted_by(|slot, place| [sibling[slot], place.slowness(), turn[slot], 0, 0])
        };
        deal(deal(self.compact(), |place| place.group), |place| place.socket)
    }

    /// For each slot, its cache group's number, counted from 0 without gaps.
    pub(crate) fn dense_groups(&self) -> Vec<usize> {
        let groups: BTreeSet<usize> = self.places.iter().map(|place| place.group).collect();
        self.places.iter().map(|place| groups.range(..place.group).count()).collect()
    }

    /// For each slot, the number of earlier slots that have the same `part`.
    fn ranks(&self, part: fn(&Place) -> usize) -> Vec<usize> {
        let mut seen = BTreeMap::new();
        let rank = |place| *seen.entry(part(place)).and_modify(|count| *count += 1).or_insert(0);
        self.places.iter().map(rank).collect()
    }

    /// Sorts the CPUs by a key. Those with equal keys keep their order.
    fn sorted_by(&self, key: impl Fn(usize, &Place) -> [usize; 5]) -> Self {
        let keyed = self.places.iter().enumerate().map(|(slot, place)| (key(slot, place), slot));
        let order: BTreeSet<_> = keyed.collect();
        Self { places: order.into_iter().map(|(_, slot)| self.places[slot]).collect() }
    }
}

/// The lowest CPU that shares the highest level of this CPU's caches.
fn cache_group(cpu_folder: &Path) -> Option<usize> {
    let caches = cpu_folder.join("cache");
    let level_and_group = |index| {
        let cache = caches.join(format!("index{index}"));
        Some((number_in(&cache.join("level"))?, *cpus_in(&cache.join("shared_cpu_list"))?.first()?))
    };
    numbered_entries(&caches, "index").filter_map(level_and_group).max().map(|(_, group)| group)
}

/// The numbers of the entries that are named like `node3`.
fn numbered_entries(folder: &Path, prefix: &'static str) -> impl Iterator<Item = usize> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(move |entry| entry.file_name().to_str()?.strip_prefix(prefix)?.parse().ok())
}

fn number_in(file: &Path) -> Option<usize> {
    fs::read_to_string(file).ok()?.trim().parse().ok()
}

fn cpus_in(file: &Path) -> Option<Vec<usize>> {
    parse_cpu_list(&fs::read_to_string(file).ok()?)
}

/// Reads a list such as `0-3,1030`.
pub(crate) fn parse_cpu_list(list: &str) -> Option<Vec<usize>> {
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(first.parse::<usize>().ok()?..=last.parse().ok()?)
    };
    let ranges: Option<Vec<_>> = list.trim().split(',').map(range).collect();
    Some(ranges?.into_iter().flatten().collect())
}

#[cfg(test)]
mod tests;
