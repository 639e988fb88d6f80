//! Simulated cores, and the scheduler's behaviour under the schedules that they replay.

use crate::{assert_lines_are_legal, essence, search_start, start};

#[test]
fn one_simulated_worker_searches_the_serial_tree() {
    let (real, simulated) = (search_start("", 6), search_start("simulate=4 threads=1", 6));
    assert_eq!((simulated.nodes, &simulated.lines), (real.nodes, &real.lines));
    assert_eq!((real.ticks, simulated.ticks.is_some()), (None, true));
}

#[test]
fn a_seed_replays_its_schedule_on_every_instruction_set() {
    for machine in [
        "simulate=12 threads=12",
        "simulate=3 threads=8 tables=PK/PB pin=off",
        "simulate=4 threads=4 scheduler=lazy-smp",
        "simulate=4 threads=6 scheduler=cilk tables=PK/IB pin=off",
    ] {
        let first = essence(search_start(machine, 6));
        assert_eq!(essence(search_start(&format!("{machine} simd=0"), 6)), first);
        assert_ne!(search_start(&format!("{machine} seed=1"), 6).ticks, first.ticks);
        assert_lines_are_legal(&start(), &first);
    }
}

#[test]
fn worker_and_processor_tables_differ_only_when_workers_share_or_change_cores() {
    let nodes =
        |machine: &str, tables| search_start(&format!("{machine} tables={tables}"), 6).nodes;
    let one_each = "simulate=4 threads=4 pin=on";
    assert_eq!(nodes(one_each, "WK/WB"), nodes(one_each, "PK/PB"));
    assert_ne!(nodes(one_each, "WK/WB"), nodes(one_each, "GK/WB"));
    assert_ne!(nodes(one_each, "WK/WB"), nodes(one_each, "WK/GB"));
    for shared in ["simulate=2 threads=4 pin=on", "simulate=2 threads=4 pin=off"] {
        assert_ne!(nodes(shared, "WK/WB"), nodes(shared, "PK/WB"));
        assert_ne!(nodes(shared, "WK/WB"), nodes(shared, "WK/PB"));
    }
    let one_core = "simulate=1 threads=3 pin=on";
    assert_eq!(nodes(one_core, "GK/GB"), nodes(one_core, "PK/PB"));
}

#[test]
fn work_is_stolen_and_aborted_below_the_root() {
    let report = search_start("simulate=8 threads=8 split_pv=0 split_depth=2", 6);
    let counters = report.counters;
    assert!(
        ![counters.steals, counters.aborts, counters.wasted_nodes, counters.idle_ns].contains(&0)
    );
    assert!(counters.wasted_nodes < report.nodes && counters.idle_ns < 8 * report.ticks.unwrap());
}

#[test]
fn more_cores_save_time_and_more_workers_alone_do_not() {
    let ticks = |machine| search_start(machine, 7).ticks.unwrap();
    let serial = ticks("simulate=1 threads=1");
    assert!(ticks("simulate=8 threads=8") < serial / 3);
    assert!(ticks("simulate=8 threads=8 split_depth=100") > serial * 99 / 100);
    assert!(ticks("simulate=1 threads=8") > serial * 3 / 4);
}

#[test]
fn it_works_on_256_cores() {
    let report = search_start("simulate=256 threads=256 split_depth=2", 6);
    assert!(report.counters.steals > 256);
    assert_lines_are_legal(&start(), &report);
}

#[test]
fn a_hold_does_not_shut_the_owner_out_of_a_full_split_point() {
    let report = search_start("simulate=2 threads=2 split_helpers=1", 7);
    assert!(report.counters.idle_ns < report.ticks.unwrap() / 10, "{report:?}");
}

#[test]
fn each_option_of_the_splitting_policy_changes_the_schedule() {
    for scheduler in ["steal", "deterministic"] {
        let search = |option| {
            search_start(&format!("simulate=8 threads=8 scheduler={scheduler} {option}"), 6)
        };
        let plain = search("").ticks;
        for option in ["split_hold=0", "split_helpers=1", "split_speculation=0", "split_restart=0"]
        {
            assert_ne!(search(option).ticks, plain, "{scheduler} {option}");
        }
    }
}

#[test]
fn workers_without_a_core_are_left_asleep_unless_speculation_is_off() {
    let steals = |on| {
        search_start(&format!("simulate=1 threads=6 split_speculation={on}"), 6).counters.steals
    };
    assert!(steals(1) * 2 < steals(0), "{} {}", steals(1), steals(0));
}
