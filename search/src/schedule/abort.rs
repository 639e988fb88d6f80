//! Telling workers that their subtree is not wanted any more.
//!
//! A subtree is aborted when a split point above it is cut off or restarts its tasks, or when the
//! whole search is stopped. Checking all the split points above at every node would be slow. So
//! each of those events also increments a counter in the [`AbortFlag`], called the *epoch*, and a
//! worker checks its split points only when the epoch has changed.
//!
//! Each change costs every reader a cache miss. So on a large machine each *group* of neighbouring
//! workers has an epoch of its own, and a split point notes the groups that have worked below it.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};

use crossbeam_utils::CachePadded;

use super::split_point::{Flow, Part, SplitPoint};
use super::sync::{AtomicBool, AtomicUsize, fence};
use crate::machine::host::{Host, Memory, Touch};

/// Returned in place of a score when a subtree was abandoned, so that nothing is stored or
/// compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aborted;

/// The record of aborts that all workers of a search share.
pub(crate) struct AbortFlag {
    /// Each counts the cutoffs, restarts and stops that may concern its group. It is incremented with
    /// release ordering, so a worker that sees the new count also sees the event that caused it.
    epochs: Box<[Epoch]>,
    /// The workers in a group.
    group_size: usize,
    stopped: AtomicBool,
}

type Epoch = Arc<CachePadded<AtomicUsize>>;

impl AbortFlag {
    /// A flag for so many workers. Its groups are larger than `group_size` if a split point could not
    /// tell so many apart.
    pub(crate) fn new(workers: usize, group_size: usize) -> Self {
        let group_size = group_size.max(workers.div_ceil(usize::BITS as usize));
        let epochs = (0..workers.div_ceil(group_size)).map(|_| Epoch::default()).collect();
        Self { epochs, group_size, stopped: AtomicBool::default() }
    }

    /// Aborts everything.
    pub(crate) fn stop(&self) {
        self.stopped.store(true, Relaxed);
        self.epochs.iter().for_each(|epoch| _ = epoch.fetch_add(1, Release));
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Aborts the tasks of `point` that are under way, so that their workers begin them again.
    pub(super) fn restart(&self, point: &SplitPoint) {
        point.restart();
        self.announce(point);
    }

    /// Counts a task of `point` as finished. After a cutoff its siblings are aborted.
    pub(super) fn finish_task(&self, point: &SplitPoint, flow: Flow) {
        if flow == Flow::Cutoff {
            point.cut_off();
            self.announce(point);
        }
        point.count_finished();
    }

    /// Makes the workers below `point` check their split points.
    pub(super) fn announce(&self, point: &SplitPoint) {
        if self.has_groups() {
            // This pairs with the fence in `AbortCheck::enter`. Either we see the group of a worker that
            // is arriving, or that worker sees the event.
            fence(SeqCst);
        }
        self.groups_below(point).for_each(|group| _ = self.epochs[group].fetch_add(1, Release));
    }

    /// Charges a simulated machine for aborting the running tasks of `point`.
    pub(super) fn touch(&self, point: &SplitPoint, host: &dyn Host) {
        point.touch(host, Part::Flags, Touch::Store);
        for group in self.groups_below(point) {
            host.touch(Memory::AbortFlag, Touch::Atomic, group..group + 1);
        }
    }

    fn has_groups(&self) -> bool {
        self.epochs.len() > 1
    }

    fn groups_below(&self, point: &SplitPoint) -> impl Iterator<Item = usize> + use<> {
        let groups = if self.has_groups() { point.groups.load(Relaxed) } else { 1 };
        (0..self.epochs.len()).filter(move |group| groups >> group & 1 == 1)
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
    group: usize,
    /// That of the group, which saves a poll two loads.
    epoch: Epoch,
    /// The epoch at which the task was last checked and found not to be aborted.
    checked_at: usize,
    /// The epoch at which a simulated machine was last charged for the flag.
    touched_at: usize,
    task: CurrentTask,
}

/// A value that no epoch has, which forces the next poll to check the split points.
const UNCHECKED: usize = usize::MAX;

impl AbortCheck {
    pub(crate) fn new(flag: Arc<AbortFlag>, worker: usize) -> Self {
        let (group, task) = (worker / flag.group_size, CurrentTask::default());
        let epoch = Arc::clone(&flag.epochs[group]);
        Self { flag, group, epoch, checked_at: UNCHECKED, touched_at: UNCHECKED, task }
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
    pub(super) fn enter(&mut self, point: &Arc<SplitPoint>, host: &dyn Host) -> CurrentTask {
        if self.flag.has_groups() {
            point.note_group(self.group, host);
            fence(SeqCst);
        }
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
        let epoch = self.epoch.load(Relaxed);
        if std::mem::replace(&mut self.touched_at, epoch) != epoch
            && host.touch_table(Memory::AbortFlag, Touch::Load, &[self.group])
            && let Some(point) = self.point()
        {
            point.touch_ancestors(host);
        }
    }

    /// Fails if the task is aborted, and keeps failing after that. Unless the epoch has changed, it
    /// costs a single load.
    #[inline(always)]
    pub(crate) fn poll(&mut self) -> Result<(), Aborted> {
        if self.epoch.load(Relaxed) == self.checked_at { Ok(()) } else { self.walk_up() }
    }

    #[cold]
    fn walk_up(&mut self) -> Result<(), Aborted> {
        let epoch = self.epoch.load(Acquire);
        let is_aborted = self.point().is_some_and(|point| point.is_aborted());
        if self.flag.is_stopped() || is_aborted || self.is_restarted() {
            return Err(Aborted);
        }
        self.checked_at = epoch;
        Ok(())
    }
}
