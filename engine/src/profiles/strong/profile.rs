//! The strong profile's hooks.

use leiserchess_board::kernel::{Cpu, PieceTo, Ruleset, State};
use leiserchess_search::{
    Aborted, Candidate, Child, CurrentMove, Hints, HistoryScores, Kind, MOVES_TO_ORDER,
    MoveResults, MoveSource, NodeOf, Profile, Prologue, RootPolicy, Score, Window,
};

use super::evaluation::StaticEval;
use super::evasions::Evasions;
use super::history::{self, History, Worker};
use super::reductions::reduction;
use super::stack::Stack;
use super::surprise::{self, Odds};
use crate::draws::Past;
use crate::game::{Leiserchess, Zapped};
use crate::options::{Margins, Techniques};

pub(crate) struct Strong<'a, R: Ruleset, C> {
    pub(crate) game: Leiserchess<R, C>,
    pub(crate) techniques: Techniques,
    pub(crate) margins: Margins,
    pub(crate) past: Past,
    pub(crate) eval: StaticEval<'a, R::Grid>,
}

impl<R: Ruleset, C: Copy> Clone for Strong<'_, R, C> {
    fn clone(&self) -> Self {
        Self { eval: self.eval.clone(), ..*self }
    }
}

impl<'a, R: Ruleset, C: Cpu> Profile for Strong<'a, R, C> {
    type Game = Leiserchess<R, C>;
    type History = History;
    type Stack = Stack;

    const NODE_WEIGHT: u64 = 6;

    #[inline(always)]
    fn game(&self) -> Self::Game {
        self.game
    }

    fn root_policy(&self) -> RootPolicy {
        RootPolicy {
            aspiration: self.uses(Techniques::ASPIRATION).then_some(self.margins.aspiration),
            stability: self.uses(Techniques::STABILITY),
            moves_to_go: self.margins.moves_to_go as u32,
            max_shares: 3,
        }
    }

    fn root_stack(&mut self, root: &State<R>) -> Stack {
        let mut stack = Stack::default();
        stack.stand_pat = self.eval.stand_pat(self.game.cpu, root);
        stack.has_policy = self.has_policy();
        stack
    }

    fn order_root(&mut self, root: &State<R>, moves: &mut [Candidate]) {
        let cpu = self.game.cpu;
        let Some(policy) = self.eval.policy(cpu, root).filter(|_| self.has_policy()) else {
            return;
        };
        cpu.call(
            #[inline(always)]
            || {
                for candidate in &mut *moves {
                    *candidate =
                        surprise::noted(*candidate, surprise::score(cpu, &policy, *candidate, 0));
                }
            },
        );
        moves.sort_by_key(|it| usize::from(it.history_index) / PieceTo::COUNT);
    }

    fn evaluate(&self, state: &State<R>) -> Score {
        self.eval.classic.evaluate_out_of_line(state)
    }

    #[inline(always)]
    fn quiesce<K: Kind>(
        &mut self,
        worker: &mut Worker,
        mut node: NodeOf<Self>,
        window: Window,
    ) -> Result<Score, Aborted> {
        if let Some(score) = self.drawn(worker, &node).or_else(|| self.solved(worker, &node)) {
            return Ok(score);
        }
        node.stack.stand_pat = self.eval.stand_pat(self.game.cpu, node.position);
        if node.stack.stand_pat >= window.beta {
            return Ok(node.stack.stand_pat);
        }
        let node = &node;
        self.game.cpu.call(
            #[inline(always)]
            move || {
                worker.poll()?;
                self.try_zaps::<K>(worker, node, window)
            },
        )
    }

    #[inline(always)]
    fn prologue<K: Kind>(
        &mut self,
        worker: &mut Worker,
        node: &mut NodeOf<Self>,
        window: Window,
    ) -> Result<Prologue, Aborted> {
        self.begin::<K>(worker, node, window)
    }

    #[inline(always)]
    fn moves(game: Self::Game, node: &NodeOf<Self>, hints: &Hints) -> impl MoveSource {
        Evasions::new(game, node, hints)
    }

    #[inline(always)]
    fn history_scores<'w>(
        &mut self,
        worker: &mut Worker<'w>,
        node: &NodeOf<Self>,
    ) -> impl HistoryScores + use<'w, 'a, R, C> {
        let cpu = self.game.cpu;
        let policy =
            if node.stack.has_policy { self.eval.policy(cpu, node.position) } else { None };
        let history = history::scores(worker, &node.stack, self.techniques, MOVES_TO_ORDER);
        Odds { cpu, policy, history, history_weight: self.margins.history_weight }
    }

    #[inline(always)]
    fn is_too_late(node: &NodeOf<Self>, current: CurrentMove) -> bool {
        node.stack.max_surprise.is_some_and(|limit| surprise::of(current) > limit.into())
    }

    /// The first move takes much of a node's time here, as the others are reduced and few.
    #[inline(always)]
    fn needs_every_move(node: &NodeOf<Self>) -> bool {
        !node.stack.is_cut
    }

    #[inline(always)]
    fn child<'p, K: Kind>(
        &mut self,
        worker: &mut Worker,
        node: &NodeOf<Self>,
        current: CurrentMove,
        next: &'p State<R>,
        zapped: Zapped,
    ) -> Child<'p, Self> {
        let (depth, mv) = (node.depth - 1, PieceTo::from_index(current.candidate.history_index));
        if depth > 0 {
            worker.prefetch(next.key);
        }
        let mut child = Child::<Self> {
            node: node.child(next, depth, node.stack.after(Some(mv), zapped.any)),
            reduction: 0,
        };
        if current.number > 1 && depth > 1 && self.uses(Techniques::REDUCTIONS) {
            let plies = reduction::<K, R, C>(&self.margins, node, current, zapped.gain);
            child.reduction = plies.clamp(0, i32::from(depth) - 1) as u8;
        }
        child.node.stack.is_cut |= K::IS_PV || child.reduction > 0;
        child
    }

    #[inline(always)]
    fn epilogue(
        &mut self,
        worker: &mut Worker,
        node: &NodeOf<Self>,
        window: Window,
        hints: &Hints,
        results: &MoveResults,
    ) -> Score {
        // The moves that ignore a threat were not tried, and lose to it.
        let by_threat = node.stack.threat.map(|_| -Score::win(node.ply + 1));
        if let Some(loss) = by_threat.filter(|&loss| loss >= results.best_score) {
            return loss;
        }
        let (score, stack) = (results.best_score, &node.stack);
        if score > window.alpha {
            history::update(worker, stack, (self.techniques, &self.margins), node.depth, results);
        }
        // The key leaves out Ko, and without it the banned move might be a defence.
        if !(score.is_loss() && Self::is_under_ko(node)) {
            worker.record(node, window, hints, results);
        }
        score
    }
}

impl<R: Ruleset, C: Cpu> Strong<'_, R, C> {
    #[inline(always)]
    pub(super) fn uses(&self, technique: Techniques) -> bool {
        self.techniques.contains(technique)
    }

    #[inline(always)]
    fn has_policy(&self) -> bool {
        self.eval.has_policy() && self.uses(Techniques::POLICY)
    }
}
