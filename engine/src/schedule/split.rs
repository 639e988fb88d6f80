//! A node whose remaining moves are open to several workers.

use std::iter;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::Alarm;
use super::sync::{AtomicBool, AtomicUsize};

/// What a move's result means for its siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    /// They are no longer wanted.
    Cutoff,
}

/// A split point owns all that its helpers read, and is shared by `Arc`. After a cutoff its owner
/// can therefore go on at once, without waiting for helpers to notice.
pub(crate) struct SplitPoint<J> {
    // Fixed.
    pub(crate) job: J,
    parent: Option<Arc<Self>>,
    pub(super) owner: usize,
    /// Thieves prefer a greater one. It is at most the parent's.
    pub(super) priority: u8,
    tasks: usize,

    // Mutable.
    /// The next task to hand out. Tasks are in order of merit, so each taker gets the best left.
    cursor: AtomicUsize,
    finished: AtomicUsize,
    cut: AtomicBool,
    /// Tasks under way that have asked for no more to be handed out meanwhile.
    pub(super) holds: AtomicUsize,
    /// Workers that have joined and not left, besides the owner.
    pub(super) helpers: AtomicUsize,
    /// The owner has nothing to do, and would like to hear of work below this point.
    pub(super) owner_waits: AtomicBool,
}

impl<J> SplitPoint<J> {
    pub(crate) fn new(
        job: J,
        tasks: usize,
        priority: u8,
        owner: usize,
        parent: Option<Arc<Self>>,
    ) -> Self {
        Self {
            job,
            parent,
            owner,
            priority,
            tasks,
            cursor: AtomicUsize::new(0),
            finished: AtomicUsize::new(0),
            cut: AtomicBool::new(false),
            holds: AtomicUsize::new(0),
            helpers: AtomicUsize::new(0),
            owner_waits: AtomicBool::new(false),
        }
    }

    pub(crate) fn tasks(&self) -> usize {
        self.tasks
    }

    /// This split point and those above it.
    pub(super) fn lineage(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |point| point.parent.as_deref())
    }

    pub(super) fn is_at_or_below(&self, ancestor: &Self) -> bool {
        self.lineage().any(|point| std::ptr::eq(point, ancestor))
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

    /// Counts a task whose result is in the job.
    pub(crate) fn finish(&self, flow: Flow, alarm: &Alarm) {
        if flow == Flow::Cutoff {
            self.cut.store(true, Release);
            alarm.ring();
        }
        self.finished.fetch_add(1, Release);
    }

    pub(super) fn is_cut(&self) -> bool {
        self.cut.load(Acquire)
    }

    /// Whether the job holds the node's result.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_cut() || self.finished.load(Acquire) == self.tasks
    }
}
