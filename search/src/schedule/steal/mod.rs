//! The `steal` scheduler. A node searches its first move alone, and shares the rest through
//! work-stealing deques.
//!
//! The worker that splits a node is its *owner*. It pushes the split point onto its deque as an
//! *offer*, and starts on the moves. A thief that takes the offer joins in as a *helper*, and
//! pushes it again on its own deque for the next thief. `policy` says which nodes are offered, and
//! `tasks` how their moves are run.
//!
//! **What a deque holds.** Thieves take the oldest entry. So when an owner has to wait for a
//! helper, its split point and all older ones have been stolen, and its deque is empty. A worker
//! therefore always has an empty deque when it joins a split point. Until it leaves, everything
//! that it pushes is at or below that split point. This lets a waiting owner pick victims whose
//! work is below its own.
//!
//! **Why no wait lasts for ever.** An owner takes every task that nobody else has taken, so it
//! waits only for tasks that are running. If one of those is holding the rest back, its worker goes
//! on to take them afterwards. Each helper signals the owner when it leaves, and signals are never
//! lost. A worker only waits for workers further down the tree, so every chain of waits ends at one
//! that is running. The only way to leave without a signal is a panic, after which `wake_all`
//! signals everybody.

mod deques;
mod tasks;

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use super::abort::AbortCheck;
use super::idle_cores::IdleCores;
use super::idle_workers::IdleWorkers;
use super::interface::{Context, Scheduler, Search, Splittable, Splitter, TaskRunner};
use super::policy::Policy;
use super::split_point::{Part, SplitPoint};
use super::sync::fence;
use crate::machine::host::{Effort, Host, Memory, Touch};
use crate::trace::recorder::Activity;
use deques::{Deques, LocalDeque};
use tasks::{Holds, Tasks};

pub(crate) struct Steal {
    policy: Policy,
    deques: Deques,
    idle_workers: IdleWorkers,
    /// This is `None` if speculation is off.
    idle_cores: Option<IdleCores>,
}

impl Steal {
    pub(crate) fn new(policy: Policy, seed: u64) -> Self {
        let Policy { workers, cores, splitting, .. } = policy;
        Self {
            policy,
            deques: Deques::new(workers, seed),
            idle_workers: IdleWorkers::new(workers, policy.workers_per_idle_list()),
            idle_cores: splitting.speculation.then(|| IdleCores::new(workers, cores)),
        }
    }
}

impl Scheduler for Steal {
    /// Worker 0 searches the tree, and the others steal from it until it has finished.
    fn work(&self, search: &dyn Search, id: usize, host: &dyn Host) {
        let thief =
            Thief { scheduler: self, search, id, host, deque: self.deques.take_local(id, host) };
        let context = Context { id, host, splitter: Some(&thief) };
        if id > 0 {
            return search.with_runner(context, &mut |runner| thief.serve(runner));
        }
        search.deepen(context);
        search.abort_flag().stop();
        self.wake_all(host);
    }

    fn wake_all(&self, host: &dyn Host) {
        (0..self.policy.workers).for_each(|worker| host.signal(worker));
    }
}

/// One worker's side of the scheduler.
struct Thief<'a> {
    scheduler: &'a Steal,
    search: &'a dyn Search,
    id: usize,
    host: &'a dyn Host,
    deque: LocalDeque<'a>,
}

/// A split point that a worker has found to work at.
struct Found {
    point: Arc<SplitPoint>,
    /// The worker that it comes from.
    victim: usize,
    holds: Holds,
}

