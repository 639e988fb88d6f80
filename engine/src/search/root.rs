//! Iterative deepening.

use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, Played, Ruleset};

use super::Searcher;
use super::node::{Candidate, Hints, Node, Root, Tally, Window};
use crate::random::{Purpose, Random};
use crate::schedule::Aborted;
use crate::{Line, Score, WorkSpan};

impl<R: Ruleset, C: Cpu> Searcher<'_, R, C> {
    /// Searches one depth after another until a limit is reached. Under lazy SMP every worker does
    /// this, with a shuffle of its own, and skips the depths that another has finished.
    pub(crate) fn deepen(&mut self) {
        let mut moves = Vec::new();
        R::legal_moves(&self.search.root, |made, landing| moves.push(Candidate { made, landing }));
        Random::new(self.search.options.seed, Purpose::RootOrder, self.worker).shuffle(&mut moves);
        self.own.path.enter(0, self.search.root.key);

        while self.search_next_depth(&mut moves) == Ok(true) {}

        let mut findings = self.search.findings();
        // Under lazy SMP no worker's tree is part of another's, and none is waste.
        let tree = self.own.ledger.tree();
        findings.tree = WorkSpan { work: findings.tree.work + tree.work, ..tree };
        if findings.lines.is_empty() {
            findings.lines.extend(self.best_at_a_glance(&moves));
        }
    }

    /// Returns whether to go deeper still.
    fn search_next_depth(&mut self, moves: &mut [Candidate]) -> Result<bool, Aborted> {
        let (depth, best_so_far) = {
            let findings = self.search.findings();
            (findings.depth + 1, findings.lines.first().map(|line| line.moves[0]))
        };
        if !self.search.budget.includes(depth) {
            return Ok(false);
        }
        best_so_far.into_iter().for_each(|best| slide_to_front(moves, best));

        let mut lines = Vec::new();
        for rank in 0..self.search.options.multipv.min(moves.len()) {
            lines.push(self.best_line(&mut moves[rank..], depth)?);
        }
        // Pruning can make a later pass come out higher than an earlier one.
        lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        lines.iter().rev().for_each(|line| slide_to_front(moves, line.moves[0]));

        let score = lines[0].score;
        self.publish(depth, true, lines);
        self.checkpoint();
        self.watch.poll()?;
        Ok(self.search.budget.is_worth_deepening(depth, score, self.host.now()))
    }

    /// Searches `moves`, and slides each one that takes the lead to the front.
    fn best_line(&mut self, moves: &mut [Candidate], depth: u32) -> Result<Line, Aborted> {
        let root =
            Node { state: &self.search.root, stand_pat: Score(0), ply: 0, depth: depth as u8 };
        let mut tally = Tally::new(Window::FULL);
        self.own.ledger.nodes += 1;
        self.own.variations[0].clear();
        let finished = self.cpu.call(
            #[inline(always)]
            || self.search_moves::<Root>(&root, &Hints::default(), &mut moves.iter(), &mut tally),
        );
        let variation = std::mem::take(&mut self.own.variations[0]);
        let line = Line { score: tally.best_score, moves: variation.moves };
        // A move that has beaten the last depth's best, at this depth, is better though unfinished.
        if finished.is_err() && variation.leaders.len() > 1 && self.search.options.multipv == 1 {
            self.publish(depth, false, vec![line.clone()]);
        }
        variation.leaders.into_iter().for_each(|leader| slide_to_front(moves, leader));
        finished.map(|()| line)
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
