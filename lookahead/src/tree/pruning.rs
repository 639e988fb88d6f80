//! Searches that find minimax's value and move without visiting every node.

use super::game_tree::{GameTree, Player};
use super::minimax::MinimaxResult;

/// The values that can still matter: Max is sure of `alpha` elsewhere, and Min of `beta`. A search
/// whose result lies outside gives only a bound.
#[derive(Clone, Copy)]
struct Window {
    alpha: f64,
    beta: f64,
}

impl Window {
    const OPEN: Self = Self { alpha: f64::NEG_INFINITY, beta: f64::INFINITY };

    /// The window once `player` is sure of `value`.
    fn narrowed(self, player: Player, value: f64) -> Self {
        match player {
            Player::Max => Self { alpha: self.alpha.max(value), ..self },
            Player::Min => Self { beta: self.beta.min(value), ..self },
        }
    }

    /// A window with nothing inside, which asks only whether `player` can do better.
    fn null(self, player: Player) -> Self {
        match player {
            Player::Max => Self { beta: self.alpha.next_up(), ..self },
            Player::Min => Self { alpha: self.beta.next_down(), ..self },
        }
    }

    fn contains(self, value: f64) -> bool {
        self.alpha < value && value < self.beta
    }

    fn is_closed(self) -> bool {
        self.alpha >= self.beta
    }
}

/// Leaves a node as soon as one of its children shows that the other player will avoid it.
pub fn alpha_beta<T: GameTree>(tree: &T, node: &T::Node, depth: u32) -> MinimaxResult {
    alpha_beta_within(tree, node, depth, Window::OPEN)
}

fn alpha_beta_within<T: GameTree>(
    tree: &T,
    node: &T::Node,
    depth: u32,
    window: Window,
) -> MinimaxResult {
    until_cutoff(tree, node, depth, window, |_, child, window| {
        alpha_beta_within(tree, child, depth - 1, window)
    })
}

/// [`alpha_beta`] that expects each node's first child to be its best. It only tests whether a
/// later one is better, and searches that again if it is.
pub fn scout<T: GameTree>(tree: &T, node: &T::Node, depth: u32) -> MinimaxResult {
    scout_within(tree, node, depth, Window::OPEN)
}

fn scout_within<T: GameTree>(
    tree: &T,
    node: &T::Node,
    depth: u32,
    window: Window,
) -> MinimaxResult {
    until_cutoff(tree, node, depth, window, |index, child, window| {
        if index == 0 {
            return scout_within(tree, child, depth - 1, window);
        }
        let test = scout_within(tree, child, depth - 1, window.null(tree.player(node)));
        let is_leaf = test.nodes == 0;
        if is_leaf || !window.contains(test.value) {
            return test;
        }
        let again = scout_within(tree, child, depth - 1, window);
        MinimaxResult { nodes: test.nodes + 1 + again.nodes, ..again }
    })
}

/// Searches the node's children in turn, each within what is left of the window.
fn until_cutoff<T: GameTree>(
    tree: &T,
    node: &T::Node,
    depth: u32,
    mut window: Window,
    search: impl Fn(usize, &T::Node, Window) -> MinimaxResult,
) -> MinimaxResult {
    if depth == 0 {
        return MinimaxResult::of_leaf(tree, node);
    }
    let (player, mut found) = (tree.player(node), MinimaxResult::UNSEARCHED);
    for (index, child) in tree.children(node).enumerate() {
        found.consider(player, index, search(index, &child, window));
        window = window.narrowed(player, found.value);
        if window.is_closed() {
            break;
        }
    }
    found.or_leaf(tree, node)
}
