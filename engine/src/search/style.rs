//! The questions that the walk leaves to a profile.

use leiserchess_board::kernel::{Cpu, Ruleset, State};
use leiserchess_tables::Copies;

use super::node::{Hints, Kind, Node, Tally, Window};
use super::ordering::{Merits, MoveSource};
use super::walk::Turn;
use super::{Searcher, Tables};
use crate::Score;
use crate::schedule::Aborted;

/// What is known of a node before its first move.
pub(super) enum Opening {
    /// Its score, with no need for the move loop.
    Settled(Score),
    Unsettled(Hints),
}

/// The position after a move.
#[derive(Clone, Copy)]
pub(super) struct Outcome<'s> {
    pub(super) next: &'s State,
    /// Whether any Pawn was removed.
    pub(super) zapped: bool,
    /// The opponent's Pawns removed, less the mover's own.
    pub(super) gain: i8,
}

/// How to search a move.
pub(super) struct Step<'s> {
    pub(super) child: Node<'s>,
    /// The plies that its first scout leaves out.
    pub(super) reduction: u8,
}

/// A [`Profile`](crate::Profile) as a type, so that neither pays for the other.
#[expect(private_interfaces, private_bounds, reason = "outside `search` it is only a bound")]
pub(crate) trait Style: Sized + 'static {
    /// The table that the history's locality applies to.
    type History: Sync;

    /// What a node costs on simulated cores, in classic nodes.
    const NODE_COST: u64;

    fn history(tables: &Tables) -> &Copies<Self::History>;

    /// The evaluation, with the bonus for having the move.
    fn stand_pat<R: Ruleset, C: Cpu>(searcher: &mut Searcher<R, C, Self>, state: &State) -> Score;

    /// The score of a node with no depth left.
    fn quiesce<K: Kind, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: Node,
        window: Window,
    ) -> Result<Score, Aborted>;

    /// Everything before the move loop. It may change the node's depth.
    fn open<K: Kind, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: &mut Node,
        window: Window,
    ) -> Result<Opening, Aborted>;

    /// The node's moves.
    fn moves<R: Ruleset>(node: &Node, hints: &Hints) -> impl MoveSource;

    /// What orders the moves that are not hinted.
    fn merits<'a, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<'a, R, C, Self>,
        node: &Node,
    ) -> impl Merits + use<'a, R, C, Self>;

    /// How many of the node's moves to search in all, given those so far.
    fn quota(hints: &Hints, tally: &Tally) -> usize;

    /// The node that a move leads to, and its reduction.
    fn step<'s, K: Kind, R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: &Node,
        turn: Turn,
        outcome: Outcome<'s>,
    ) -> Step<'s>;

    /// Learns from a node that was entered with `window`, and gives its score. At a split point it
    /// is the owner who does this, in its own tables, whoever searched the best move.
    fn close<R: Ruleset, C: Cpu>(
        searcher: &mut Searcher<R, C, Self>,
        node: &Node,
        window: Window,
        hints: &Hints,
        tally: &Tally,
    ) -> Score;
}
