//! Which nodes are offered to other workers.
//!
//! Some work is often wasted, or costs more to share than it saves: the moves of a node that will
//! probably cut off, moves that are held, and those of a node at depth 1. That is *speculative* work,
//! and is shared only when a core would otherwise be idle.

use crate::schedule::abort::AbortCheck;
use crate::schedule::idle_cores::GROUP;
use crate::schedule::interface::{Splittable, Splitting};

/// If so many replies don't refute a task's move, that is taken to be an improvement.
const REPLIES_BEFORE_HOLD: usize = 4;

/// With so few workers, a task's first node searches those replies alone. Four workers already lose
/// more by waiting for them than they save.
const FEW_WORKERS: usize = 2;

/// With more workers than this, most are idle at any time. Sharing nodes at depth 1 with them, or waking
/// two at once, then only has them fight over cache lines. It pays with 12, and not with 64.
const MANY_WORKERS: usize = 16;

/// After so many moves, an expected cut node will probably need all of them.
const MOVES_AT_CUT_NODE: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Policy {
    pub(crate) workers: usize,
    pub(crate) cores: usize,
    pub(crate) splitting: Splitting,
    /// How many plain nodes one of the profile's is worth.
    pub(crate) node_weight: u64,
}

impl Policy {
    /// Whether a node should split although no core is idle. Thieves take a worker's older offers
    /// first, so a shallow node does only if `has_no_offer`.
    pub(super) fn is_worth_offering(
        &self,
        node: Splittable,
        abort: &AbortCheck,
        has_no_offer: impl FnOnce() -> bool,
    ) -> bool {
        !self.is_speculative(node, abort) && (node.is_deep() || has_no_offer())
    }

    fn is_speculative(&self, node: Splittable, abort: &AbortCheck) -> bool {
        // A split point's moves are all expected to be refuted, an odd number of plies below it.
        let is_cut_node =
            !node.is_pv && abort.point().is_some_and(|point| (node.ply - point.ply) % 2 == 1);
        let is_frontier = node.depth == 1 && self.splitting.min_depth > 1;
        self.splitting.speculation
            && (is_frontier || is_cut_node && node.searched < MOVES_AT_CUT_NODE)
    }

    /// Whether the rule for [`FEW_WORKERS`] lets the node split. It may start a hold.
    pub(super) fn has_seen_enough_replies(&self, node: Splittable, abort: &mut AbortCheck) -> bool {
        self.workers > FEW_WORKERS || self.hold_if_unrefuted(node, abort)
    }

    /// If the node is a task's first, and its replies have failed so far, the task holds its siblings
    /// back. Returns false if that is still open.
    pub(super) fn hold_if_unrefuted(&self, node: Splittable, abort: &mut AbortCheck) -> bool {
        if self.splitting.holds && !node.is_pv && abort.task_starts_at(node.ply) {
            if node.searched < REPLIES_BEFORE_HOLD {
                return false;
            }
            abort.hold_siblings();
        }
        true
    }

    /// Whether a worker counts as idle while it still looks for work, and any idle core makes every
    /// node split. Most such offers find no taker, which pays only if a split costs about one node.
    pub(super) fn is_eager(&self) -> bool {
        self.has_cores_to_spare() && self.shares_frontier() && self.node_weight > 1
    }

    /// Whether a worker with nothing to do may act on a chance, as by taking a held task. Without a
    /// core of its own, it would only keep another worker from one.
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

    /// How many waiting workers an offer wakes, whose own worker takes one of `tasks_left`. A second
    /// one will probably find it offered again, and then the number of helpers doubles at each step.
    pub(super) fn workers_to_wake(&self, tasks_left: usize) -> usize {
        let most = if self.workers <= MANY_WORKERS { 2 } else { 1 };
        if self.has_cores_to_spare() { most.min(tasks_left.saturating_sub(1)) } else { 1 }
    }

    /// Without speculation there is one list, as stored sweeps of release 0.1.0 can resume only if that
    /// schedule stays exactly as it was.
    pub(super) fn workers_per_idle_list(&self) -> usize {
        if self.has_cores_to_spare() { GROUP } else { self.workers }
    }
}
