//! Counting nodes.
//!
//! To keep nodes cheap, the search only increments one counter. Every other figure is kept as an
//! offset from it, and changes only at checkpoints and split points.

use crate::report::WorkSpan;

#[derive(Default)]
pub(super) struct NodeCounter {
    /// The positions that this worker has entered or scored.
    pub(super) count: u64,
    next_checkpoint: u64,
    /// The `count` at which a poll must do more than look for an abort. It equals
    /// `next_checkpoint`, except on a machine with coherence, where every poll pauses.
    next_pause: u64,
    /// The value of `count` when the nodes were last charged to the host.
    spent: u64,
    /// The value of `count` when the nodes were last added to the total of all workers.
    reported: u64,
    /// How `self.tree()` differs from `count`, in wrapping arithmetic.
    offset: WorkSpan,
}

impl NodeCounter {
    #[inline(always)]
    pub(super) fn pause_is_due(&self) -> bool {
        self.count >= self.next_pause
    }

    pub(super) fn checkpoint_is_due(&self) -> bool {
        self.count >= self.next_checkpoint
    }

    pub(super) fn schedule_checkpoint(&mut self, nodes_from_now: u64) {
        self.next_checkpoint = self.count + nodes_from_now;
        self.next_pause = self.next_checkpoint;
    }

    pub(super) fn pause_at_next_poll(&mut self) {
        self.next_pause = self.count;
    }

    pub(super) fn unspent(&self) -> u64 {
        self.count - self.spent
    }

    pub(super) fn take_unspent(&mut self) -> u64 {
        self.count - std::mem::replace(&mut self.spent, self.count)
    }

    pub(super) fn take_unreported(&mut self) -> u64 {
        self.count - std::mem::replace(&mut self.reported, self.count)
    }

    /// The work and span of the tree that this worker is searching. It includes the moves that
    /// other workers searched for it. It leaves out those that were abandoned, and those that it
    /// searched for others.
    pub(super) fn tree(&self) -> WorkSpan {
        combine(self.offset, self.offset, |offset, _| offset.wrapping_add(self.count))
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
    fn walk(counter: &mut NodeCounter, depth: u32, width: u64, alone: u64) {
        counter.count += 1;
        if depth == 0 {
            return;
        }
        (0..alone).for_each(|_| walk(counter, depth - 1, width, alone));
        let mut siblings = WorkSpan::default();
        for _ in alone..width {
            let mark = counter.tree();
            walk(counter, depth - 1, width, alone);
            add_parallel(&mut siblings, counter.detach_since(mark));
        }
        counter.append(siblings);
    }

    fn measure(depth: u32, width: u64, alone: u64) -> [u64; 3] {
        let mut counter = NodeCounter::default();
        walk(&mut counter, depth, width, alone);
        let tree = counter.tree();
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
