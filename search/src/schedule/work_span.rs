//! The scheduler that measures work and span: one worker splits wherever it may, and runs every
//! task itself, in order.

use std::sync::Arc;

use super::abort::AbortCheck;
use super::interface::{Context, Scheduler, Search, Splittable, Splitter, TaskRunner};
use super::split_point::SplitPoint;
use crate::machine::host::Host;

pub(crate) struct SplitEverywhere;

impl Scheduler for SplitEverywhere {
    fn work(&self, search: &dyn Search, id: usize, host: &dyn Host) {
        if id == 0 {
            search.deepen(Context { id, host, splitter: Some(self) });
        }
    }
}

impl Splitter for SplitEverywhere {
    fn should_split(&self, _: Splittable, _: &mut AbortCheck) -> bool {
        true
    }

    fn split(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        let outer = runner.abort_check().enter(point);
        while runner.abort_check().poll().is_ok()
            && let Some(task) = point.take()
            && let Ok(flow) = runner.run_task(point, task)
        {
            runner.abort_check().flag().finish_task(point, flow);
        }
        runner.abort_check().restore(outer);
    }
}
