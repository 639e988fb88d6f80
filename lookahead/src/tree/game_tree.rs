//! The trees that the searches work on.

use std::ops::Not;

/// Who chooses at a node. `!player` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The player who wants a high value.
    Max,
    /// The player who wants a low one.
    Min,
}

impl Player {
    #[inline]
    pub(crate) fn prefers(self, value: f64, other: f64) -> bool {
        match self {
            Self::Max => value > other,
            Self::Min => value < other,
        }
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Max => Self::Min,
            Self::Min => Self::Max,
        }
    }
}

/// A game. The players need not take turns, so a puzzle is a game in which one of them never moves.
pub trait GameTree {
    /// A state of the game.
    type Node;

    /// Who chooses among the node's children.
    fn player(&self, node: &Self::Node) -> Player;

    /// The states that one move leads to, in the order in which to search them. There are none
    /// once the game is over.
    fn children(&self, node: &Self::Node) -> impl Iterator<Item = Self::Node>;

    /// What the node is worth to [`Player::Max`] if the search goes no further. Never NaN.
    fn value(&self, node: &Self::Node) -> f64;
}

/// A game in which luck makes some of the moves.
pub trait ChanceTree: GameTree {
    /// Whether luck chooses among the node's children. If so, it has no player.
    fn is_chance(&self, node: &Self::Node) -> bool;

    /// How likely a chance node's child is, relative to its siblings. It must be positive. By
    /// default all are equally likely.
    fn weight(&self, _child: &Self::Node) -> f64 {
        1.0
    }
}
