//! A node whose remaining moves are open to several workers.

use std::any::Any;
use std::iter;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use leiserchess_tables::LINE_BYTES;

use super::sync::{AtomicBool, AtomicUsize};
use crate::machine::host::{Host, Memory, Touch};
use crate::trace::recorder::Activity;

/// The most cache lines of one split point that a simulated machine keeps track of.
const LINES: usize = 16;

/// Some of a split point's cache lines.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// The line with its cursor and its counts.
    Counts,
    /// The line with its flags and its place in the tree.
    Flags,
    /// The line with its results and their lock.
    Results,
    /// The flags, and the lines with the read-only part of its node, which has this many bytes.
    Node(usize),
    /// All of its lines. The number is the same as for `Node`.
    All(usize),
}

/// What a move's result means for its siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    /// The move raised alpha, so its running siblings have an outdated bound.
    RaisedAlpha,
    /// The move caused a cutoff, so its siblings are not needed.
    Cutoff,
}

/// A node whose moves several workers search. It owns everything that its helpers read, and is
/// shared through an `Arc`. So after a cutoff its owner can go on at once, without waiting for the
/// helpers to notice.
///
/// Every task changes the counts, and all the workers below the node read the other fields, so a gap
/// keeps them in different cache lines. Aligning them instead would slow down the allocation.
#[repr(C)]
pub(crate) struct SplitPoint {
    /// The next task to hand out. Tasks are ordered best first.
    cursor: AtomicUsize,
    finished: AtomicUsize,
    /// The number of running tasks that are holding the later ones back.
    pub(super) holds: AtomicUsize,
    /// The number of workers that are helping, which does not include the owner.
    pub(super) helpers: AtomicUsize,
    _gap: [u8; LINE_BYTES],
    // These fields seldom change.
    /// How often the tasks under way have been told to start again.
    restarts: AtomicUsize,
    cut: AtomicBool,
    /// A bit for each group of workers that has been at or below it, if aborts go by groups.
    pub(super) groups: AtomicUsize,
    /// Whether the owner has nothing to do, and wants a signal when there is work below this split
    /// point.
    pub(super) owner_waits: AtomicBool,
    // These never change.
    pub(super) ply: u8,
    /// The depth that the node has left, which is at most its parent's. Thieves prefer a greater
    /// depth.
    pub(super) depth: u8,
    parent: Option<Arc<Self>>,
    /// How often the parent had restarted when the task that contains this split point began.
    parent_restarts: usize,
    pub(super) owner: usize,
    pub(super) tasks: usize,
    /// The position, its moves and their results. Only the search knows their types.
    node: Box<dyn Any + Send + Sync>,
}

impl SplitPoint {
    pub(crate) fn new(
        node: Box<dyn Any + Send + Sync>,
        tasks: usize,
        (ply, depth): (u8, u8),
        owner: usize,
        (parent, parent_restarts): (Option<Arc<Self>>, usize),
    ) -> Self {
        let (cursor, finished, cut, restarts, holds, helpers, groups, owner_waits) =
            Default::default();
        Self {
            node,
            parent,
            parent_restarts,
            owner,
            ply,
            depth,
            tasks,
            cursor,
            finished,
            cut,
            restarts,
            holds,
            helpers,
            groups,
            owner_waits,
            _gap: [0; _],
        }
    }

    /// The node that was given to [`Self::new`].
    pub(crate) fn node<N: Any>(&self) -> &N {
        self.node.downcast_ref().expect("all split points of a search hold one type of node")
    }

    /// Charges a simulated machine for using `part`. All split points of one worker at one ply
    /// count as the same cache lines, because an allocator reuses the memory that was just freed.
    pub(crate) fn touch(&self, host: &dyn Host, part: Part, touch: Touch) {
        let end = |bytes: usize| (3 + bytes.div_ceil(LINE_BYTES)).min(LINES);
        let (start, end) = match part {
            Part::Counts => (0, 1),
            Part::Results => (1, 2),
            Part::Flags => (2, 3),
            Part::Node(bytes) => (2, end(bytes)),
            Part::All(bytes) => (0, end(bytes)),
        };
        let first = usize::from(self.ply) * LINES;
        host.touch(Memory::SplitPoints(self.owner), touch, first + start..first + end);
    }

    /// Charges for reading the flags of this split point and those above it.
    pub(super) fn touch_ancestors(&self, host: &dyn Host) {
        if host.has_coherence() {
            self.ancestors().for_each(|point| point.touch(host, Part::Flags, Touch::Load));
        }
    }

    /// Adds a group to the `groups` of this split point and those above it. Most have it already.
    pub(super) fn note_group(&self, group: usize, host: &dyn Host) {
        for point in self.ancestors().filter(|point| point.groups.load(Relaxed) >> group & 1 == 0) {
            point.touch(host, Part::Flags, Touch::Atomic);
            point.groups.fetch_or(1 << group, Relaxed);
        }
    }

    /// The entry in a trace for searching this split point's tasks after stealing them from
    /// `victim`.
    pub(super) fn stolen_from(&self, victim: usize) -> Activity {
        Activity::Stolen { victim: victim as u16, ply: self.ply, depth: self.depth }
    }

    /// This split point and those above it.
    pub(super) fn ancestors(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |point| point.parent.as_deref())
    }

    pub(super) fn is_at_or_below(&self, ancestor: &Self) -> bool {
        self.ancestors().any(|point| std::ptr::eq(point, ancestor))
    }

    /// Claims the next task.
    pub(super) fn take(&self) -> Option<usize> {
        Some(self.cursor.fetch_add(1, Relaxed)).filter(|&task| task < self.tasks)
    }

    pub(super) fn has_task_to_take(&self) -> bool {
        self.has_task_left() && !self.is_held()
    }

    /// Whether it has a task that nobody has claimed, held or not.
    pub(super) fn has_task_left(&self) -> bool {
        self.tasks_left() > 0 && !self.is_cut()
    }

    /// How many tasks nobody has claimed.
    pub(super) fn tasks_left(&self) -> usize {
        self.tasks.saturating_sub(self.cursor.load(Relaxed))
    }

    pub(super) fn is_held(&self) -> bool {
        self.holds.load(Relaxed) != 0
    }

    pub(super) fn count_finished(&self) {
        self.finished.fetch_add(1, Release);
    }

    pub(super) fn cut_off(&self) {
        self.cut.store(true, Release);
    }

    pub(super) fn is_cut(&self) -> bool {
        self.cut.load(Acquire)
    }

    pub(super) fn restart(&self) {
        self.restarts.fetch_add(1, Release);
    }

    pub(super) fn restarts(&self) -> usize {
        self.restarts.load(Acquire)
    }

    /// Whether it or one above it is cut off, or is part of a task that must start again.
    pub(super) fn is_aborted(&self) -> bool {
        self.ancestors().any(|point| {
            let restarts = point.parent.as_ref().map_or(0, |parent| parent.restarts());
            point.is_cut() || restarts != point.parent_restarts
        })
    }

    /// Whether the node has its result: a task has cut off, or all have finished.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_cut() || self.finished.load(Acquire) == self.tasks
    }
}
