//! Running a split point's tasks.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use crate::machine::host::{Host, Touch};
use crate::schedule::abort::AbortCheck;
use crate::schedule::interface::TaskRunner;
use crate::schedule::split_point::{Flow, Part, SplitPoint};
use crate::schedule::sync::fence;

/// Whether a worker respects the holds at a split point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    Heeded,
    /// The worker has found no other work, so it takes one task despite the holds.
    IgnoredOnce,
}

pub(super) struct Tasks<'a> {
    pub(super) point: &'a SplitPoint,
    pub(super) worker: usize,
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
            self.finish(runner.abort_check(), flow);
            // A task that is aborted never ends its hold. That is harmless, because its siblings
            // are aborted too.
            if runner.abort_check().end_hold() {
                return true;
            }
        }
        false
    }

    fn finish(&self, abort: &mut AbortCheck, flow: Flow) {
        match flow {
            Flow::Cutoff => return self.cut_off(abort),
            Flow::RaisedAlpha if self.restarts => {
                abort.flag().touch(self.point, self.host);
                abort.flag().restart(self.point);
            }
            Flow::RaisedAlpha | Flow::Continue => {}
        }
        self.point.count_finished();
    }

    /// Cuts the split point off. Telling the other workers costs each a cache miss, and most split
    /// points are never stolen, so an owner that is alone tells nobody.
    fn cut_off(&self, abort: &mut AbortCheck) {
        self.point.cut_off();
        fence(SeqCst);
        if self.point.owner == self.worker && self.point.helpers.load(Relaxed) == 0 {
            self.point.touch(self.host, Part::Flags, Touch::Store);
            abort.recheck();
        } else {
            abort.flag().touch(self.point, self.host);
            abort.flag().announce(self.point);
        }
    }
}
