//! The limits on an engine's searches: a clock, a time for each move, a depth and nodes.

use std::time::Duration;

use leiserchess_support::time_control::TimeControl;

/// An engine's limits. The first to be reached ends its search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) clock: Option<TimeControl>,
    pub(crate) move_time: Option<Duration>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
}

impl Limits {
    /// The limits as `KEY=VALUE` words.
    pub(crate) fn words(&self) -> Vec<String> {
        let key = |clock: TimeControl| if clock.has_periods() { "periods" } else { "tc" };
        let words = [
            self.clock.map(|clock| format!("{}={clock}", key(clock))),
            self.move_time.map(|time| format!("time={}s", time.as_secs_f64())),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
        ];
        words.into_iter().flatten().collect()
    }
}
