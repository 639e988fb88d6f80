//! What a search found.

use std::time::Duration;

use leiserchess_tables::Bound;

use crate::counters::Counters;
use crate::score::Score;

/// A root move with its score and the best play after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<M> {
    /// The value for the side to move at the root.
    pub score: Score,
    /// The principal variation, from the root move on. Never empty.
    pub moves: Vec<M>,
}

impl<M> Line<M> {
    /// A line with this score and these moves.
    pub fn new(score: Score, moves: Vec<M>) -> Self {
        Self { score, moves }
    }

    pub(crate) fn map<N>(self, convert: fn(M) -> N) -> Line<N> {
        Line::new(self.score, self.moves.into_iter().map(convert).collect())
    }
}

/// The progress of a running search, when a depth ends or finds a better move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Iteration<M> {
    /// The depth.
    pub depth: u32,
    /// False if this depth has found a better move, but has not ended.
    pub complete: bool,
    /// The best lines, best first: as many as `multipv` asks for and there are moves.
    pub lines: Vec<Line<M>>,
    /// The nodes so far. With several workers, their last few thousand may be missing.
    pub nodes: u64,
    /// The time so far; virtual time when simulated.
    pub elapsed: Duration,
    /// Whether the first line's score is exact, or only a bound. It is exact if the depth is
    /// complete.
    pub bound: Bound,
    /// The most plies of any principal variation so far, with extensions and quiescence.
    pub seldepth: u32,
    /// How full the transposition table is with this search's entries, in thousandths. It is
    /// estimated from a sample.
    pub hashfull: u32,
    /// The nodes so far that an endgame table has scored.
    pub endgame_hits: u64,
    /// The root move whose search is starting, and its number from 1. Such an iteration has no
    /// lines. Only a [verbose](crate::Control::verbose) search reports it.
    pub current_move: Option<(M, usize)>,
}

impl<M> Iteration<M> {
    /// An iteration with these lines, whose counts of nodes and time are zero.
    pub(crate) fn of(depth: u32, complete: bool, lines: Vec<Line<M>>) -> Self {
        let (nodes, elapsed, seldepth, hashfull, endgame_hits, current_move) = Default::default();
        Self {
            depth,
            complete,
            lines,
            nodes,
            elapsed,
            bound: Bound::Exact,
            seldepth,
            hashfull,
            endgame_hits,
            current_move,
        }
    }

    pub(crate) fn map<N>(self, convert: fn(M) -> N) -> Iteration<N> {
        let Self { nodes, elapsed, bound, seldepth, hashfull, endgame_hits, .. } = self;
        let lines = self.lines.into_iter().map(|line| line.map(convert)).collect();
        let current_move = self.current_move.map(|(mv, number)| (convert(mv), number));
        let bare = Iteration::of(self.depth, self.complete, lines);
        Iteration { nodes, elapsed, bound, seldepth, hashfull, endgame_hits, current_move, ..bare }
    }

    /// The only iteration of a move that needed no search, such as one from a book.
    pub fn instant(line: Line<M>) -> Self {
        Self::of(0, true, vec![line])
    }
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<M> {
    /// The move to play; `None` only if the game is over.
    pub best_move: Option<M>,
    /// Its score; ±32,000 if the game has been won or lost already.
    pub score: Score,
    /// The greatest depth that was completed.
    pub depth: u32,
    /// The best lines, best first.
    pub lines: Vec<Line<M>>,
    /// The positions that were entered or scored, by all workers.
    pub nodes: u64,
    /// The real time taken, also when simulated.
    pub elapsed: Duration,
    /// When simulated, the virtual time taken, in nanoseconds.
    pub ticks: Option<u64>,
    /// What else the workers counted.
    pub counters: Counters,
}

impl<M: Copy> Default for Report<M> {
    fn default() -> Self {
        Self::of(0, Vec::new())
    }
}

impl<M: Copy> Report<M> {
    /// A report with these lines, whose counts of nodes and time are zero.
    pub fn of(depth: u32, lines: Vec<Line<M>>) -> Self {
        let best_move = lines.first().map(|line| line.moves[0]);
        let score = lines.first().map(|line| line.score).unwrap_or_default();
        let (elapsed, counters) = Default::default();
        Self { best_move, score, depth, lines, nodes: 0, elapsed, ticks: None, counters }
    }
}

/// How much of a search could run at once. All three figures are in nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkSpan {
    /// The whole search.
    pub work: u64,
    /// The longest chain of nodes that must be searched one after another.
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
