//! Where the workers' time went, which is why a speed-up is less than the number of workers.
//!
//! Nodes are charged what they took in the one-worker sample of the same position and seed. Waits and
//! stalls are counted. What is left is *scheduling*: splitting, stealing and the scheduler's own
//! stalls, and on real cores also the stalls that nothing counts.

use leiserchess_support::statistics::mean;

use super::analysis::Chapter;
use super::configuration::Configuration;
use super::paired::Logs;
use super::scaling::Metric;
use super::section::Run;

/// Each share's key in the JSON, and its title.
pub(super) const LOSSES: [(&str, &str); 9] = [
    ("useful_nodes", "Useful nodes"),
    ("extra_nodes", "Extra nodes"),
    ("aborted_nodes", "Aborted nodes"),
    ("idle", "Idle"),
    ("scheduling", "Scheduling"),
    ("killer_stalls", "Killers"),
    ("history_stalls", "History"),
    ("hash_stalls", "Hash"),
    ("lock_stalls", "Locks"),
];

/// The shares of [`LOSSES`], which add up to 1.
pub(super) type Shares = [f64; LOSSES.len()];

/// The mean shares of a configuration at each worker count. There are none without one-worker samples,
/// or without the counters of our own engine.
pub(super) fn by_workers(chapter: &Chapter, configuration: &Configuration) -> Vec<(u32, Shares)> {
    let Chapter { section, baseline, .. } = chapter;
    let rows = section.cells.iter().filter(|_| baseline.workers == 1);
    let of_row = rows.filter_map(|(&workers, row)| {
        let runs = Vec::from_iter(row.get(configuration)?.runs.iter().filter_map(|run| {
            let alone = if workers == 1 {
                run.logs
            } else {
                baseline.logs(&configuration.variant, run.key)?
            };
            shares(run, alone, workers)
        }));
        let means = || std::array::from_fn(|index| mean(runs.iter().map(|run| run[index])));
        (!runs.is_empty()).then(|| (workers, means()))
    });
    of_row.collect()
}

/// The configuration that a page shows the losses of, with those losses. It is the one with the
/// greatest speed-up on the most workers that have a core each.
pub(super) fn of_best(chapter: &Chapter) -> Option<(&Configuration, Vec<(u32, Shares)>)> {
    let Chapter { section, baseline, .. } = chapter;
    let most = section.counts_within_cores().pop().filter(|&most| most > 1)?;
    let speed_ups = section.cells[&most].iter().filter_map(|(configuration, cell)| {
        Some((
            configuration,
            baseline.estimate(&configuration.variant, cell, Metric::SpeedUp)?.mean,
        ))
    });
    let (best, _) = speed_ups.min_by(|a, b| b.1.total_cmp(&a.1))?;
    Some((best, by_workers(chapter, best))).filter(|(_, losses)| !losses.is_empty())
}

fn shares(run: &Run, alone: Logs, workers: u32) -> Option<Shares> {
    let (ratios, count) = (run.logs.over(alone), |column| run.counts.of_column(column));
    let on_nodes = ratios.rate().exp() / f64::from(workers);
    let aborted = on_nodes * count("wasted_nodes")?.min(1.0);
    let useful = (on_nodes / ratios.nodes.exp()).min(on_nodes - aborted);
    let stall = |column| count(column).unwrap_or(0.0);
    let mut shares = [
        useful,
        on_nodes - aborted - useful,
        aborted,
        count("idle_ns")?,
        0.0,
        stall("killer_stall_ns"),
        stall("history_stall_ns"),
        stall("tt_stall_ns"),
        stall("lock_stall_ns") + stall("lock_wait_ns"),
    ];
    let counted: f64 = shares.iter().sum();
    shares[4] = (1.0 - counted).max(0.0);
    // Real nodes are sometimes quicker than those of the one-worker sample.
    Some(shares.map(|share| share / counted.max(1.0)))
}
