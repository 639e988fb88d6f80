//! How long a core stalls for the cache lines that it needs from other cores.
//!
//! - A read misses if another core has written the line since this core last had it. The line then
//!   comes from the nearest core that has it.
//! - A write takes the line from every core that has it, so the farthest of them sets the time.
//! - Transfers of one line wait in a queue. A write, or the first read after a write, keeps the line
//!   busy for the whole transfer. A further read keeps it busy for `shared_read`.
//! - A core stalls for the queue and the transfer, less the part that it can overlap with other
//!   work. An atomic operation overlaps with nothing, and neither does a miss between the two atomic
//!   operations of a lock.
//! - The history scores of a node's moves are read together, and updated together. That costs the
//!   longest of the misses, and a share of each other one.
//! - A lock is a line that stays busy for as long as the lock is held. A worker that waits for it
//!   spins, whereas a real one would soon go to sleep.
//! - The cores remember as many lines of the transposition table as their own caches hold in all.
//!   A forgotten line is free, because the cost of a node already includes a miss to memory.
//!
//! The tables' lines are those of the real tables. The scheduler's lines are an approximation,
//! because a real split point lies wherever the allocator puts it. The model leaves out evictions
//! from the killer and history tables, prefetchers that fetch a line's neighbour, and the transfer
//! of inherited tables' copies.

use leiserchess_tables::Topology;

use super::directory::{Directory, Transfer};
use crate::model::Coherence;
use leiserchess_search::Counters;
use leiserchess_search::machine::{Memory, Touch};

pub(super) struct Caches {
    pub(super) costs: Coherence,
    directory: Directory,
    /// The table whose lock was taken last. A stall in that table keeps its lock held.
    locked: Option<Memory>,
    /// Room for [`Directory::sift`].
    missing: Vec<usize>,
    pub(super) counters: Counters,
}

/// Transfers that are under way at once.
#[derive(Default)]
struct Misses {
    count: u64,
    /// When the last one ends, from when they were asked for.
    longest: u64,
    total_latency: u64,
    greatest_latency: u64,
}

impl Misses {
    /// Returns the ticks until the line is there.
    #[inline(always)]
    fn add(&mut self, transfer: Option<Transfer>) -> u64 {
        let Some(Transfer { wait, latency }) = transfer else { return 0 };
        self.count += 1;
        self.longest = self.longest.max(wait + latency);
        self.total_latency += latency;
        self.greatest_latency = self.greatest_latency.max(latency);
        wait + latency
    }

    fn stall(&self, further_percent: u64, overlap: u64) -> u64 {
        let further = (self.total_latency - self.greatest_latency) * further_percent / 100;
        (self.longest + further).saturating_sub(overlap)
    }
}

impl Caches {
    pub(super) fn new(costs: Coherence, topology: &Topology) -> Self {
        let directory = Directory::new(costs, topology);
        Self { costs, directory, locked: None, missing: Vec::new(), counters: Counters::default() }
    }

    /// `core` uses these lines at `now`, all at once. Returns its stall, if any line had to move.
    #[inline(always)]
    pub(super) fn touch(
        &mut self,
        (core, now): (usize, u64),
        memory: Memory,
        touch: Touch,
        lines: &[usize],
    ) -> Option<u64> {
        let mut lines = lines;
        if touch == Touch::Load && lines.len() > 1 {
            self.directory.sift(core, memory, lines, &mut self.missing);
            lines = &self.missing;
        }
        let (mut loads, mut stores) = (Misses::default(), Misses::default());
        for &line in lines {
            let mut line = self.directory.line(core, memory, line);
            match touch {
                Touch::Load => loads.add(line.read(now)),
                Touch::Store | Touch::Atomic => stores.add(line.write(now)),
                Touch::Update => {
                    let loaded = now + loads.add(line.read(now));
                    stores.add(line.write(loaded))
                }
            };
        }
        (loads.count + stores.count > 0).then(|| self.stall(core, memory, touch, [loads, stores]))
    }

    fn stall(&mut self, core: usize, memory: Memory, touch: Touch, misses: [Misses; 2]) -> u64 {
        let (costs, [loads, stores]) = (&self.costs, misses);
        let is_probe = memory == Memory::Transpositions && touch == Touch::Load;
        let is_locked = self.locked == Some(memory);
        let early = if is_probe { costs.prefetch } else { 0 };
        let load_overlap = if is_locked { 0 } else { costs.load_overlap + early };
        let store_overlap =
            if is_locked || touch == Touch::Atomic { 0 } else { costs.store_overlap };
        let stall = loads.stall(costs.further_miss_percent, load_overlap)
            + stores.stall(costs.further_miss_percent, store_overlap);
        if is_locked {
            self.directory.line(core, Memory::Locks, lock_of(memory)).hold_longer(stall);
        }
        self.count(memory, loads.count + stores.count, stall);
        stall
    }

    /// `core` asks at `now` for the lock of `table`, to hold it for `ticks` and its stalls there.
    pub(super) fn lock(
        &mut self,
        (core, now): (usize, u64),
        table: Memory,
        ticks: u64,
    ) -> Transfer {
        let mut line = self.directory.line(core, Memory::Locks, lock_of(table));
        let moved = line.write(now);
        let transfer = moved.unwrap_or(Transfer { wait: 0, latency: 0 });
        line.hold_until(now + transfer.wait + transfer.latency + ticks);
        self.locked = Some(table);
        self.count(Memory::Locks, moved.is_some().into(), transfer.latency);
        transfer
    }

    fn count(&mut self, memory: Memory, transfers: u64, stall: u64) {
        let all = &mut self.counters;
        let (total_transfers, total_stall) = match memory {
            Memory::Killers(_) => (&mut all.killer_transfers, &mut all.killer_stall_ns),
            Memory::History(_) => (&mut all.history_transfers, &mut all.history_stall_ns),
            Memory::Transpositions => (&mut all.tt_transfers, &mut all.tt_stall_ns),
            Memory::Locks => (&mut all.lock_transfers, &mut all.lock_stall_ns),
            _ => (&mut all.scheduler_transfers, &mut all.scheduler_stall_ns),
        };
        *total_transfers += transfers;
        *total_stall += stall;
    }
}

/// The line of a table's lock, among [`Memory::Locks`].
fn lock_of(table: Memory) -> usize {
    match table {
        Memory::Killers(copy) => 2 * copy,
        Memory::History(copy) => 2 * copy + 1,
        _ => unreachable!("only killers and history have locks"),
    }
}
