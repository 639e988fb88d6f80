//! Whole searches, and the costs that the simulator is calibrated from.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use leiserchess_engine::board::Game;
use leiserchess_engine::{Cpus, Engine, Limits, Options, Report, Scheduler};

const DEPTH: u32 = 6;

type Search = fn(&mut Engine, &Game) -> Report;

/// Runs `search` on each position of the suite from empty tables. Returns the time and the nodes.
fn over_suite(engine: &mut Engine, search: Search) -> (Duration, u64) {
    let rules = engine.options().rules;
    rules.edition.suite().iter().fold((Duration::ZERO, 0), |(time, nodes), (_, fen)| {
        engine.clear();
        let report = search(engine, &Game::from_fen(rules, fen).unwrap());
        (time + report.elapsed, nodes + report.nodes)
    })
}

fn searches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10);
    let mut time = |name: String, options: Options, search: Search| {
        let mut engine = Engine::new(options).unwrap();
        group.throughput(Throughput::Elements(over_suite(&mut engine, search).1));
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(|_| over_suite(&mut engine, search).0).sum());
        });
    };
    let plain: Search = |engine, game| engine.search(game, &Limits::depth(DEPTH)).unwrap();
    time("1 worker".to_owned(), Options::default(), plain);
    for &scheduler in Scheduler::ALL.iter().filter(|&&it| it != Scheduler::Cilk) {
        let mut options = Options::default();
        (options.workers, options.scheduler) = (2, scheduler);
        time(format!("2 workers, {scheduler}"), options, plain);
    }

    // What splitting costs with nobody to steal.
    let mut options = Options::default();
    options.set("split_depth", "1").unwrap();
    time("1 worker, splitting everywhere".to_owned(), options, |engine, game| {
        engine.work_and_span(game, &Limits::depth(DEPTH)).unwrap().0
    });
}

/// The time of `rounds` signals there and back, between threads pinned to these slots.
fn ping_pong(rounds: u64, slots: [usize; 2], wait: fn()) -> Duration {
    let (cpus, signals) = (Cpus::detect(), [AtomicBool::new(true), AtomicBool::new(false)]);
    let play = &|me: usize, other: &Thread| {
        let _ = cpus.pin_to_slot(slots[me]);
        for _ in 0..rounds {
            while !signals[me].swap(false, Acquire) {
                wait();
            }
            signals[1 - me].store(true, Release);
            other.unpark();
        }
    };
    let started = Instant::now();
    thread::scope(|scope| {
        scope.spawn(move || {
            let first = thread::current();
            let second = scope.spawn(move || play(1, &first));
            play(0, second.thread());
        });
    });
    started.elapsed()
}

fn signals(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("signal round trip");
    let mut time = |name: &str, slots, wait| {
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|rounds| ping_pong(rounds, slots, wait))
        });
    };
    time("parked, one core", [0, 0], thread::park as fn());
    if Cpus::detect().ids().len() > 1 {
        time("parked, two cores", [0, 1], thread::park);
        time("spinning, two cores", [0, 1], std::hint::spin_loop);
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    searches(&mut criterion);
    signals(&mut criterion);
    criterion.final_summary();
}
