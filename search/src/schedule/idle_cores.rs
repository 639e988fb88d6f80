//! Tracking whether any core has nothing to do.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, AtomicUsize};

use crossbeam_utils::CachePadded;

use crate::machine::host::{Host, Memory, Touch};

/// This many neighbouring cores, or workers, share one counter. A single counter for all of them
/// would be a hot spot on a large machine.
pub(super) const GROUP: usize = 8;

/// Adding this to [`IdleCores::word`] increments its high half.
const CHANGE: u64 = 1 << u32::BITS;

/// Counts the cores on which every worker is waiting for a signal. The count is only a hint, and
/// provides no memory ordering.
///
/// It assumes that worker `w` runs on core `w % cores`, as a pinned worker does. If workers are not
/// pinned, the system balances them, so about as many cores are idle.
pub(crate) struct IdleCores {
    /// The low half is 1 if any group has an idle core. The high half counts how often the low half
    /// has changed.
    word: CachePadded<AtomicU64>,
    /// The number of groups that have an idle core.
    idle_groups: CachePadded<AtomicI64>,
    /// The number of idle cores in each group.
    groups: Box<[CachePadded<AtomicI64>]>,
    /// Whether each worker is waiting.
    waits: Box<[CachePadded<AtomicBool>]>,
    /// The number of each core's workers that are not waiting.
    running: Box<[CachePadded<AtomicUsize>]>,
}

impl IdleCores {
    pub(super) fn new(workers: usize, cores: usize) -> Self {
        let running = |core: usize| CachePadded::new((workers - core).div_ceil(cores).into());
        Self {
            word: CachePadded::default(),
            idle_groups: CachePadded::default(),
            groups: (0..cores.div_ceil(GROUP)).map(|_| CachePadded::default()).collect(),
            waits: (0..workers).map(|_| CachePadded::default()).collect(),
            running: (0..cores.min(workers)).map(running).collect(),
        }
    }

    #[inline(always)]
    pub(crate) fn any(&self) -> bool {
        // The count is signed, because racing changes may take it below zero for a moment.
        self.word.load(Relaxed) as i32 > 0
    }

    pub(super) fn has_idle_core(&self, worker: usize) -> bool {
        self.running_with(worker).load(Relaxed) == 0
    }

    /// Records whether a worker is waiting. Repeating the last call has no effect.
    pub(super) fn set_waiting(&self, worker: usize, waits: bool, host: &dyn Host) {
        if self.waits[worker].swap(waits, Relaxed) == waits {
            return;
        }
        let running = self.running_with(worker);
        let has_changed = match waits {
            true => running.fetch_sub(1, Relaxed) == 1,
            false => running.fetch_add(1, Relaxed) == 0,
        };
        if !has_changed {
            return;
        }
        let (group, step) = (worker % self.running.len() / GROUP, if waits { 1 } else { -1 });
        let crosses_zero = |count: &AtomicI64| {
            let before = count.fetch_add(step, Relaxed);
            before.max(before + step) == 1
        };
        // Every worker reads the word at most nodes, so it must change rarely: only when the machine
        // gets its first idle core or loses its last.
        if crosses_zero(&self.groups[group]) {
            if crosses_zero(&self.idle_groups) {
                self.word.fetch_add(CHANGE.wrapping_add_signed(step), Relaxed);
                host.touch(Memory::IdleCores, Touch::Atomic, 0..1);
            }
            host.touch(Memory::IdleCores, Touch::Atomic, 1..2);
        }
        host.touch(Memory::IdleCores, Touch::Atomic, 2 + group..3 + group);
    }

    /// A number that changes whenever the shared word does. A simulated machine charges a reader
    /// when it sees a new one.
    pub(crate) fn version(&self) -> u64 {
        self.word.load(Relaxed)
    }

    fn running_with(&self, worker: usize) -> &AtomicUsize {
        &self.running[worker % self.running.len()]
    }
}
