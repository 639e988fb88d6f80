//! Iterative deepening.

use std::cmp::Reverse;

use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, Played, Ruleset};

use super::node::{Candidate, Hints, Lineage, Node, Root, Tally, Window};
use super::pace::Pace;
use super::{Searcher, Style};
use crate::options::Techniques;
use crate::random::{Purpose, Random};
use crate::schedule::Aborted;
use crate::{Line, Score, WorkSpan};

/// From this depth on, a search starts with a window of this much either side of the last score.
const ASPIRATION_DEPTH: i32 = 4;
const ASPIRATION_MARGIN: i32 = 10;

impl<R: Ruleset, C: Cpu, S: Style> Searcher<'_, R, C, S> {
    /// Searches one depth after another until a limit is reached. Under lazy SMP every worker does
    /// this, with a shuffle of its own, and skips the depths that another has finished.
    pub(crate) fn deepen(&mut self) {
        let mut moves = Vec::new();
        R::legal_moves(&self.search.root, |made, landing| moves.push(Candidate { made, landing }));
        Random::new(self.search.options.seed, Purpose::RootOrder, self.worker).shuffle(&mut moves);
        self.own.path.enter(0, self.search.root.key);

        let mut pace = Pace::default();
        while self.search_next_depth(&mut moves, &mut pace) == Ok(true) {}

        let mut findings = self.search.findings();
        // Under lazy SMP no worker's tree is part of another's, and none is waste.
        let tree = self.own.ledger.tree();
        findings.tree = WorkSpan { work: findings.tree.work + tree.work, ..tree };
        if findings.lines.is_empty() {
            findings.lines.extend(self.best_at_a_glance(&moves));
        }
    }

    /// Returns whether to go deeper still.
    fn search_next_depth(
        &mut self,
        moves: &mut [Candidate],
        pace: &mut Pace,
    ) -> Result<bool, Aborted> {
        let (depth, so_far) = {
            let findings = self.search.findings();
            (findings.depth + 1, findings.lines.clone())
        };
        if !self.search.budget.includes(depth) {
            return Ok(false);
        }
        so_far.iter().take(1).for_each(|best| slide_to_front(moves, best.moves[0]));

        let mut lines = Vec::new();
        for rank in 0..self.search.options.multipv.min(moves.len()) {
            let expected = so_far.get(rank).map(|line| line.score);
            lines.push(self.best_line(&mut moves[rank..], depth, expected)?);
        }
        // Pruning can make a later pass come out higher than an earlier one.
        lines.sort_by_key(|line| Reverse(line.score));
        lines.iter().rev().for_each(|line| slide_to_front(moves, line.moves[0]));

        let score = lines[0].score;
        let percent = if self.search.options.uses(Techniques::STABILITY) {
            pace.after(&lines[0])
        } else {
            100
        };
        self.publish(depth, true, lines);
        self.checkpoint();
        self.watch.poll()?;
        Ok(self.search.budget.is_worth_deepening(depth, score, percent, self.host.now()))
    }

    /// The best of `moves`. A window round the `expected` score is widened until it holds the true one.
    fn best_line(
        &mut self,
        moves: &mut [Candidate],
        depth: u32,
        expected: Option<Score>,
    ) -> Result<Line, Aborted> {
        let aspires =
            depth as i32 >= ASPIRATION_DEPTH && self.search.options.uses(Techniques::ASPIRATION);
        let mut margin = ASPIRATION_MARGIN;
        let mut window = expected
            .filter(|_| aspires)
            .map_or(Window::FULL, |score| Window::around(score, margin));
        loop {
            let first = moves[0].made;
            let line = self.search_root(moves, depth, window)?;
            margin *= 2;
            let wider = Window::around(line.score, margin);
            if line.score <= window.alpha {
                window.alpha = wider.alpha;
            } else if line.score >= window.beta {
                window.beta = wider.beta;
                if line.moves[0] != first {
                    self.publish_unfinished(depth, &line);
                }
            } else {
                return Ok(line);
            }
        }
    }

    /// Searches `moves`, and slides each one that takes the lead to the front.
    fn search_root(
        &mut self,
        moves: &mut [Candidate],
        depth: u32,
        window: Window,
    ) -> Result<Line, Aborted> {
        let (state, lineage) = (&self.search.root, Lineage::default());
        let root = Node {
            state,
            stand_pat: S::stand_pat(self, state),
            ply: 0,
            depth: depth as u8,
            lineage,
        };
        let mut tally = Tally::new(window);
        self.own.ledger.nodes += 1;
        self.own.variations[0].clear();
        let finished = self.cpu.call(
            #[inline(always)]
            || self.search_moves::<Root>(&root, &Hints::default(), &mut moves.iter(), &mut tally),
        );
        let variation = std::mem::take(&mut self.own.variations[0]);
        let line = Line { score: tally.best_score, moves: variation.moves };
        // Scores at or below alpha are only bounds, and say nothing of which move is better.
        if line.score > window.alpha {
            if finished.is_err() && variation.leaders.len() > 1 {
                self.publish_unfinished(depth, &line);
            }
            variation.leaders.into_iter().for_each(|leader| slide_to_front(moves, leader));
        }
        finished.map(|()| line)
    }

    /// A move that has beaten the last depth's best, at this depth, is better though the depth is
    /// unfinished.
    fn publish_unfinished(&mut self, depth: u32, line: &Line) {
        if self.search.options.multipv == 1 {
            self.publish(depth, false, vec![line.clone()]);
        }
    }

    fn publish(&mut self, depth: u32, complete: bool, lines: Vec<Line>) {
        self.checkpoint();
        self.search.publish(depth, complete, lines, self.host.now());
    }

    /// The answer when not even depth 1 could end: the move with the best evaluation.
    fn best_at_a_glance(&self, moves: &[Candidate]) -> Option<Line> {
        let glance = |candidate: &Candidate| {
            let score = match R::play(&self.search.root, candidate.made) {
                Played::GoesOn { next, .. } => -self.evaluator.evaluate(&next),
                Played::KingZapped { mover_wins, .. } => Score::of_king_zap(mover_wins, 0),
            };
            Line { score, moves: vec![candidate.made] }
        };
        moves.iter().map(glance).max_by_key(|line| line.score)
    }
}

fn slide_to_front(moves: &mut [Candidate], made: Move) {
    if let Some(index) = moves.iter().position(|candidate| candidate.made == made) {
        moves[..=index].rotate_right(1);
    }
}
