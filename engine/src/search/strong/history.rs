//! What earlier nodes have taught about quiet moves.
//!
//! A move's merit is the sum of four ratings: of where it lands, of that after each side's last
//! move, and of what it does to the two beams.

use leiserchess_board::Move;
use leiserchess_board::kernel::{Bitboard, Cpu, Landing, Ruleset};
use leiserchess_tables::{ContinuationTable, Ratings};

use super::Strong;
use crate::options::Techniques;
use crate::search::Searcher;
use crate::search::access::Open;
use crate::search::node::{Candidate, Node, Tally};
use crate::search::ordering::{MERIT_BITS, Merits};

pub(super) const CELLS_A_MOVE: usize = 4;
const MOST_MERIT: i32 = CELLS_A_MOVE as i32 * Ratings::BOUND;
const _: () = assert!((2 * MOST_MERIT) >> MERIT_BITS == 0);

// The contexts. Those below `Landing::PLACES` are earlier moves. The next two come in pairs, without
// a threat and with one.
const LANDINGS: usize = Landing::PLACES;
const BEAMS: usize = LANDINGS + 2;
/// Stands in for a context that is missing or switched off. Nothing is written to it.
const BLANK: usize = BEAMS + 2;
const _: () = assert!(BLANK < ContinuationTable::CONTEXTS);

const BONUS_A_PLY: i32 = 250;
const MOST_BONUS: i32 = 1500;
/// The other moves' penalty, in hundredths of the best move's bonus.
const PENALTY_SHARE: i32 = 50;

/// The history table as one node sees it.
pub(super) struct Experience<'a> {
    table: Open<'a, ContinuationTable>,
    contexts: [usize; CELLS_A_MOVE],
    /// The sets that a move's two squares are tested against, to name what it does to the beams.
    own_beam: Bitboard,
    enemy_beam: Bitboard,
    own_king: Bitboard,
    near_own_king: Bitboard,
    near_enemy_king: Bitboard,
    enemy: Bitboard,
}

impl Experience<'_> {
    /// Positive for a move that has tended to be best.
    #[inline(always)]
    pub(super) fn merit(&self, candidate: Candidate) -> i32 {
        let kinds = self.kinds(candidate);
        let rating = |cell: usize| self.table.ratings(self.contexts[cell]).of(kinds[cell]);
        rating(0) + rating(1) + rating(2) + rating(3)
    }

    #[inline(always)]
    fn adjust(&self, candidate: Candidate, bonus: i32) {
        for (context, kind) in self.contexts.into_iter().zip(self.kinds(candidate)) {
            if context != BLANK {
                self.table.ratings(context).adjust(kind, bonus);
            }
        }
    }

    #[inline(always)]
    fn kinds(&self, Candidate { made, landing }: Candidate) -> [usize; CELLS_A_MOVE] {
        let (from, to) = (made.from(), made.to());
        let traits = [
            self.own_king.contains(from),
            self.own_beam.contains(from),
            self.enemy_beam.contains(from),
            self.near_own_king.contains(from),
            from == to,
            self.own_beam.contains(to),
            self.enemy_beam.contains(to),
            self.near_own_king.contains(to),
            self.near_enemy_king.contains(to),
            self.enemy.contains(to),
        ];
        let mut effect = 0;
        for has in traits {
            effect = effect << 1 | usize::from(has);
        }
        [landing.index(), landing.index(), landing.index(), effect]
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
        let (state, threatened) = (node.state, usize::from(node.lineage.threat.is_some()));
        let continues = self.uses(Techniques::CONTINUATION_HISTORY);
        let after =
            |arrival: Option<Landing>| arrival.filter(|_| continues).map_or(BLANK, Landing::place);
        let [theirs, ours] = node.lineage.arrivals;
        let beams = if self.uses(Techniques::BEAM_HISTORY) { BEAMS + threatened } else { BLANK };
        let planes = &state.planes;
        Experience {
            table: self.open_history(cells),
            contexts: [LANDINGS + threatened, after(theirs), after(ours), beams],
            own_beam: state.own_beam.squares,
            enemy_beam: state.enemy_beam.squares,
            own_king: planes.own & planes.kings,
            near_own_king: (planes.own & planes.kings).grown(),
            near_enemy_king: (planes.enemy & planes.kings).grown().grown(),
            enemy: planes.enemy,
        }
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
