//! Deciding which nodes are offered to other workers.
//!
//! Some work is often wasted, or costs more to share than it saves. That goes for the moves of a
//! node that will probably cut off, for moves that are being held back, and for the moves of a node
//! at depth 1. Such work is called *speculative*, and is shared only when a core would otherwise be
//! idle.
//!
//! A move that has to be searched a second time usually raises alpha or cuts off. Any siblings that
//! began meanwhile would be searched against a stale bound, or for nothing. So such a move *holds*
//! its later siblings back, and their workers help with it instead.

use crate::schedule::abort::AbortCheck;
use crate::schedule::idle_cores::GROUP;
use crate::schedule::interface::{Splittable, Splitting};

/// If this many of the opponent's replies fail to refute a task's move, we assume that the move
/// will raise alpha.
const REPLIES_BEFORE_HOLD: usize = 4;

/// With at most this many workers, the top node of a task searches its first
/// [`REPLIES_BEFORE_HOLD`] moves before it splits. With four workers, the waiting already costs
/// more than it saves.
const FEW_WORKERS: usize = 2;

/// With more workers than this, most of them are idle at any time. Splitting nodes at depth 1, or
/// waking two workers at once, then only makes them compete for cache lines. Both help with 12
/// workers, and neither helps with 64.
const MANY_WORKERS: usize = 16;

/// With that many workers, a node with at most this much depth left splits only for an idle core.
const SMALL_DEPTH: u8 = 2;

/// A node that was expected to cut off, but has not done so after this many moves, will probably
/// need all of its moves searched.
const MOVES_AT_CUT_NODE: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Policy {
    pub(crate) workers: usize,
    pub(crate) cores: usize,
    pub(crate) splitting: Splitting,
    /// The profile's `NODE_WEIGHT`.
    pub(crate) node_weight: u64,
}

impl Policy {
    /// Whether a node should split even though no core is idle. Thieves take a worker's oldest
    /// offer first, so a shallow node splits only if the worker has no other offer waiting.
    pub(super) fn is_worth_offering(
        &self,
        node: Splittable,
        abort: &AbortCheck,
        has_no_offer: impl FnOnce() -> bool,
    ) -> bool {
        let is_too_small = self.is_large_machine() && node.depth <= SMALL_DEPTH;
        !is_too_small && !self.is_speculative(node, abort) && (node.is_deep() || has_no_offer())
    }

    fn is_large_machine(&self) -> bool {
        self.has_cores_to_spare() && self.workers > MANY_WORKERS
    }

    /// How many neighbouring workers hear of the same aborts, and how many workers' offers a thief
    /// compares. On a large machine, reading all offers would cost more than the best of them saves.
    pub(crate) fn group_size(&self) -> usize {
        if self.is_large_machine() { GROUP } else { self.workers }
    }

    fn is_speculative(&self, node: Splittable, abort: &AbortCheck) -> bool {
        // We expect each move of a split point to be refuted, so the nodes at an odd distance below
        // it should cut off.
        let is_cut_node =
            !node.is_pv && abort.point().is_some_and(|point| (node.ply - point.ply) % 2 == 1);
        let is_frontier = node.depth == 1 && self.splitting.min_depth > 1;
        self.splitting.speculation
            && (is_frontier || is_cut_node && node.searched < MOVES_AT_CUT_NODE)
    }

    /// Whether the node may split under the rule for [`FEW_WORKERS`]. Checking this can start a
    /// hold.
    pub(super) fn has_seen_enough_replies(&self, node: Splittable, abort: &mut AbortCheck) -> bool {
        self.workers > FEW_WORKERS || self.hold_if_unrefuted(node, abort)
    }

    /// Starts a hold if the node is the top of a task and its first replies have all failed to
    /// refute the task's move. Returns false if too few replies have been searched to tell.
    pub(super) fn hold_if_unrefuted(&self, node: Splittable, abort: &mut AbortCheck) -> bool {
        if self.splitting.holds && !node.is_pv && abort.task_starts_at(node.ply) {
            if node.searched < REPLIES_BEFORE_HOLD {
                return false;
            }
            abort.hold_siblings();
        }
        true
    }

    /// Whether to split eagerly. An eager worker counts as idle while it is still looking for work,
    /// and every node splits while any core is idle. Most of those offers find no taker, so this
    /// pays only for a profile whose nodes cost about as much as a split.
    pub(super) fn is_eager(&self) -> bool {
        self.has_cores_to_spare() && self.shares_frontier() && self.node_weight > 1
    }

    /// Whether an idle worker may do speculative work, such as a task that is held back. It may not
    /// if it shares its core, because it would take time from a worker with useful work.
    pub(super) fn has_cores_to_spare(&self) -> bool {
        self.splitting.speculation && !self.is_oversubscribed()
    }

    /// Whether nodes at depth 1 may split while a core is idle.
    pub(super) fn shares_frontier(&self) -> bool {
        self.workers.min(self.cores) <= MANY_WORKERS
    }

    pub(super) fn is_oversubscribed(&self) -> bool {
        self.workers > self.cores
    }

    /// How many waiting workers to wake for an offer with `tasks_left`, of which the offering
    /// worker takes one. Waking two pays, because the second will probably find the split point
    /// offered again by the first. The number of helpers then doubles at each step.
    pub(super) fn workers_to_wake(&self, tasks_left: usize) -> usize {
        let most = if self.workers <= MANY_WORKERS { 2 } else { 1 };
        if self.has_cores_to_spare() { most.min(tasks_left.saturating_sub(1)) } else { 1 }
    }

    /// How many workers share one list of idle workers. Without speculation they all share one, which
    /// is the schedule that the pinned searches with `split_speculation=0` record.
    pub(super) fn workers_per_idle_list(&self) -> usize {
        if self.has_cores_to_spare() { GROUP } else { self.workers }
    }
}
