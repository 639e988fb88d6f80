//! Buffers for writes to the shared tables, for a scheduler that works in rounds.
//!
//! Nobody writes to the shared tables during a round, so what a worker reads doesn't depend on how
//! far the others have got. A worker does see its own entries for the transposition table at once.
//! It sees its own history writes too, if the history is small enough to copy for each round. If
//! the killers are shared, each worker uses a copy, and the copies are merged after the round.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crossbeam_utils::CachePadded;
use leiserchess_tables::{Copies, Entry, KillerTable, TranspositionTable};

use super::history::History;
use crate::bounds::MAX_PLY;
use crate::machine::host::{Effort, Host, Memory, Touch};

/// The size of the index into a worker's buffered entries. It is several times the number of
/// entries in a round, so that few keys collide. If two do, the worker doesn't see the older entry
/// until the commit.
const SLOTS: usize = 1 << 12;

/// During a commit, the cache line of an entry is prefetched this many entries before it is
/// written.
const PREFETCH_DISTANCE: usize = 8;

type Entries = Vec<(u64, Entry)>;

/// One worker's writes in the current round.
pub(super) struct WriteBuffer<H: History> {
    /// The entries for each shard of the transposition table. No two shards have a cache line in
    /// common, so they can be committed at the same time.
    entries: Vec<Entries>,
    /// The index of the last entry that was written for each key. An index is always checked
    /// against the entry's key, so this never needs clearing.
    latest: Box<[u32; SLOTS]>,
    history: Vec<H::Write>,
}

impl<H: History> WriteBuffer<H> {
    /// Probes `table` as if the buffer's entries had been written to it.
    #[inline(always)]
    pub(super) fn probe(&self, table: &TranspositionTable, key: u64) -> Option<Entry> {
        let committed = table.probe(key);
        self.get(self.shard(table, key), key).map(|own| over(committed, own)).or(committed)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, table: &TranspositionTable, key: u64, entry: Entry) {
        let shard = self.shard(table, key);
        let entry = over(self.get(shard, key), entry);
        self.latest[key as usize % SLOTS] = self.entries[shard].len() as u32;
        self.entries[shard].push((key, entry));
    }

    /// Buffers the writes. If the worker has its `own` copy of the history, they are also made
    /// there at once.
    #[inline(never)]
    pub(super) fn write_history(
        &mut self,
        writes: impl Iterator<Item = H::Write>,
        own: Option<&H>,
    ) {
        let earlier = self.history.len();
        self.history.extend(writes);
        if let Some(own) = own {
            self.history[earlier..].iter().for_each(|&write| own.write(write));
        }
    }

    #[inline(always)]
    fn shard(&self, table: &TranspositionTable, key: u64) -> usize {
        table.line_of(key) & (self.entries.len() - 1)
    }

    #[inline(always)]
    fn get(&self, shard: usize, key: u64) -> Option<Entry> {
        let index = self.latest[key as usize % SLOTS] as usize;
        self.entries[shard].get(index).filter(|own| own.0 == key).map(|own| own.1)
    }
}

/// Combines two entries as the table would: a new entry without a move keeps the older entry's
/// move.
fn over(older: Option<Entry>, mut entry: Entry) -> Entry {
    entry.best_move = entry.best_move.or(older.and_then(|older| older.best_move));
    entry
}

/// A list of writes from each worker.
struct Inbox<T>(Vec<CachePadded<Mutex<Vec<T>>>>);

impl<T> Inbox<T> {
    fn new(workers: usize) -> Self {
        Self((0..workers).map(|_| CachePadded::default()).collect())
    }

    /// Swaps a worker's `writes` with its list here, which is empty unless the search has stopped.
    fn take_from(&self, worker: usize, writes: &mut Vec<T>) {
        std::mem::swap(&mut *self.of(worker), writes);
    }

    /// Passes on each worker's writes in turn, and forgets them. Returns how many there were.
    fn drain(&self, mut commit: impl FnMut(&[T])) -> usize {
        let drain = |worker| {
            let mut writes = self.of(worker);
            commit(&writes);
            writes.drain(..).len()
        };
        (0..self.0.len()).map(drain).sum()
    }

    fn of(&self, worker: usize) -> MutexGuard<'_, Vec<T>> {
        // After a panic the search is thrown away, so what the lock held doesn't matter.
        self.0[worker].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The writes that workers have brought to the barrier.
pub(super) struct Uncommitted<H: History> {
    /// The entries for each shard. The number of shards is a power of two.
    entries: Vec<Inbox<(u64, Entry)>>,
    history: Inbox<H::Write>,
}

impl<H: History> Uncommitted<H> {
    /// The number of shards grows with the square root of the number of workers. More shards let
    /// more workers commit at once, but each shard has to fetch a cache line from every worker.
    pub(super) fn new(workers: usize) -> Self {
        let shards = (workers.isqrt() + 1).next_power_of_two();
        Self {
            entries: (0..shards).map(|_| Inbox::new(workers)).collect(),
            history: Inbox::new(workers),
        }
    }

