//! A worker's way to its killer and history tables: which copy, and behind which lock.

use std::ops::Deref;
use std::sync::MutexGuard;

use leiserchess_tables::{
    BestMoveHistory, ContinuationTable, Copies, KillerTable, Locality, Seat, TableConfig,
    TranspositionTable,
};

use super::node::MoveResults;
use super::ordering::{HISTORY_BITS, HistoryScores};
use crate::game::Candidate;
use crate::machine::host::{LastHolder, TableLock};

/// A profile's history table, to which the history's locality applies.
pub trait History: Default + Send + Sync + 'static {
    /// The memory that it takes, which sets the simulated cost of a copy.
    const BYTES: usize = size_of::<Self>();

    /// Takes over all that `other` holds.
    fn copy_from(&self, other: &Self);
}

impl<const CELLS: usize> History for BestMoveHistory<CELLS> {
    fn copy_from(&self, other: &Self) {
        self.copy_from(other);
    }
}

impl<const CELLS: usize, const CONTEXTS: usize> History for ContinuationTable<CELLS, CONTEXTS> {
    const BYTES: usize = Self::BYTES;

    fn copy_from(&self, other: &Self) {
        self.copy_from(other);
    }
}

/// The tables of one search.
pub(crate) struct Tables<'a, H> {
    pub(super) transpositions: &'a TranspositionTable,
    pub(super) killers: Placed<'a, KillerTable>,
    pub(super) history: Placed<'a, H>,
}

impl<'a, H> Tables<'a, H> {
    pub(crate) fn new(
        config: TableConfig,
        transpositions: &'a TranspositionTable,
        killers: &'a Copies<KillerTable>,
        history: &'a Copies<H>,
    ) -> Self {
        let killers = Placed::new(killers, config.killers, config.locks_killers());
        let history = Placed::new(history, config.history, config.locks_history());
        Self { transpositions, killers, history }
    }
}

/// The copies of a table, with a lock for each if it is locked.
pub(super) struct Placed<'a, T> {
    copies: &'a Copies<T>,
    locality: Locality,
    locks: Option<Copies<TableLock>>,
}

impl<'a, T> Placed<'a, T> {
    fn new(copies: &'a Copies<T>, locality: Locality, is_locked: bool) -> Self {
        Self { copies, locality, locks: is_locked.then(|| copies.alike()) }
    }

    /// The copy for a worker in this seat.
    pub(super) fn at(&self, seat: Seat) -> Access<'_, T> {
        let lock = self.locks.as_ref().map(|locks| locks.get(seat));
        Access { table: self.copies.get(seat), lock, is_on: self.locality != Locality::Off }
    }

    /// The worker's copy, if the table is inherited. Its core makes no difference then.
    pub(super) fn inherited(&self, worker: usize) -> Option<&'a T> {
        (self.locality == Locality::Inherited).then(|| self.copies.get(Seat { worker, core: 0 }))
    }
}

/// One copy of a table.
pub(super) struct Access<'a, T> {
    pub(super) table: &'a T,
    pub(super) lock: Option<&'a TableLock>,
    /// A table that is off is read as any other, but never written.
    pub(super) is_on: bool,
}

/// A history table, with its lock if it has one. Drop it before the worker is used again, as a
/// simulated machine may then run another worker that wants the lock.
pub struct Guard<'a, H> {
    pub(super) table: &'a H,
    pub(super) _lock: Option<MutexGuard<'a, LastHolder>>,
}

impl<H> Deref for Guard<'_, H> {
    type Target = H;

    #[inline(always)]
    fn deref(&self) -> &H {
        self.table
    }
}

impl<const CELLS: usize> Guard<'_, BestMoveHistory<CELLS>> {
    /// Rewards a node's best move, and lets the scores of its other moves decay.
    #[inline(always)]
    pub fn update(&self, results: &MoveResults) {
        let (before, from_best) = results.tried.split_at(results.best_index);
        self.record_best(from_best[0].history_index.into());
        for others in [before, &from_best[1..]] {
            others.iter().for_each(|other| self.record_tried(other.history_index.into()));
        }
    }
}

impl<const CELLS: usize> HistoryScores for Guard<'_, BestMoveHistory<CELLS>> {
    #[inline(always)]
    fn of(&self, candidate: Candidate) -> u32 {
        const { assert!(BestMoveHistory::<CELLS>::MAX_SCORE >> HISTORY_BITS == 0) };
        self.score(candidate.history_index.into())
    }
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "threads can't be pinned")]
fn pinned_threads_share_just_what_their_configuration_says() {
    use leiserchess_tables::{Cpus, HistoryTable};

    use crate::machine::host::Host;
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
