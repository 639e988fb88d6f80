//! The `steal` scheduler: young siblings wait, on work-stealing deques.
//!
//! An owner pushes its split point onto its deque and starts on the moves. A thief that takes it
//! joins in, and pushes it again on its own deque for the next thief.
//!
//! **What a deque holds.** Thieves take the oldest entry. So when an owner has to wait for a
//! helper, its split point has been stolen, all older ones too, and its deque is empty. A worker
//! thus only ever joins a split point with an empty deque, and until it leaves, all that it pushes
//! is at or below that point. This lets a waiting owner pick victims whose work is below its own.
//!
//! **Why no wait lasts for ever.** An entry is only an offer: an owner takes every task that nobody
//! else has, and waits only for tasks under way. If one of those holds the rest back, its worker
//! goes on to take them. Each helper signals the owner when it leaves, and signals are not lost.
//! Waits point down the tree, so at the end of each chain a worker is running. The one way to
//! leave without a signal is a panic, after which `wake_all` signals everybody.

mod deques;

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use super::abort::AbortCheck;
use super::interface::{Context, Scheduler, Search, Splittable, Splitter, Splitting, TaskRunner};
use super::split_point::SplitPoint;
use super::sync::fence;
use crate::machine::host::{Effort, Host};
use crate::trace::recorder::Activity;
use deques::{Deques, LocalDeque};

/// With so few workers, a task's first node searches `REPLIES_BEFORE_HOLD` moves alone. If none
/// refutes the task's move, that is taken to be an improvement, and holds its siblings back. Four
/// workers already lose more by waiting for those replies than they save.
const FEW_WORKERS: usize = 2;
const REPLIES_BEFORE_HOLD: usize = 4;

pub(crate) struct Steal {
    workers: usize,
    splitting: Splitting,
    deques: Deques,
}

impl Steal {
    pub(crate) fn new(workers: usize, splitting: Splitting, seed: u64) -> Self {
        Self { workers, splitting, deques: Deques::new(workers, seed) }
    }
}

impl Scheduler for Steal {
    /// Worker 0 searches the tree, and the others steal from it until it has finished.
    fn work(&self, search: &dyn Search, id: usize, host: &dyn Host) {
        let thief = Thief { scheduler: self, search, id, host, deque: self.deques.take_local(id) };
        let context = Context { id, host, splitter: Some(&thief) };
        if id > 0 {
            return search.with_runner(context, &mut |runner| thief.serve(runner));
        }
        search.deepen(context);
        search.abort_flag().stop();
        self.wake_all(host);
    }

    fn wake_all(&self, host: &dyn Host) {
        (0..self.workers).for_each(|worker| host.signal(worker));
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

impl Splitter for Thief<'_> {
    fn should_split(&self, node: Splittable, abort: &mut AbortCheck) -> bool {
        if !node.is_deep() && !self.deque.is_empty() {
            return false;
        }
        let may_hold = self.scheduler.splitting.holds && self.scheduler.workers <= FEW_WORKERS;
        if may_hold && !node.is_pv && abort.task_starts_at(node.ply) {
            if node.searched < REPLIES_BEFORE_HOLD {
                return false;
            }
            abort.hold_siblings();
        }
        true
    }

    fn split(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        let outer = runner.abort_check().enter(point);
        self.offer_and_run_tasks(runner, point);
        while !point.is_settled() && runner.abort_check().poll().is_ok() {
            if point.has_task_to_take() {
                self.offer_and_run_tasks(runner, point);
            } else {
                self.help_or_wait(runner, Some(point));
            }
        }
        runner.abort_check().restore(outer);
    }
}

impl Thief<'_> {
    /// Helps the others until the search is stopped.
    fn serve(&self, runner: &mut dyn TaskRunner) {
        while !self.search.abort_flag().is_stopped() {
            self.help_or_wait(runner, None);
        }
    }

    /// Helps at one split point, or else waits for a signal. An owner helps only `below` its own.
    fn help_or_wait(&self, runner: &mut dyn TaskRunner, below: Option<&SplitPoint>) {
        let set_waiting = |waits| match below {
            Some(own) => own.owner_waits.store(waits, Relaxed),
            None => self.deque.set_idle(waits),
        };
        let idle_since = self.host.now();
        self.host.spend(Effort::Steal);
        set_waiting(true);
        // Pairs with the fence in `offer`: we see the offer, or its worker sees us wait.
        fence(SeqCst);
        let stolen = self.deque.steal(below);
        if stolen.is_none() {
            self.host.wait();
        }
        set_waiting(false);
        let (idle, recorder) = (idle_since..self.host.now(), self.search.recorder());
        runner.counters().idle_ns += idle.end.saturating_sub(idle.start).as_nanos() as u64;
        let Some((point, victim)) = stolen else {
            return recorder.add(self.id, idle, Activity::Wait, 0);
        };
        recorder.add(self.id, idle, Activity::Steal { victim: victim as u16 }, 0);
        recorder.begin(self.id, self.host, point.stolen_from(victim));
        self.help(runner, &point);
        recorder.end(self.id, self.host);
    }

    fn help(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        debug_assert!(self.deque.is_empty());
        runner.counters().steals += 1;
        let outer_joined = self.deque.set_joined(Some(Arc::clone(point)));
        let outer = runner.abort_check().enter(point);
        point.helpers.fetch_add(1, Relaxed);
        self.search.inherit(self.id, self.host, point, &mut || {
            runner.join(point);
            self.offer_and_run_tasks(runner, point);
        });
        point.helpers.fetch_sub(1, Relaxed);
        runner.abort_check().restore(outer);
        self.deque.set_joined(outer_joined);
        self.host.signal(point.owner);
    }

    /// Runs tasks with the split point on offer, if it has room for another helper. A hold sends the
    /// others away, so whoever ends one calls the owner back and makes the offer again.
    fn offer_and_run_tasks(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        loop {
            let has_room = point.helpers.load(Relaxed) < self.scheduler.splitting.helpers;
            if has_room && let Some(waiting) = self.deque.offer(point) {
                self.host.signal(waiting);
            }
            let ended_a_hold = runner.run_tasks(point);
            if has_room {
                self.deque.withdraw();
            }
            if !(ended_a_hold && point.has_task_to_take()) {
                return;
            }
            self.host.signal(point.owner);
        }
    }
}
