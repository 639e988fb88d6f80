//! The barrier, and the sharing of the work that is done at it.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use crossbeam_utils::CachePadded;

use crate::machine::host::{Host, Memory, Touch};
use crate::schedule::interface::Search;
use crate::schedule::sync::{AtomicBool, AtomicUsize};

/// Means that no commit is under way. It is larger than any part's number, and can't overflow even
/// if every worker increments it.
const NO_PART: usize = usize::MAX / 2;

pub(super) struct RoundBarrier {
    /// The number of this round's workers that have not arrived yet.
    running: CachePadded<AtomicUsize>,
    /// For each worker that has arrived, whether it may go on.
    is_released: Vec<CachePadded<AtomicBool>>,
    commit: CachePadded<Commit>,
}

/// The progress of a commit, which makes a round's buffered writes. It is divided into parts, which
/// the workers at the barrier take in any order.
struct Commit {
    next_part: AtomicUsize,
    unfinished: AtomicUsize,
    leader: AtomicUsize,
}

impl RoundBarrier {
    pub(super) fn new(workers: usize) -> Self {
        let [next_part, unfinished, leader] = [NO_PART, 0, 0].map(AtomicUsize::new);
        Self {
            running: AtomicUsize::new(workers).into(),
            is_released: (0..workers).map(|_| AtomicBool::new(false).into()).collect(),
            commit: Commit { next_part, unfinished, leader }.into(),
        }
    }

    /// Waits until worker `id` is released, or the search has stopped. The last worker to arrive
    /// calls `next_round` while the others commit, and then releases the workers that it returns.
    pub(super) fn pass(
        &self,
        search: &dyn Search,
        (id, host): (usize, &dyn Host),
        next_round: impl FnOnce() -> Vec<usize>,
    ) {
        let is_stopped = || search.abort_flag().is_stopped();
        if is_stopped() {
            return;
        }
        self.is_released[id].store(false, Relaxed);
        host.touch(Memory::Barrier, Touch::Atomic, 0..1);
        if self.running.fetch_sub(1, AcqRel) == 1 {
            self.begin_commit(search, id, host);
            let released = next_round();
            self.take_parts(search, id, host);
            while self.commit.unfinished.load(Acquire) > 0 && !is_stopped() {
                host.wait_at_barrier();
            }
            // The limits are checked after the commit, so that a node limit always leaves the same
            // tables.
            search.check_limits(host);
            if !is_stopped() {
                self.release(&released, id, host);
            }
        }
        while !self.is_released[id].load(Acquire) && !is_stopped() {
            host.wait_at_barrier();
            if !self.is_released[id].load(Acquire) {
                self.take_parts(search, id, host);
            }
        }
    }

    fn begin_commit(&self, search: &dyn Search, id: usize, host: &dyn Host) {
        let (Commit { next_part, unfinished, leader }, parts) =
            (&*self.commit, search.commit_parts());
        leader.store(id, Relaxed);
        unfinished.store(parts, Relaxed);
        // This is a swap because, in loom's model, a late worker's increment could overwrite a
        // plain store.
        next_part.swap(0, Release);
        let others = (0..self.is_released.len()).filter(|&worker| worker != id);
        others.take(parts).for_each(|worker| host.signal(worker));
    }

    fn take_parts(&self, search: &dyn Search, id: usize, host: &dyn Host) {
        let Commit { next_part, unfinished, leader } = &*self.commit;
        loop {
            host.touch(Memory::Barrier, Touch::Atomic, 1..2);
            let part = next_part.fetch_add(1, Acquire);
            if part >= search.commit_parts() {
                return;
            }
            search.commit(part, host);
            // Read the leader first. Once the last part has ended, the next round may have another
            // one.
            let leader = leader.load(Relaxed);
            if unfinished.fetch_sub(1, Release) == 1 && leader != id {
                host.signal(leader);
            }
        }
    }

    fn release(&self, workers: &[usize], id: usize, host: &dyn Host) {
        self.running.store(workers.len(), Relaxed);
        for &worker in workers {
            self.is_released[worker].store(true, Release);
            if worker != id {
                host.signal(worker);
            }
        }
    }
}
