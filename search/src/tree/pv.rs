//! The principal variation.

use crate::game::Move;

/// A PV node's best line so far.
#[derive(Clone, Default)]
pub(super) struct Variation {
    pub(super) moves: Vec<Move>,
    /// Each move that has been the best, in order. The root reorders its moves by these.
    pub(super) past_best: Vec<Move>,
}

impl Variation {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.moves.clear();
        self.past_best.clear();
    }

    /// Makes the line consist of `first`, followed by `rest`.
    pub(super) fn update(&mut self, first: Move, rest: &Self) {
        self.moves.clear();
        self.moves.push(first);
        self.moves.extend(&rest.moves);
        self.past_best.push(first);
    }
}
