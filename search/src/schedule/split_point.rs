//! A node whose remaining moves are open to several workers.

use std::any::Any;
use std::iter;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::sync::{AtomicBool, AtomicUsize};
use crate::trace::recorder::Activity;

/// What a move's result means for its siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    /// They are not wanted.
    Cutoff,
}

/// A split point owns all that its helpers read, and is shared by `Arc`. After a cutoff its owner
/// can therefore go on at once, without waiting for helpers to notice.
pub(crate) struct SplitPoint {
    // Fixed.
    /// The position, its moves and their results. Their types are the search's business.
    node: Box<dyn Any + Send + Sync>,
    parent: Option<Arc<Self>>,
    pub(super) owner: usize,
    pub(super) ply: u8,
    /// Thieves prefer a greater one. It is at most the parent's.
    pub(super) depth: u8,
    pub(super) tasks: usize,
    // Mutable.
    /// The next task to hand out. Tasks are ordered best first.
    cursor: AtomicUsize,
    finished: AtomicUsize,
    cut: AtomicBool,
    /// Tasks under way that have asked for no more to be handed out meanwhile.
    pub(super) holds: AtomicUsize,
    /// Workers that have joined and not left, besides the owner.
    pub(super) helpers: AtomicUsize,
    /// The owner has nothing to do, and wants a signal when there is work below this point.
    pub(super) owner_waits: AtomicBool,
}

impl SplitPoint {
    pub(crate) fn new(
        node: Box<dyn Any + Send + Sync>,
        tasks: usize,
        (ply, depth): (u8, u8),
        owner: usize,
        parent: Option<Arc<Self>>,
    ) -> Self {
        let (cursor, finished, cut, holds, helpers, owner_waits) = Default::default();
        Self {
            node,
            parent,
            owner,
            ply,
            depth,
            tasks,
            cursor,
            finished,
            cut,
            holds,
            helpers,
            owner_waits,
        }
    }

    /// The node that was given to [`Self::new`].
    pub(crate) fn node<N: Any>(&self) -> &N {
        self.node.downcast_ref().expect("all split points of a search hold one type of node")
    }

    /// For a trace: the search of tasks that were stolen from the worker `victim`.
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

    /// Claims the next task, unless the split point is on hold.
    pub(super) fn take(&self) -> Option<usize> {
        let task = (!self.is_held()).then(|| self.cursor.fetch_add(1, Relaxed));
        task.filter(|&task| task < self.tasks)
    }

    pub(super) fn has_task_to_take(&self) -> bool {
        self.cursor.load(Relaxed) < self.tasks && !self.is_cut() && !self.is_held()
    }

    fn is_held(&self) -> bool {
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

    /// Whether the node has its result: a task has cut off, or all have finished.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_cut() || self.finished.load(Acquire) == self.tasks
    }
}
