//! Tests that need to reach inside a worker.

use std::sync::{Arc, Barrier, Mutex};
use std::time::Instant;

use leiserchess_board::Game;
use leiserchess_board::kernel::{Portable, Y2013};
use leiserchess_tables::{Cpus, Locality, TableConfig, TranspositionTable};

use super::{Classic, Search, Searcher, Splitter, Tables};
use crate::threads::{Crew, Threads};
use crate::{Control, Engine, Error, Limits, Options, Scheduler};

pub(super) fn panic_if_sabotaged(search: &Search, worker: usize) {
    let is_under_way = search.findings().depth >= 4;
    assert!(!(is_under_way && search.options.saboteur == Some(worker)), "sabotage");
}

#[test]
fn a_panic_in_any_worker_ends_an_endless_search_with_an_error() {
    let game = Game::new(Default::default());
    let machines = Scheduler::ALL.iter().map(|&scheduler| (scheduler, None));
    for (scheduler, simulate) in
        machines.chain([(Scheduler::Steal, Some(2)), (Scheduler::LazySmp, Some(2))])
    {
        for (workers, saboteur) in [(1, 0), (2, 0), (2, 1), (5, 3)] {
            let mut options = Options {
                workers,
                scheduler,
                simulate,
                saboteur: Some(saboteur),
                ..Options::default()
            };
            let mut engine = Engine::new(options.clone()).unwrap();
            let failure = engine.search(&game, &Limits::default()).unwrap_err();
            assert!(matches!(&failure, Error::WorkerPanicked(message) if message == "sabotage"));

            options.saboteur = None;
            engine.configure(options).unwrap();
            assert_eq!(engine.search(&game, &Limits::depth(5)).unwrap().depth, 5);
        }
    }
}

/// A search of the start position that has not begun.
pub(super) fn search_with(config: TableConfig, workers: usize, cores: usize) -> Search {
    let options = Options { tables: config, workers, ..Options::default() };
    let tables = Tables::new(&options, TranspositionTable::new(1).unwrap(), cores);
    let (game, limits, control) = (Game::new(options.rules), Limits::default(), Control::default());
    Search::new(&options, Arc::new(tables), game.start(), &[], &limits, &control).unwrap()
}

/// For each of `workers` pinned threads: whether its searcher sees worker 0's killer and history.
fn who_sees_worker_0(config: TableConfig, workers: usize, cpus: &Cpus) -> Vec<[bool; 2]> {
    let search = search_with(config, workers, cpus.ids().len());
    let threads =
        Threads::spawn(Crew { count: workers, pinned: true, forks: false }, cpus.clone()).unwrap();
    let (written, seen) = (Barrier::new(workers), Mutex::new(vec![[false; 2]; workers]));
    let look = |worker| {
        let host = threads.host(worker, Instant::now());
        let searcher =
            Searcher::<Y2013, _, Classic>::new(Portable, &search, worker, &host, Splitter::Serial);
        if worker == 0 {
            searcher.killers.table.record(1, 1.try_into().unwrap());
            searcher.history.table.record_best(1);
        }
        written.wait();
        seen.lock().unwrap()[worker] =
            [searcher.killers.table.get(1)[0].is_some(), searcher.history.table.score(1) > 0];
    };
    threads.run(look, || ());
    seen.into_inner().unwrap()
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "threads can't be pinned")]
fn pinned_threads_share_just_what_their_configuration_says() {
    let cpus = Cpus::detect();
    let (cores, workers) = (cpus.ids().len(), 2 * cpus.ids().len());
    let shares = |locality, worker: usize| match locality {
        Locality::Global => true,
        Locality::Processor => worker.is_multiple_of(cores),
        _ => worker == 0,
    };
    for config in TableConfig::all() {
        let expected = |worker| [shares(config.killers, worker), shares(config.history, worker)];
        let expected: Vec<_> = (0..workers).map(expected).collect();
        assert_eq!(who_sees_worker_0(config, workers, &cpus), expected, "{config}");
    }
}
