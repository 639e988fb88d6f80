//! The evaluation, pruning and ordering that the walk leaves to a profile.

use super::history::History;
use super::node::{Hints, Kind, MoveResults, Node, Window};
use super::ordering::{HistoryScores, MovePicker, MoveSource};
use super::worker::Worker;
use crate::game::{Candidate, Game, Move, Played};
use crate::machine::description::model::Model;
use crate::schedule::abort::Aborted;
use crate::score::Score;
use crate::time_manager::RootPolicy;

/// A node of the profile `P`.
pub type NodeOf<'p, P> = Node<'p, <P as Profile>::Game, <P as Profile>::Stack>;

/// What a node's prologue decides.
pub enum Prologue {
    /// The node has this score, and none of its moves is searched.
    Return(Score),
    /// Its moves are searched, these first.
    Search(Hints),
}

/// The move that a node is about to search.
#[derive(Clone, Copy)]
pub struct CurrentMove {
    /// The move.
    pub candidate: Candidate,
    /// Its move number: from 1, in the order of search.
    pub number: usize,
    /// Whether it is one of the node's killers.
    pub is_killer: bool,
}

/// How to search a move.
pub struct Child<'p, P: Profile> {
    /// The node that it leads to, at its full depth.
    pub node: NodeOf<'p, P>,
    /// The plies that its first scout leaves out.
    pub reduction: u8,
}

/// An evaluation, with rules for pruning and ordering. Each worker has a clone.
///
/// For a node with depth left, the walk calls [`prologue`](Self::prologue), then
/// [`child`](Self::child) for each of the [`moves`](Self::moves), and then
/// [`epilogue`](Self::epilogue). A hook searches another node with [`search`](crate::search). Mark
/// them all `#[inline(always)]`.
pub trait Profile: Clone + Send + Sync {
    /// The game that it plays.
    type Game: Game;
    /// The table that the history's locality applies to.
    type History: History;
    /// Its entry in the search stack: what it keeps for a node, such as a static evaluation.
    type Stack: Copy + Send + Sync + 'static;

    /// The ticks that a node takes on a simulated machine.
    fn node_cost(machine: &Model) -> u64 {
        machine.node()
    }

    /// The game's value.
    fn game(&self) -> Self::Game;

    /// How to deepen, and how to spend a clock.
    fn root_policy(&self) -> RootPolicy {
        RootPolicy::default()
    }

    /// The root's entry in the search stack. The root has no prologue and no epilogue.
    fn root_stack(&mut self, root: &<Self::Game as Game>::Position) -> Self::Stack;

    /// A static evaluation. The walk uses it only to pick a move when not even depth 1 could end.
    fn evaluate(&self, position: &<Self::Game as Game>::Position) -> Score;

    /// The score of a node with no depth left.
    fn quiesce<K: Kind>(
        &mut self,
        worker: &mut Worker<Self::History>,
        node: NodeOf<Self>,
        window: Window,
    ) -> Result<Score, Aborted>;

    /// Everything before the move loop. It may change the node's depth and stack. It must call
    /// [`Worker::poll`] and [`Worker::enter`] before any node below is searched.
    fn prologue<K: Kind>(
        &mut self,
        worker: &mut Worker<Self::History>,
        node: &mut NodeOf<Self>,
        window: Window,
    ) -> Result<Prologue, Aborted>;

    /// The node's moves. By default: the table's move, the killers, and the rest by history.
    #[inline(always)]
    fn moves(game: Self::Game, node: &NodeOf<Self>, hints: &Hints) -> impl MoveSource {
        let [newer, older] = hints.killers;
        MovePicker::new(game, node.position, [hints.table_move, newer, older])
    }

    /// What orders the moves that are not hinted.
    fn history_scores<'w>(
        &self,
        worker: &mut Worker<'w, Self::History>,
        node: &NodeOf<Self>,
    ) -> impl HistoryScores + use<'w, Self>;

    /// Late-move pruning: how many of the node's moves to search in all, given those so far.
    #[inline(always)]
    fn move_limit(_node: &NodeOf<Self>, _results: &MoveResults) -> usize {
        usize::MAX
    }

    /// Starts to fetch the table's entry after the node's `upcoming` move, while the current one is
    /// searched. A cache miss takes longer than a whole node.
    #[inline(always)]
    fn prefetch(worker: &Worker<Self::History>, node: &NodeOf<Self>, upcoming: Move) {
        if node.depth > 1 {
            worker.prefetch_after(node, upcoming);
        }
    }

    /// Plays one of the node's moves. A profile may start to fetch the child's entry meanwhile.
    #[inline(always)]
    fn play(_worker: &Worker<Self::History>, node: &NodeOf<Self>, mv: Move) -> Played<Self::Game> {
        Self::Game::play(node.position, mv)
    }

    /// Extensions and reductions: how to search a move that led to `next`, and had `effect`.
    fn child<'p, K: Kind>(
        &mut self,
        worker: &mut Worker<Self::History>,
        node: &NodeOf<Self>,
        current: CurrentMove,
        next: &'p <Self::Game as Game>::Position,
        effect: <Self::Game as Game>::Effect,
    ) -> Child<'p, Self>;

    /// Updates the tables from a node that was entered with `window`, and gives its score. At a
    /// split point it is the owner who does this, in its own tables, whoever searched the best move;
    /// under `cilk`, the last worker to finish a move.
    /// `results` is empty only if [`moves`](Self::moves) left out every legal move.
    fn epilogue(
        &mut self,
        worker: &mut Worker<Self::History>,
        node: &NodeOf<Self>,
        window: Window,
        hints: &Hints,
        results: &MoveResults,
    ) -> Score;
}

/// How many plain nodes one is worth whose cost is this [`Profile::node_cost`], whatever the machine.
pub(crate) fn node_weight(node_cost: fn(&Model) -> u64) -> u64 {
    let flat = Model::default();
    node_cost(&flat).div_ceil(flat.node()).max(1)
}
