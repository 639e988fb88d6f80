//! When a sweep with a precision or a budget has enough samples.
//!
//! The rule sees only the width of the intervals, never where they lie. Stopping on significance
//! would find differences that aren't there; stopping on width leaves the intervals valid.

use std::time::Duration;

use super::order;
use super::plan::Plan;
use crate::store::manifest::StopReason;

/// With fewer blocks at each depth, a narrow interval is too often luck.
const FEWEST_BLOCKS: usize = 30;

/// A batch is at most a tenth of the samples so far, and at least a hundredth. The precision is
/// checked after each batch, so all the checks together cost time in proportion to the samples.
const BATCH_SHARE: usize = 10;
/// A batch gives each thread this many samples, so that few wait for the last.
const SAMPLES_PER_THREAD: usize = 4;

#[derive(Debug, PartialEq)]
pub(super) enum Decision {
    /// Take this many more blocks.
    Take(usize),
    Stop(StopReason),
}

/// How far a sweep has come. Counts are of samples.
pub(super) struct State {
    goal: Option<f64>,
    pub(super) budget: Option<Duration>,
    block: usize,
    fewest: usize,
    /// The samples in the folder, including those of earlier runs.
    pub(super) done: usize,
    left: usize,
    /// The half-width of the widest interval so far.
    pub(super) reached: Option<f64>,
    /// The samples that this run has taken, in the time `elapsed`.
    taken: usize,
    elapsed: Duration,
}

impl State {
    pub(super) fn new(plan: &Plan, done: usize, left: usize, reached: Option<f64>) -> Self {
        let block = order::block_size(&plan.grid);
        let fewest = FEWEST_BLOCKS * plan.grid.depth.len() * block;
        let (goal, budget, elapsed) = (plan.precision, plan.budget, Duration::ZERO);
        Self { goal, budget, block, fewest, done, left, reached, taken: 0, elapsed }
    }

    pub(super) fn advance(&mut self, samples: usize, elapsed: Duration, reached: Option<f64>) {
        (self.done, self.taken) = (self.done + samples, self.taken + samples);
        (self.left, self.elapsed, self.reached) = (self.left - samples, elapsed, reached);
    }

    pub(super) fn decide(&self, threads: usize) -> Decision {
        let is_precise = self.goal.zip(self.reached).is_some_and(|(goal, reached)| reached <= goal);
        let is_enough = self.done >= self.fewest && self.done.is_multiple_of(self.block);
        let affordable = self.affordable() / self.block;
        if is_precise && (is_enough || self.left == 0) {
            Decision::Stop(StopReason::Precision)
        } else if self.left == 0 {
            Decision::Stop(StopReason::Exhausted)
        } else if affordable == 0 {
            Decision::Stop(StopReason::Budget)
        } else {
            // Take only half of what seems needed, so that the next check can correct the estimate.
            let batch = (self.needed() / 2).min(self.done / BATCH_SHARE).max(self.done / 100);
            let busy = if threads > 1 { threads * SAMPLES_PER_THREAD } else { 1 };
            Decision::Take(batch.max(busy).div_ceil(self.block).min(affordable.div_ceil(2)))
        }
    }

    /// An estimate of the samples still to take, and of their time.
    pub(super) fn outlook(&self) -> (usize, Option<Duration>) {
        let samples = match self.decide(1) {
            Decision::Stop(_) => 0,
            Decision::Take(_) => {
                self.needed().max(self.block).min(self.affordable()).min(self.left)
            }
        };
        let seconds = self.elapsed.as_secs_f64() * samples as f64 / self.taken as f64;
        (samples, Duration::try_from_secs_f64(seconds).ok())
    }

    /// How many more samples the goal needs. An interval narrows with the square root of their number.
    fn needed(&self) -> usize {
        let Some(goal) = self.goal else { return self.left };
        // The first few blocks say next to nothing about the spread.
        let reached = self.reached.filter(|_| self.done >= self.fewest / 3);
        let growth = reached.map_or(1.0, |reached| (reached.ln_1p() / goal.ln_1p()).powi(2));
        ((growth * self.done as f64) as usize).max(self.fewest).saturating_sub(self.done)
    }

    /// How many more samples the budget holds at the pace so far.
    fn affordable(&self) -> usize {
        let Some(budget) = self.budget.filter(|_| self.taken > 0) else { return usize::MAX };
        let left = budget.saturating_sub(self.elapsed).as_secs_f64();
        (self.taken as f64 * left / self.elapsed.as_secs_f64()) as usize
    }
}

#[cfg(test)]
mod tests {
    use leiserchess_support::random::Random;

    use super::*;
    use leiserchess_support::statistics::Estimate;
    use leiserchess_support::statistics::normal;

    fn state(goal: Option<f64>, budget: Option<Duration>) -> State {
        let (elapsed, fewest) = (Duration::ZERO, FEWEST_BLOCKS);
        State {
            goal,
            budget,
            block: 1,
            fewest,
            done: 0,
            left: 1 << 20,
            reached: None,
            taken: 0,
            elapsed,
        }
    }

    /// The share of sweeps whose last interval covers the true mean of `draw`, which is zero.
    fn coverage(goal: f64, mut draw: impl FnMut() -> f64) -> f64 {
        const SWEEPS: usize = 4000;
        let mut covers = || {
            let (mut state, mut logs) = (state(Some(goal), None), Vec::new());
            while let Decision::Take(blocks) = state.decide(1) {
                logs.extend((0..blocks).map(|_| draw()));
                // The rule ignores the first widths, and they are slow to work out.
                let reached = Estimate::of(&logs).filter(|_| logs.len() >= FEWEST_BLOCKS);
                state.advance(blocks, Duration::ZERO, reached.and_then(Estimate::precision));
            }
            let estimate = Estimate::of(&logs).unwrap();
            assert!(estimate.precision().unwrap() <= goal);
            estimate.interval().is_some_and(|(low, high)| (low..high).contains(&0.0))
        };
        (0..SWEEPS).filter(|_| covers()).count() as f64 / SWEEPS as f64
    }

    /// With 4,000 sweeps, a true 95% is seen as 94.1% to 95.9% in 99 trials of 100.
    #[test]
    fn intervals_still_cover_95_percent_when_the_rule_stops_them() {
        let mut random = Random::new(6172);
        for (goal, is_heavy_tailed) in [(0.03, false), (0.06, false), (0.2, false), (0.05, true)] {
            let covered = coverage(goal, || {
                let spread = if is_heavy_tailed && random.below(10) == 0 { 0.6 } else { 0.25 };
                spread * normal(&mut random)
            });
            assert!((0.94..0.96).contains(&covered), "±{goal}: {covered}");
        }
    }

    #[test]
    fn a_block_that_would_overrun_the_budget_is_not_begun() {
        let mut state = state(None, Some(Duration::from_secs(10)));
        while let Decision::Take(blocks) = state.decide(1) {
            let elapsed = Duration::from_millis(300) * (state.done + blocks) as u32;
            state.advance(blocks, elapsed, None);
        }
        assert_eq!((state.decide(1), state.done), (Decision::Stop(StopReason::Budget), 33));
    }
}
