//! The textbook searches, on worked examples and against each other.

use std::cell::RefCell;

use proptest::prelude::*;

use crate::tree::{ChanceTree, GameTree, Player, alpha_beta, expectimax, minimax, scout};

#[derive(Clone, Debug)]
enum Node {
    Leaf(f64),
    Choice(Player, Vec<Node>),
    Chance(Vec<Node>),
    /// A leaf that is this many times as likely as a plain sibling.
    Likely(f64, f64),
}

use Node::{Chance, Choice, Leaf, Likely};
use Player::{Max, Min};

fn leaves<const N: usize>(values: [i32; N]) -> Vec<Node> {
    values.map(|value| Leaf(value.into())).into()
}

/// A tree that is written out, and that notes the leaves that are read.
#[derive(Default)]
struct Written<'a>(RefCell<Vec<f64>>, std::marker::PhantomData<&'a Node>);

impl<'a> GameTree for Written<'a> {
    type Node = &'a Node;

    fn player(&self, node: &&'a Node) -> Player {
        if let Choice(player, _) = node { *player } else { Max }
    }

    fn children(&self, &node: &&'a Node) -> impl Iterator<Item = &'a Node> {
        if let Choice(_, children) | Chance(children) = node { children.iter() } else { [].iter() }
    }

    fn value(&self, node: &&'a Node) -> f64 {
        let value = if let Leaf(value) | Likely(_, value) = node { *value } else { 0.0 };
        self.0.borrow_mut().push(value);
        value
    }
}

impl<'a> ChanceTree for Written<'a> {
    fn is_chance(&self, node: &&'a Node) -> bool {
        matches!(node, Chance(_))
    }

    fn weight(&self, child: &&'a Node) -> f64 {
        if let Likely(weight, _) = child { *weight } else { 1.0 }
    }
}

/// A node is the number of its moves, which falls by one with each ply.
struct Dwindling;

impl GameTree for Dwindling {
    type Node = usize;

    fn player(&self, moves: &usize) -> Player {
        if moves.is_multiple_of(2) { Max } else { Min }
    }

    fn children(&self, &moves: &usize) -> impl Iterator<Item = usize> {
        (0..moves).map(move |_| moves - 1)
    }

    fn value(&self, _: &usize) -> f64 {
        0.0
    }
}

/// From Heineman, Pollice and Selkow's "Algorithms in a Nutshell".
#[test]
fn minimax_visits_every_state() {
    assert_eq!(minimax(&Dwindling, &10, 6).nodes, 187_300);
}

/// This and the next two are from the notes on games of the course CS271.
#[test]
fn alpha_beta_finds_the_minimax_value_from_six_leaves_of_nine() {
    for [x, y] in [[2, 2], [4, 6], [100, 3]] {
        let replies = [[3, 12, 8], [2, x, y], [14, 1, 8]].map(|row| Choice(Min, leaves(row)));
        let values = replies.each_ref().map(|reply| minimax(&Written::default(), &reply, 1).value);
        assert_eq!(values, [3.0, 2.0, 1.0]);

        let (root, tree) = (Choice(Max, replies.into()), Written::default());
        let (plain, pruned) =
            (minimax(&Written::default(), &&root, 2), alpha_beta(&tree, &&root, 2));
        assert_eq!((plain.value, plain.best, plain.nodes), (3.0, Some(0), 12));
        assert_eq!((pruned.value, pruned.best, pruned.nodes), (3.0, Some(0), 9));
        assert_eq!(tree.0.take(), [3.0, 12.0, 8.0, 2.0, 14.0, 1.0]);
    }
}

#[test]
fn fair_coins_average() {
    let least = |values| Choice(Min, leaves(values));
    let left = vec![Chance(leaves([1, 7])), Chance(vec![least([2, 4]), Leaf(8.0)])];
    let right = vec![Chance(vec![least([0, 10]), Leaf(6.0)]), Chance(leaves([0, 4]))];
    let root = Chance(vec![Choice(Max, left), Choice(Max, right)]);
    let found = expectimax(&Written::default(), &&root, 4);
    assert_eq!((found.value, found.best), (4.0, None));
}

#[test]
fn squaring_the_evaluation_changes_the_expectimax_move() {
    for (power, value, best) in [(1, 2.5, 1), (2, 8.0, 0)] {
        let coin = |values: [i32; 2]| Chance(leaves(values.map(|value| value.pow(power))));
        let root = Choice(Max, vec![coin([0, 4]), coin([2, 3])]);
        let found = expectimax(&Written::default(), &&root, 2);
        assert_eq!((found.value, found.best), (value, Some(best)));
    }
}

#[test]
fn a_loaded_coin_is_weighted() {
    let root = Chance(vec![Likely(3.0, 8.0), Leaf(0.0)]);
    assert_eq!(expectimax(&Written::default(), &&root, 1).value, 6.0);
}

/// Ragged trees with many ties, in which a player may move twice running.
fn trees() -> impl Strategy<Value = Node> {
    let values = vec![f64::NEG_INFINITY, -1.5, -0.0, 0.0, 1.0, 1.0_f64.next_up(), f64::INFINITY];
    prop::sample::select(values).prop_map(Leaf).prop_recursive(6, 200, 4, |child| {
        (any::<bool>(), prop::collection::vec(child, 0..5))
            .prop_map(|(max, children)| Choice(if max { Max } else { Min }, children))
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn every_search_finds_the_same_value_and_move(root in trees(), depth in 0..7_u32) {
        let (tree, root) = (Written::default(), &root);
        let plain = minimax(&tree, &root, depth);
        for search in [alpha_beta, scout, expectimax] {
            let found = search(&tree, &root, depth);
            prop_assert_eq!((found.value, found.best), (plain.value, plain.best));
        }
        prop_assert!(alpha_beta(&tree, &root, depth).nodes <= plain.nodes);
    }
}
