//! The CPUs that this process may use, numbered without gaps.

use std::num::NonZeroUsize;
use std::{fs, thread};

use core_affinity::CoreId;

/// `core_affinity` aborts on an id that its fixed-size mask can't hold.
const ID_LIMIT: usize = 1024;

/// The CPUs of an affinity mask. A CPU's *slot* is its place in [`Cpus::ids`].
///
/// Under `taskset -c 2,3` there are two slots, 0 and 1, and neither is CPU 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cpus {
    /// Never empty.
    ids: Vec<usize>,
    /// By CPU id.
    slots: Vec<Option<usize>>,
    /// False if the mask could not be read, so that `ids` are only a count from zero.
    is_known: bool,
}

impl Cpus {
    /// Reads the calling thread's mask, so call it from a thread that has not been pinned.
    pub fn detect() -> Self {
        let mask =
            core_affinity::get_core_ids().map(|ids| ids.iter().map(|core| core.id).collect());
        // That call fails on a machine with more than 1,024 CPUs.
        Self::of(mask.or_else(|| allowed_in(&fs::read_to_string("/proc/thread-self/status").ok()?)))
    }

    fn of(mask: Option<Vec<usize>>) -> Self {
        if let Some(ids) = mask.filter(|ids| !ids.is_empty()) {
            return Self::arrange(&ids, physical_core);
        }
        let count = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { is_known: false, ..Self::arrange(&Vec::from_iter(0..count), |id| id) }
    }

    /// Orders `ids` so that every physical core appears once before any appears twice.
    fn arrange(ids: &[usize], physical_core: impl Fn(usize) -> usize) -> Self {
        let cores: Vec<usize> = ids.iter().map(|&id| physical_core(id)).collect();
        let earlier_siblings = |at: usize| cores[..at].iter().filter(|&&c| c == cores[at]).count();
        let mut ranked: Vec<_> = (0..ids.len()).map(|at| (earlier_siblings(at), ids[at])).collect();
        ranked.sort_unstable();
        let ids: Vec<usize> = ranked.into_iter().map(|(_, id)| id).collect();
        let highest = ids.iter().copied().max().unwrap_or(0);
        let slots = (0..=highest).map(|id| ids.iter().position(|&each| each == id)).collect();
        Self { ids, slots, is_known: true }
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

    /// A thread can be moved outside the mask by someone else; it then shares a slot.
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
}

/// The mask in a `/proc` status file, whose line is like `Cpus_allowed_list: 0-3,1030`.
fn allowed_in(status: &str) -> Option<Vec<usize>> {
    let list = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:"))?;
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(first.parse::<usize>().ok()?..=last.parse().ok()?)
    };
    let ranges: Option<Vec<_>> = list.trim().split(',').map(range).collect();
    Some(ranges?.into_iter().flatten().collect())
}

/// The lowest CPU id on the same physical core; `id` itself where the topology is unknown.
fn physical_core(id: usize) -> usize {
    let path = format!("/sys/devices/system/cpu/cpu{id}/topology/thread_siblings_list");
    let siblings = fs::read_to_string(path).unwrap_or_default();
    siblings.trim().split([',', '-']).next().and_then(|first| first.parse().ok()).unwrap_or(id)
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
        let cpus = Cpus::arrange(&[2, 3, 9], |id| id);
        assert_eq!([2, 3, 9].map(|id| cpus.slot_of(id)), [0, 1, 2]);
        assert!([0, 5, 4096].iter().all(|&outside| cpus.slot_of(outside) < 3));
    }

    #[test]
    fn physical_cores_come_before_their_siblings() {
        assert_eq!(Cpus::arrange(&[0, 1, 2, 3, 5], |id| id / 2).ids(), [0, 2, 5, 1, 3]);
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
        assert!(!Cpus::arrange(&[ID_LIMIT], |id| id).pin_to_slot(0));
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
