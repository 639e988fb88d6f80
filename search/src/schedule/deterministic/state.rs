//! What the scheduler keeps for each worker.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::schedule::abort::AbortFlag;
use crate::schedule::interface::TaskResult;
use crate::schedule::split_point::{Flow, SplitPoint};

/// A worker's part in one split point, as its owner or as a helper.
pub(super) struct Frame {
    pub(super) point: Arc<SplitPoint>,
    /// The tasks that the worker is to run in this round, best first.
    pub(super) tasks: VecDeque<usize>,
    /// The tasks that must wait for a later round.
    pub(super) put_off: Vec<usize>,
    /// Whether the split point has helpers. Its results then wait for the barrier.
    pub(super) is_shared: bool,
}

impl Frame {
    pub(super) fn new(point: &Arc<SplitPoint>, tasks: impl Iterator<Item = usize>) -> Self {
        let (point, tasks) = (Arc::clone(point), tasks.collect());
        Self { point, tasks, put_off: Vec::new(), is_shared: false }
    }

    pub(super) fn put_tasks_off(&mut self) {
        self.put_off.extend(self.tasks.drain(..));
    }

    /// How many of its tasks nobody has begun.
    pub(super) fn tasks_left(&self) -> usize {
        self.tasks.len() + self.put_off.len()
    }
}

/// A task that has been searched, but whose result is not yet recorded at its split point.
pub(super) struct Finished {
    pub(super) point: Arc<SplitPoint>,
    pub(super) task: usize,
    pub(super) result: TaskResult,
}

impl Finished {
    /// Records the result. If it raises alpha and `restarts` is set, the running siblings start
    /// again.
    pub(super) fn record(self, abort: &AbortFlag, restarts: bool) {
        let Ok(flow) = (self.result.record)(&self.point) else { return };
        if flow == Flow::RaisedAlpha && restarts {
            abort.restart(&self.point);
        }
        abort.finish_task(&self.point, flow);
    }
}

#[derive(Default)]
pub(super) struct WorkerState {
    /// The split points that the worker is in, outermost first. Each is below those before it.
    pub(super) frames: Vec<Frame>,
    /// The split points of other workers that it has left in this round.
    pub(super) left: Vec<Frame>,
    pub(super) finished: Vec<Finished>,
    /// Whether it is waiting for work. If it has any frames, the innermost is then a split point
    /// that it owns.
    pub(super) is_idle: bool,
    /// Whether some idle worker could help with what this one is searching.
    pub(super) has_idle_taker: bool,
    /// The nodes that it may search in this round.
    pub(super) quantum: u64,
}

impl WorkerState {
    pub(super) fn innermost(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("tasks run only within a frame")
    }

    pub(super) fn innermost_point(&self) -> Option<Arc<SplitPoint>> {
        self.frames.last().map(|frame| Arc::clone(&frame.point))
    }

    pub(super) fn has_task_left(&self) -> bool {
        self.frames.iter().any(|frame| frame.tasks_left() > 0)
    }

    /// Marks the worker as idle, and returns how many frames it has. The leader adds a frame if it
    /// sends the worker to help.
    pub(super) fn become_idle(&mut self) -> usize {
        self.is_idle = true;
        self.frames.len()
    }

    /// Leaves another's split point.
    pub(super) fn leave(&mut self) {
        self.left.extend(self.frames.pop());
    }
}
