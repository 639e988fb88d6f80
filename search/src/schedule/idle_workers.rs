//! The workers that wait for any work at all.

use std::sync::atomic::Ordering::Relaxed;

use crossbeam_utils::CachePadded;

use crate::machine::host::{Host, Memory, Touch};
use crate::schedule::idle_cores::GROUP;
use crate::schedule::sync::AtomicU8;

/// A bit for each worker, and a cache line for each [`GROUP`] of them.
pub(super) struct IdleWorkers(Box<[CachePadded<AtomicU8>]>);

impl IdleWorkers {
    pub(super) fn new(workers: usize) -> Self {
        Self((0..workers.div_ceil(GROUP)).map(|_| CachePadded::default()).collect())
    }

    pub(super) fn insert(&self, worker: usize, host: &dyn Host) {
        let (group, bit) = (worker / GROUP, 1 << (worker % GROUP));
        host.touch(Memory::IdleWorkers, Touch::Atomic, group..group + 1);
        self.0[group].fetch_or(bit, Relaxed);
    }

    pub(super) fn remove(&self, worker: usize, host: &dyn Host) {
        let (group, bit) = (worker / GROUP, 1 << (worker % GROUP));
        // Whoever woke it has usually done this.
        if self.load(group, host) & bit != 0 {
            self.take(group, bit, host);
        }
    }

    /// Whether there is any, looking first near `worker`.
    pub(super) fn any(&self, worker: usize, host: &dyn Host) -> bool {
        self.groups_from(worker).any(|group| self.load(group, host) != 0)
    }

    /// Removes a wanted worker, from the nearest group to `worker` that has one. Its neighbours
    /// probably share a cache with it.
    pub(super) fn claim(
        &self,
        worker: usize,
        host: &dyn Host,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        self.groups_from(worker).find_map(|group| {
            let idle = self.load(group, host);
            // From the next worker on, so that all have their turns.
            let turns = (1..=GROUP).map(|step| (worker + step) % GROUP);
            let mut wanted =
                turns.filter(|at| idle >> at & 1 == 1 && is_wanted(group * GROUP + at));
            wanted.find(|at| self.take(group, 1 << at, host)).map(|at| group * GROUP + at)
        })
    }

    fn groups_from(&self, worker: usize) -> impl Iterator<Item = usize> {
        (worker / GROUP..self.0.len()).chain(0..worker / GROUP)
    }

    fn load(&self, group: usize, host: &dyn Host) -> u8 {
        host.touch(Memory::IdleWorkers, Touch::Load, group..group + 1);
        self.0[group].load(Relaxed)
    }

    /// Clears `bit`, and returns whether it was set.
    fn take(&self, group: usize, bit: u8, host: &dyn Host) -> bool {
        host.touch(Memory::IdleWorkers, Touch::Atomic, group..group + 1);
        self.0[group].fetch_and(!bit, Relaxed) & bit != 0
    }
}
