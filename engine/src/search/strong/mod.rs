//! The `strong` profile: a modern selective search on a learned evaluation.
//!
//! A *threat* is a move with which the opponent would zap the King if it were their turn. The
//! search treats it as chess programs treat check.

mod history;
mod moves;
mod opening;
mod quiescence;
mod reductions;
mod zaps;

use leiserchess_board::kernel::{Cpu, Ruleset, State};
use leiserchess_tables::{ContinuationTable, Copies};

use super::access::CELLS_TO_ORDER;
use super::node::{Hints, Kind, Node, Tally, Window};
use super::ordering::{Merits, MoveSource};
use super::style::{Opening, Outcome, Step, Style};
use super::walk::Turn;
use super::{Searcher, Tables};
use crate::Score;
use crate::endgame::Verdict;
use crate::options::Techniques;
use crate::schedule::Aborted;

pub(crate) enum Strong {}

#[expect(private_interfaces, private_bounds, reason = "as on the trait")]
impl Style for Strong {
    type History = ContinuationTable;

    const NODE_COST: u64 = 6;

    fn history(tables: &Tables) -> &Copies<ContinuationTable> {
        &tables.continuations
    }

    #[inline(always)]
    fn stand_pat<R: Ruleset, C: Cpu>(searcher: &mut Searcher<R, C, Self>, state: &State) -> Score {
        match &mut searcher.own.appraiser {
            Some(appraiser) => {
                appraiser.evaluate(searcher.cpu, state)
                    + searcher.evaluator.noise_in_centipawns(state)
            }
            None => searcher.classic_stand_pat(state),
        }
    }

    #[inline(always)]
    fn quiesce<K: Kind, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: Node,
        window: Window,
    ) -> Result<Score, Aborted> {
        searcher.quiesce::<K>(node, window)
    }

    #[inline(always)]
    fn open<K: Kind, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: &mut Node,
        window: Window,
    ) -> Result<Opening, Aborted> {
        searcher.open::<K>(node, window)
    }

    #[inline(always)]
    fn moves<R: Ruleset>(node: &Node, hints: &Hints) -> impl MoveSource {
        moves::Parries::<R>::new(node, hints)
    }

    #[inline(always)]
    fn merits<'a, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<'a, R, C, Self>,
        node: &Node,
    ) -> impl Merits + use<'a, R, C> {
        searcher.experience(node, CELLS_TO_ORDER * history::CELLS_A_MOVE)
    }

    /// No move is left out until one is known not to lose, so a loss is always proven.
    #[inline(always)]
    fn quota(hints: &Hints, tally: &Tally) -> usize {
        hints.quota.filter(|_| !tally.best_score.is_loss()).map_or(usize::MAX, usize::from)
    }

    #[inline(always)]
    fn step<'s, K: Kind, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: &Node,
        turn: Turn,
        outcome: Outcome<'s>,
    ) -> Step<'s> {
        searcher.step::<K>(node, turn, outcome)
    }

    #[inline(always)]
    fn close<R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: &Node,
        window: Window,
        hints: &Hints,
        tally: &Tally,
    ) -> Score {
        // The moves that ignore a threat were not tried, and lose to it.
        let by_threat = node.lineage.threat.map(|_| Score::of_king_zap(false, node.ply + 1));
        if let Some(loss) = by_threat.filter(|&loss| loss >= tally.best_score) {
            return loss;
        }
        if tally.best_score > window.alpha {
            searcher.update_history(node, tally);
        }
        searcher.record(node, window, hints, tally);
        tally.best_score
    }
}

impl<R: Ruleset, C: Cpu> Searcher<'_, R, C, Strong> {
    /// The node's true score, if an endgame table has it.
    #[inline(always)]
    fn solved_score(&self, node: &Node) -> Option<Score> {
        let verdict = self.search.tables.endgames.as_ref()?.probe_state(node.state)?;
        let Some(plies) = verdict.plies() else { return Some(Score(0)) };
        let zap = Score::of_king_zap(true, node.ply) - (plies as i32 - 1);
        Some(if matches!(verdict, Verdict::Win(_)) { zap } else { -zap })
    }

    /// Out of line, as it is only for comparison.
    fn classic_stand_pat(&self, state: &State) -> Score {
        self.cpu.call(
            #[inline(always)]
            || self.evaluator.evaluate(state) + self.pruning.tempo,
        )
    }

    #[inline(always)]
    fn uses(&self, technique: Techniques) -> bool {
        self.pruning.techniques.contains(technique)
    }
}
