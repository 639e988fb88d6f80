//! Inherited tables, which follow the tree and not the worker.

use leiserchess_tables::{ContinuationTable, HistoryTable, KillerTable, Locality, Seat};

use super::Search;
use crate::Profile;
use crate::schedule::{Effort, Host};

/// A copy of those of a worker's tables that are inherited. Usually neither is.
pub(super) struct Heritage {
    killers: Option<Box<KillerTable>>,
    history: Option<Box<HistoryTable>>,
    continuations: Option<Box<ContinuationTable>>,
}

/// A worker's stay at another's split point. At its end the worker has its own tables back, as it
/// may be an owner that was only helping while it waited.
pub(crate) struct Visit<'a> {
    search: &'a Search,
    worker: usize,
    set_aside: Heritage,
}

impl Heritage {
    pub(super) fn of(search: &Search, worker: usize) -> Self {
        let (config, (killers, history)) = (search.options.tables, own_tables(search, worker));
        let inherits_in =
            |profile| config.history == Locality::Inherited && search.options.profile == profile;
        let heritage = Self {
            killers: (config.killers == Locality::Inherited).then(Box::default),
            history: inherits_in(Profile::Classic).then(Box::default),
            continuations: inherits_in(Profile::Strong).then(Box::default),
        };
        heritage.killers.iter().for_each(|copy| copy.copy_from(killers));
        heritage.history.iter().for_each(|copy| copy.copy_from(history));
        heritage
            .continuations
            .iter()
            .for_each(|copy| copy.copy_from(own_continuations(search, worker)));
        heritage
    }

    /// Gives `worker` these tables until the visit is dropped.
    pub(super) fn lend<'a>(&self, search: &'a Search, worker: usize) -> Visit<'a> {
        let set_aside = Self::of(search, worker);
        self.hand_to(search, worker);
        Visit { search, worker, set_aside }
    }

    /// Lets the time pass that it takes to copy these tables so many times.
    pub(super) fn pay_for_copies(&self, copies: usize, host: &dyn Host) {
        let bytes = self.killers.as_deref().map_or(0, size_of_val)
            + self.history.as_deref().map_or(0, size_of_val)
            + self.continuations.as_ref().map_or(0, |_| ContinuationTable::BYTES);
        if bytes > 0 {
            host.spend(Effort::Copy(copies * bytes));
        }
    }

    fn hand_to(&self, search: &Search, worker: usize) {
        let (killers, history) = own_tables(search, worker);
        self.killers.iter().for_each(|copy| killers.copy_from(copy));
        self.history.iter().for_each(|copy| history.copy_from(copy));
        self.continuations
            .iter()
            .for_each(|copy| own_continuations(search, worker).copy_from(copy));
    }
}

impl Visit<'_> {
    /// The worker's own tables out, the split point's in, and its own back.
    pub(super) const COPIES: usize = 3;
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.set_aside.hand_to(self.search, self.worker);
    }
}

/// The core makes no difference to an inherited table.
fn own_tables(search: &Search, worker: usize) -> (&KillerTable, &HistoryTable) {
    let seat = Seat { worker, core: 0 };
    (search.tables.killers.get(seat), search.tables.history.get(seat))
}

fn own_continuations(search: &Search, worker: usize) -> &ContinuationTable {
    search.tables.continuations.get(Seat { worker, core: 0 })
}

#[cfg(test)]
mod tests {
    use super::super::tests::search_with;
    use super::*;

    #[test]
    fn a_thief_gets_the_tables_as_they_were_at_the_split_and_then_its_own_back() {
        for (config, inherits) in
            [("IK/IB", [true; 2]), ("IK/WB", [true, false]), ("WK/IB", [false, true])]
        {
            let search = search_with(config.parse().unwrap(), 2, 2);
            let learn = |worker, lesson: u8| {
                let (killers, history) = own_tables(&search, worker);
                killers.record(lesson, 1.try_into().unwrap());
                history.record_best(lesson.into());
            };
            let thief_knows = |lesson: u8| {
                let (killers, history) = own_tables(&search, 1);
                [killers.get(lesson)[0].is_some(), history.score(lesson.into()) > 0]
            };
            let (before_split, after_split, its_own) = (1, 2, 3);
            learn(0, before_split);
            learn(1, its_own);
            let heritage = Heritage::of(&search, 0);
            learn(0, after_split);

            let visit = heritage.lend(&search, 1);
            assert_eq!(thief_knows(before_split), inherits);
            assert_eq!(thief_knows(after_split), [false; 2]);
            assert_eq!(thief_knows(its_own), inherits.map(|replaced| !replaced));
            drop(visit);
            assert_eq!([thief_knows(before_split), thief_knows(its_own)], [[false; 2], [true; 2]]);
        }
    }
}
