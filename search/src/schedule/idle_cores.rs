//! Whether a core has nothing to do.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, AtomicUsize};

use crossbeam_utils::CachePadded;

use crate::machine::host::{Host, Memory, Touch};

/// So many neighbouring cores, or workers, share a word. One word for all would be a hot spot on a
/// large machine.
pub(super) const GROUP: usize = 8;

/// What each change adds to the word, above the count.
const CHANGE: u64 = 1 << u32::BITS;

/// Counts the cores on which every worker waits for a signal. It is only a hint, and orders nothing.
///
/// Workers are taken to be dealt round the cores, as pinned ones are. If they are unpinned, the system
/// sees to it that as many cores are idle.
pub(crate) struct IdleCores {
    /// The groups with an idle core in the low half, and how often that has changed in the high one.
    word: CachePadded<AtomicU64>,
    /// For each group, its idle cores.
    groups: Box<[CachePadded<AtomicI64>]>,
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
            groups: (0..cores.div_ceil(GROUP)).map(|_| CachePadded::default()).collect(),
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
        let before = self.groups[group].fetch_add(step, Relaxed);
        // Every worker reads the word at most nodes, so it changes only with a group's first idle core.
        if before.max(before + step) == 1 {
            self.word.fetch_add(CHANGE.wrapping_add_signed(step), Relaxed);
            host.touch(Memory::IdleCores, Touch::Atomic, 0..1);
        }
        host.touch(Memory::IdleCores, Touch::Atomic, 1 + group..2 + group);
    }

    /// A number that differs after each change, for a simulated machine to charge its readers.
    pub(crate) fn version(&self) -> u64 {
        self.word.load(Relaxed)
    }

    fn running_with(&self, worker: usize) -> &AtomicUsize {
        &self.running[worker % self.running.len()]
    }
}