impl Splitter for Thief<'_> {
    fn should_split(&self, node: Splittable, abort: &mut AbortCheck) -> bool {
        let policy = &self.scheduler.policy;
        let has_idle_taker = self.has_idle_core()
            && (policy.is_eager() || self.has_taker(abort.point().map(Arc::as_ref)));
        if policy.has_cores_to_spare() {
            policy.hold_if_unrefuted(node, abort);
        }
        (has_idle_taker || policy.is_worth_offering(node, abort, || self.deque.is_empty()))
            && policy.has_seen_enough_replies(node, abort)
    }

    fn has_idle_core(&self) -> bool {
        if self.frontier().is_none() {
            // A worker with a frontier reads this line at every node, and has been charged for it
            // there.
            self.idle_cores().inspect(|_| self.host.touch(Memory::IdleCores, Touch::Load, 0..1));
        }
        self.idle_cores().is_some_and(IdleCores::any)
    }

    fn frontier(&self) -> Option<&IdleCores> {
        self.idle_cores().filter(|_| self.scheduler.policy.shares_frontier())
    }

    fn split(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        let outer = runner.abort_check().enter(point, self.host);
        self.offer_and_run_tasks(runner, point, Holds::Heeded);
        while !point.is_settled() && runner.abort_check().poll().is_ok() {
            if point.has_task_to_take() {
                self.offer_and_run_tasks(runner, point, Holds::Heeded);
            } else {
                self.help_or_wait(runner, Some(point));
            }
        }
        runner.abort_check().restore(outer);
    }
}

