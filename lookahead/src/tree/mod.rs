//! The textbook searches, over any tree. They are written to be read, not to be fast.
//!
//! ```
//! use leiserchess_lookahead::tree::{GameTree, Player, alpha_beta, minimax};
//!
//! /// The players take one or two sticks in turn, and whoever takes the last wins.
//! struct Nim;
//!
//! impl GameTree for Nim {
//!     type Node = (u32, Player);
//!
//!     fn player(&self, &(_, player): &Self::Node) -> Player {
//!         player
//!     }
//!
//!     fn children(&self, &(sticks, player): &Self::Node) -> impl Iterator<Item = Self::Node> {
//!         (1..=sticks.min(2)).map(move |taken| (sticks - taken, !player))
//!     }
//!
//!     fn value(&self, node: &Self::Node) -> f64 {
//!         match node {
//!             (0, Player::Min) => 1.0,
//!             (0, Player::Max) => -1.0,
//!             _ => 0.0,
//!         }
//!     }
//! }
//!
//! let root = (8, Player::Max);
//! let (plain, pruned) = (minimax(&Nim, &root, 8), alpha_beta(&Nim, &root, 8));
//! assert_eq!((plain.value, plain.best), (1.0, Some(1)));
//! assert_eq!((pruned.value, pruned.best), (1.0, Some(1)));
//! assert!(pruned.nodes < plain.nodes);
//! ```

mod pruning;

use std::ops::Not;

pub use pruning::{alpha_beta, scout};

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

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The root's value for [`Player::Max`].
    pub value: f64,
    /// The index of the first child that has this value. A leaf and a chance node have none.
    pub best: Option<usize>,
    /// The nodes visited below the root, each as often as it was.
    pub nodes: u64,
}

impl Outcome {
    const UNSEARCHED: Self = Self { value: f64::NAN, best: None, nodes: 0 };

    fn of_leaf<T: GameTree>(tree: &T, node: &T::Node) -> Self {
        Self { value: tree.value(node), ..Self::UNSEARCHED }
    }

    /// Takes in the search of the child with this index.
    #[inline]
    fn consider(&mut self, player: Player, index: usize, child: Self) {
        self.nodes += 1 + child.nodes;
        if self.best.is_none() || player.prefers(child.value, self.value) {
            (self.value, self.best) = (child.value, Some(index));
        }
    }

    /// A node that turned out to have no children is a leaf.
    fn or_leaf<T: GameTree>(self, tree: &T, node: &T::Node) -> Self {
        if self.nodes == 0 { Self::of_leaf(tree, node) } else { self }
    }
}

/// Visits every node down to `depth` moves, and gives each the value of its player's best child.
#[inline]
pub fn minimax<T: GameTree>(tree: &T, node: &T::Node, depth: u32) -> Outcome {
    if depth == 0 {
        return Outcome::of_leaf(tree, node);
    }
    choose(tree, node, |child| minimax(tree, child, depth - 1))
}

/// [`minimax`] in which a chance node is worth the weighted mean of its children. Luck's moves
/// count towards `depth`.
pub fn expectimax<T: ChanceTree>(tree: &T, node: &T::Node, depth: u32) -> Outcome {
    if depth == 0 {
        return Outcome::of_leaf(tree, node);
    }
    if !tree.is_chance(node) {
        return choose(tree, node, |child| expectimax(tree, child, depth - 1));
    }
    let (mut sum, mut weights, mut nodes) = (0.0, 0.0, 0);
    for child in tree.children(node) {
        let (weight, found) = (tree.weight(&child), expectimax(tree, &child, depth - 1));
        sum += weight * found.value;
        weights += weight;
        nodes += 1 + found.nodes;
    }
    Outcome { value: sum / weights, best: None, nodes }.or_leaf(tree, node)
}

/// The best of the node's children, as `search` values them. This is the recursion's one call,
/// which lets the test for a leaf be inlined.
#[inline(never)]
fn choose<T: GameTree>(tree: &T, node: &T::Node, search: impl Fn(&T::Node) -> Outcome) -> Outcome {
    let (player, mut found) = (tree.player(node), Outcome::UNSEARCHED);
    for (index, child) in tree.children(node).enumerate() {
        found.consider(player, index, search(&child));
    }
    found.or_leaf(tree, node)
}
