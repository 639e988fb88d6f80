//! Searches that visit every node.

use super::game_tree::{ChanceTree, GameTree, Player};

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MinimaxResult {
    /// The root's value for [`Player::Max`].
    pub value: f64,
    /// The index of the first child that has this value. A leaf and a chance node have none.
    pub best: Option<usize>,
    /// The nodes visited below the root, each as often as it was.
    pub nodes: u64,
}

impl MinimaxResult {
    pub(super) const UNSEARCHED: Self = Self { value: f64::NAN, best: None, nodes: 0 };

    pub(super) fn of_leaf<T: GameTree>(tree: &T, node: &T::Node) -> Self {
        Self { value: tree.value(node), ..Self::UNSEARCHED }
    }

    /// Adds a child's result, and makes the child the best if it beats those before it.
    #[inline]
    pub(super) fn consider(&mut self, player: Player, index: usize, child: Self) {
        self.nodes += 1 + child.nodes;
        if self.best.is_none() || player.prefers(child.value, self.value) {
            (self.value, self.best) = (child.value, Some(index));
        }
    }

    /// A node that turned out to have no children is a leaf.
    pub(super) fn or_leaf<T: GameTree>(self, tree: &T, node: &T::Node) -> Self {
        if self.nodes == 0 { Self::of_leaf(tree, node) } else { self }
    }
}

/// Visits every node down to `depth` moves, and gives each the value of its player's best child.
#[inline]
pub fn minimax<T: GameTree>(tree: &T, node: &T::Node, depth: u32) -> MinimaxResult {
    if depth == 0 {
        return MinimaxResult::of_leaf(tree, node);
    }
    choose(tree, node, |child| minimax(tree, child, depth - 1))
}

/// [`minimax`] in which a chance node is worth the weighted mean of its children. Luck's moves
/// count towards `depth`.
pub fn expectimax<T: ChanceTree>(tree: &T, node: &T::Node, depth: u32) -> MinimaxResult {
    if depth == 0 {
        return MinimaxResult::of_leaf(tree, node);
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
    MinimaxResult { value: sum / weights, best: None, nodes }.or_leaf(tree, node)
}

/// The best of the node's children, as `search` values them. It is kept out of line so that its
/// caller, with the test for a leaf, is inlined into the loop instead.
#[inline(never)]
fn choose<T: GameTree>(
    tree: &T,
    node: &T::Node,
    search: impl Fn(&T::Node) -> MinimaxResult,
) -> MinimaxResult {
    let (player, mut found) = (tree.player(node), MinimaxResult::UNSEARCHED);
    for (index, child) in tree.children(node).enumerate() {
        found.consider(player, index, search(&child));
    }
    found.or_leaf(tree, node)
}
