//! A worker's way to its killer and history tables: which copy, behind which lock, and whether
//! a simulated machine watches its use.

use std::ops::Deref;
use std::sync::MutexGuard;

use arrayvec::ArrayVec;
use crossbeam_utils::CachePadded;
use leiserchess_tables::{
    BestMoveHistory, Copies, KillerTable, Locality, Seat, TableConfig, TranspositionTable,
};

use super::history::History;
use super::ordering::{HISTORY_BITS, HistoryScores};
use super::write_buffer::{MergedKillers, Uncommitted};
use crate::bounds::MAX_MOVES;
use crate::config::Config;
use crate::game::Candidate;
use crate::machine::host::{Effort, Host, LastHolder, Memory, TableLock, Touch};

/// The largest history that each worker copies for each round.
const MAX_COPIED_BYTES: usize = 16 << 10;

const MAX_LINES_AT_ONCE: usize = 4 * MAX_MOVES;

/// The tables of one search.
pub(crate) struct Tables<'a, H: History> {
    pub(super) transpositions: &'a TranspositionTable,
    pub(super) killers: Placed<'a, KillerTable>,
    pub(super) history: Placed<'a, H>,
    // For a scheduler with a barrier.
    pub(super) uncommitted: Uncommitted<H>,
    merged_killers: Option<MergedKillers<'a>>,
    /// For each worker, a global history as the round began, with the worker's own writes.
    history_in_round: Vec<CachePadded<H>>,
}

impl<'a, H: History> Tables<'a, H> {
    pub(crate) fn new(
        config: TableConfig,
        transpositions: &'a TranspositionTable,
        killers: &'a Copies<KillerTable>,
        history: &'a Copies<H>,
    ) -> Self {
        let killers = Placed::new(killers, config.killers, config.locks_killers(), Memory::Killers);
        let history = Placed::new(history, config.history, config.locks_history(), Memory::History);
        Self {
            transpositions,
            killers,
            history,
            uncommitted: Uncommitted::new(0),
            merged_killers: None,
            history_in_round: Vec::new(),
        }
    }

    /// Has the tables watched whose lines can move between the cores of a machine with coherence, and
    /// gets ready for rounds if the scheduler has them.
    pub(crate) fn on(mut self, config: &Config) -> Self {
        let may_migrate = Some(config.workers) > config.simulate && !config.wants_pinning();
        let is_watched = |locality| {
            let is_shared = matches!(locality, Locality::Global | Locality::Cache);
            config.has_coherence() && (is_shared || may_migrate)
        };
        self.killers.is_watched = is_watched(self.killers.locality);
        self.history.is_watched = is_watched(self.history.locality);
        if config.scheduler.is_repeatable() {
            self.uncommitted = Uncommitted::new(config.workers);
            let is_shared = matches!(config.tables.killers, Locality::Global | Locality::Cache);
            self.merged_killers = is_shared.then(|| MergedKillers::new(self.killers.copies));
            if self.history.is_global() && H::BYTES <= MAX_COPIED_BYTES && config.workers > 1 {
                self.history_in_round.resize_with(config.workers, CachePadded::default);
            }
        }
        self
    }

    /// The history that a worker in this seat reads.
    pub(super) fn history_at(&self, seat: Seat) -> Access<'_, H> {
        let placed = self.history.at(seat);
        Access { table: self.history_in_round(seat.worker).unwrap_or(placed.table), ..placed }
    }

    #[inline(always)]
    pub(super) fn history_in_round(&self, worker: usize) -> Option<&H> {
        self.history_in_round.get(worker).map(|own| &**own)
    }

    pub(super) fn begin_round(&self, worker: usize, host: &dyn Host) {
        if let Some(own) = self.history_in_round(worker) {
            own.copy_from(self.history.copies.get(Seat { worker, core: 0 }));
            host.spend(Effort::Copy(H::BYTES));
        }
    }

    /// A commit has a part for the history and the killers, and one for each shard of entries.
    pub(super) fn commit_parts(&self) -> usize {
        1 + self.uncommitted.shards()
    }

    /// Makes some of the writes that the workers have brought to the barrier.
    pub(super) fn commit(&self, part: usize, host: &dyn Host) {
        if let Some(shard) = part.checked_sub(1) {
            return self.uncommitted.commit_entries(shard, self.transpositions, host);
        }
        self.uncommitted.commit_history(self.history.copies.get(Seat { worker: 0, core: 0 }), host);
        self.merged_killers.iter().for_each(|killers| killers.merge(host));
    }
}

/// The copies of a table, with a lock for each if it is locked.
pub(super) struct Placed<'a, T> {
    copies: &'a Copies<T>,
    locality: Locality,
    locks: Option<Copies<TableLock>>,
    /// What a simulated machine calls each copy.
    memory: fn(usize) -> Memory,
    is_watched: bool,
}

impl<'a, T> Placed<'a, T> {
    fn new(
        copies: &'a Copies<T>,
        locality: Locality,
        is_locked: bool,
        memory: fn(usize) -> Memory,
    ) -> Self {
        Self {
            copies,
            locality,
            locks: is_locked.then(|| copies.alike()),
            memory,
            is_watched: false,
        }
    }

