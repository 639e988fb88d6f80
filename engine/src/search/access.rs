//! A worker's way to its killer and history tables: which copy, behind which lock.

use std::ops::Deref;
use std::sync::MutexGuard;

use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, Ruleset};
use leiserchess_tables::{Copies, KillerTable, Locality, Seat};

use super::{Search, Searcher, Style};
use crate::schedule::{LastHold, TableLock};

/// About how many history scores it takes to order a node's moves.
pub(super) const CELLS_TO_ORDER: usize = 60;

/// One copy of a table.
pub(super) struct Access<'a, T> {
    pub(super) table: &'a T,
    lock: Option<&'a TableLock>,
    /// A table that is switched off is one that is never written.
    pub(super) learns: bool,
}

/// A table to use now. Drop it before the host is called, which may run another worker.
pub(super) struct Open<'a, T> {
    table: &'a T,
    _guard: Option<MutexGuard<'a, LastHold>>,
}

impl<T> Deref for Open<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.table
    }
}

/// A lock for each copy of the tables that are locked.
pub(super) struct Locks {
    pub(super) killers: Option<Copies<TableLock>>,
    pub(super) history: Option<Copies<TableLock>>,
}

impl Search {
    /// The killers and the history of a worker in this seat.
    pub(super) fn tables_at<S: Style>(
        &self,
        seat: Seat,
    ) -> (Access<'_, KillerTable>, Access<'_, S::History>) {
        fn access<'a, T>(
            copies: &'a Copies<T>,
            locks: &'a Option<Copies<TableLock>>,
            locality: Locality,
            seat: Seat,
        ) -> Access<'a, T> {
            let lock = locks.as_ref().map(|locks| locks.get(seat));
            Access { table: copies.get(seat), lock, learns: locality != Locality::Off }
        }
        let (tables, locks, config) = (&self.tables, &self.locks, self.options.tables);
        (
            access(&tables.killers, &locks.killers, config.killers, seat),
            access(S::history(tables), &locks.history, config.history, seat),
        )
    }
}

impl<'a, R: Ruleset, C: Cpu, S: Style> Searcher<'a, R, C, S> {
    /// The newer and the older killer.
    #[inline(always)]
    pub(super) fn killers_at(&mut self, ply: u8) -> [Option<Move>; 2] {
        let killers = self.use_killers(move |killers| killers.get(ply));
        killers.map(|killer| killer.map(Move::unpack))
    }

    #[inline(always)]
    pub(super) fn record_killer(&mut self, ply: u8, cutoff: Move) {
        if self.killers.learns {
            self.use_killers(move |killers| killers.record(ply, cutoff.pack()));
        }
    }

    #[inline(always)]
    pub(super) fn history_to_write(&mut self, cells: usize) -> Option<Open<'a, S::History>> {
        self.history.learns.then(|| self.open_history(cells))
    }

    /// Opens the history, to use about so many `cells` of it.
    #[inline(always)]
    pub(super) fn open_history(&mut self, cells: usize) -> Open<'a, S::History> {
        let guard = self.history.lock.map(|lock| self.take_lock(lock, cells));
        Open { table: self.history.table, _guard: guard }
    }

    /// Nearly every node does this, so the guard is kept out of line too.
    #[inline(always)]
    fn use_killers<T>(&mut self, action: impl FnOnce(&KillerTable) -> T) -> T {
        match self.killers.lock {
            None => action(self.killers.table),
            Some(lock) => self.use_locked_killers(lock, action),
        }
    }

    #[cold]
    #[inline(never)]
    fn use_locked_killers<T>(
        &mut self,
        lock: &'a TableLock,
        action: impl FnOnce(&KillerTable) -> T,
    ) -> T {
        let _guard = self.take_lock(lock, 1);
        action(self.killers.table)
    }

    #[cold]
    #[inline(never)]
    fn take_lock(&mut self, lock: &'a TableLock, cells: usize) -> MutexGuard<'a, LastHold> {
        // Simulated workers must reach a lock in the order of their clocks.
        self.spend_nodes();
        let (guard, wait) = self.host.lock(lock, cells);
        let counters = &mut self.own.counters;
        counters.locks += 1;
        counters.lock_waits += u64::from(wait.is_some());
        counters.lock_wait_ns += wait.unwrap_or_default().as_nanos() as u64;
        guard
    }
}