    pub(super) fn shards(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn new_buffer(&self) -> WriteBuffer<H> {
        let entries = vec![Entries::new(); self.shards()];
        WriteBuffer { entries, latest: Box::new([0; SLOTS]), history: Vec::new() }
    }

    /// Empties a worker's buffer.
    pub(super) fn take_from(&self, worker: usize, buffer: &mut WriteBuffer<H>) {
        let shards = self.entries.iter().zip(&mut buffer.entries);
        shards.for_each(|(inbox, entries)| inbox.take_from(worker, entries));
        self.history.take_from(worker, &mut buffer.history);
    }

    pub(super) fn commit_entries(&self, shard: usize, table: &TranspositionTable, host: &dyn Host) {
        let count = self.entries[shard].drain(|entries| {
            let lines = entries.iter().map(|&(key, _)| table.line_of(key));
            touch(host, Memory::Transpositions, lines);
            for (index, &(key, entry)) in entries.iter().enumerate() {
                if let Some(&(upcoming, _)) = entries.get(index + PREFETCH_DISTANCE) {
                    table.prefetch(upcoming);
                }
                table.store(key, entry);
            }
        });
        host.spend(Effort::CommitEntries(count));
    }

    pub(super) fn commit_history(&self, table: &H, host: &dyn Host) {
        let count = self.history.drain(|writes| {
            touch(
                host,
                Memory::History(0),
                writes.iter().filter_map(|&it| H::line_of(H::cell_of(it))),
            );
            writes.iter().for_each(|&write| table.write(write));
        });
        host.spend(Effort::CommitCells(count));
    }
}

/// Charges a simulated machine for the lines that a commit takes.
fn touch(host: &dyn Host, memory: Memory, lines: impl Iterator<Item = usize>) {
    if host.has_coherence() {
        host.touch_table(memory, Touch::Update, &Vec::from_iter(lines));
    }
}

/// A killer table that all workers share, although each writes to its own copy during a round.
pub(super) struct MergedKillers<'a> {
    copies: &'a Copies<KillerTable>,
    /// What every copy held when the round began.
    merged: KillerTable,
}

impl<'a> MergedKillers<'a> {
    pub(super) fn new(copies: &'a Copies<KillerTable>) -> Self {
        let merged = KillerTable::default();
        copies.iter().take(1).for_each(|first| merged.copy_from(first));
        Self { copies, merged }
    }

    /// Records the killers of each copy that has changed, in order, and gives all copies the result.
    pub(super) fn merge(&self, host: &dyn Host) {
        let mut cells = 0;
        for ply in 0..MAX_PLY as u8 {
            let before = self.merged.get(ply);
            let mut changed = self.copies.iter().filter(|copy| copy.get(ply) != before).peekable();
            if changed.peek().is_some() {
                changed.for_each(|copy| record_both(&self.merged, copy, ply));
                self.copies.iter().for_each(|copy| record_both(copy, &self.merged, ply));
            }
            cells += self.copies.iter().count();
        }
        host.spend(Effort::CommitCells(cells));
    }
}

fn record_both(to: &KillerTable, from: &KillerTable, ply: u8) {
    from.get(ply).into_iter().rev().flatten().for_each(|killer| to.record(ply, killer));
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use leiserchess_tables::{Bound, Cpus, HistoryTable, Locality, Seat};

    use super::*;
    use crate::game::Move;
    use crate::machine::threads::{Pool, PoolSpec};
    use crate::tree::history::Tried;

    fn pool() -> Pool {
        Pool::spawn(PoolSpec { count: 1, pinned: false, forks: false }, Cpus::detect()).unwrap()
    }

    #[test]
    fn a_write_reaches_the_others_at_the_commit_in_the_order_of_the_workers() {
        let (table, history) = (TranspositionTable::new(1).unwrap(), HistoryTable::default());
        let entry = |score, mv| Entry::new(score, Bound::Exact, 1, Move::new(mv));
        let uncommitted = Uncommitted::<HistoryTable>::new(2);
        let mut buffers = [(); 2].map(|()| uncommitted.new_buffer());
        table.store(7, entry(1, 5));
        buffers[1].store(&table, 7, entry(2, 0));
        assert_eq!(buffers[1].probe(&table, 7), Some(entry(2, 5)));
        assert_eq!(buffers[0].probe(&table, 7), Some(entry(1, 5)));
        buffers[0].store(&table, 7, entry(3, 6));
        buffers[0].write_history([Tried { kind: 4, is_best: true }].into_iter(), None);

        [1, 0].into_iter().for_each(|worker| uncommitted.take_from(worker, &mut buffers[worker]));
        assert_eq!((table.probe(7), history.score(4)), (Some(entry(1, 5)), 0));
        let pool = pool();
        let host = &pool.host(0, Instant::now());
        (0..uncommitted.shards()).for_each(|shard| uncommitted.commit_entries(shard, &table, host));
        uncommitted.commit_history(&history, host);
        assert_eq!(buffers[0].probe(&table, 7), Some(entry(2, 6)));
        assert!(history.score(4) > 0);
    }

    #[test]
    fn merged_killers_are_the_last_two_of_the_workers_that_wrote() {
        let copies = Copies::<KillerTable>::new(Locality::Worker, 3, 3);
        let of = |worker| copies.get(Seat { worker, core: 0 });
        let killers = MergedKillers::new(&copies);
        for (worker, ply, mv) in [(1, 2, 20), (0, 2, 10), (2, 3, 30)] {
            of(worker).record(ply, Move::new(mv).unwrap());
        }
        killers.merge(&pool().host(0, Instant::now()));
        for copy in copies.iter() {
            assert_eq!(
                [2, 3].map(|ply| copy.get(ply)),
                [[20, 10], [30, 0]].map(|it| it.map(Move::new))
            );
        }
    }
}
