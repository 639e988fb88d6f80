//! The `classic` profile: the choices of the 2013 course engine. Its tree must never change, as the
//! published experiments replay it.

mod pruning;
mod quiescence;

use leiserchess_board::kernel::{Cpu, Ruleset, State};
use leiserchess_tables::{Copies, HistoryTable};

use super::access::{CELLS_TO_ORDER, Open};
use super::node::{Candidate, Hints, Kind, Lineage, Node, Tally, Window};
use super::ordering::{MERIT_BITS, Merits, MoveSource, Picker};
use super::style::{Opening, Outcome, Step, Style};
use super::walk::Turn;
use super::{Searcher, Tables};
use crate::Score;
use crate::schedule::Aborted;

pub(crate) enum Classic {}

#[expect(private_interfaces, private_bounds, reason = "as on the trait")]
impl Style for Classic {
    type History = HistoryTable;

    const NODE_COST: u64 = 1;

    fn history(tables: &Tables) -> &Copies<HistoryTable> {
        &tables.history
    }

    #[inline(always)]
    fn stand_pat<R: Ruleset, C: Cpu>(searcher: &mut Searcher<R, C, Self>, state: &State) -> Score {
        searcher.evaluator.evaluate(state) + searcher.pruning.tempo
    }

    /// Most nodes end here, without a call.
    #[inline(always)]
    fn quiesce<K: Kind, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: Node,
        window: Window,
    ) -> Result<Score, Aborted> {
        if node.stand_pat >= window.beta {
            return Ok(node.stand_pat);
        }
        searcher.search_zaps::<K>(node, window)
    }

    #[inline(always)]
    fn open<K: Kind, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: &mut Node,
        window: Window,
    ) -> Result<Opening, Aborted> {
        let entry = searcher.probe(node);
        if !K::IS_PV
            && let Some(score) = searcher.early_score(node, entry, window.beta)
        {
            return Ok(Opening::Settled(score));
        }
        searcher.own.path.enter(node.ply, node.state.key);
        if !K::IS_PV && searcher.is_futile(node, window.beta) {
            return searcher.search_zaps::<K>(*node, window).map(Opening::Settled);
        }
        searcher.poll()?;
        Ok(Opening::Unsettled(searcher.hints(node, entry)))
    }

    #[inline(always)]
    fn moves<R: Ruleset>(node: &Node, hints: &Hints) -> impl MoveSource {
        let [newer, older] = hints.killers;
        Picker::<R, 3>::new(node.state, [hints.table_move, newer, older])
    }

    #[inline(always)]
    fn merits<'a, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<'a, R, C, Self>,
        _: &Node,
    ) -> impl Merits + use<'a, R, C> {
        searcher.open_history(CELLS_TO_ORDER)
    }

    #[inline(always)]
    fn quota(_: &Hints, _: &Tally) -> usize {
        usize::MAX
    }

    #[inline(always)]
    fn step<'s, K: Kind, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: &Node,
        turn: Turn,
        Outcome { next, zapped, gain }: Outcome<'s>,
    ) -> Step<'s> {
        let child = searcher.child(node, next, node.depth - 1 + u8::from(gain > 0 && !K::IS_ROOT));
        let reduction = if K::IS_PV || zapped { 0 } else { searcher.reduction(node, turn) };
        Step { child, reduction }
    }

    #[inline(always)]
    fn close<R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: &Node,
        window: Window,
        hints: &Hints,
        tally: &Tally,
    ) -> Score {
        searcher.update_history(tally);
        searcher.record(node, window, hints, tally);
        tally.best_score
    }
}

impl<R: Ruleset, C: Cpu> Searcher<'_, R, C, Classic> {
    #[inline(always)]
    fn child<'s>(&mut self, parent: &Node, state: &'s State, depth: u8) -> Node<'s> {
        if depth > 0 {
            self.transpositions.prefetch(state.key);
        }
        let stand_pat = Classic::stand_pat(self, state);
        Node { state, stand_pat, ply: parent.ply + 1, depth, lineage: Lineage::default() }
    }

    #[inline(always)]
    fn update_history(&mut self, tally: &Tally) {
        if let Some(history) = self.history_to_write(tally.tried.len()) {
            let (before, from_best) = tally.tried.split_at(tally.best_index);
            history.record_best(from_best[0].landing.index());
            for others in [before, &from_best[1..]] {
                others.iter().for_each(|other| history.record_tried(other.landing.index()));
            }
        }
    }
}

const _: () = assert!(HistoryTable::MAX_SCORE >> MERIT_BITS == 0);

impl Merits for Open<'_, HistoryTable> {
    #[inline(always)]
    fn of(&self, candidate: Candidate) -> u32 {
        self.score(candidate.landing.index())
    }
}
