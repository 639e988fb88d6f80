//! Iterative deepening, aspiration windows and MultiPV.

use std::cmp::Reverse;

use leiserchess_tables::Bound;

use super::node::Window;
use super::pv::Variation;
use crate::game::{Candidate, Move};
use crate::random::{self, Purpose};
use crate::report::{Iteration, Line};
use crate::schedule::abort::Aborted;
use crate::schedule::interface::Context;
use crate::score::Score;
use crate::shared::Shared;
use crate::time_manager::Stability;
use crate::trace::recorder::Activity;

/// From this depth on, a search starts with a narrow window around the last score.
const ASPIRATION_DEPTH: u32 = 4;

/// A worker at the root, whatever its profile.
pub(super) trait Root {
    /// Puts the shuffled moves in the order in which the first depth should try them.
    fn order(&mut self, moves: &mut [Candidate]);

    /// Searches `moves` in their order. It returns the best score and line so far, even if it is
    /// aborted.
    fn search(
        &mut self,
        moves: &[Candidate],
        depth: u8,
        window: Window,
    ) -> (Score, Variation, Result<(), Aborted>);

    /// Reports the worker's nodes, and fails if the search has been stopped.
    fn checkpoint(&mut self) -> Result<(), Aborted>;

    /// Ends the worker's span in the trace.
    fn end_span(&mut self);

    /// The number of the worker that is running the root. Under `cilk` this can change.
    fn worker(&self) -> usize;
}

pub(super) struct Deepening<'a> {
    pub(super) root: &'a mut dyn Root,
    pub(super) shared: &'a Shared,
    pub(super) context: Context<'a>,
}

impl Deepening<'_> {
    /// Searches one depth after another until a limit is reached. Under lazy SMP every worker does
    /// this, each with the moves in a different order, and skips the depths that another has
    /// finished.
    pub(super) fn run(&mut self, moves: &mut [Candidate]) {
        let mut random =
            random::stream(self.shared.config.seed, Purpose::RootOrder, self.context.id);
        if self.context.id == 0 {
            random.shuffle(moves);
            self.root.order(moves);
        } else {
            // The profile's order is the same for every worker, but it may also rate the moves.
            self.root.order(moves);
            random.shuffle(moves);
        }
        let mut stability = Stability::default();
        while self.search_next_depth(moves, &mut stability) == Ok(true) {}
    }

    /// Returns whether to go deeper still.
    fn search_next_depth(
        &mut self,
        moves: &mut [Candidate],
        stability: &mut Stability,
    ) -> Result<bool, Aborted> {
        let Shared { time_manager, recorder, .. } = self.shared;
        let (depth, so_far) = {
            let progress = self.shared.progress();
            (progress.depth + 1, progress.lines.clone())
        };
        if depth > time_manager.max_depth {
            return Ok(false);
        }
        recorder.begin(
            self.root.worker(),
            self.context.host,
            Activity::Root { depth: depth as u8 },
        );
        let goes_deeper = self.search_depth(depth, &so_far, moves, stability);
        self.root.end_span();
        goes_deeper
    }

    /// Searches one depth, and returns whether to go deeper still. `so_far` are the lines of the
    /// last depth.
    fn search_depth(
        &mut self,
        depth: u32,
        so_far: &[Line<Move>],
        moves: &mut [Candidate],
        stability: &mut Stability,
    ) -> Result<bool, Aborted> {
        let Shared { config, policy, time_manager, .. } = self.shared;
        so_far.iter().take(1).for_each(|best| move_to_front(moves, best.moves[0]));
        let mut lines = Vec::new();
        for rank in 0..config.multipv.min(moves.len()) {
            let expected = so_far.get(rank).map(|line| line.score);
            lines.push(self.best_line(&mut moves[rank..], depth, expected)?);
        }
        // Because of pruning, a later pass can find a higher score than an earlier one.
        lines.sort_by_key(|line| Reverse(line.score));
        lines.iter().rev().for_each(|line| move_to_front(moves, line.moves[0]));
        let score = lines[0].score;
        let percent = if policy.stability { stability.update(&lines[0]) } else { 100 };
        self.publish(Iteration::of(depth, true, lines));
        self.root.checkpoint()?;
        let spent = (self.shared.report_nodes(0), self.context.host.now());
        Ok(time_manager.may_deepen(depth, score, percent, spent))
    }

    /// Finds the best of `moves`. It starts with a window around the `expected` score, and widens
    /// it until the true score falls inside.
    fn best_line(
        &mut self,
        moves: &mut [Candidate],
        depth: u32,
        expected: Option<Score>,
    ) -> Result<Line<Move>, Aborted> {
        let aspiration = self.shared.policy.aspiration.filter(|_| depth >= ASPIRATION_DEPTH);
        let (mut window, mut margin) = match expected.zip(aspiration) {
            Some((score, margin)) => (Window::around(score, margin), margin),
            None => (Window::full(), 0),
        };
        loop {
            let first = moves[0].mv;
            let line = self.search_root(moves, depth, window)?;
            margin *= 2;
            let wider = Window::around(line.score, margin);
            if line.score <= window.alpha {
                window.alpha = wider.alpha;
                self.mention(unfinished(depth, Line::new(line.score, vec![first]), Bound::Upper));
            } else if line.score >= window.beta {
                window.beta = wider.beta;
                let is_new = line.moves[0] != first;
                let iteration = unfinished(depth, line, Bound::Lower);
                if is_new { self.publish_unfinished(iteration) } else { self.mention(iteration) }
            } else {
                return Ok(line);
            }
        }
    }

    /// Searches `moves`, and brings each one that became the best to the front.
    fn search_root(
        &mut self,
        moves: &mut [Candidate],
        depth: u32,
        window: Window,
    ) -> Result<Line<Move>, Aborted> {
        let (score, pv, finished) = self.root.search(moves, depth as u8, window);
        let line = Line::new(score, pv.moves);
        // Scores at or below alpha are only bounds, and say nothing of which move is better.
        if score > window.alpha {
            if finished.is_err() && pv.past_best.len() > 1 {
                self.publish_unfinished(unfinished(depth, line.clone(), Bound::Exact));
            }
            pv.past_best.into_iter().for_each(|best| move_to_front(moves, best));
        }
        finished.map(|()| line)
    }

    /// Publishes a move that has beaten the last depth's best move, although the current depth has
    /// not ended. It is the better move, but a search to a fixed depth would not reproduce it.
    fn publish_unfinished(&mut self, iteration: Iteration<Move>) {
        if self.shared.config.multipv == 1 && !self.shared.config.scheduler.is_repeatable() {
            self.publish(iteration);
        }
    }

    fn publish(&mut self, iteration: Iteration<Move>) {
        // This brings the node count up to date. The lines are valid even if the search has
        // stopped.
        let _ = self.root.checkpoint();
        self.shared.publish(iteration, self.context.host.now());
    }

    /// Reports a score that fell outside the window. With several lines it reports nothing, because
    /// a reader would take the score for that of the best line.
    fn mention(&self, bound: Iteration<Move>) {
        if self.shared.config.multipv == 1 {
            self.shared.mention(self.context.host, || bound);
        }
    }
}

fn unfinished(depth: u32, line: Line<Move>, bound: Bound) -> Iteration<Move> {
    Iteration { bound, ..Iteration::of(depth, false, vec![line]) }
}

fn move_to_front(moves: &mut [Candidate], mv: Move) {
    if let Some(index) = moves.iter().position(|candidate| candidate.mv == mv) {
        moves[..=index].rotate_right(1);
    }
}
