//! Counts of results and of moves.

use std::collections::BTreeMap;
use std::ops::Add;
use std::time::Duration;

use crate::search_info::SearchInfo;
use crate::stats::Pairs;

/// Results from one side's point of view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct MatchScore {
    /// Losses, draws and wins, so indexed by half points.
    pub(super) games: [u32; 3],
    /// The games whose pair is complete.
    pub(super) pairs: Pairs,
}

impl MatchScore {
    pub(super) fn count(&self) -> u64 {
        self.games.iter().copied().map(u64::from).sum()
    }

    pub(super) fn points(&self) -> f64 {
        f64::from(self.games[1]) / 2.0 + f64::from(self.games[2])
    }

    /// The share of the points, if there are any games.
    pub(super) fn share(&self) -> Option<f64> {
        (self.count() > 0).then(|| self.points() / self.count() as f64)
    }

    /// The opponent's view.
    pub(super) fn reversed(mut self) -> Self {
        self.games.reverse();
        self.pairs.0.reverse();
        self
    }
}

impl Add for MatchScore {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: std::array::from_fn(|i| self.games[i] + other.games[i]),
            pairs: Pairs(std::array::from_fn(|i| self.pairs.0[i] + other.pairs.0[i])),
        }
    }
}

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
