//! The simulated machine's cores and operating system.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::costs;
use crate::machine::host::LastHolder;
use crate::random::{self, Purpose, Random};

/// What to simulate.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) cores: usize,
    pub(crate) workers: usize,
    /// Worker `w` runs only on core `w % cores`. Otherwise it takes any core that is free.
    pub(crate) pinned: bool,
    pub(crate) seed: u64,
    /// A worker gives way after about this many nodes.
    pub(crate) nodes_per_turn: u64,
}

/// Something due at a tick. The derived order breaks ties, which keeps the schedule repeatable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// This worker, which has a core, goes on.
    Resume(u32),
    /// This worker, which was waiting, wants a core.
    Wake(u32),
}

#[derive(Clone, Copy)]
struct Thread {
    /// The core that it has, or last had.
    core: usize,
    slice_ends: u64,
    waiting_since: Option<u64>,
    /// A signal that came while it was not waiting.
    signalled: bool,
}

pub(super) struct Cores {
    layout: Layout,
    random: Random,
    /// The worker whose code is running, and the time on its core.
    running: usize,
    now: u64,
    /// The latest time that any core has reached.
    latest: u64,
    events: BinaryHeap<Reverse<(u64, Event)>>,
    threads: Vec<Thread>,
    core_is_free: Vec<bool>,
    /// Workers that want a core: one queue for each core if they are pinned, and else one for all.
    ready: Vec<VecDeque<usize>>,
}

impl Cores {
    pub(super) fn new(layout: Layout) -> Self {
        let Layout { cores, workers, pinned, seed, .. } = layout;
        let thread = |worker| Thread {
            core: worker % cores,
            slice_ends: 0,
            waiting_since: None,
            signalled: false,
        };
        Self {
            layout,
            random: random::stream(seed, Purpose::Timing, 0),
            running: 0,
            now: 0,
            latest: 0,
            events: (0..workers as u32).map(|worker| Reverse((0, Event::Wake(worker)))).collect(),
            threads: (0..workers).map(thread).collect(),
            core_is_free: vec![true; cores],
            ready: vec![VecDeque::new(); if pinned { cores } else { 1 }],
        }
    }

    pub(super) fn now(&self) -> u64 {
        self.now
    }

    pub(super) fn core(&self) -> usize {
        self.threads[self.running].core
    }

    /// Moves time on to the next worker's turn; `None` when none can run any more.
    pub(super) fn next_to_run(&mut self) -> Option<usize> {
        self.latest = self.latest.max(self.now);
        while let Some(Reverse((tick, event))) = self.events.pop() {
            self.now = tick;
            match event {
                Event::Wake(worker) => self.find_core(worker as usize),
                Event::Resume(worker) => {
                    self.running = worker as usize;
                    return Some(self.running);
                }
            }
        }
        self.now = self.latest;
        None
    }

    /// The running worker uses its core for about `ticks`. Returns whether it must give way.
    pub(super) fn spend(&mut self, ticks: u64) -> bool {
        let scale = 1024 - costs::JITTER + self.random.below(2 * costs::JITTER as usize + 1) as u64;
        self.now += (ticks * scale + 512) / 1024;
        let worker = self.running;
        if self.now >= self.threads[worker].slice_ends && self.yield_core() {
            return true;
        }
        let is_ahead = self.events.peek().is_some_and(|Reverse((tick, _))| *tick < self.now);
        if is_ahead {
            self.schedule(self.now, Event::Resume(worker as u32));
        }
        is_ahead
    }

    /// The running worker goes behind any that want its core. Returns whether it must give way.
    pub(super) fn yield_core(&mut self) -> bool {
        let queue = self.queue_of(self.core());
        let is_wanted = !self.ready[queue].is_empty();
        if is_wanted {
            self.ready[queue].push_back(self.running);
            self.exit();
        }
        is_wanted
    }

    /// The running worker spins until `last` has ended, and holds the lock in its turn. Returns the
    /// ticks that it had to wait.
    pub(super) fn lock(&mut self, last: &mut LastHolder, cells: usize) -> u64 {
        let core = self.core();
        let (wait, transfer) = match last.core == core {
            true => (0, 0),
            false => (last.until.saturating_sub(self.now), costs::LOCK_TRANSFER),
        };
        self.now += wait + transfer + costs::LOCK;
        // The cost of the node includes the work on these cells, so it is not added to `now`.
        let until = self.now + cells as u64 * costs::LOCKED_CELL;
        *last = LastHolder { core, until };
        wait
    }

    /// The running worker waits for a signal. Returns whether it must give way.
    pub(super) fn wait(&mut self) -> bool {
        let thread = &mut self.threads[self.running];
        if std::mem::take(&mut thread.signalled) {
            return false;
        }
        thread.waiting_since = Some(self.now);
        self.exit();
        true
    }

    pub(super) fn signal(&mut self, worker: usize) {
        let Some(since) = self.threads[worker].waiting_since.take() else {
            self.threads[worker].signalled = true;
            return;
        };
        let may_spin = self.layout.workers <= self.layout.cores;
        let delay = if may_spin && self.now < since + costs::SPIN {
            costs::SIGNAL_TO_SPINNER
        } else {
            self.now += costs::UNPARK;
            costs::SIGNAL_TO_PARKED
        };
        self.schedule(self.now + delay, Event::Wake(worker as u32));
    }

    /// The running worker leaves its core to the next in the queue.
    pub(super) fn exit(&mut self) {
        let core = self.core();
        let queue = self.queue_of(core);
        match self.ready[queue].pop_front() {
            Some(next) => self.start(next, core, self.now + costs::CONTEXT_SWITCH),
            None => self.core_is_free[core] = true,
        }
    }

    /// A worker goes back to its last core if that is free, as Linux prefers.
    fn find_core(&mut self, worker: usize) {
        let last = self.threads[worker].core;
        let other = || self.core_is_free.iter().position(|&free| free && !self.layout.pinned);
        match self.core_is_free[last].then_some(last).or_else(other) {
            Some(core) => self.start(worker, core, self.now),
            None => {
                let queue = self.queue_of(last);
                self.ready[queue].push_back(worker);
            }
        }
    }

    fn start(&mut self, worker: usize, core: usize, tick: u64) {
        self.core_is_free[core] = false;
        self.threads[worker].core = core;
        self.threads[worker].slice_ends = tick + costs::TIME_SLICE;
        self.schedule(tick, Event::Resume(worker as u32));
    }

    fn queue_of(&self, core: usize) -> usize {
        if self.layout.pinned { core } else { 0 }
    }

    fn schedule(&mut self, tick: u64, event: Event) {
        self.events.push(Reverse((tick, event)));
    }
}
