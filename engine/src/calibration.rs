//! Measuring this machine, to simulate it: the part that needs searches.

use std::thread;
use std::time::{Duration, Instant};

use leiserchess_board::Game;
use leiserchess_simulator::calibration::{Calibrator, LoneSearches, median};

use crate::{Engine, Error, Limits, Options, Profile};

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
    for (index, (profile, nodes)) in WORKLOADS.into_iter().enumerate() {
        let limits = &mut Limits::default();
        limits.nodes = Some(1 + (nodes as f64 * share) as u64);
        let search_on = |core| {
            // The engine's worker inherits this thread's CPU.
            calibrator.pin_to(core);
            node_rate(profile, limits)
        };
        let (started, mut alone, mut ratios) = (Instant::now(), Vec::new(), Vec::new());
        while alone.is_empty() || started.elapsed() < time / 3 {
            let one = search_on(alone.len() % cores)?;
            ratios.push(on_threads(cores, &search_on)?.iter().sum::<f64>() / one);
            alone.push(one);
        }
        (node_ns[index], ceilings[index]) = (1e9 / median(alone), median(ratios));
    }
    if !calibrator.pin_to(0) {
        warnings.push("the system would not pin threads, so the distances are unknown".into());
    }
    let crowded_speed = (ceilings[0] * ceilings[1]).sqrt() / cores as f64;
    let file = calibrator.measure(&LoneSearches { node_ns, crowded_speed }, time / 3);
    let file = file.map_err(|cause| Error::Workers(cause.to_string()))?;
    Ok(Calibration { file, cores, ceilings, warnings })
}

/// The nodes a second of one worker on the suite.
fn node_rate(profile: Profile, limits: &Limits) -> Result<f64, Error> {
    let options = Options { profile, ..Options::default() };
    let (rules, mut engine) = (options.rules, Engine::new(options)?);
    let (mut nodes, mut elapsed) = (0, Duration::from_nanos(1));
    for (_, fen) in rules.edition.suite() {
        engine.clear();
        let game = Game::from_fen(rules, fen).expect("a suite holds valid FENs");
        let report = engine.search(&game, limits)?;
        (nodes, elapsed) = (nodes + report.nodes, elapsed + report.elapsed);
    }
    Ok(nodes as f64 / elapsed.as_secs_f64())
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
