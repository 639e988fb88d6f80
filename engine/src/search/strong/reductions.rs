//! How deep each move is searched.

use leiserchess_board::kernel::{Cpu, MAX_MOVES, Ruleset};

use super::Strong;
use super::history::CELLS_A_MOVE;
use crate::options::Techniques;
use crate::search::Searcher;
use crate::search::node::{Kind, Node};
use crate::search::style::{Outcome, Step};
use crate::search::walk::Turn;

// Reductions are in hundredths of a ply.
const BASE: i32 = 15;
/// Times ln(depth) × ln(move number).
const GROWTH: i32 = 33;
const LESS_ON_PV: i32 = 150;
const LESS_FOR_KILLER: i32 = 50;
const LESS_FOR_ZAP: i32 = 100;
const LESS_AT_ROOT: i32 = 80;
const LESS_FOR_NEW_AIM: i32 = 50;
const MORE_WHEN_FALLING: i32 = 50;
const MORE_FOR_SACRIFICE: i32 = 100;
const MERIT_A_HUNDREDTH: i32 = 60;

/// Natural logarithms in 64ths, by the midpoint rule.
static LOGARITHMS: [i32; MAX_MOVES + 1] = {
    let (mut table, mut sum, mut n) = ([0; MAX_MOVES + 1], 0.0, 2);
    while n <= MAX_MOVES {
        sum += 64.0 / (n as f64 - 0.5);
        table[n] = sum as i32;
        n += 1;
    }
    table
};

impl<R: Ruleset, C: Cpu> Searcher<'_, R, C, Strong> {
    #[inline(always)]
    pub(super) fn step<'s, K: Kind>(
        &mut self,
        node: &Node,
        turn: Turn,
        outcome: Outcome<'s>,
    ) -> Step<'s> {
        let next = outcome.next;
        let child = node.child(next, Some(turn.candidate.landing), node.depth - 1);
        if child.depth > 0 {
            self.transpositions.prefetch(next.key);
        }
        let is_late = turn.number > 1 + usize::from(K::IS_ROOT);
        let reduction = match is_late && child.depth > 1 && self.uses(Techniques::REDUCTIONS) {
            true => (self.reduction::<K>(node, turn, outcome) / 100)
                .clamp(0, i32::from(child.depth) - 1),
            false => 0,
        };
        Step { child, reduction: reduction as u8 }
    }

    #[inline(always)]
    fn reduction<K: Kind>(
        &mut self,
        node: &Node,
        turn: Turn,
        Outcome { next, gain, .. }: Outcome,
    ) -> i32 {
        let lateness = LOGARITHMS[usize::from(node.depth)] * LOGARITHMS[turn.number];
        let merit = self.experience(node, CELLS_A_MOVE).merit(turn.candidate);
        BASE + GROWTH * lateness / (64 * 64) - merit / MERIT_A_HUNDREDTH
            + MORE_WHEN_FALLING * i32::from(!node.is_improving())
            + MORE_FOR_SACRIFICE * i32::from(gain < 0)
            - LESS_FOR_ZAP * i32::from(gain > 0)
            - LESS_FOR_NEW_AIM * i32::from(next.enemy_beam.squares != node.state.own_beam.squares)
            - LESS_AT_ROOT * i32::from(K::IS_ROOT)
            - LESS_ON_PV * i32::from(K::IS_PV)
            - LESS_FOR_KILLER * i32::from(turn.is_killer)
    }
}
