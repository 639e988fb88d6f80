//! Estimating a sweep's time, by taking a few of its samples at a small depth.

use std::time::{Duration, Instant};

use leiserchess_support::statistics::mean;

use super::order::PlannedSample;
use super::plan::{Plan, Stop};
use super::runner::stopping_after;
use super::sampler::{Instance, equivalents};
use crate::error::Result;

const PROBES: usize = 8;
/// A probe goes no deeper once a search has taken this long.
const LONG_ENOUGH: Duration = Duration::from_millis(30);
const PATIENCE: Duration = Duration::from_secs(10);
/// The share of a size that the search of a position's depth has, on average.
const SHARE_OF_SIZE: f64 = 0.55;
/// Roughly the nodes of a parallel search against those of one worker. Short searches overstate it.
const NODE_OVERHEAD: f64 = 1.3;

/// `None` if there are no samples, or if even their short searches take too long.
pub(super) fn time(plan: &Plan) -> Result<Option<Duration>> {
    let (stop, mut instance) = (Stop::default(), Instance::new(plan)?);
    let searches = equivalents(plan, &instance, &plan.samples, true)?;
    let chosen = searches.iter().step_by(searches.len().div_ceil(PROBES).max(1));
    // One worker shows how the tree grows, and the sample's own workers what a node costs.
    let mut probe = |planned| Probe::of(plan, &mut instance, planned, &stop);
    let both = |it: &Vec<PlannedSample>| {
        let lone = probe(PlannedSample { workers: 1, ..it[0] })?;
        let own = if it[0].workers == 1 { lone.clone() } else { probe(it[0])? };
        Ok((lone, own))
    };
    let probes =
        stopping_after(Some(PATIENCE), &stop, || chosen.map(both).collect::<Result<Vec<_>>>());
    if stop.is_set() || searches.is_empty() {
        return Ok(None);
    }
    let probes = probes?;
    let growth = mean(probes.iter().map(|(lone, _)| lone.log_growth())).exp();
    let each = mean(probes.iter().map(|(lone, own)| own.seconds(lone.whole_nodes(plan, growth))));
    let sizing = plan.grid.size.map_or(0.0, |size| {
        let per_node = mean(probes.iter().map(|(lone, _)| lone.seconds_per_node()));
        size as f64 * per_node * plan.grid.positions.len() as f64
    });
    let seconds = (each * searches.len() as f64 + sizing) / plan.threads() as f64;
    let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    Ok(Some(time.min(plan.budget.unwrap_or(time))))
}

/// The searches of one sample, to each depth from 1.
#[derive(Clone)]
struct Probe {
    planned: PlannedSample,
    nodes: Vec<f64>,
    /// The seconds of the last search itself.
    searching: f64,
    /// The seconds around it, such as for emptying the tables.
    preparing: f64,
}

impl Probe {
    fn of(
        plan: &Plan,
        instance: &mut Instance,
        planned: PlannedSample,
        stop: &Stop,
    ) -> Result<Self> {
        let mut probe = Self { planned, nodes: Vec::new(), searching: 0.0, preparing: 0.0 };
        for depth in 1..=planned.depth.unwrap_or(leiserchess_engine::MAX_DEPTH) {
            let (shallow, started) =
                (PlannedSample { depth: Some(depth), ..planned }, Instant::now());
            let measured = instance.measure(plan, &shallow, stop)?;
            let searches = 1.0 + plan.request(&shallow, stop)?.previous.len() as f64;
            probe.searching = searches * measured.elapsed.as_secs_f64();
            probe.preparing = (started.elapsed().as_secs_f64() - probe.searching).max(0.0);
            probe.nodes.push(measured.nodes.max(1) as f64);
            let is_too_large = plan.grid.size.is_some_and(|size| measured.nodes > size);
            if measured.elapsed >= LONG_ENOUGH || is_too_large || stop.is_set() {
                break;
            }
        }
        Ok(probe)
    }

    /// The logarithm of a ply's factor in nodes. Odd and even plies differ, so it is taken over two.
    fn log_growth(&self) -> f64 {
        match self.nodes[..] {
            [.., earlier, _, last] => (last / earlier).ln() / 2.0,
            _ => 0.0,
        }
    }

    fn seconds_per_node(&self) -> f64 {
        self.searching / self.nodes.last().unwrap_or(&1.0)
    }

    /// The nodes that this search would have at the sample's own depth.
    fn whole_nodes(&self, plan: &Plan, growth: f64) -> f64 {
        let Some(depth) = self.planned.depth else {
            return SHARE_OF_SIZE * plan.grid.size.unwrap_or(0) as f64;
        };
        self.nodes.last().unwrap_or(&1.0) * growth.powi(depth as i32 - self.nodes.len() as i32)
    }

    /// What the whole sample would take, if one worker needs so many `nodes` for it.
    fn seconds(&self, nodes: f64) -> f64 {
        let overhead = if self.planned.workers > 1 { NODE_OVERHEAD } else { 1.0 };
        self.preparing + self.seconds_per_node() * overhead * nodes
    }
}
