//! Telling workers that their subtree is not wanted any more.
//!
//! A subtree is aborted when a split point above it is cut off or restarts its tasks, or when the
//! whole search is stopped. Checking all the split points above at every node would be slow. So
//! each of those events also increments a counter in the [`AbortFlag`], called the *epoch*, and a
//! worker checks its split points only when the epoch has changed.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crossbeam_utils::CachePadded;

use super::split_point::{Flow, SplitPoint};
use super::sync::{AtomicBool, AtomicUsize};
use crate::machine::host::{Host, Memory, Touch};

/// Returned in place of a score when a subtree was abandoned, so that nothing is stored or
/// compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aborted;

/// The record of aborts that all workers of a search share.
#[derive(Default)]
pub(crate) struct AbortFlag {
    /// Counts cutoffs, restarts and stops. It is incremented with release ordering, so a worker
    /// that sees the new count also sees the event that caused it.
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
    /// The split point that it belongs to, or `None` if the worker is in no task.
    point: Option<Arc<SplitPoint>>,
    /// Whether it is holding its later siblings back.
    holds: bool,
    /// How often its split point had restarted when this task began. It is `None` between tasks,
    /// and under schedulers that never restart a task.
    restarts: Option<usize>,
}

/// Tells one worker whether its current task is aborted.
pub(crate) struct AbortCheck {
    flag: Arc<AbortFlag>,
    /// The epoch at which the task was last checked and found not to be aborted.
    checked_at: usize,
    /// The epoch at which a simulated machine was last charged for the flag.
    touched_at: usize,
    task: CurrentTask,
}

/// A value that no epoch has, which forces the next poll to check the split points.
const UNCHECKED: usize = usize::MAX;

impl AbortCheck {
    pub(crate) fn new(flag: Arc<AbortFlag>) -> Self {
        Self { flag, checked_at: UNCHECKED, touched_at: UNCHECKED, task: CurrentTask::default() }
    }

    /// The innermost split point whose task the worker is running.
    pub(crate) fn point(&self) -> Option<&Arc<SplitPoint>> {
        self.task.point.as_ref()
    }

    /// The current split point and its count of restarts, which a new split point keeps as its
    /// parent.
    pub(crate) fn as_parent(&self) -> (Option<Arc<SplitPoint>>, usize) {
        (self.point().cloned(), self.task.restarts.unwrap_or(0))
    }

    /// Whether the node at `ply` is the top node of the current task.
    #[inline]
    pub(crate) fn task_starts_at(&self, ply: u8) -> bool {
        self.point().is_some_and(|point| point.ply + 1 == ply)
    }

    /// Makes `point` the current split point. Returns the task that was current, for
    /// [`Self::restore`].
    pub(super) fn enter(&mut self, point: &Arc<SplitPoint>) -> CurrentTask {
        self.checked_at = UNCHECKED;
        let task = CurrentTask { point: Some(Arc::clone(point)), holds: false, restarts: None };
        std::mem::replace(&mut self.task, task)
    }

    /// Makes the next poll check the split points, although the epoch has not changed.
    pub(super) fn recheck(&mut self) {
        self.checked_at = UNCHECKED;
    }

    pub(super) fn restore(&mut self, outer: CurrentTask) {
        (self.checked_at, self.task) = (UNCHECKED, outer);
    }

    /// Starts an attempt at the current task. From now on, a restart of its split point aborts it
    /// too.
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

    /// Starts a *hold*: no later sibling of the current task is handed out until this task ends. It
    /// is for a task whose result will probably change what the siblings have to do. Their workers
    /// come and help with this task instead.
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

    /// Charges a simulated machine for a poll. That costs a read of the flag if it has changed, and
    /// then a read of each split point above.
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

    /// Fails if the task is aborted, and keeps failing after that. Unless the epoch has changed, it
    /// costs a single load.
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
