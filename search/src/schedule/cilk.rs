//! The `cilk` scheduler: continuation stealing, as in the thesis's program.
//!
//! A split point stands for a Cilk frame, whose loop spawns a child for each task and then syncs. A
//! worker runs the child itself, and leaves the *continuation*, which is the rest of the loop, on
//! its deque. A thief picks a victim at random, and takes its oldest continuation.
//!
//! **Nobody waits.** When a worker reaches the sync, or finds that its continuation was stolen, it
//! leaves the frame and goes to steal. The last worker to leave continues with the parent. The
//! parent's calls are on the stack that made the frame, so that worker has to switch to that stack.
//! Only a simulated machine can do this: see [`Stacks`].
//!
//! **What a deque holds.** It holds only continuations of the frames on its worker's current stack,
//! oldest first. If one has been stolen, so have all older ones. A worker that changes stacks
//! therefore has an empty deque, and the stack that it switches to has no continuation on any
//! deque.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::abort::AbortCheck;
use super::interface::{Context, Scheduler, Search, Splittable, Splitter, Splitting, TaskRunner};
use super::split_point::{Flow, Part, SplitPoint};
use crate::machine::host::{Effort, Host, Memory, Stacks, Touch};
use crate::random::{self, Purpose, Random};
use crate::trace::recorder::Activity;

/// The scheduler, which needs at least two workers. They take turns on one real thread, and only
/// change turns inside the host's methods. So whatever a worker does between two of those calls is
/// atomic.
pub(crate) struct Cilk {
    halving: bool,
    workers: Vec<Mutex<WorkerState>>,
    has_started: AtomicBool,
}

struct WorkerState {
    deque: VecDeque<Continuation>,
    victims: Random,
}

/// The tasks that a frame has not spawned yet. If there are none, only its sync remains.
struct Continuation {
    point: Arc<SplitPoint>,
    tasks: Range<usize>,
}

impl Cilk {
    pub(super) fn new(workers: usize, splitting: Splitting, seed: u64) -> Self {
        let state = |id| WorkerState {
            deque: VecDeque::new(),
            victims: random::stream(seed, Purpose::Victims, id),
        };
        let workers = (0..workers).map(state).map(Mutex::new).collect();
        Self { halving: splitting.halving, workers, has_started: AtomicBool::new(false) }
    }

    fn worker(&self, id: usize) -> MutexGuard<'_, WorkerState> {
        self.workers[id].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Picks one of the other workers, each with the same probability.
    pub(crate) fn random_victim(&self, thief: usize) -> usize {
        let other = self.worker(thief).victims.below(self.workers.len() - 1);
        other + usize::from(other >= thief)
    }
}

impl Scheduler for Cilk {
    /// Runs one stack from start to end. Worker 0's first stack searches the root, and every other
    /// stack starts by stealing.
    fn work(&self, search: &dyn Search, id: usize, host: &dyn Host) {
        let stacks = host.stacks().expect("`Config::check` refuses real threads");
        let stack = Stack { scheduler: self, search, host, stacks, worker: Cell::new(id) };
        let context = Context { id, host, splitter: Some(&stack) };
        if id > 0 || self.has_started.swap(true, Relaxed) {
            return search.with_runner(context, &mut |runner| stack.serve(runner));
        }
        search.deepen(context);
        search.abort_flag().stop();
    }
}

/// One stack's side of the scheduler.
struct Stack<'a> {
    scheduler: &'a Cilk,
    search: &'a dyn Search,
    host: &'a dyn Host,
    stacks: &'a dyn Stacks,
    /// The worker that is running this stack. It can change whenever a task returns.
    worker: Cell<usize>,
}

impl Splitter for Stack<'_> {
    /// Cilk spawns whether or not any worker is idle.
    fn should_split(&self, _: Splittable, _: &mut AbortCheck) -> bool {
        true
    }

    fn split(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        self.run_loop(runner, point, 0..point.tasks);
        if self.leave_frame(point) {
            return;
        }
        let recorder = self.search.recorder();
        recorder.end(self.worker.get(), self.host);
        let Some(worker) = self.stacks.leave(key(point)) else {
            return self.search.abort_flag().stop();
        };
        self.worker.set(worker);
        runner.move_to(worker);
        recorder.begin(worker, self.host, Activity::Resumed { ply: point.ply, depth: point.depth });
        // Continuing a suspended frame costs as much as a steal. Cilk calls it a provably good
        // steal.
        self.host.spend(Effort::Steal);
    }
}

