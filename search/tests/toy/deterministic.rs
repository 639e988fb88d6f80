//! The deterministic scheduler on threads that are delayed, and moved between CPUs.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use leiserchess_search::{Config, Limits, Line, Move, SchedulerKind, Searcher};

use crate::{Toy, search};

/// Differs from call to call, and from run to run.
fn chance() -> usize {
    RandomState::new().hash_one(()) as usize
}

fn delay() {
    match chance() % 1024 {
        0 => std::thread::sleep(Duration::from_micros(chance() as u64 % 6_000)),
        1..16 => std::thread::yield_now(),
        _ => {}
    }
}

/// Gives the thread a random part of the process's CPUs.
#[cfg(target_os = "linux")]
fn change_affinity() {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    if chance().is_multiple_of(64) {
        let mut mask = sched_getaffinity(Some(rustix::process::getpid())).unwrap();
        for cpu in (0..CpuSet::MAX_CPU).filter(|_| chance().is_multiple_of(2)).take(64) {
            if mask.count() > 1 {
                mask.unset(cpu);
            }
        }
        sched_setaffinity(None, &mask).unwrap();
    }
}

#[cfg(not(target_os = "linux"))]
fn change_affinity() {}

fn outcome(config: Config, limits: &Limits, disturb: fn()) -> (Vec<Line<Move>>, [u64; 3]) {
    let profile = Toy { disturb: Some(disturb), ..Toy::default() };
    let report = search(&mut Searcher::new(config.clone()).unwrap(), profile, limits).unwrap();
    (report.lines, [report.nodes, report.counters.steals, report.counters.tt_hits])
}

#[test]
fn no_delay_and_no_move_to_another_cpu_changes_the_search() {
    for (workers, tables) in [(2, "GK/GB"), (3, "PK/PB"), (7, "WK/GB")] {
        let (scheduler, tables) = (SchedulerKind::Deterministic, tables.parse().unwrap());
        let config = Config { workers, scheduler, tables, hash_mb: 1, ..Config::default() };
        for limits in [Limits::depth(8), Limits::nodes(50_000)] {
            let expected = outcome(config.clone(), &limits, || ());
            assert!(!expected.1.contains(&0));
            for disturb in [delay, change_affinity] {
                assert_eq!(
                    outcome(config.clone(), &limits, disturb),
                    expected,
                    "{config:?} {limits:?}"
                );
            }
        }
    }
}

/// Otherwise the test above would prove nothing.
#[test]
fn delays_do_change_a_search_by_work_stealing() {
    let config = Config { workers: 3, hash_mb: 1, ..Config::default() };
    let run = || outcome(config.clone(), &Limits::depth(8), delay);
    let first = run();
    assert!((0..20).any(|_| run() != first));
}
