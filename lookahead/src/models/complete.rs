//! Complete trees, kept as one row of values for each level.

use rand::RngExt;

use crate::sampling::{Generator, std_dev};
use crate::tree::{GameTree, MinimaxResult, Player, minimax};

/// Max moves at the root. Node `i` of a level has the children from `i` × `branching` on.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) branching: usize,
    /// Whether Min moves at odd levels, or never.
    pub(super) two_players: bool,
}

impl Shape {
    pub(super) fn width(self, level: u32) -> usize {
        self.branching.pow(level)
    }

    pub(super) fn player(self, level: u32) -> Player {
        if self.two_players && level % 2 == 1 { Player::Min } else { Player::Max }
    }

    /// Searches from the root down to `horizon`, whose nodes have these values by index.
    pub(super) fn search(self, horizon: u32, value: impl Fn(usize) -> f64) -> MinimaxResult {
        minimax(&View { shape: self, value }, &(0, 0), horizon)
    }

    /// The same for the root's child with this index.
    pub(super) fn search_move(
        self,
        child: usize,
        horizon: u32,
        value: impl Fn(usize) -> f64,
    ) -> f64 {
        minimax(&View { shape: self, value }, &(1, child), horizon - 1).value
    }
}

struct View<F> {
    shape: Shape,
    value: F,
}

impl<F: Fn(usize) -> f64> GameTree for View<F> {
    /// The level, and the index in it.
    type Node = (u32, usize);

    fn player(&self, &(level, _): &Self::Node) -> Player {
        self.shape.player(level)
    }

    fn children(&self, &(level, index): &Self::Node) -> impl Iterator<Item = Self::Node> {
        let first = index * self.shape.branching;
        (first..first + self.shape.branching).map(move |child| (level + 1, child))
    }

    fn value(&self, &(_, index): &Self::Node) -> f64 {
        (self.value)(index)
    }
}

/// The true value of every node.
pub(super) struct TrueValues {
    shape: Shape,
    levels: Vec<Vec<f64>>,
}

impl TrueValues {
    /// An upper bound, as a tree has fewer inner nodes than leaves.
    pub(super) const BYTES_A_LEAF: usize = 2 * size_of::<f64>();

    pub(super) fn new(shape: Shape, height: u32) -> Self {
        Self { shape, levels: (0..=height).map(|level| vec![0.0; shape.width(level)]).collect() }
    }

    pub(super) fn level(&self, level: u32) -> &[f64] {
        &self.levels[level as usize]
    }

    /// Gives the leaves these values by index, and backs them up.
    pub(super) fn grow(&mut self, mut leaf: impl FnMut(usize) -> f64) {
        let height = self.levels.len() - 1;
        self.levels[height].iter_mut().enumerate().for_each(|(index, value)| *value = leaf(index));
        for level in (0..height).rev() {
            let (above, below) = self.levels.split_at_mut(level + 1);
            let player = self.shape.player(level as u32);
            let better = |best, child| if player.prefers(child, best) { child } else { best };
            for (node, children) in
                above[level].iter_mut().zip(below[0].chunks(self.shape.branching))
            {
                *node = children.iter().copied().fold(children[0], better);
            }
        }
    }

    /// Gives the leaves independent values, uniform from 0 to 1.
    pub(super) fn grow_uniform(&mut self, random: &mut Generator) {
        self.grow(|_| random.random());
    }

    /// The mean deviation among siblings, over the deviation of all nodes.
    pub(super) fn clustering(&self) -> f64 {
        let groups = self.levels[1..].iter().flat_map(|level| level.chunks(self.shape.branching));
        let deviations = groups.clone().map(|siblings| std_dev(siblings.iter().copied()));
        let among_siblings = deviations.sum::<f64>() / groups.count() as f64;
        among_siblings / std_dev(self.levels.iter().flatten().copied())
    }
}
