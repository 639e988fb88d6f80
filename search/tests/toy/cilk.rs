//! Whose tables a split node writes.

use std::collections::BTreeSet;
use std::sync::mpsc;

use leiserchess_search::{Config, Limits, SchedulerKind, Searcher, Splitting};

use crate::{Epilogue, Toy, search};

/// The epilogues of a search in which each of four workers has its own tables, and every node splits.
fn epilogues(scheduler: SchedulerKind, finder_writes_killer: bool) -> Vec<Epilogue> {
    let splitting = Splitting { min_depth: 1, finder_writes_killer, ..Splitting::default() };
    let (tables, simulate) = ("WK/WB".parse().unwrap(), crate::four_cores());
    let config = Config { workers: 4, scheduler, splitting, tables, simulate, ..Config::default() };
    let (sender, epilogues) = mpsc::channel();
    let profile = Toy { epilogues: Some(sender), ..Toy::default() };
    search(&mut Searcher::new(config).unwrap(), profile, &Limits::depth(7)).unwrap();
    epilogues.try_iter().collect()
}

#[test]
fn only_under_cilk_does_another_worker_end_a_node_and_then_with_its_own_tables() {
    for (scheduler, moves) in [(SchedulerKind::Steal, false), (SchedulerKind::Cilk, true)] {
        let all = epilogues(scheduler, false);
        assert_eq!(all.iter().any(|it| it.entered_by != it.ended_by), moves);
        let tables = BTreeSet::from_iter(all.iter().map(|it| it.history));
        let seats = BTreeSet::from_iter(all.iter().map(|it| (it.ended_by, it.history)));
        assert_eq!([tables.len(), seats.len()], [4, 4]);
    }
}

#[test]
fn the_killer_is_written_by_whoever_ends_the_node_or_else_by_its_finder_alone() {
    let late_cutoffs = |by_finder| {
        let mut all = epilogues(SchedulerKind::Cilk, by_finder);
        all.retain(|it| it.late_cutoff.is_some());
        all
    };
    let by_last = late_cutoffs(false);
    assert!(by_last.iter().all(|it| it.killer[1] == it.late_cutoff));
    assert!(by_last.iter().any(|it| it.killer[0] != it.killer[1]));

    let by_finder = late_cutoffs(true);
    assert!(by_finder.iter().all(|it| it.killer[0] == it.killer[1]));
    // Most nodes end on the worker that found the cutoff, but not all.
    let found_by_another = by_finder.iter().filter(|it| it.killer[1] != it.late_cutoff).count();
    assert!((1..by_finder.len() / 10).contains(&found_by_another), "{found_by_another}");
}
