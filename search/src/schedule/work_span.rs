//! The scheduler that measures work and span: one worker splits wherever it may, and runs every
//! task itself, in order.
//!
//! Like Cilkview, which the thesis used, it measures the serial tree. That tree has no moves after a
//! cutoff, and each move profits from what its elder siblings found, so real workers search a larger
//! one. Holds, helpers, speculation and restarts play no part.

use std::sync::Arc;

use super::abort::AbortCheck;
use super::interface::{Context, Scheduler, Search, Splittable, Splitter, TaskRunner};
use super::split_point::SplitPoint;
use crate::machine::host::Host;

pub(crate) struct SplitEverywhere;

impl Scheduler for SplitEverywhere {
    fn work(&self, search: &dyn Search, id: usize, host: &dyn Host) {
        if id == 0 {
            search.deepen(Context { id, host, splitter: Some(&Alone(host)) });
        }
    }
}

struct Alone<'a>(&'a dyn Host);

impl Splitter for Alone<'_> {
    fn should_split(&self, _: Splittable, _: &mut AbortCheck) -> bool {
        true
    }

    fn split(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        let outer = runner.abort_check().enter(point, self.0);
        while runner.abort_check().poll().is_ok()
            && let Some(task) = point.take()
            && let Ok(flow) = runner.run_task(point, task)
        {
            runner.abort_check().flag().finish_task(point, flow);
        }
        runner.abort_check().restore(outer);
    }
}
