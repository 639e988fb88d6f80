//! Locked, inherited and absent tables.

use leiserchess_engine::Report;

use crate::{essence, search_start};

#[test]
fn one_worker_searches_the_same_tree_with_locks_or_inheritance() {
    let plain = search_start("", 5);
    assert_eq!(plain.counters.locks, 0);
    assert_eq!(essence(search_start("tables=IK/IB", 5)), essence(plain.clone()));

    let locks = ["LGK/WB", "WK/LPB", "LWK/LGB"].map(|tables| {
        let report = search_start(&format!("tables={tables}"), 5);
        assert_eq!((report.nodes, &report.lines), (plain.nodes, &plain.lines), "{tables}");
        assert_eq!((report.counters.lock_waits, report.counters.lock_wait_ns), (0, 0));
        report.counters.locks
    });
    assert!(locks[0] > plain.counters.cutoffs && locks[1] > plain.counters.cutoffs);
    assert_eq!(locks[0] + locks[1], locks[2]);
}

#[test]
fn a_table_that_is_off_orders_nothing() {
    let [both, no_killers, no_history, neither] =
        ["WK/WB", "NK/WB", "WK/NB", "NK/NB"].map(|t| search_start(&format!("tables={t}"), 6));
    assert_eq!([no_killers.counters.killer_cutoffs, neither.counters.killer_cutoffs], [0, 0]);
    assert!(no_history.counters.killer_cutoffs > 0);
    assert!(both.nodes < no_history.nodes && no_killers.nodes < neither.nodes);
}

#[test]
fn simulated_workers_wait_only_for_locks_that_they_share() {
    let run = |tables: &str| search_start(&format!("simulate=8 threads=8 tables={tables}"), 6);
    let [free, private, shared] = ["WK/WB", "LWK/LWB", "LGK/LGB"].map(run);
    assert!(private.counters.locks > 0 && private.counters.lock_waits == 0);
    assert!(shared.counters.lock_waits > shared.counters.locks / 2);
    assert!(shared.counters.lock_wait_ns > shared.ticks.unwrap());
    let ticks_a_node = |report: &Report| report.ticks.unwrap() as f64 / report.nodes as f64;
    assert!(ticks_a_node(&shared) > 1.5 * ticks_a_node(&free));
    assert_eq!(essence(run("LGK/LGB")), essence(shared));
}

#[test]
fn a_simulated_lock_costs_time_even_when_it_is_free() {
    let ticks = |tables| search_start(&format!("simulate=1 threads=1 tables={tables}"), 5).ticks;
    assert!(ticks("LWK/LWB") > ticks("WK/WB").map(|ticks| ticks * 101 / 100));
}

#[test]
fn inheritance_changes_a_search_only_where_work_is_stolen() {
    let nodes = |machine: &str, tables| {
        search_start(&format!("simulate=4 threads=4 {machine} tables={tables}"), 6).nodes
    };
    assert_ne!(nodes("", "IK/WB"), nodes("", "WK/WB"));
    assert_ne!(nodes("", "WK/IB"), nodes("", "WK/WB"));
    assert_eq!(nodes("scheduler=lazy-smp", "IK/IB"), nodes("scheduler=lazy-smp", "WK/WB"));
}

#[test]
fn shorter_simulated_turns_interleave_workers_differently() {
    let nodes = |workers, turn| {
        search_start(&format!("simulate=4 threads={workers} simulate_turn={turn}"), 5).nodes
    };
    assert_eq!(nodes(1, 1), nodes(1, 64));
    assert_ne!(nodes(4, 1), nodes(4, 64));
}
