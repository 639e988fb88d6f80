//! The CPUs that this process may use, numbered without gaps.

use std::num::NonZeroUsize;
use std::path::Path;
use std::{fs, thread};

use core_affinity::CoreId;

use crate::cgroup::ControlGroups;
use crate::topology::{Topology, parse_cpu_list};

/// We never pin to an id of this or more, because `core_affinity` aborts on an id that its
/// fixed-size mask can't hold.
const ID_LIMIT: usize = 1024;

/// The CPUs of an affinity mask. A CPU's *slot* is its place in [`Cpus::ids`].
///
/// Under `taskset -c 2,3` there are two slots, 0 and 1, and neither is CPU 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cpus {
    topology: Topology,
    /// The system's id for the CPU in each slot. There is at least one.
    ids: Vec<usize>,
    /// The slot of each CPU id.
    slots: Vec<Option<usize>>,
    /// This is false if the mask could not be read. `ids` then simply count from zero.
    is_known: bool,
}

impl Cpus {
    /// Reads the calling thread's mask, so call it from a thread that has not been pinned.
    pub fn detect() -> Self {
        let mask =
            core_affinity::get_core_ids().map(|ids| ids.iter().map(|core| core.id).collect());
        // The system call fails on a machine with more than 1,024 CPUs, so we read `/proc` then.
        Self::of(mask.or_else(|| allowed_in(&fs::read_to_string("/proc/thread-self/status").ok()?)))
    }

    fn of(mask: Option<Vec<usize>>) -> Self {
        if let Some(ids) = mask.filter(|ids| !ids.is_empty()) {
            return Self::in_order(Topology::read(Path::new("/sys"), &ids), true);
        }
        Self::in_order(Topology::uniform(1, 1, Self::usable()), false)
    }

    /// How many threads can run at full speed at once: the CPUs of the calling thread's mask, or
    /// the whole ones of a quota if those are fewer. It is at least 1.
    pub fn usable() -> usize {
        thread::available_parallelism().map_or(1, NonZeroUsize::get)
    }

    /// How many CPUs' worth of time the process's control groups grant, if they set a limit.
    pub fn quota() -> Option<f64> {
        ControlGroups::read(Path::new("/")).cpu_quota()
    }

    /// Every online CPU of the machine, within the mask or not. `None` if the system doesn't tell.
    pub fn online() -> Option<Topology> {
        Topology::of_online(Path::new("/sys"))
    }

    fn in_order(topology: Topology, is_known: bool) -> Self {
        let ids: Vec<usize> = topology.places().iter().map(|place| place.cpu).collect();
        let highest = ids.iter().copied().max().unwrap_or(0);
        let slots = (0..=highest).map(|id| ids.iter().position(|&each| each == id)).collect();
        Self { topology, ids, slots, is_known }
    }

    /// The same CPUs, with their slots in the order that `arrange` gives them.
    pub fn arranged(&self, arrange: fn(&Topology) -> Topology) -> Self {
        Self::in_order(arrange(&self.topology), self.is_known)
    }

    /// Their cores, cache groups, NUMA nodes and sockets.
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// The CPU ids in the order in which workers are pinned: physical cores before their SMT
    /// siblings. There is at least one.
    pub fn ids(&self) -> &[usize] {
        &self.ids
    }

    /// The slot of the CPU that the calling thread is on, where the system tells.
    #[inline]
    pub fn current_slot(&self) -> Option<usize> {
        current_cpu().map(|id| self.slot_of(id))
    }

    /// Another process can move a thread to a CPU outside the mask. Such a CPU shares a slot with
    /// one inside it.
    #[inline]
    fn slot_of(&self, id: usize) -> usize {
        self.slots.get(id).copied().flatten().unwrap_or(id % self.ids.len())
    }

    /// Pins the calling thread to a slot's CPU, and says whether that worked. Slots past the last
    /// wrap around, so passing each worker's number pins them round-robin.
    #[must_use]
    pub fn pin_to_slot(&self, slot: usize) -> bool {
        let id = self.ids[slot % self.ids.len()];
        // On macOS the call is a hint at best, even when it reports success.
        !cfg!(target_os = "macos")
            && self.is_known
            && id < ID_LIMIT
            && core_affinity::set_for_current(CoreId { id })
    }

    /// Keeps the calling thread, and the threads and programs that it starts, to the first `count`
    /// slots. Says whether that worked, which it can only on Linux.
    #[must_use]
    pub fn keep_to_first(&self, count: usize) -> bool {
        let ids = &self.ids[..count.min(self.ids.len())];
        self.is_known && ids.iter().all(|&id| id < ID_LIMIT) && set_mask(ids)
    }
}

#[cfg(target_os = "linux")]
fn set_mask(ids: &[usize]) -> bool {
    let mut mask = rustix::thread::CpuSet::new();
    ids.iter().for_each(|&id| mask.set(id));
    rustix::thread::sched_setaffinity(None, &mask).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn set_mask(_: &[usize]) -> bool {
    false
}

/// The mask in a `/proc` status file, whose line is like `Cpus_allowed_list: 0-3,1030`.
fn allowed_in(status: &str) -> Option<Vec<usize>> {
    parse_cpu_list(status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:"))?)
}

#[inline]
fn current_cpu() -> Option<usize> {
    #[cfg(target_os = "linux")]
    return Some(rustix::thread::sched_getcpu());
    #[cfg(not(target_os = "linux"))]
    return None;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sparse_mask_gets_dense_slots() {
        let cpus = Cpus::in_order(Topology::read(Path::new("no such folder"), &[2, 3, 9]), true);
        assert_eq!([2, 3, 9].map(|id| cpus.slot_of(id)), [0, 1, 2]);
        assert!([0, 5, 4096].iter().all(|&outside| cpus.slot_of(outside) < 3));
    }

    #[test]
    fn the_mask_of_a_very_large_machine_is_read_from_proc() {
        let status = "Cpus_allowed:\tff\nCpus_allowed_list:\t4-5,9,1030-1031\nMems_allowed:\t1\n";
        assert_eq!(allowed_in(status), Some(vec![4, 5, 9, 1030, 1031]));
        assert_eq!(allowed_in("Cpus_allowed_list:\t\n"), None);
    }

    #[test]
    fn nothing_is_pinned_if_the_mask_is_unknown() {
        assert!([None, Some(vec![])].into_iter().all(|mask| !Cpus::of(mask).pin_to_slot(0)));
    }

    #[test]
    fn an_id_too_large_for_the_mask_fails_to_pin() {
        assert!(!Cpus::of(Some(vec![ID_LIMIT])).pin_to_slot(0));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_thread_that_keeps_to_one_cpu_passes_that_on() {
        let cpus = Cpus::detect();
        let confined =
            || cpus.keep_to_first(1).then(|| thread::spawn(Cpus::detect).join().unwrap());
        let found = thread::scope(|scope| scope.spawn(confined).join().unwrap());
        assert_eq!(found.unwrap().ids(), &cpus.ids()[..1]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn pinning_is_round_robin_within_the_mask() {
        let cpus = Cpus::detect();
        for worker in 0..=cpus.ids().len() {
            let pinned = || cpus.pin_to_slot(worker).then(|| cpus.current_slot());
            let found = thread::scope(|scope| scope.spawn(pinned).join().unwrap());
            assert_eq!(found, Some(Some(worker % cpus.ids().len())));
        }
    }
}
