//! What a scout node may leave unsearched.

use leiserchess_board::kernel::{Cpu, Ruleset};
use leiserchess_tables::Entry;

use super::Classic;
use crate::Score;
use crate::options::{Pruning, Switches};
use crate::search::Searcher;
use crate::search::node::Node;
use crate::search::walk::Turn;

/// By depth: how far above beta stand pat must be for the node to return beta at once.
const MARGINS_ABOVE: [i32; 3] = [0, 300, 500];

/// By depth: how far below beta stand pat must be for only zaps to be worth trying.
const MARGINS_BELOW: [i32; 6] = [0, 50, 100, 250, 450, 700];

impl<R: Ruleset, C: Cpu> Searcher<'_, R, C, Classic> {
    /// The node's score, if the table or its stand pat settles it without a move.
    #[inline(always)]
    pub(super) fn early_score(
        &mut self,
        node: &Node,
        entry: Option<Entry>,
        beta: Score,
    ) -> Option<Score> {
        if let Some(score) = self.stored_score(node, entry, beta) {
            return Some(score);
        }
        let margin = MARGINS_ABOVE.get(usize::from(node.depth))?;
        let is_far_ahead = node.stand_pat >= beta + *margin;
        (is_far_ahead && self.pruning.switches.contains(Switches::MARGIN_PRUNING)).then_some(beta)
    }

    /// Whether the node is so far behind that it acts as a quiescence node.
    #[inline(always)]
    pub(super) fn is_futile(&self, node: &Node, beta: Score) -> bool {
        node.depth <= self.pruning.futility_depth
            && node.stand_pat + MARGINS_BELOW[usize::from(node.depth)] < beta
    }

    /// The plies by which a move that zaps nothing is reduced at first.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node, turn: Turn) -> u8 {
        let reached = |from: usize| turn.number >= from && from != Pruning::NEVER;
        let [by_one, by_two] = self.pruning.reduce_from;
        if node.depth <= 2 || turn.is_killer || !reached(by_one) {
            return 0;
        }
        1 + u8::from(reached(by_two))
    }
}
