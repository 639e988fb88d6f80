//! The `deterministic` scheduler, which works in rounds that end at a barrier.
//!
//! In a round, each worker searches a fixed number of nodes, or until it has no task left, and
//! changes nothing that another worker reads. The last to reach the barrier is the *leader*. It
//! records the results at shared split points and deals out the tasks, while the others *commit*
//! the round's buffered writes to the tables. Each of these steps has a fixed order, so nothing
//! depends on a clock or on which worker leads.
//!
//! **Why no wait lasts for ever.** Take the deepest split point that is not aborted. There are
//! three cases. It has its result, which releases its owner. Or a worker is still in one of its
//! tasks. Or nobody holds it, and its owner is dealt a task. So each leader releases at least one
//! worker, and the last of those to arrive leads the next round. After a stop nobody waits any
//! more: a worker that returns wakes worker 0, which wakes all the others.

mod barrier;
mod deal;
mod state;

use std::sync::{Arc, PoisonError};

use crossbeam_utils::CachePadded;

use super::abort::AbortCheck;
use super::interface::{
    Barrier, Context, Scheduler, Search, Splittable, Splitter, TaskResult, TaskRunner,
};
use super::policy::Policy;
use super::split_point::{Flow, SplitPoint};
use super::sync::{Mutex, MutexGuard};
use crate::counters::Counters;
use crate::machine::host::{Effort, Host, Memory, Touch};
use crate::trace::recorder::Activity;
use barrier::RoundBarrier;
use state::{Finished, Frame, WorkerState};

pub(crate) struct Deterministic {
    policy: Policy,
    /// Each worker's state. The worker uses it during a round, and the leader uses it between
    /// rounds.
    states: Vec<CachePadded<Mutex<WorkerState>>>,
    barrier: RoundBarrier,
}

impl Deterministic {
    pub(crate) fn new(policy: Policy) -> Self {
        let workers = policy.workers;
        Self {
            // The search must not depend on how many cores there are.
            policy: Policy { cores: workers, ..policy },
            states: (0..workers).map(|_| Mutex::new(WorkerState::default()).into()).collect(),
            barrier: RoundBarrier::new(workers),
        }
    }

    fn state(&self, worker: usize) -> MutexGuard<'_, WorkerState> {
        // After a panic the search is thrown away, so what the lock held doesn't matter.
        self.states[worker].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Scheduler for Deterministic {
    fn work(&self, search: &dyn Search, id: usize, host: &dyn Host) {
        let worker = Participant { scheduler: self, search, id, host };
        let context = Context { id, host, splitter: Some(&worker) };
        if id > 0 {
            search.with_runner(context, &mut |runner| worker.serve(runner));
            return host.signal(0);
        }
        search.deepen(context);
        search.abort_flag().stop();
        self.wake_all(host);
    }

    fn wake_all(&self, host: &dyn Host) {
        (0..self.states.len()).for_each(|worker| host.signal(worker));
    }
}

/// One worker's side of the scheduler.
struct Participant<'a> {
    scheduler: &'a Deterministic,
    search: &'a dyn Search,
    id: usize,
    host: &'a dyn Host,
}

impl Splitter for Participant<'_> {
    fn should_split(&self, node: Splittable, abort: &mut AbortCheck) -> bool {
        let (state, policy) = (self.state(), &self.scheduler.policy);
        (state.has_idle_taker || policy.is_worth_offering(node, abort, || !state.has_task_left()))
            && policy.has_seen_enough_replies(node, abort)
    }

    fn barrier(&self) -> Option<&dyn Barrier> {
        Some(self)
    }

    fn split(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        let outer = runner.abort_check().enter(point, self.host);
        self.state().frames.push(Frame::new(point, 0..point.tasks));
        self.run_tasks(runner, point);
        while !point.is_settled() && runner.abort_check().poll().is_ok() {
            self.wait_for_tasks(runner);
            self.run_tasks(runner, point);
        }
        self.state().frames.pop();
        runner.abort_check().restore(outer);
    }
}