impl Thief<'_> {
    fn idle_cores(&self) -> Option<&IdleCores> {
        self.scheduler.idle_cores.as_ref()
    }

    /// Helps the others until the search is stopped.
    fn serve(&self, runner: &mut dyn TaskRunner) {
        while !self.search.abort_flag().is_stopped() {
            self.help_or_wait(runner, None);
        }
    }

    /// Helps at one split point, or else waits for a signal. An owner passes its own split point as
    /// `below`, and helps only under that.
    fn help_or_wait(&self, runner: &mut dyn TaskRunner, below: Option<&SplitPoint>) {
        let idle_since = self.host.now();
        let found = self.find_or_wait(below);
        let (idle, recorder) = (idle_since..self.host.now(), self.search.recorder());
        runner.counters().idle_ns += idle.end.saturating_sub(idle.start).as_nanos() as u64;
        let Some(Found { point, victim, holds }) = found else {
            return recorder.add(self.id, idle, Activity::Wait, 0);
        };
        if holds == Holds::IgnoredOnce && point.owner == self.id {
            recorder.add(self.id, idle, Activity::Wait, 0);
            return self.offer_and_run_tasks(runner, &point, holds);
        }
        recorder.add(self.id, idle, Activity::Steal { victim: victim as u16 }, 0);
        recorder.begin(self.id, self.host, point.stolen_from(victim));
        self.help(runner, &point, holds);
        recorder.end(self.id, self.host);
    }

    /// Whether some waiting worker could take a new split point below `parent`.
    fn has_taker(&self, parent: Option<&SplitPoint>) -> bool {
        let mut above = parent.into_iter().flat_map(SplitPoint::ancestors);
        self.scheduler.idle_workers.any(self.id, self.host)
            || above.any(|point| point.owner_waits.load(Relaxed))
    }

    /// Steals a split point, or else takes one whose tasks are held back. If there is neither, it
    /// waits for a signal.
    fn find_or_wait(&self, below: Option<&SplitPoint>) -> Option<Found> {
        if self.scheduler.policy.is_eager() {
            self.count_as_idle(true);
        }
        self.host.spend(Effort::Steal);
        // Look once before we register as idle. That usually finds work, and avoids a write to
        // memory that all workers read.
        let first_look = || self.steal(below).or_else(|| self.take_held(below));
        let found = self.scheduler.policy.has_cores_to_spare().then(first_look).flatten();
        let found = found.or_else(|| self.steal_or_wait(below));
        self.count_as_idle(false);
        found
    }

    fn steal_or_wait(&self, below: Option<&SplitPoint>) -> Option<Found> {
        self.count_as_idle(true);
        self.set_waiting(below, true);
        // This pairs with the fence in `offer`. Either we see the offer, or its worker sees that we
        // are waiting.
        fence(SeqCst);
        let found = self.steal(below);
        if found.is_none() {
            self.host.wait();
        }
        self.set_waiting(below, false);
        found
    }

    fn steal(&self, below: Option<&SplitPoint>) -> Option<Found> {
        let (point, victim) = self.deque.steal(below, self.scheduler.policy.group_size())?;
        Some(Found { point, victim, holds: Holds::Heeded })
    }

    fn take_held(&self, below: Option<&SplitPoint>) -> Option<Found> {
        let point = self.deque.take_held(below)?;
        Some(Found { victim: point.owner, point, holds: Holds::IgnoredOnce })
    }

    fn set_waiting(&self, below: Option<&SplitPoint>, waits: bool) {
        match below {
            Some(own) => {
                own.touch(self.host, Part::Flags, Touch::Atomic);
                own.owner_waits.store(waits, Relaxed);
            }
            None => self.scheduler.idle_workers.set_waiting(self.id, waits, self.host),
        }
    }

    fn count_as_idle(&self, waits: bool) {
        if let Some(idle_cores) = self.idle_cores() {
            idle_cores.set_waiting(self.id, waits, self.host);
        }
    }

    fn help(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>, holds: Holds) {
        debug_assert!(self.deque.is_empty());
        runner.counters().steals += 1;
        let outer_joined = self.deque.set_joined(Some(Arc::clone(point)));
        let outer = runner.abort_check().enter(point, self.host);
        point.touch(self.host, Part::Counts, Touch::Atomic);
        point.helpers.fetch_add(1, Relaxed);
        self.search.inherit(self.id, self.host, point, &mut || {
            runner.join(point);
            self.offer_and_run_tasks(runner, point, holds);
        });
        point.helpers.fetch_sub(1, Relaxed);
        runner.abort_check().restore(outer);
        self.deque.set_joined(outer_joined);
        self.host.signal(point.owner);
    }

    /// Runs tasks, and meanwhile offers the split point if it has room for another helper. A hold
    /// makes the other workers leave. So the worker that ends a hold wakes the owner, and offers
    /// the split point again.
    fn offer_and_run_tasks(
        &self,
        runner: &mut dyn TaskRunner,
        point: &Arc<SplitPoint>,
        mut holds: Holds,
    ) {
        let Policy { splitting, .. } = self.scheduler.policy;
        let tasks = Tasks { point, worker: self.id, host: self.host, restarts: splitting.restarts };
        loop {
            let has_room = point.helpers.load(Relaxed) < splitting.helpers;
            // An offer has a fence too. It pairs with the one in `Tasks::cut_off`: either a new
            // helper sees the cutoff, or the owner sees the helper.
            if has_room {
                self.offer(point)
            } else {
                fence(SeqCst)
            }
            let ended_a_hold = tasks.run(runner, holds);
            if has_room {
                self.deque.withdraw();
            }
            if !(ended_a_hold && point.has_task_to_take()) {
                return self.deque.keep_if_held(point);
            }
            self.host.signal(point.owner);
            holds = Holds::Heeded;
        }
    }

    fn offer(&self, point: &Arc<SplitPoint>) {
        self.deque.offer(point);
        let policy = &self.scheduler.policy;
        match self.idle_cores().filter(|_| policy.is_oversubscribed()) {
            Some(idle_cores) => self.wake_for_idle_core(point, idle_cores),
            None => {
                let idle_worker = || self.scheduler.idle_workers.claim_latest(self.id, self.host);
                let waiting =
                    std::iter::from_fn(|| claim_owner(point, |_| true).or_else(idle_worker));
                waiting
                    .take(policy.workers_to_wake(point.tasks_left()))
                    .for_each(|it| self.host.signal(it));
            }
        }
    }

    /// Wakes a worker whose core is idle. Any other worker would only take time from a running one.
    fn wake_for_idle_core(&self, point: &SplitPoint, idle_cores: &IdleCores) {
        let has_idle_core = |worker| idle_cores.has_idle_core(worker);
        let idle_worker =
            || self.scheduler.idle_workers.claim_earliest(self.id, self.host, has_idle_core);
        if idle_cores.any()
            && let Some(worker) = claim_owner(point, has_idle_core).or_else(idle_worker)
        {
            // Mark the worker as running now, so that its core doesn't look idle while it wakes up.
            idle_cores.set_waiting(worker, false, self.host);
            self.host.signal(worker);
        }
    }
}

/// Finds the nearest wanted owner that is waiting at `point` or above it, and marks it as not
/// waiting.
fn claim_owner(point: &SplitPoint, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
    let claim = |point: &&SplitPoint| {
        point.owner_waits.load(Relaxed)
            && is_wanted(point.owner)
            && point.owner_waits.swap(false, Relaxed)
    };
    point.ancestors().find(claim).map(|point| point.owner)
}
