//! The simulated machine's cores and operating system.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use super::caches::Caches;
use super::directory::Transfer;
use crate::model::{Costs, Model};
use leiserchess_search::Counters;
use leiserchess_search::Placement;
use leiserchess_search::machine::{Effort, LastHolder, Memory, Touch};
use leiserchess_search::random::{self, Purpose, Random};

/// What to simulate.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) model: Model,
    /// Which of the machine's cores are used.
    pub(crate) placement: Placement,
    pub(crate) cores: usize,
    pub(crate) workers: usize,
    /// Worker `w` runs only on core `w % cores`. Otherwise it takes any core that is free.
    pub(crate) pinned: bool,
    pub(crate) seed: u64,
    /// A worker gives way after about this many nodes.
    pub(crate) nodes_per_turn: u64,
}

impl Layout {
    /// A lone worker shares nothing.
    pub(super) fn has_coherence(&self) -> bool {
        self.model.coherence.is_some() && self.workers > 1
    }

    /// What a node costs, in 1,024ths of its cost alone. It rises evenly with the busy cores.
    fn crowding(&self) -> u64 {
        let (busy, cores) = (self.workers.min(self.cores) as u64, self.model.cores() as u64);
        let at_ceiling = 1024 * 100 / self.model.costs.ceiling_percent;
        1024 + (at_ceiling - 1024) * (busy - 1) / (cores - 1).max(1)
    }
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
    /// While it waits, the tick at which it stops spinning.
    parks_at: Option<u64>,
    /// A signal that came while it was not waiting.
    signalled: bool,
}