impl Barrier for Participant<'_> {
    fn wait(&self, counters: &mut Counters) -> u64 {
        let (since, frames) = (self.host.now(), self.state().frames.len());
        self.host.touch(Memory::Deques, Touch::Atomic, self.id..self.id + 1);
        self.scheduler.barrier.pass(self.search, (self.id, self.host), || self.lead());
        if self.search.abort_flag().is_stopped() {
            // Another worker may have set the flag but not yet advanced the epoch. Stopping again
            // makes sure that this worker's very next poll fails.
            self.search.abort_flag().stop();
        }
        let (idle, state) = (since..self.host.now(), self.state());
        counters.idle_ns += idle.end.saturating_sub(idle.start).as_nanos() as u64;
        let joined = state.frames.get(frames).map(|frame| frame.point.owner as u16);
        let activity = joined.map_or(Activity::Wait, |victim| Activity::Steal { victim });
        self.search.recorder().add(self.id, idle, activity, 0);
        state.quantum
    }
}

impl Participant<'_> {
    fn state(&self) -> MutexGuard<'_, WorkerState> {
        self.scheduler.state(self.id)
    }

    /// Helps the others until the search is stopped.
    fn serve(&self, runner: &mut dyn TaskRunner) {
        while !self.search.abort_flag().is_stopped() {
            self.wait_for_tasks(runner);
        }
    }

    /// Waits at the barrier until this worker has something to do. If it was sent to help another
    /// worker, it does that before it returns.
    fn wait_for_tasks(&self, runner: &mut dyn TaskRunner) {
        let frames = self.state().become_idle();
        runner.end_round();
        let joined = self.state().frames.get(frames).map(|frame| Arc::clone(&frame.point));
        if let Some(point) = joined {
            self.search.recorder().begin(self.id, self.host, point.stolen_from(point.owner));
            self.help(runner, &point);
            self.search.recorder().end(self.id, self.host);
        }
    }

    fn help(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        runner.counters().steals += 1;
        let outer = runner.abort_check().enter(point, self.host);
        self.search.inherit(self.id, self.host, point, &mut || {
            runner.join(point);
            self.run_tasks(runner, point);
        });
        runner.abort_check().restore(outer);
        self.state().leave();
    }

    /// Runs the tasks of the worker's innermost frame, which is that of `point`.
    fn run_tasks(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        let next_task = || self.state().innermost().tasks.pop_front();
        while runner.abort_check().poll().is_ok()
            && let Some(task) = next_task()
            && let Ok(result) = runner.until_not_restarted(|it| it.search_task(point, task))
        {
            runner.abort_check().end_hold();
            if result.flow == Flow::Cutoff {
                runner.abort_check().flag().touch(point, self.host);
            }
            self.hand_in(Finished { point: Arc::clone(point), task, result });
        }
    }

    fn hand_in(&self, finished: Finished) {
        let TaskResult { flow, .. } = finished.result;
        let mut state = self.state();
        let frame = state.innermost();
        if !frame.is_shared {
            return finished.record(self.search.abort_flag(), false);
        }
        if flow != Flow::Continue {
            frame.put_tasks_off();
        }
        state.finished.push(finished);
    }

    /// Gets the next round ready, and returns its workers.
    fn lead(&self) -> Vec<usize> {
        let mut guards =
            Vec::from_iter((0..self.scheduler.states.len()).map(|it| self.scheduler.state(it)));
        // This is checked with every lock held, because a worker that has seen a stop may already
        // have left the barrier.
        if self.search.abort_flag().is_stopped() {
            return Vec::new();
        }
        let mut states = Vec::from_iter(guards.iter_mut().map(|guard| &mut **guard));
        let released =
            deal::next_round(&mut states, &self.scheduler.policy, self.search.abort_flag());
        drop(guards);
        for &worker in &released {
            self.host.spend(Effort::Steal);
            self.host.touch(Memory::Deques, Touch::Atomic, worker..worker + 1);
        }
        released
    }
}
