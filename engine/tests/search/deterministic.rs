//! The scheduler whose search is the same every time.

use std::time::Duration;

use leiserchess_engine::{Control, Limits, Report};

use crate::{assert_lines_are_legal, engine, essence, start};

const DETERMINISTIC: &str = "scheduler=deterministic hash=1";

/// Without what depends on a clock.
fn search_itself(report: Report) -> Report {
    let mut report = essence(report);
    let counters = &mut report.counters;
    (report.ticks, counters.idle_ns, counters.lock_waits, counters.lock_wait_ns) = (None, 0, 0, 0);
    report
}

/// Two searches in a row, so that the second shows what the first left in the tables.
fn searches(settings: &str, limits: Limits) -> [Report; 2] {
    let (mut engine, mut game) = (engine(&format!("{DETERMINISTIC} {settings}")), start());
    [(); 2].map(|()| {
        let report = engine.search(&game, &limits).unwrap();
        assert_lines_are_legal(&game, &report);
        game.play(report.best_move.unwrap()).unwrap();
        search_itself(report)
    })
}

#[test]
fn real_threads_search_just_what_any_simulated_cores_do() {
    for (profile, depth) in [("classic", 5), ("strong", 8)] {
        for (workers, tables) in
            [(2, "WK/GB"), (3, "GK/GB"), (5, "PK/PB"), (4, "LGK/LGB"), (9, "IK/CB")]
        {
            for limits in [Limits::depth(depth), Limits::nodes(60_000)] {
                let settings = format!("profile={profile} threads={workers} tables={tables}");
                let expected = searches(&format!("{settings} simulate={workers}"), limits);
                assert!(expected[0].counters.steals > 0);
                for machine in ["pin=on", "pin=off simd=0", "simulate=2 pin=off"] {
                    let found = searches(&format!("{settings} {machine}"), limits);
                    assert_eq!(found, expected, "{settings} {machine} {limits:?}");
                }
            }
        }
    }
}

#[test]
fn a_table_that_follows_the_machine_goes_by_the_workers_alone() {
    let nodes = |tables| {
        let machine = "threads=12 simulate=8 machine=x5650 pin=off";
        searches(&format!("{machine} tables={tables}"), Limits::depth(5))[0].nodes
    };
    assert_eq!([nodes("PK/PB"), nodes("CK/CB")], [nodes("WK/WB"), nodes("GK/GB")]);
    assert_ne!(nodes("WK/WB"), nodes("GK/WB"));
    assert_ne!(nodes("WK/WB"), nodes("WK/GB"));
}

#[test]
fn a_search_that_is_cut_short_gives_a_depth_that_replays() {
    for settings in ["threads=1", "threads=3 tables=GK/GB", "threads=2 profile=strong"] {
        let search = |machine, limits: Limits| {
            let mut engine = engine(&format!("{DETERMINISTIC} {settings} {machine}"));
            let check = |iteration: &leiserchess_engine::Iteration| assert!(iteration.complete);
            engine.search_with(&start(), &limits, &Control::default(), check).unwrap()
        };
        for time in [2, 5, 11, 23].map(Duration::from_millis) {
            for machine in ["simulate=3", ""] {
                let timed = search(machine, Limits::time(time));
                let replayed = search("", Limits::depth(timed.depth));
                assert_eq!(timed.lines, replayed.lines, "{settings} {machine} {time:?}");
            }
        }
    }
}
