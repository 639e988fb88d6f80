//! Whether a core has nothing to do.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use crossbeam_utils::CachePadded;

/// What each change adds to the word, above the count.
const CHANGE: u64 = 1 << u32::BITS;

/// Counts the cores on which every worker waits for a signal. It is only a hint, and orders nothing.
///
/// Workers are taken to be dealt round the cores, as pinned ones are. If they are unpinned, the system
/// sees to it that as many cores are idle.
pub(crate) struct IdleCores {
    /// The count in the low half, and how often it has changed in the high one.
    word: CachePadded<AtomicU64>,
    /// For each worker, whether it waits.
    waits: Box<[CachePadded<AtomicBool>]>,
    /// For each core, its workers that don't.
    running: Box<[CachePadded<AtomicUsize>]>,
}

impl IdleCores {
    pub(super) fn new(workers: usize, cores: usize) -> Self {
        let running = |core: usize| CachePadded::new((workers - core).div_ceil(cores).into());
        Self {
            word: CachePadded::default(),
            waits: (0..workers).map(|_| CachePadded::default()).collect(),
            running: (0..cores.min(workers)).map(running).collect(),
        }
    }

    #[inline(always)]
    pub(crate) fn any(&self) -> bool {
        // Changes that race may take it below zero for a moment.
        self.word.load(Relaxed) as i32 > 0
    }

    pub(super) fn has_idle_core(&self, worker: usize) -> bool {
        self.running_with(worker).load(Relaxed) == 0
    }

    /// Saying the same twice changes nothing.
    pub(super) fn set_waiting(&self, worker: usize, waits: bool) {
        if self.waits[worker].swap(waits, Relaxed) == waits {
            return;
        }
        let running = self.running_with(worker);
        if waits && running.fetch_sub(1, Relaxed) == 1 {
            self.word.fetch_add(CHANGE + 1, Relaxed);
        } else if !waits && running.fetch_add(1, Relaxed) == 0 {
            self.word.fetch_add(CHANGE - 1, Relaxed);
        }
    }

    /// A number that differs after each change, for a simulated machine to charge its readers.
    pub(crate) fn version(&self) -> u64 {
        self.word.load(Relaxed)
    }

    fn running_with(&self, worker: usize) -> &AtomicUsize {
        &self.running[worker % self.running.len()]
    }
}

#[test]
fn a_core_is_idle_only_while_all_of_its_workers_wait() {
    let idle = IdleCores::new(5, 2);
    let steps = [(0, true), (2, true), (1, true), (1, true), (3, true), (1, false)];
    let after = steps.map(|(worker, waits)| {
        idle.set_waiting(worker, waits);
        (idle.any(), idle.has_idle_core(1))
    });
    assert_eq!(after, [false, false, false, false, true, false].map(|it| (it, it)));
    assert!(!idle.has_idle_core(0));
}
