//! The workers that are waiting for work of any kind.

use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_utils::CachePadded;

use super::sync::{AtomicUsize, Mutex};
use crate::machine::host::{Host, Memory, Touch};

/// A list for each group of neighbouring workers, which probably share a cache.
pub(super) struct IdleWorkers {
    groups: Box<[CachePadded<Group>]>,
    group_size: usize,
}

#[derive(Default)]
struct Group {
    /// The waiting workers, in the order of their arrival. The last is the most likely to be still
    /// spinning, and so the quickest to wake.
    list: Mutex<Vec<usize>>,
    /// The length of `list`, to read without the lock.
    count: AtomicUsize,
}

impl IdleWorkers {
    pub(super) fn new(workers: usize, group_size: usize) -> Self {
        let groups = (0..workers.div_ceil(group_size)).map(|_| CachePadded::default()).collect();
        Self { groups, group_size }
    }

    pub(super) fn set_waiting(&self, worker: usize, waits: bool, host: &dyn Host) {
        let group = worker / self.group_size;
        if waits {
            self.edit(group, host, |list| list.push(worker));
        } else {
            self.edit(group, host, |list| list.retain(|&it| it != worker));
        }
    }

    /// Whether any worker is waiting. It looks in the group of `worker` first.
    pub(super) fn any(&self, worker: usize, host: &dyn Host) -> bool {
        self.occupied_groups(worker, host).next().is_some()
    }

    /// Removes and returns the latest arrival from the nearest group that has a waiting worker.
    pub(super) fn claim_latest(&self, worker: usize, host: &dyn Host) -> Option<usize> {
        self.occupied_groups(worker, host).find_map(|group| self.edit(group, host, Vec::pop))
    }

    /// Like [`Self::claim_latest`], but it takes the wanted worker that has waited longest, so that
    /// every worker gets a turn.
    pub(super) fn claim_earliest(
        &self,
        worker: usize,
        host: &dyn Host,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let take =
            |list: &mut Vec<usize>| Some(list.remove(list.iter().position(|&it| is_wanted(it))?));
        self.occupied_groups(worker, host).find_map(|group| self.edit(group, host, take))
    }

    fn occupied_groups(&self, worker: usize, host: &dyn Host) -> impl Iterator<Item = usize> {
        let own = worker / self.group_size;
        (own..self.groups.len()).chain(0..own).filter(move |&group| {
            host.touch(Memory::IdleWorkers, Touch::Load, 2 * group..2 * group + 1);
            self.groups[group].count.load(Relaxed) > 0
        })
    }

    fn edit<T>(&self, group: usize, host: &dyn Host, edit: impl FnOnce(&mut Vec<usize>) -> T) -> T {
        host.touch(Memory::IdleWorkers, Touch::Atomic, 2 * group..2 * group + 2);
        let Group { list, count } = &*self.groups[group];
        let mut list = list.lock().unwrap_or_else(PoisonError::into_inner);
        let result = edit(&mut list);
        count.store(list.len(), Relaxed);
        result
    }
}