impl Stack<'_> {
    /// Runs stolen continuations, until the search stops or this worker has to continue a parent.
    fn serve(&self, runner: &mut dyn TaskRunner) {
        let recorder = self.search.recorder();
        while let Some((Continuation { point, tasks }, victim)) = self.steal(runner) {
            recorder.begin(self.worker.get(), self.host, point.stolen_from(victim));
            self.search.adopt(self.worker.get(), self.host, &point);
            runner.join(&point);
            self.run_loop(runner, &point, tasks);
            recorder.end(self.worker.get(), self.host);
            if self.leave_frame(&point) {
                return self.stacks.take_up(key(&point));
            }
        }
    }

    /// Tries one victim after another, and joins the frame of the first continuation that it gets.
    /// Returns `None` if the search stops first.
    fn steal(&self, runner: &mut dyn TaskRunner) -> Option<(Continuation, usize)> {
        let (id, recorder, idle_since) =
            (self.worker.get(), self.search.recorder(), self.host.now());
        let (mut stolen, mut last_try) = (None, idle_since);
        while stolen.is_none() && !self.search.abort_flag().is_stopped() {
            self.host.spend(Effort::Steal);
            let victim = self.scheduler.random_victim(id);
            self.touch_deque(victim, Touch::Load);
            stolen = self.scheduler.worker(victim).deque.pop_front().map(|oldest| (oldest, victim));
            if stolen.is_none() {
                // Cilk Plus yields here too. Otherwise a thief would use up the time of a busy
                // worker that shares its core.
                self.host.yield_core();
                last_try = self.host.now();
            }
        }
        let now = self.host.now();
        runner.counters().idle_ns += (now - idle_since).as_nanos() as u64;
        if last_try > idle_since {
            recorder.add(id, idle_since..last_try, Activity::Wait, 0);
        }
        stolen.inspect(|(continuation, victim)| {
            continuation.point.helpers.fetch_add(1, Relaxed);
            self.touch_deque(*victim, Touch::Atomic);
            continuation.point.touch(self.host, Part::Counts, Touch::Atomic);
            runner.counters().steals += 1;
            recorder.add(id, last_try..now, Activity::Steal { victim: *victim as u16 }, 0);
        })
    }

    /// Spawns `tasks` one by one, until it reaches the sync or finds that the rest have been
    /// stolen.
    fn run_loop(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>, tasks: Range<usize>) {
        let (outer, mut next) = (runner.abort_check().enter(point, self.host), Some(tasks));
        while let Some(tasks) = next {
            if !tasks.is_empty() && runner.abort_check().poll().is_ok() {
                self.touch_deque(self.worker.get(), Touch::Store);
                self.push_all_but_first(point, tasks.clone());
                if let Ok(flow) = runner.run_task(point, tasks.start) {
                    if flow == Flow::Cutoff {
                        runner.abort_check().flag().touch(point, self.host);
                    }
                    runner.abort_check().flag().finish_task(point, flow);
                }
            }
            self.touch_deque(self.worker.get(), Touch::Atomic);
            let deque = &mut self.scheduler.worker(self.worker.get()).deque;
            next = deque.pop_back_if(|it| Arc::ptr_eq(&it.point, point)).map(|rest| rest.tasks);
        }
        runner.abort_check().restore(outer);
    }

    /// Leaves the continuations for all tasks but the first on the deque. A plain loop of spawns
    /// has one continuation. A `cilk_for` halves its range again and again, and leaves one for each
    /// later half.
    fn push_all_but_first(&self, point: &Arc<SplitPoint>, mut tasks: Range<usize>) {
        let deque = &mut self.scheduler.worker(self.worker.get()).deque;
        let mut push = |tasks| deque.push_back(Continuation { point: Arc::clone(point), tasks });
        if !self.scheduler.halving {
            return push(tasks.start + 1..tasks.end);
        }
        while tasks.len() > 1 {
            let middle = tasks.start.midpoint(tasks.end);
            push(middle..tasks.end);
            tasks.end = middle;
        }
    }

    /// Returns whether the worker was the last to leave the frame. The frame's `helpers` counts all
    /// of its workers but one.
    fn leave_frame(&self, point: &SplitPoint) -> bool {
        point.touch(self.host, Part::Counts, Touch::Atomic);
        point.helpers.try_update(Relaxed, Relaxed, |others| others.checked_sub(1)).is_err()
    }

    /// Charges the machine for using a worker's deque. Other workers may run during this call.
    fn touch_deque(&self, worker: usize, touch: Touch) {
        self.host.touch(Memory::Deques, touch, worker..worker + 1);
    }
}

/// The key for the stack that is set aside at a frame's sync. That stack keeps the frame alive, so
/// no other frame can have the same address meanwhile.
fn key(point: &Arc<SplitPoint>) -> usize {
    Arc::as_ptr(point).addr()
}
