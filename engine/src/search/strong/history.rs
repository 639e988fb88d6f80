//! What earlier nodes have taught about quiet moves.
//!
//! A move's merit is the sum of three ratings: of where it lands, and of that after each side's last
//! move.

use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, PieceTo, Ruleset};
use leiserchess_tables::{ContinuationTable, Ratings};

use super::Strong;
use crate::options::Techniques;
use crate::search::Searcher;
use crate::search::access::Open;
use crate::search::node::{Candidate, Node, Tally};
use crate::search::ordering::{MERIT_BITS, Merits};

pub(super) const CELLS_A_MOVE: usize = 3;
const MOST_MERIT: i32 = CELLS_A_MOVE as i32 * Ratings::BOUND;
const _: () = assert!((2 * MOST_MERIT) >> MERIT_BITS == 0);

// The contexts below `PieceTo::PLACES` are earlier moves.
/// Any position without a threat. The next is any with one.
const LANDINGS: usize = PieceTo::PLACES;
/// Stands in for a context that is missing or switched off. Nothing is written to it.
const BLANK: usize = LANDINGS + 2;
const _: () = assert!(BLANK < ContinuationTable::CONTEXTS);

const BONUS_A_PLY: i32 = 250;
const MOST_BONUS: i32 = 1500;
/// The other moves' penalty, in hundredths of the best move's bonus.
const PENALTY_SHARE: i32 = 50;

/// The history table as one node sees it.
pub(super) struct Experience<'a> {
    table: Open<'a, ContinuationTable>,
    contexts: [usize; CELLS_A_MOVE],
}

impl Experience<'_> {
    /// Positive for a move that has tended to be best.
    #[inline(always)]
    pub(super) fn merit(&self, candidate: Candidate) -> i32 {
        let rating =
            |cell: usize| self.table.ratings(self.contexts[cell]).of(candidate.landing.index());
        rating(0) + rating(1) + rating(2)
    }

    #[inline(always)]
    fn adjust(&self, candidate: Candidate, bonus: i32) {
        for context in self.contexts {
            if context != BLANK {
                self.table.ratings(context).adjust(candidate.landing.index(), bonus);
            }
        }
    }
}

impl Merits for Experience<'_> {
    #[inline(always)]
    fn of(&self, candidate: Candidate) -> u32 {
        (self.merit(candidate) + MOST_MERIT) as u32
    }
}

impl<'a, R: Ruleset, C: Cpu> Searcher<'a, R, C, Strong> {
    /// Opens the table, to use about so many `cells` of it.
    #[inline(always)]
    pub(super) fn experience(&mut self, node: &Node, cells: usize) -> Experience<'a> {
        let threatened = usize::from(node.lineage.threat.is_some());
        let continues = self.uses(Techniques::CONTINUATION_HISTORY);
        let after =
            |arrival: Option<PieceTo>| arrival.filter(|_| continues).map_or(BLANK, PieceTo::place);
        let [theirs, ours] = node.lineage.arrivals;
        let contexts = [LANDINGS + threatened, after(theirs), after(ours)];
        Experience { table: self.open_history(cells), contexts }
    }

    /// The move that last refuted one like the opponent's.
    #[inline(always)]
    pub(super) fn counter_move(&mut self, node: &Node) -> Option<Move> {
        let arrival = node.lineage.arrivals[0].filter(|_| self.uses(Techniques::COUNTER_MOVES))?;
        self.open_history(1).counter_move(arrival.index()).map(Move::unpack)
    }

    /// Rewards the best move of a node that beat its alpha, at the cost of the others.
    #[inline(always)]
    pub(super) fn update_history(&mut self, node: &Node, tally: &Tally) {
        if !self.history.learns {
            return;
        }
        let experience = self.experience(node, tally.tried.len() * CELLS_A_MOVE);
        let bonus = (BONUS_A_PLY * i32::from(node.depth)).min(MOST_BONUS);
        for (index, &tried) in tally.tried.iter().enumerate() {
            let is_best = index == tally.best_index;
            experience.adjust(tried, if is_best { bonus } else { -bonus * PENALTY_SHARE / 100 });
        }
        if let Some(arrival) = node.lineage.arrivals[0] {
            let best = tally.tried[tally.best_index].made;
            experience.table.record_counter_move(arrival.index(), best.pack());
        }
    }
}
