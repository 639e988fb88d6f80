//! Telling workers that their subtree is not wanted any more.
//!
//! A subtree is aborted when a split point above it is cut off or restarts its tasks, or when the whole
//! search is stopped. Walking up the split points at every node would be slow, so each such event also advances the
//! [`AbortFlag`]'s epoch, and a worker walks only when that has changed.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crossbeam_utils::CachePadded;

use super::split_point::{Flow, SplitPoint};
use super::sync::{AtomicBool, AtomicUsize};
use crate::machine::host::{Host, Memory, Touch};

/// In place of a score: the subtree was abandoned, so there is nothing to store or compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aborted;

/// Shared by all workers of a search.
#[derive(Default)]
pub(crate) struct AbortFlag {
    /// Counts cutoffs, restarts and stops. Whoever sees a count also sees the flag that was set before it.
    epoch: CachePadded<AtomicUsize>,
    stopped: AtomicBool,
}

impl AbortFlag {
    /// Aborts everything.
    pub(crate) fn stop(&self) {
        self.stopped.store(true, Relaxed);
        self.epoch.fetch_add(1, Release);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Aborts the tasks of `point` that are under way, so that their workers begin them again.
    pub(super) fn restart(&self, point: &SplitPoint) {
        point.restart();
        self.epoch.fetch_add(1, Release);
    }

    /// Counts a task of `point` as finished. After a cutoff its siblings are aborted.
    pub(super) fn finish_task(&self, point: &SplitPoint, flow: Flow) {
        if flow == Flow::Cutoff {
            point.cut_off();
            self.epoch.fetch_add(1, Release);
        }
        point.count_finished();
    }
}

/// The task that a worker is running.
#[derive(Default)]
pub(crate) struct CurrentTask {
    /// Its split point; `None` outside all tasks.
    point: Option<Arc<SplitPoint>>,
    /// Whether it holds its siblings back.
    holds: bool,
    /// Its split point's `restarts` when it began; `None` between tasks, and if it is never restarted.
    restarts: Option<usize>,
}

/// Tells one worker whether its current task is aborted.
pub(crate) struct AbortCheck {
    flag: Arc<AbortFlag>,
    /// The epoch at which `task` was last found to be wanted.
    checked_at: usize,
    /// The epoch at which a simulated machine was last charged for the flag.
    touched_at: usize,
    task: CurrentTask,
}

/// Equal to no epoch, so that the next poll walks up the split points.
const UNCHECKED: usize = usize::MAX;

impl AbortCheck {
    pub(crate) fn new(flag: Arc<AbortFlag>) -> Self {
        Self { flag, checked_at: UNCHECKED, touched_at: UNCHECKED, task: CurrentTask::default() }
    }

    /// The innermost split point whose task the worker is running.
    pub(crate) fn point(&self) -> Option<&Arc<SplitPoint>> {
        self.task.point.as_ref()
    }

    /// What a split point below the current task needs to know of it.
    pub(crate) fn as_parent(&self) -> (Option<Arc<SplitPoint>>, usize) {
        (self.point().cloned(), self.task.restarts.unwrap_or(0))
    }

    /// Whether the node at `ply` is the first of the current task.
    #[inline]
    pub(crate) fn task_starts_at(&self, ply: u8) -> bool {
        self.point().is_some_and(|point| point.ply + 1 == ply)
    }

    /// Turns to the tasks of `point`. Returns the outer task, for [`Self::restore`].
    pub(super) fn enter(&mut self, point: &Arc<SplitPoint>) -> CurrentTask {
        self.checked_at = UNCHECKED;
        let task = CurrentTask { point: Some(Arc::clone(point)), holds: false, restarts: None };
        std::mem::replace(&mut self.task, task)
    }

    pub(super) fn restore(&mut self, outer: CurrentTask) {
        (self.checked_at, self.task) = (UNCHECKED, outer);
    }

    /// From now on the current task is aborted by a restart too.
    pub(super) fn begin_attempt(&mut self) {
        self.task.restarts = self.point().map(|point| point.restarts());
    }

    /// Returns whether the split point has restarted its tasks since [`Self::begin_attempt`].
    pub(super) fn end_attempt(&mut self) -> bool {
        let was_restarted = self.is_restarted();
        self.task.restarts = None;
        was_restarted
    }

    fn is_restarted(&self) -> bool {
        self.point().zip(self.task.restarts).is_some_and(|(point, then)| point.restarts() != then)
    }

    pub(super) fn flag(&self) -> &AbortFlag {
        &self.flag
    }

    /// Keeps the later siblings of the current task back until it ends, as its result will probably
    /// change what they have to do. Their workers come to help with it instead.
    pub(crate) fn hold_siblings(&mut self) {
        if let CurrentTask { point: Some(point), holds: holds @ false, .. } = &mut self.task {
            *holds = true;
            point.holds.fetch_add(1, Relaxed);
        }
    }

    /// Returns whether there was a hold to end.
    pub(super) fn end_hold(&mut self) -> bool {
        let held = std::mem::take(&mut self.task.holds);
        if let Some(point) = self.point().filter(|_| held) {
            point.holds.fetch_sub(1, Relaxed);
        }
        held
    }

    /// Charges a simulated machine for a poll: for the flag if it has changed, and then for the walk.
    #[inline]
    pub(crate) fn touch(&mut self, host: &dyn Host) {
        let epoch = self.flag.epoch.load(Relaxed);
        if std::mem::replace(&mut self.touched_at, epoch) != epoch
            && host.touch_table(Memory::AbortFlag, Touch::Load, &[0])
            && let Some(point) = self.point()
        {
            point.touch_ancestors(host);
        }
    }

    /// Fails if the task is aborted, and from then on. It is one load unless the epoch has changed.
    #[inline(always)]
    pub(crate) fn poll(&mut self) -> Result<(), Aborted> {
        if self.flag.epoch.load(Relaxed) == self.checked_at { Ok(()) } else { self.walk_up() }
    }

    #[cold]
    fn walk_up(&mut self) -> Result<(), Aborted> {
        let epoch = self.flag.epoch.load(Acquire);
        let is_aborted = self.point().is_some_and(|point| point.is_aborted());
        if self.flag.is_stopped() || is_aborted || self.is_restarted() {
            return Err(Aborted);
        }
        self.checked_at = epoch;
        Ok(())
    }
}
