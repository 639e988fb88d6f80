//! Adding up an engine's searches.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::search_info::SearchInfo;

/// The number, time and depths of an engine's searches.
#[derive(Clone, Debug, Default)]
pub(super) struct SearchStats {
    pub(super) moves: u64,
    time: Duration,
    /// The number of searches that reached each depth.
    depths: BTreeMap<u32, u64>,
}

impl SearchStats {
    pub(super) fn add(&mut self, info: &SearchInfo) {
        self.moves += 1;
        self.time = self.time.saturating_add(info.time);
        if let Some(depth) = info.depth {
            *self.depths.entry(depth).or_default() += 1;
        }
    }

    pub(super) fn seconds_per_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.time.as_secs_f64() / self.moves as f64)
    }

    /// The median, since the great depths of decided positions would skew the mean.
    pub(super) fn median_depth(&self) -> Option<u32> {
        let (total, mut so_far) = (self.depths.values().sum::<u64>(), 0);
        self.depths.iter().find_map(|(&depth, moves)| {
            so_far += moves;
            (2 * so_far >= total).then_some(depth)
        })
    }
}
