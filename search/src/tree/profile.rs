//! The evaluation, pruning and ordering that the walk leaves to a profile.

use super::history::History;
use super::node::{CurrentMove, Hints, Kind, MoveResults, Node, Window};
use super::ordering::{HistoryScores, MovePicker, MoveSource};
use super::worker::Worker;
use crate::game::{Candidate, Game, Move, Played};
use crate::schedule::abort::Aborted;
use crate::score::Score;
use crate::time_manager::RootPolicy;

/// A node of the profile `P`.
pub type NodeOf<'p, P> = Node<'p, <P as Profile>::Game, <P as Profile>::Stack>;

/// What a node's prologue decides.
pub enum Prologue {
    /// The node has this score, and none of its moves is searched.
    Return(Score),
    /// The node's moves are searched, starting with these hints.
    Search(Hints),
}

/// How to search a move.
pub struct Child<'p, P: Profile> {
    /// The node that it leads to, at its full depth.
    pub node: NodeOf<'p, P>,
    /// By how many plies its first scout is reduced.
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
    /// Its history table, which is shared as the history's locality says.
    type History: History;
    /// Its entry in the search stack: what it keeps for a node, such as a static evaluation.
    type Stack: Copy + Send + Sync + 'static;

    /// About how much work one of its nodes is, as a multiple of a node with a cheap evaluation.
    /// Schedulers use it to judge whether a split is worth its cost.
    const NODE_WEIGHT: u64 = 1;

    /// The rules of the game, as a value.
    fn game(&self) -> Self::Game;

    /// How to deepen, and how to spend a clock.
    fn root_policy(&self) -> RootPolicy {
        RootPolicy::default()
    }

    /// The root's entry in the search stack. The root has no prologue and no epilogue.
    fn root_stack(&mut self, root: &<Self::Game as Game>::Position) -> Self::Stack;

    /// Sorts the root's moves, which come shuffled, before the first depth.
    fn order_root(&mut self, _root: &<Self::Game as Game>::Position, _moves: &mut [Candidate]) {}

    /// A static evaluation. The walk uses it only to pick a move if a search is stopped before
    /// depth 1 ends.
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

    /// The scores that order the moves which are not hinted. Get them from
    /// [`Worker::history_scores`].
    fn history_scores<'w>(
        &mut self,
        worker: &mut Worker<'w, Self::History>,
        node: &NodeOf<Self>,
    ) -> impl HistoryScores + use<'w, Self>;

    /// Late-move pruning: whether to leave out the `current` move and all later ones. The walk leaves
    /// none out until it has found a move that doesn't lose, so a loss is always proven.
    #[inline(always)]
    fn is_too_late(_node: &NodeOf<Self>, _current: CurrentMove) -> bool {
        false
    }

    /// Whether a scout node is unlikely to cut off. Idle cores may then start on its other moves before
    /// the first has been searched.
    #[inline(always)]
    fn needs_every_move(_node: &NodeOf<Self>) -> bool {
        false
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

    /// Updates the tables for a node that was entered with `window`, and returns its score.
    /// `results` is empty only if [`moves`](Self::moves) left out every legal move.
    ///
    /// At a split point the owner calls this and uses its own tables, whoever searched the best
    /// move. Under `cilk`, the last worker to finish a move does.
    fn epilogue(
        &mut self,
        worker: &mut Worker<Self::History>,
        node: &NodeOf<Self>,
        window: Window,
        hints: &Hints,
        results: &MoveResults,
    ) -> Score;
}
