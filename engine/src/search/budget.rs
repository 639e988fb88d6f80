//! Enforcing a search's limits while it runs.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::{Control, Limits, MAX_DEPTH, Profile, Score};

pub(super) struct Budget {
    control: Control,
    last_depth: u32,
    nodes: u64,
    deadline: Duration,
    /// Set only on a clock, where time that is saved can be used later.
    last_start: Option<Duration>,
    /// The nanoseconds spent pondering, which count against no limit.
    pondered: AtomicU64,
}

impl Budget {
    pub(super) fn new(
        limits: &Limits,
        control: Control,
        overhead: Duration,
        profile: Profile,
    ) -> Self {
        let allowance = limits.clock.map(|clock| clock.allowance(overhead, profile));
        let deadlines = [limits.time, allowance.map(|allowance| allowance.deadline)];
        Self {
            control,
            last_depth: limits.depth.unwrap_or(MAX_DEPTH),
            nodes: limits.nodes.unwrap_or(u64::MAX),
            deadline: deadlines.into_iter().flatten().min().unwrap_or(Duration::MAX),
            last_start: allowance.map(|allowance| allowance.last_start),
            pondered: AtomicU64::new(0),
        }
    }

    /// How many more nodes may be searched, after `nodes` in the time `now`.
    pub(super) fn nodes_left(&self, nodes: u64, now: Duration) -> u64 {
        if self.control.is_stopped() {
            return 0;
        }
        match self.time_used(now) {
            None => u64::MAX,
            Some(used) if used >= self.deadline => 0,
            Some(_) => self.nodes.saturating_sub(nodes),
        }
    }

    pub(super) fn includes(&self, depth: u32) -> bool {
        depth <= self.last_depth
    }

    /// Whether to spend more of a clock after `depth` has ended with `score`, on a move that deserves
    /// `percent` of the usual time.
    pub(super) fn is_worth_deepening(
        &self,
        depth: u32,
        score: Score,
        percent: u32,
        now: Duration,
    ) -> bool {
        let is_decided = score.plies_to_zap().is_some_and(|plies| plies <= depth);
        match (self.last_start, self.time_used(now)) {
            (Some(last_start), Some(used)) => {
                used < (last_start / 100).saturating_mul(percent) && !is_decided
            }
            _ => true,
        }
    }

    /// `None` while pondering.
    fn time_used(&self, now: Duration) -> Option<Duration> {
        if self.control.is_pondering() {
            self.pondered.store(now.as_nanos() as u64, Relaxed);
            return None;
        }
        Some(now.saturating_sub(Duration::from_nanos(self.pondered.load(Relaxed))))
    }
}

#[test]
fn the_clock_starts_at_the_ponder_hit() {
    let (control, seconds) = (Control::pondering(), Duration::from_secs);
    let budget =
        Budget::new(&Limits::time(seconds(2)), control.clone(), Duration::ZERO, Profile::Classic);
    assert_ne!(budget.nodes_left(0, seconds(60)), 0);
    control.ponder_hit();
    assert_ne!(budget.nodes_left(0, seconds(61)), 0);
    assert_eq!(budget.nodes_left(0, seconds(62)), 0);
}
