//! Running a split point's tasks.

use crate::machine::host::{Host, Memory, Touch};
use crate::schedule::interface::TaskRunner;
use crate::schedule::split_point::{Flow, SplitPoint};

/// Whether a worker respects the holds at a split point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    Heeded,
    /// The worker has found no other work, so it takes one task despite the holds.
    IgnoredOnce,
}

pub(super) struct Tasks<'a> {
    pub(super) point: &'a SplitPoint,
    pub(super) host: &'a dyn Host,
    /// Whether the running tasks start again when another raises alpha. They then have a bound that
    /// is easier to refute, and they find most of their earlier work in the transposition table.
    pub(super) restarts: bool,
}

impl Tasks<'_> {
    /// Takes and runs tasks in order while there are any. After a task that held its siblings back,
    /// it stops early and returns `true`.
    pub(super) fn run(&self, runner: &mut dyn TaskRunner, holds: Holds) -> bool {
        let mut ignores_holds = holds == Holds::IgnoredOnce;
        while runner.abort_check().poll().is_ok()
            && (std::mem::take(&mut ignores_holds) || !self.point.is_held())
            && let Some(task) = self.point.take()
            && let Ok(flow) = runner.until_not_restarted(|it| it.run_task(self.point, task))
        {
            if flow == Flow::RaisedAlpha && self.restarts {
                self.host.touch(Memory::AbortFlag, Touch::Atomic, 0..1);
                runner.abort_check().flag().restart(self.point);
            }
            runner.abort_check().flag().finish_task(self.point, flow);
            // A task that is aborted never ends its hold. That is harmless, because its siblings
            // are aborted too.
            if runner.abort_check().end_hold() {
                return true;
            }
        }
        false
    }
}
