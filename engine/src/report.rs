//! What a search found.

use std::time::Duration;

use leiserchess_board::Move;

use crate::{Counters, Score};

/// A root move with its score and the best play after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The value for the side to move at the root.
    pub score: Score,
    /// The principal variation, from the root move on. Never empty.
    pub moves: Vec<Move>,
}

/// News from a running search: a depth has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Iteration {
    /// The depth.
    pub depth: u32,
    /// False if this depth has found a better move, but has not ended.
    pub complete: bool,
    /// The best lines, best first: as many as `multipv` asks for and there are moves.
    pub lines: Vec<Line>,
    /// The nodes so far. With several workers, their last few thousand may be missing.
    pub nodes: u64,
    /// The time so far; virtual time when simulated.
    pub elapsed: Duration,
}

/// The result of a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The move to play; `None` only if a King has been zapped already.
    pub best_move: Option<Move>,
    /// Its score; ±32,000 if a King has been zapped already.
    pub score: Score,
    /// The greatest depth that was completed.
    pub depth: u32,
    /// The best lines, best first.
    pub lines: Vec<Line>,
    /// The positions that were entered or scored, by all workers.
    pub nodes: u64,
    /// The real time taken, also when simulated.
    pub elapsed: Duration,
    /// When simulated, the virtual time taken, in nanoseconds.
    pub ticks: Option<u64>,
    /// What else the workers counted.
    pub counters: Counters,
}

impl Report {
    /// A report of these lines, and of no work.
    pub(crate) fn of(depth: u32, lines: Vec<Line>) -> Self {
        let best_move = lines.first().map(|line| line.moves[0]);
        let score = lines.first().map(|line| line.score).unwrap_or_default();
        Self { best_move, score, depth, lines, ..Self::default() }
    }
}

/// How much of a search could run at once. All three figures are in nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkSpan {
    /// The whole search.
    pub work: u64,
    /// Its longest chain of nodes that must run one after another.
    pub span: u64,
    /// The longest chain when every move handed to another worker also costs a steal.
    pub burdened_span: u64,
}

impl WorkSpan {
    /// Work ÷ span: no number of cores gives a greater speed-up on this tree.
    pub fn parallelism(&self) -> f64 {
        self.work as f64 / self.span.max(1) as f64
    }

    /// Work ÷ burdened span.
    pub fn burdened_parallelism(&self) -> f64 {
        self.work as f64 / self.burdened_span.max(1) as f64
    }
}