    /// The copy for a worker in this seat.
    pub(super) fn at(&self, seat: Seat) -> Access<'_, T> {
        let lock = self.locks.as_ref().map(|locks| locks.get(seat));
        let route = Route {
            lock,
            memory: (self.memory)(self.copies.index(seat)),
            is_watched: self.is_watched,
        };
        let route = (lock.is_some() || self.is_watched).then_some(route);
        Access { table: self.copies.get(seat), route, is_on: self.locality != Locality::Off }
    }

    pub(super) fn is_global(&self) -> bool {
        self.locality == Locality::Global
    }

    /// The worker's copy, if the table is inherited. Its core makes no difference then.
    pub(super) fn inherited(&self, worker: usize) -> Option<&'a T> {
        (self.locality == Locality::Inherited).then(|| self.copies.get(Seat { worker, core: 0 }))
    }
}

/// One copy of a table.
pub(super) struct Access<'a, T> {
    pub(super) table: &'a T,
    /// `None` for a table that is neither locked nor watched, so that one test rules out both.
    pub(super) route: Option<Route<'a>>,
    /// A table that is off is read as any other, but never written.
    pub(super) is_on: bool,
}

/// What stands between a worker and a copy of a table.
#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    pub(super) lock: Option<&'a TableLock>,
    pub(super) memory: Memory,
    pub(super) is_watched: bool,
}

/// A locked or watched table, while it is in use.
#[derive(Default)]
pub(super) struct Opened<'a> {
    pub(super) _lock: Option<MutexGuard<'a, LastHolder>>,
    /// The host to tell of the lines that are used, if it watches.
    pub(super) watcher: Option<(&'a dyn Host, Memory)>,
}

impl Opened<'_> {
    #[cold]
    #[inline(never)]
    fn note(&self, touch: Touch, lines: impl Iterator<Item = usize>) {
        let Some((host, memory)) = self.watcher else { return };
        let mut batch = ArrayVec::<usize, MAX_LINES_AT_ONCE>::new();
        lines.for_each(|line| batch.push(line));
        host.touch_table(memory, touch, &batch);
    }
}

/// A history table, with its lock if it has one. Drop it before the worker is used again, as a
/// simulated machine may then run another worker that wants the lock.
pub struct Guard<'a, H> {
    pub(super) table: &'a H,
    pub(super) opened: Option<Opened<'a>>,
}

impl<H> Guard<'_, H> {
    /// Tells a simulated machine which of the table's cache lines were used together, at most four
    /// for each move. In a real search, `lines` is never run.
    #[inline(always)]
    pub fn note(&self, touch: Touch, lines: impl Iterator<Item = usize>) {
        if let Some(opened) = &self.opened {
            opened.note(touch, lines);
        }
    }
}

impl<H> Deref for Guard<'_, H> {
    type Target = H;

    #[inline(always)]
    fn deref(&self) -> &H {
        self.table
    }
}

impl<const CELLS: usize> HistoryScores for Guard<'_, BestMoveHistory<CELLS>> {
    #[inline(always)]
    fn of(&self, candidate: Candidate) -> u32 {
        const { assert!(BestMoveHistory::<CELLS>::MAX_SCORE >> HISTORY_BITS == 0) };
        self.score(candidate.history_index.into())
    }

    #[inline(always)]
    fn note_reads(&self, candidates: impl Iterator<Item = Candidate>) {
        let kinds = candidates.map(|candidate| candidate.history_index.into());
        self.note(Touch::Load, kinds.map(BestMoveHistory::<CELLS>::line_of));
    }
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "threads can't be pinned")]
fn pinned_threads_share_just_what_their_configuration_says() {
    use leiserchess_tables::{Cpus, HistoryTable};

    use crate::machine::threads::{Pool, PoolSpec};

    let (cpus, transpositions) = (Cpus::detect(), TranspositionTable::new(1).unwrap());
    let (cores, workers) = (cpus.ids().len(), 2 * cpus.ids().len());
    let pool = Pool::spawn(PoolSpec { count: workers, pinned: true, forks: false }, cpus).unwrap();
    for config in TableConfig::all() {
        let killers = Copies::new(config.killers, workers, cores);
        let history = Copies::<HistoryTable>::new(config.history, workers, cores);
        let tables = Tables::new(config, &transpositions, &killers, &history);
        let written = std::sync::Barrier::new(workers);
        let look = |worker: usize| {
            let seat = Seat { worker, core: pool.host(worker, std::time::Instant::now()).core() };
            let (killers, history) = (tables.killers.at(seat).table, tables.history.at(seat).table);
            if worker == 0 {
                killers.record(1, 1.try_into().unwrap());
                history.record_best(1);
            }
            written.wait();
            let shares = [config.killers, config.history].map(|locality| match locality {
                Locality::Global => true,
                Locality::Processor => worker.is_multiple_of(cores),
                _ => worker == 0,
            });
            assert_eq!([killers.get(1)[0].is_some(), history.score(1) > 0], shares, "{config}");
        };
        pool.run(&look, &mut || ());
    }
}
