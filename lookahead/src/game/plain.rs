//! Leiserchess as a plain tree: every legal move to a fixed depth, with no quiescence search, no
//! extensions and no draws.

use std::marker::PhantomData;

use arrayvec::ArrayVec;
use leiserchess_engine::board::Move;
use leiserchess_engine::board::kernel::{MAX_MOVES, Played, Ruleset, State};
use rand::seq::SliceRandom;

use super::evaluation::Evaluate;
use crate::sampling::Seed;
use crate::tree::{GameTree, Player};

/// The score of zapping the enemy King with the first move. Each later ply takes one off.
pub(super) const WIN: i32 = 32_000;

type Moves = ArrayVec<Move, MAX_MOVES>;

/// The game under the rules `R`. The player at the root is Max.
pub(super) struct PlainTree<'a, R> {
    evaluate: Evaluate<'a>,
    order: Seed,
    rules: PhantomData<R>,
}

impl<'a, R: Ruleset> PlainTree<'a, R> {
    pub(super) fn new(evaluate: Evaluate<'a>, order: Seed) -> Self {
        Self { evaluate, order, rules: PhantomData }
    }

    /// The legal moves, in an order that is random but the same on every visit.
    pub(super) fn moves(&self, state: &State) -> Moves {
        let mut moves = Moves::new();
        R::legal_moves(state, |legal, _| moves.push(legal));
        moves.shuffle(&mut self.order.branch(state.key).generator());
        moves
    }
}

/// The score, for its mover, of a move at `ply` that zaps a King.
pub(super) fn zap_score(mover_wins: bool, ply: u8) -> i32 {
    (WIN - i32::from(ply)) * if mover_wins { 1 } else { -1 }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    ply: u8,
    /// The position, or if a King is gone the score for the side that would move.
    state: Result<State, i32>,
}

impl Node {
    pub(super) fn root(state: &State) -> Self {
        Self { ply: 0, state: Ok(*state) }
    }
}

impl<R: Ruleset> GameTree for PlainTree<'_, R> {
    type Node = Node;

    fn player(&self, node: &Node) -> Player {
        if node.ply.is_multiple_of(2) { Player::Max } else { Player::Min }
    }

    fn children(&self, node: &Node) -> impl Iterator<Item = Node> {
        let moves = node.state.as_ref().map_or_else(|_| Moves::new(), |state| self.moves(state));
        moves.into_iter().filter_map(move |legal| {
            let state = match R::play(node.state.as_ref().ok()?, legal) {
                Played::GoesOn { next, .. } => Ok(next),
                Played::KingZapped { mover_wins, .. } => Err(-zap_score(mover_wins, node.ply)),
            };
            Some(Node { ply: node.ply + 1, state })
        })
    }

    fn value(&self, node: &Node) -> f64 {
        let score = node.state.as_ref().map_or_else(|&score| score, self.evaluate);
        f64::from(if self.player(node) == Player::Max { score } else { -score })
    }
}
