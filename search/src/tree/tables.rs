//! How a worker reaches its killer and history tables: which copy it uses, and whether that is
//! locked or watched. A table is *watched* if a simulated machine is told of each cache line that
//! is used.

use std::ops::Deref;
use std::sync::MutexGuard;

use arrayvec::ArrayVec;
use crossbeam_utils::CachePadded;
use leiserchess_tables::{Copies, KillerTable, Locality, Seat, TableConfig, TranspositionTable};

use super::history::History;
use super::ordering::HistoryScores;
use super::write_buffer::{MergedKillers, Uncommitted};
use crate::bounds::MAX_MOVES;
use crate::config::Config;
use crate::game::Candidate;
use crate::machine::host::{Effort, Host, LastHolder, Memory, TableLock, Touch};

/// In a search with rounds, each worker gets its own copy of a global history for each round,
/// unless the table is larger than this.
const MAX_COPIED_BYTES: usize = 16 << 10;

const MAX_LINES_AT_ONCE: usize = 4 * MAX_MOVES;

/// The tables of one search.
pub(crate) struct Tables<'a, H: History> {
    pub(super) transpositions: &'a TranspositionTable,
    pub(super) killers: Placed<'a, KillerTable>,
    pub(super) history: Placed<'a, H>,
    // These last fields are used only by a scheduler that works in rounds.
    pub(super) uncommitted: Uncommitted<H>,
    merged_killers: Option<MergedKillers<'a>>,
    /// Each worker's copy of a global history. It has what the table held when the round began, and
    /// the worker's own writes since then.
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

    /// Prepares the tables for this machine and scheduler. On a machine with coherence, a table is
    /// watched if its cache lines can move between cores. A scheduler with rounds gets its buffers.
    pub(crate) fn on(mut self, config: &Config) -> Self {
        let may_migrate =
            Some(config.workers) > config.simulated_cores() && !config.wants_pinning();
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

    /// A commit has one part for the history and the killers together, and one for each shard of
    /// the transposition table.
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
    pub(super) copies: &'a Copies<T>,
    locality: Locality,
    locks: Option<Copies<TableLock>>,
    /// Gives the name by which a simulated machine knows each copy.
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

    /// The worker's copy, if the table is inherited. An inherited copy doesn't depend on the core.
    pub(super) fn inherited(&self, worker: usize) -> Option<&'a T> {
        (self.locality == Locality::Inherited).then(|| self.copies.get(Seat { worker, core: 0 }))
    }
}

/// One copy of a table.
pub(super) struct Access<'a, T> {
    pub(super) table: &'a T,
    /// This is `None` for a table that is neither locked nor watched, so that the usual case costs
    /// a single test.
    pub(super) route: Option<Route<'a>>,
    /// A table that is switched off is read like any other, but is never written.
    pub(super) is_on: bool,
}

/// The lock of a copy of a table, and what a simulated machine needs in order to watch it.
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
    /// If the table is watched, the host to tell of the cache lines that are used, and the table's
    /// name.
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

/// An open history table, which holds the table's lock if it has one. Drop it before you use the
/// worker again, because a simulated machine may then run another worker that wants the lock.
pub struct Guard<'a, H> {
    pub(super) table: &'a H,
    pub(super) opened: Option<Opened<'a>>,
}

impl<H: History> Guard<'_, H> {
    /// Tells a simulated machine which cells were used together, at most four for each move. In a real
    /// search, `cells` is never run.
    #[inline(always)]
    pub(super) fn note(&self, touch: Touch, cells: impl Iterator<Item = H::Cell>) {
        if let Some(opened) = &self.opened {
            opened.note(touch, cells.filter_map(H::line_of));
        }
    }

    #[inline(always)]
    pub(super) fn sum<const N: usize>(&self, cells: [H::Cell; N]) -> i32 {
        let mut sum = 0;
        for cell in cells {
            sum += self.table.read(cell);
        }
        sum
    }
}

impl<H> Deref for Guard<'_, H> {
    type Target = H;

    #[inline(always)]
    fn deref(&self) -> &H {
        self.table
    }
}

/// Scores each move by the sum of the cells that a profile names for it.
pub(super) struct SumOfCells<'a, H, F> {
    pub(super) table: Guard<'a, H>,
    pub(super) cells: F,
}

impl<H: History, F, const N: usize> HistoryScores for SumOfCells<'_, H, F>
where
    F: Fn(Candidate) -> [H::Cell; N],
{
    #[inline(always)]
    fn of(&self, candidate: Candidate) -> u32 {
        (self.table.sum((self.cells)(candidate)) - N as i32 * H::MIN_SCORE) as u32
    }

    #[inline(always)]
    fn charge_for(&self, candidates: impl Iterator<Item = Candidate>) {
        self.table.note(Touch::Load, candidates.flat_map(&self.cells));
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
