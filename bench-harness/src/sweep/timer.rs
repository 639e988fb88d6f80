//! Takes samples with the engine, behind a trait so that the rest can be tested without it.

use std::time::Duration;

use leiserchess_engine::{Counters, Engine, Limits};

use super::plan::Plan;
use super::schedule::Job;
use crate::error::Result;

pub(super) struct Measurement {
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
    pub(super) ticks: Option<u64>,
    pub(super) pinned: bool,
    /// The score, the move and the counters, by column.
    pub(super) details: Vec<(&'static str, String)>,
    pub(super) warnings: Vec<String>,
}

pub(super) trait Timer {
    fn measure(&mut self, plan: &Plan, job: &Job) -> Result<Measurement>;
}

#[derive(Default)]
pub(super) struct EngineTimer {
    engine: Option<Engine>,
}

impl EngineTimer {
    pub(super) fn counter_names() -> Vec<&'static str> {
        Counters::default().entries().map(|(name, _)| name).collect()
    }

    /// Starts threads and empties tables, which must all be over before the clock starts.
    pub(super) fn prepare(&mut self, plan: &Plan, job: &Job) -> Result<&mut Engine> {
        let options = plan.options(job)?;
        let engine = match self.engine.take() {
            Some(mut engine) => engine.configure(options).map(|()| engine),
            None => Engine::new(options),
        };
        let engine = self.engine.insert(engine?);
        engine.clear();
        Ok(engine)
    }
}

impl Timer for EngineTimer {
    fn measure(&mut self, plan: &Plan, job: &Job) -> Result<Measurement> {
        let game = plan.game(job)?;
        let engine = self.prepare(plan, job)?;
        let report = engine.search(&game, &Limits::depth(job.depth))?;
        let best_move = report.best_move.map_or("none".into(), |best| best.to_string());
        let outcome = [("score", report.score.centipawns().to_string()), ("bestmove", best_move)];
        let counters = report.counters.entries().map(|(name, count)| (name, count.to_string()));
        Ok(Measurement {
            nodes: report.nodes,
            elapsed: report.elapsed,
            ticks: report.ticks,
            pinned: engine.is_pinned(),
            details: outcome.into_iter().chain(counters).collect(),
            warnings: engine.warnings(),
        })
    }
}
