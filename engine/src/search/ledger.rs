//! Counting nodes.
//!
//! The search only ever adds to one counter. Every other figure is kept as an offset from it, and
//! changes only at checkpoints and split points.

use std::ops::AddAssign;

use crate::{Counters, WorkSpan};

/// The sums of one worker, or of all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    pub(crate) nodes: u64,
    pub(crate) counters: Counters,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.counters += other.counters;
    }
}

#[derive(Default)]
pub(super) struct Ledger {
    /// The positions that this worker has entered or scored.
    pub(super) nodes: u64,
    next_checkpoint: u64,
    /// `nodes` when the host was last told.
    spent: u64,
    /// `nodes` when the shared total was last told.
    reported: u64,
    /// How `self.tree()` differs from `nodes`, in wrapping arithmetic.
    offset: WorkSpan,
}

impl Ledger {
    #[inline(always)]
    pub(super) fn checkpoint_is_due(&self) -> bool {
        self.nodes >= self.next_checkpoint
    }

    pub(super) fn schedule_checkpoint(&mut self, nodes_from_now: u64) {
        self.next_checkpoint = self.nodes + nodes_from_now;
    }

    pub(super) fn take_unspent(&mut self) -> u64 {
        self.nodes - std::mem::replace(&mut self.spent, self.nodes)
    }

    pub(super) fn take_unreported(&mut self) -> u64 {
        self.nodes - std::mem::replace(&mut self.reported, self.nodes)
    }

    /// The measure of the tree that this worker is searching: with the moves that others searched
    /// for it, and without those that were abandoned or searched for others.
    pub(super) fn tree(&self) -> WorkSpan {
        combine(self.offset, self.offset, |offset, _| offset.wrapping_add(self.nodes))
    }

    /// Takes what was searched since `mark` out of the tree, and returns it.
    pub(super) fn detach_since(&mut self, mark: WorkSpan) -> WorkSpan {
        let subtree = combine(self.tree(), mark, u64::wrapping_sub);
        self.offset = combine(self.offset, subtree, u64::wrapping_sub);
        subtree
    }

    /// Adds a subtree that ran after everything in the tree so far.
    pub(super) fn append(&mut self, subtree: WorkSpan) {
        self.offset = combine(self.offset, subtree, u64::wrapping_add);
    }
}

/// What handing a move to another worker costs, in nodes: the simulator's times for a split, a
/// signal to a parked worker and a steal.
const BURDEN: u64 = 76;

/// Adds to `siblings` one more subtree that may run alongside them.
pub(super) fn add_parallel(siblings: &mut WorkSpan, subtree: WorkSpan) {
    siblings.work += subtree.work;
    siblings.span = siblings.span.max(subtree.span);
    siblings.burdened_span = siblings.burdened_span.max(subtree.burdened_span + BURDEN);
}

fn combine(left: WorkSpan, right: WorkSpan, operation: impl Fn(u64, u64) -> u64) -> WorkSpan {
    WorkSpan {
        work: operation(left.work, right.work),
        span: operation(left.span, right.span),
        burdened_span: operation(left.burdened_span, right.burdened_span),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A uniform tree in which each node searches `alone` children and then the rest in parallel.
    fn walk(ledger: &mut Ledger, depth: u32, width: u64, alone: u64) {
        ledger.nodes += 1;
        if depth == 0 {
            return;
        }
        (0..alone).for_each(|_| walk(ledger, depth - 1, width, alone));
        let mut siblings = WorkSpan::default();
        for _ in alone..width {
            let mark = ledger.tree();
            walk(ledger, depth - 1, width, alone);
            add_parallel(&mut siblings, ledger.detach_since(mark));
        }
        ledger.append(siblings);
    }

    fn measure(depth: u32, width: u64, alone: u64) -> [u64; 3] {
        let mut ledger = Ledger::default();
        walk(&mut ledger, depth, width, alone);
        let tree = ledger.tree();
        [tree.work, tree.span, tree.burdened_span]
    }

    #[test]
    fn uniform_trees_have_their_known_work_and_span() {
        // 1 + 4 + 16 + 64 + 256 + 1024 nodes.
        assert_eq!(measure(5, 4, 4), [1365; 3], "serial");
        assert_eq!(measure(5, 4, 0), [1365, 6, 6 + 5 * BURDEN], "fully parallel");
        // Young siblings wait: S(d) = 1 + 2 S(d - 1), with one burden for each inner node.
        assert_eq!(measure(5, 4, 1), [1365, 63, 63 + 31 * BURDEN], "eldest first");
    }
}