pub(super) struct Cores {
    layout: Layout,
    costs: Costs,
    crowding: u64,
    caches: Option<Caches>,
    random: Random,
    /// The worker whose code is running, and the time on its core.
    running: usize,
    now: u64,
    /// The latest time that any core has reached.
    latest: u64,
    events: BinaryHeap<Reverse<(u64, Event)>>,
    /// The earliest event, if the running worker has taken its place, which is quicker than a push
    /// and a pop.
    next: Option<(u64, Event)>,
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
            parks_at: None,
            signalled: false,
        };
        let used = || layout.placement.arrange()(&layout.model.topology()).first(cores);
        let caches = |costs| Caches::new(costs, &used());
        Self {
            layout,
            costs: layout.model.costs,
            crowding: layout.crowding(),
            caches: layout.model.coherence.filter(|_| layout.has_coherence()).map(caches),
            random: random::stream(seed, Purpose::Timing, 0),
            running: 0,
            now: 0,
            latest: 0,
            events: (0..workers as u32).map(|worker| Reverse((0, Event::Wake(worker)))).collect(),
            next: None,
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

    pub(super) fn has_coherence(&self) -> bool {
        self.caches.is_some()
    }

    pub(super) fn counters(&self) -> Counters {
        self.caches.as_ref().map(|caches| caches.counters).unwrap_or_default()
    }

    /// Moves time on to the next worker's turn; `None` when none can run any more.
    #[inline]
    pub(super) fn next_to_run(&mut self) -> Option<usize> {
        self.latest = self.latest.max(self.now);
        while let Some((tick, event)) = self.next.take().or_else(|| Some(self.events.pop()?.0)) {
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

    /// The running worker uses its core for `effort`. Returns whether it must give way.
    #[inline]
    pub(super) fn spend(&mut self, effort: Effort) -> bool {
        let costs = &self.costs;
        let ticks = match effort {
            Effort::Nodes { count, weight } => {
                let each = if weight > 1 { costs.strong_node } else { costs.node };
                count * each * self.crowding / 1024
            }
            Effort::Split => costs.split,
            Effort::Task => costs.task,
            Effort::Steal => self.caches.as_ref().map_or(costs.steal, |caches| caches.costs.look),
            Effort::Copy(bytes) => bytes as u64 / costs.bytes_copied_per_tick,
            Effort::CommitEntries(entries) => entries as u64 * costs.committed_entry,
            Effort::CommitCells(cells) => cells as u64 * costs.locked_cell,
        };
        let scale = 1024 - costs.jitter + self.random.below(2 * costs.jitter as usize + 1) as u64;
        self.now += (ticks * scale + 512) / 1024;
        let worker = self.running;
        if self.now >= self.threads[worker].slice_ends && self.yield_core() {
            return true;
        }
        self.give_way_if_ahead()
    }

    /// Whether the running worker must give way to one whose clock is behind its own.
    ///
    /// With coherence, a tie goes by the order of the events. If the running worker won it, the
    /// schedule would depend on how often workers give way, and so on which tables are watched.
    #[inline]
    pub(super) fn give_way_if_ahead(&mut self) -> bool {
        let resume = (self.now, Event::Resume(self.running as u32));
        let has_coherence = self.has_coherence();
        let is_due = |first: (u64, Event)| first.0 < resume.0 || has_coherence && first < resume;
        let Some(mut first) = self.events.peek_mut().filter(|first| is_due(first.0)) else {
            return false;
        };
        self.next = Some(std::mem::replace(&mut first.0, resume));
        true
    }

    /// The running worker stalls for those of these lines that must move. Returns whether any did.
    pub(super) fn touch(&mut self, memory: Memory, touch: Touch, lines: &[usize]) -> bool {
        let at = (self.core(), self.now);
        let stall = self.caches.as_mut().and_then(|caches| caches.touch(at, memory, touch, lines));
        self.now += stall.unwrap_or(0);
        stall.is_some()
    }

    /// Like [`Self::touch`], and the lines that needn't move cost a little too.
    pub(super) fn touch_scheduler(&mut self, memory: Memory, touch: Touch, lines: Range<usize>) {
        let each = self.caches.as_ref().map_or(0, |caches| caches.costs.scheduler_line);
        match lines.len() {
            1 => self.touch(memory, touch, &[lines.start]),
            _ => self.touch(memory, touch, &Vec::from_iter(lines.clone())),
        };
        self.now += each * lines.len() as u64;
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
    pub(super) fn lock(&mut self, last: &mut LastHolder, table: Memory, cells: usize) -> u64 {
        let (core, costs) = (self.core(), &self.costs);
        // The cost of the node includes the work on these cells, so it is not added to `now`.
        let on_cells = cells as u64 * costs.locked_cell;
        let Transfer { wait, latency } = match &mut self.caches {
            Some(caches) => caches.lock((core, self.now), table, costs.lock + on_cells),
            None if last.core == core => Transfer { wait: 0, latency: 0 },
            None => {
                Transfer { wait: last.until.saturating_sub(self.now), latency: costs.lock_transfer }
            }
        };
        self.now += wait + latency + costs.lock;
        *last = LastHolder { core, until: self.now + on_cells };
        wait
    }

    /// The running worker waits for a signal, and spins for so many times the usual while. Returns
    /// whether it must give way.
    pub(super) fn wait(&mut self, spins: u32) -> bool {
        let thread = &mut self.threads[self.running];
        if std::mem::take(&mut thread.signalled) {
            return false;
        }
        thread.parks_at = Some(self.now + u64::from(spins) * self.costs.spin);
        self.exit();
        true
    }

    /// The running worker, whose wait has ended, clears its flag.
    pub(super) fn take_signal(&mut self) {
        self.touch(Memory::Signals, Touch::Atomic, &[self.running]);
    }

    pub(super) fn signal(&mut self, worker: usize) {
        self.touch(Memory::Signals, Touch::Atomic, &[worker]);
        let Some(parks_at) = self.threads[worker].parks_at.take() else {
            self.threads[worker].signalled = true;
            return;
        };
        let may_spin = self.layout.workers <= self.layout.cores;
        let delay = if may_spin && self.now < parks_at {
            if self.has_coherence() { 0 } else { self.costs.signal_to_spinner }
        } else {
            self.now += self.costs.unpark;
            self.costs.signal_to_parked
        };
        self.schedule(self.now + delay, Event::Wake(worker as u32));
    }

    /// The running worker leaves its core to the next in the queue.
    pub(super) fn exit(&mut self) {
        let core = self.core();
        let queue = self.queue_of(core);
        match self.ready[queue].pop_front() {
            Some(next) => self.start(next, core, self.now + self.costs.context_switch),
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
        self.threads[worker].slice_ends = tick + self.costs.time_slice;
        self.schedule(tick, Event::Resume(worker as u32));
    }

    fn queue_of(&self, core: usize) -> usize {
        if self.layout.pinned { core } else { 0 }
    }

    fn schedule(&mut self, tick: u64, event: Event) {
        self.events.push(Reverse((tick, event)));
    }
}
