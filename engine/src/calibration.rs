//! Measuring this machine, to simulate it: the part that needs searches.

use std::thread;
use std::time::{Duration, Instant};

use leiserchess_board::Game;
use leiserchess_simulator::calibration::{Calibrator, LoneSearches, median};

use crate::{Counters, Engine, Error, Limits, Options, Profile, Report};

/// Each profile, with the nodes to search from each position of the suite: about 25 ms of them.
const WORKLOADS: [(Profile, u64); 2] = [(Profile::Classic, 300_000), (Profile::Strong, 50_000)];
/// A calibration shorter than this searches fewer nodes in proportion.
const TIME_FOR_WHOLE_WORKLOADS: Duration = Duration::from_secs(10);

/// What [`calibrate`] found.
#[derive(Debug)]
pub struct Calibration {
    /// The machine's file.
    pub file: String,
    /// The physical cores that it describes.
    pub cores: usize,
    /// For the classic profile and the strong one, the work of so many lone searches side by side,
    /// against that of one. No parallel search can expect a higher node rate.
    pub ceilings: [f64; 2],
    /// What makes the file less true.
    pub warnings: Vec<String>,
}

/// The physical cores that [`calibrate`] describes.
pub fn calibrated_cores() -> usize {
    Calibrator::detect().cores()
}

/// Measures this machine for about `time`. Nothing else should run meanwhile.
pub fn calibrate(time: Duration) -> Result<Calibration, Error> {
    let calibrator = &Calibrator::detect();
    // The benchmarks pin their thread, which must not be the caller's.
    let mut results = on_threads(1, &|_| measure(calibrator, time))?;
    Ok(results.remove(0))
}

/// The file of a machine in which only what passes between the cores is measured, for about `time`.
pub fn calibrate_transfers(time: Duration) -> Result<String, Error> {
    let calibrator = &Calibrator::detect();
    let measure =
        |_| calibrator.measure_transfers(time).map_err(|cause| Error::Workers(cause.to_string()));
    Ok(on_threads(1, &measure)?.remove(0))
}

fn measure(calibrator: &Calibrator, time: Duration) -> Result<Calibration, Error> {
    let (cores, mut warnings) = (calibrator.cores(), calibrator.warnings());
    let share = time.div_duration_f64(TIME_FOR_WHOLE_WORKLOADS).min(1.0);
    let (mut node_ns, mut ceilings) = ([0.0; 2], [0.0; 2]);
    let workloads = WORKLOADS.map(|(profile, nodes)| {
        (
            Options { profile, ..Options::default() },
            Limits::nodes(1 + (nodes as f64 * share) as u64),
        )
    });
    for (index, (options, limits)) in workloads.iter().enumerate() {
        let search_on = |core| {
            // The engine's worker inherits this thread's CPU.
            calibrator.pin_to(core);
            search_suite(options, limits, Engine::search).map(|it| 1.0 / it.ns_per_node())
        };
        let (started, mut alone, mut ratios) = (Instant::now(), Vec::new(), Vec::new());
        while alone.is_empty() || started.elapsed() < time / 4 {
            let one = search_on(alone.len() % cores)?;
            ratios.push(on_threads(cores, &search_on)?.iter().sum::<f64>() / one);
            alone.push(one);
        }
        (node_ns[index], ceilings[index]) = (1.0 / median(alone), median(ratios));
    }
    if !calibrator.pin_to(0) {
        warnings.push("the system would not pin threads, so the distances are unknown".into());
    }
    let crowded_speed = (ceilings[0] * ceilings[1]).sqrt() / cores as f64;
    let [classic, strong] = &workloads;
    let (lock_ns, split_ns) = (lock_ns(classic, time / 6)?, split_ns(strong, time / 6)?);
    let lone = LoneSearches { node_ns, crowded_speed, split_ns, lock_ns };
    let file = calibrator.measure(&lone, time / 6);
    let file = file.map_err(|cause| Error::Workers(cause.to_string()))?;
    Ok(Calibration { file, cores, ceilings, warnings })
}

type Workload = (Options, Limits);
type Search = fn(&mut Engine, &Game, &Limits) -> Result<Report, Error>;

/// The sums over one worker's searches of the suite.
#[derive(Default)]
struct Totals {
    nodes: u64,
    elapsed: Duration,
    counters: Counters,
}

impl Totals {
    fn ns_per_node(&self) -> f64 {
        self.elapsed.as_nanos().max(1) as f64 / self.nodes as f64
    }
}

fn search_suite(options: &Options, limits: &Limits, search: Search) -> Result<Totals, Error> {
    let (mut engine, mut totals) = (Engine::new(options.clone())?, Totals::default());
    for (_, fen) in options.rules.edition.suite() {
        engine.clear();
        let game = Game::from_fen(options.rules, fen).expect("a suite holds valid FENs");
        let report = search(&mut engine, &game, limits)?;
        totals.nodes += report.nodes;
        totals.elapsed += report.elapsed;
        totals.counters += report.counters;
    }
    Ok(totals)
}

fn lock_ns(workload: &Workload, time: Duration) -> Result<Option<f64>, Error> {
    let Ok(tables) = "LGK/LGB".parse() else { return Ok(None) };
    let locked = Options { tables, ..workload.0.clone() };
    added_ns(workload, (&locked, Engine::search), |it| it.locks, time).map(Some)
}

fn split_ns(workload: &Workload, time: Duration) -> Result<f64, Error> {
    let splitting: Search = |engine, game, limits| Ok(engine.work_and_span(game, limits)?.0);
    added_ns(workload, (&workload.0, splitting), |it| it.splits, time)
}

/// What each of the `events` adds to the time of a workload's nodes, when it is searched in another way.
fn added_ns(
    (plain, limits): &Workload,
    (options, search): (&Options, Search),
    events: fn(&Counters) -> u64,
    time: Duration,
) -> Result<f64, Error> {
    let (started, mut samples) = (Instant::now(), Vec::new());
    while samples.is_empty() || started.elapsed() < time {
        let without = search_suite(plain, limits, Engine::search)?;
        let with = search_suite(options, limits, search)?;
        let added = (with.ns_per_node() - without.ns_per_node()) * with.nodes as f64;
        samples.push(added / events(&with.counters).max(1) as f64);
    }
    Ok(median(samples))
}

/// What `work` gives on each of so many new threads, which run side by side.
fn on_threads<T: Send>(
    count: usize,
    work: &(dyn Fn(usize) -> Result<T, Error> + Sync),
) -> Result<Vec<T>, Error> {
    thread::scope(|scope| {
        let spawn = |index| thread::Builder::new().spawn_scoped(scope, move || work(index));
        let threads = (0..count).map(spawn).collect::<Result<Vec<_>, _>>();
        let threads = threads.map_err(|cause| Error::Workers(cause.to_string()))?;
        let join = |thread: thread::ScopedJoinHandle<_>| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        threads.into_iter().map(join).collect()
    })
}
