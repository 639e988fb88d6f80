//! Inherited tables. A helper starts with a copy of the owner's tables as they were at the split,
//! instead of its own.

use leiserchess_tables::KillerTable;

use super::history::History;
use super::tables::Tables;
use crate::machine::host::{Effort, Host};

/// A copy of a worker's inherited tables. Usually no table is inherited, and it is empty.
pub(super) struct Snapshot<H> {
    killers: Option<Box<KillerTable>>,
    history: Option<Box<H>>,
}

impl<H: History> Snapshot<H> {
    pub(super) fn of(tables: &Tables<H>, worker: usize) -> Self {
        fn copy<T: Default>(table: &T, copy_from: fn(&T, &T)) -> Box<T> {
            let copy = Box::default();
            copy_from(&copy, table);
            copy
        }
        Self {
            killers: tables.killers.inherited(worker).map(|own| copy(own, KillerTable::copy_from)),
            history: tables.history.inherited(worker).map(|own| copy(own, H::copy_from)),
        }
    }

    /// Runs `body` while `worker` has these tables. The worker gets its own tables back afterwards,
    /// because it may be an owner that is only helping while it waits.
    pub(super) fn lend(&self, tables: &Tables<H>, worker: usize, body: &mut dyn FnMut()) {
        let own = Self::of(tables, worker);
        self.restore(tables, worker);
        body();
        own.restore(tables, worker);
    }

    /// Charges the host for making this many copies of the tables.
    pub(super) fn spend_copies(&self, copies: usize, host: &dyn Host) {
        let bytes = self.killers.as_ref().map_or(0, |_| KillerTable::BYTES)
            + self.history.as_ref().map_or(0, |_| H::BYTES);
        if bytes > 0 {
            host.spend(Effort::Copy(copies * bytes));
        }
    }

    /// Makes these the tables of `worker`.
    pub(super) fn restore(&self, tables: &Tables<H>, worker: usize) {
        if let Some((own, copy)) = tables.killers.inherited(worker).zip(self.killers.as_deref()) {
            own.copy_from(copy);
        }
        if let Some((own, copy)) = tables.history.inherited(worker).zip(self.history.as_deref()) {
            own.copy_from(copy);
        }
    }
}

#[test]
fn a_thief_gets_the_tables_as_they_were_at_the_split_and_then_its_own_back() {
    use leiserchess_tables::{Copies, HistoryTable, Seat, TableConfig, TranspositionTable};

    let transpositions = TranspositionTable::new(1).unwrap();
    for (config, inherits) in
        [("IK/IB", [true; 2]), ("IK/WB", [true, false]), ("WK/IB", [false, true])]
    {
        let config: TableConfig = config.parse().unwrap();
        let killers = Copies::new(config.killers, 2, 2);
        let history = Copies::<HistoryTable>::new(config.history, 2, 2);
        let tables = Tables::new(config, &transpositions, &killers, &history);
        let [owner, thief] = [0, 1].map(|worker| Seat { worker, core: 0 });
        let write = |seat, cell: u8| {
            killers.get(seat).record(cell, 1.try_into().unwrap());
            history.get(seat).record_best(cell.into());
        };
        let thief_has = |cell: u8| {
            [killers.get(thief).get(cell)[0].is_some(), history.get(thief).score(cell.into()) > 0]
        };
        let (before_split, after_split, its_own) = (1, 2, 3);
        write(owner, before_split);
        write(thief, its_own);
        let snapshot = Snapshot::of(&tables, 0);
        write(owner, after_split);

        let mut seen = None;
        snapshot.lend(&tables, 1, &mut || {
            seen = Some([before_split, after_split, its_own].map(thief_has))
        });
        assert_eq!(seen, Some([inherits, [false; 2], inherits.map(|replaced| !replaced)]));
        assert_eq!([before_split, its_own].map(thief_has), [[false; 2], [true; 2]]);
    }
}
