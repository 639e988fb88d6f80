//! The split-point and abort protocol under loom, which tries the threads' interleavings and the
//! reorderings that the memory model allows. The scheduler's own source files are compiled here
//! against loom's atomics and locks.

#![allow(dead_code, unreachable_pub, reason = "the models use only parts of these files")]

#[path = "../src/schedule/abort.rs"]
mod abort;
#[path = "../src/bounds.rs"]
mod bounds;
#[path = "../src/counters.rs"]
mod counters;
#[path = "../src/schedule/deterministic/mod.rs"]
mod deterministic;
#[path = "../src/machine/host.rs"]
mod host;
#[path = "../src/schedule/idle_cores.rs"]
mod idle_cores;
#[path = "../src/schedule/idle_workers.rs"]
mod idle_workers;
#[path = "../src/schedule/interface.rs"]
mod interface;
#[path = "../src/schedule/policy.rs"]
mod policy;
#[path = "../src/random.rs"]
mod random;
#[path = "../src/trace/recorder.rs"]
mod recorder;
#[path = "../src/schedule/split_point.rs"]
mod split_point;
#[path = "../src/schedule/steal/mod.rs"]
mod steal;

// The paths by which those files find each other.
use crate as machine;
use crate as schedule;
use crate as trace;

mod sync {
    pub(crate) use loom::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, fence};
    pub(crate) use loom::sync::{Mutex, MutexGuard};

    /// Loom can't see into crossbeam's deque, so this stands in for both of its ends.
    pub(crate) struct Deque<T>(std::sync::Arc<Mutex<std::collections::VecDeque<T>>>);
    pub(crate) type Stealer<T> = Deque<T>;

    impl<T> Deque<T> {
        pub(crate) fn new_lifo() -> Self {
            Self(Default::default())
        }
        pub(crate) fn stealer(&self) -> Stealer<T> {
            Self(self.0.clone())
        }
        pub(crate) fn push(&self, item: T) {
            self.0.lock().unwrap().push_back(item);
        }
        pub(crate) fn pop(&self) -> Option<T> {
            self.0.lock().unwrap().pop_back()
        }
        pub(crate) fn steal(&self) -> crossbeam_deque::Steal<T> {
            use crossbeam_deque::Steal::{Empty, Success};
            self.0.lock().unwrap().pop_front().map_or(Empty, Success)
        }
        pub(crate) fn is_empty(&self) -> bool {
            self.0.lock().unwrap().is_empty()
        }
    }
}

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use abort::{AbortCheck, AbortFlag, Aborted};
use counters::Counters;
use deterministic::Deterministic;
use host::{Effort, Host};
use interface::{Context, Scheduler, Search, Splitting, TaskResult, TaskRunner};
use loom::cell::UnsafeCell;
use loom::sync::Condvar;
use policy::Policy;
use recorder::Recorder;
use split_point::{Flow, SplitPoint};
use steal::Steal;
use sync::Mutex;

/// What a task does.
#[derive(Clone, Copy)]
enum Step {
    Finish,
    /// Outlasts a round.
    Long,
    CutOff,
    /// Keeps the later tasks back while it runs.
    Hold,
    /// Stops the whole search, as a worker does on reaching a limit.
    Stop,
    /// Runs until it is aborted.
    Endless,
    /// Raises alpha, which restarts the tasks under way.
    Raise,
    /// Runs until it is aborted, unless a sibling has raised alpha by the time it begins.
    Stale,
    /// Opens a split point of its own.
    Split(&'static [Step]),
}

struct Node {
    tasks: &'static [Step],
    /// How often each task has run. Unlike the search's lock, a cell makes loom check that the
    /// protocol alone orders a task before the owner's reading of it.
    runs: Vec<UnsafeCell<u32>>,
}

// SAFETY: loom's cells check every access, and fail the test on a race.
unsafe impl Sync for Node {}

impl Node {
    fn runs(&self, task: usize) -> u32 {
        // SAFETY: as above.
        self.runs[task].with(|runs| unsafe { *runs })
    }
}

/// A search whose root splits into `tasks`.
struct World {
    scheduler: Box<dyn Scheduler + Send>,
    abort: Arc<AbortFlag>,
    recorder: Recorder,
    is_raised: sync::AtomicBool,
    signals: Vec<(Mutex<bool>, Condvar)>,
    tasks: &'static [Step],
    expected: Result<(), Aborted>,
    table: Table,
    /// For each worker, the tasks that it has begun and the rounds that it has ended.
    journals: Vec<std::sync::Mutex<Vec<Event>>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Event {
    Task(u8, usize),
    /// With what the worker then read in the table.
    Round([u32; 2]),
}

/// A shared table in two parts, each of which counts the commits.
#[derive(Default)]
struct Table([UnsafeCell<u32>; 2]);

// SAFETY: as above.
unsafe impl Sync for Table {}

impl World {
    fn model<'a>(&'a self, context: Context<'a>) -> Model<'a> {
        let abort = AbortCheck::new(Arc::clone(&self.abort), context.id);
        Model { world: self, context, abort, counters: Counters::default() }
    }
}

impl Search for World {
    fn abort_flag(&self) -> &AbortFlag {
        &self.abort
    }
    fn recorder(&self) -> &Recorder {
        &self.recorder
    }
    fn deepen(&self, context: Context) {
        assert_eq!(self.model(context).split(self.tasks), self.expected);
    }
    fn with_runner(&self, context: Context, body: &mut dyn FnMut(&mut dyn TaskRunner)) {
        body(&mut self.model(context));
    }
    fn inherit(&self, _: usize, _: &dyn Host, _: &SplitPoint, body: &mut dyn FnMut()) {
        body();
    }
    fn adopt(&self, _: usize, _: &dyn Host, _: &SplitPoint) {}
    fn commit_parts(&self) -> usize {
        self.table.0.len()
    }
    fn commit(&self, part: usize, _: &dyn Host) {
        // SAFETY: as above.
        self.table.0[part].with_mut(|commits| unsafe { *commits += 1 });
    }
    fn check_limits(&self, _: &dyn Host) {}
}

struct ModelHost<'a>(&'a World, usize);

impl Host for ModelHost<'_> {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
    fn core(&self) -> usize {
        0
    }
    fn nodes_between_checks(&self) -> u64 {
        1
    }
    fn spend(&self, _: Effort) {}
    fn wait(&self) {
        let (signalled, condition) = &self.0.signals[self.1];
        let mut signalled = signalled.lock().unwrap();
        while !std::mem::take(&mut *signalled) {
            signalled = condition.wait(signalled).unwrap();
        }
    }
    fn signal(&self, worker: usize) {
        let (signalled, condition) = &self.0.signals[worker];
        *signalled.lock().unwrap() = true;
        condition.notify_one();
    }
}

struct Model<'a> {
    world: &'a World,
    context: Context<'a>,
    abort: AbortCheck,
    counters: Counters,
}

impl Model<'_> {
    /// As the search does at a node: shares the tasks, and checks what it is entitled to assume.
    fn split(&mut self, tasks: &'static [Step]) -> Result<(), Aborted> {
        let node =
            Box::new(Node { tasks, runs: tasks.iter().map(|_| UnsafeCell::new(0)).collect() });
        let parent = self.abort.as_parent();
        let ply = self.abort.point().map_or(0, |above| above.ply + 1);
        let point = Arc::new(SplitPoint::new(node, tasks.len(), (ply, 1), self.context.id, parent));
        self.context.splitter.unwrap().split(self, &point);
        self.abort.poll()?;
        assert!(point.is_settled());
        match tasks.iter().position(|task| matches!(task, Step::CutOff)) {
            Some(cutoff) => assert_eq!(point.node::<Node>().runs(cutoff), 1),
            None => assert!((0..tasks.len()).all(|task| point.node::<Node>().runs(task) == 1)),
        }
        Ok(())
    }

    fn note(&self, event: Event) {
        self.world.journals[self.context.id].lock().unwrap().push(event);
    }

    /// Searches on for a while.
    fn go_on(&mut self) {
        match self.context.splitter.unwrap().barrier() {
            Some(_) => self.end_round(),
            None => loom::thread::yield_now(),
        }
    }
}

impl TaskRunner for Model<'_> {
    fn abort_check(&mut self) -> &mut AbortCheck {
        &mut self.abort
    }
    fn counters(&mut self) -> &mut Counters {
        &mut self.counters
    }
    fn join(&mut self, _: &SplitPoint) {
        STEALS.set(STEALS.get() + 1);
    }
    fn move_to(&mut self, _: usize) {
        unreachable!("these schedulers keep each worker on its stack");
    }
    fn run_task(&mut self, point: &SplitPoint, task: usize) -> Result<Flow, Aborted> {
        let node = point.node::<Node>();
        self.note(Event::Task(point.ply, task));
        match node.tasks[task] {
            Step::Long => self.go_on(),
            Step::Hold => self.abort.hold_siblings(),
            Step::Finish | Step::CutOff => {}
            Step::Raise => self.world.is_raised.store(true, Relaxed),
            Step::Stale if self.world.is_raised.load(Relaxed) => {}
            Step::Stop => self.world.abort.stop(),
            Step::Endless | Step::Stale => loop {
                self.abort.poll()?;
                self.go_on();
            },
            Step::Split(tasks) => self.split(tasks)?,
        }
        self.abort.poll()?;
        // SAFETY: as above.
        node.runs[task].with_mut(|runs| unsafe { *runs += 1 });
        Ok(match node.tasks[task] {
            Step::CutOff => Flow::Cutoff,
            Step::Raise => Flow::RaisedAlpha,
            _ => Flow::Continue,
        })
    }
    fn search_task(&mut self, point: &SplitPoint, task: usize) -> Result<TaskResult, Aborted> {
        let flow = self.run_task(point, task)?;
        Ok(TaskResult { flow, record: Box::new(move |_| Ok(flow)) })
    }
    fn end_round(&mut self) {
        self.context.splitter.unwrap().barrier().unwrap().wait(&mut self.counters);
        if !self.world.abort.is_stopped() {
            // SAFETY: as above.
            let read = |part: &UnsafeCell<u32>| part.with(|commits| unsafe { *commits });
            self.note(Event::Round(self.world.table.0.each_ref().map(read)));
        }
    }
}

thread_local! {
    /// All of a model's threads run on the test's own, and this outlives their runs.
    static STEALS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// Loom maps and unmaps its stacks for each interleaving. Two models that do so in one process slow
/// each other so much that the second core is better left to other work.
static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());

type Journals = Vec<Vec<Event>>;

/// The last preemption takes most of the time, so it is tried only on request, as CI does.
fn is_deep() -> bool {
    std::env::var_os("LEISERCHESS_DEEP_LOOM").is_some()
}

/// Worker 0 splits `tasks` among `workers`, which hear of aborts in groups of `group_size`. Loom fails
/// the model on a deadlock or a race. Returns the different ways in which it went.
fn explore(
    (workers, group_size, preemptions): (usize, usize, usize),
    scheduler: impl Fn() -> Box<dyn Scheduler + Send> + Send + Sync + 'static,
    tasks: &'static [Step],
    expected: Result<(), Aborted>,
) -> Vec<Journals> {
    let preemptions = if is_deep() { preemptions } else { (preemptions - 1).max(1) };
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let (mut builder, ways) =
        (loom::model::Builder::new(), Arc::<std::sync::Mutex<Vec<_>>>::default());
    let seen = Arc::clone(&ways);
    (builder.preemption_bound, builder.max_branches) = (Some(preemptions), 10_000);
    STEALS.set(0);
    builder.check(move || {
        let signals = (0..workers).map(|_| (Mutex::new(false), Condvar::new())).collect();
        let journals = (0..workers).map(|_| Default::default()).collect();
        let ((recorder, is_raised, table), scheduler) = (Default::default(), scheduler());
        let abort = Arc::new(AbortFlag::new(workers, group_size));
        let world = Arc::new(World {
            scheduler,
            abort,
            recorder,
            is_raised,
            signals,
            tasks,
            expected,
            table,
            journals,
        });
        let spawn = |id| {
            let world = Arc::clone(&world);
            let work = move || world.scheduler.work(&*world, id, &ModelHost(&world, id));
            loom::thread::Builder::new().stack_size(1 << 16).spawn(work)
        };
        let threads: Vec<_> = (0..workers).map(spawn).collect();
        threads.into_iter().for_each(|thread| thread.unwrap().join().unwrap());
        let way = Journals::from_iter(world.journals.iter().map(|it| it.lock().unwrap().clone()));
        let mut seen = seen.lock().unwrap();
        if !seen.contains(&way) {
            seen.push(way);
        }
    });
    assert!(STEALS.get() > 0, "no interleaving had a steal");
    std::mem::take(&mut ways.lock().unwrap())
}

/// Under `steal`. Speculation adds so many steps that it gets one preemption fewer.
fn check(
    workers: usize,
    preemptions: usize,
    tasks: &'static [Step],
    expected: Result<(), Aborted>,
) {
    let speculative = Some((true, preemptions - 1)).filter(|&(_, left)| left > 1 || is_deep());
    for (speculation, preemptions) in [(false, preemptions)].into_iter().chain(speculative) {
        let policy = policy_of(workers, Splitting { speculation, ..Splitting::default() });
        explore(
            (workers, workers, preemptions),
            move || Box::new(Steal::new(policy, 0)),
            tasks,
            expected,
        );
    }
}

fn policy_of(workers: usize, splitting: Splitting) -> Policy {
    Policy { workers, cores: workers, splitting, node_weight: 1 }
}

fn in_rounds(
    (workers, preemptions): (usize, usize),
    tasks: &'static [Step],
    expected: Result<(), Aborted>,
) -> Vec<Journals> {
    let scheduler =
        move || Box::new(Deterministic::new(policy_of(workers, Splitting::default()))) as _;
    explore((workers, workers, preemptions), scheduler, tasks, expected)
}

#[test]
fn every_interleaving_of_rounds_runs_the_same_tasks_and_reads_the_same_table() {
    use Step::*;
    for (bounds, tasks) in [
        ((2, 2), &[Long, Finish, Finish][..]),
        ((3, 1), &[Long, Finish, Finish]),
        ((2, 2), &[Long, Split(&[Long, Finish]), Hold]),
        ((2, 2), &[Long, Long, Raise, Finish]),
    ] {
        assert_eq!(in_rounds(bounds, tasks, Ok(())).len(), 1);
    }
}

#[test]
fn a_cutoff_ends_its_siblings_at_the_next_round() {
    in_rounds((2, 2), &[Step::Endless, Step::CutOff], Ok(()));
}

#[test]
fn a_stop_within_a_round_releases_those_at_the_barrier() {
    in_rounds((2, 2), &[Step::Endless, Step::Stop], Err(Aborted));
    in_rounds((3, 1), &[Step::Long, Step::Endless, Step::Stop], Err(Aborted));
}

#[test]
fn every_task_runs_once_before_the_owner_goes_on() {
    check(2, 3, &[Step::Finish; 3], Ok(()));
    check(3, 2, &[Step::Finish; 3], Ok(()));
}

#[test]
fn a_waiting_owner_helps_below_its_split_point() {
    check(2, 3, &[Step::Finish, Step::Split(&[Step::Finish; 2])], Ok(()));
}

/// The owner can't get past its endless task, so an offer that woke nobody would hang too.
#[test]
fn a_cutoff_aborts_a_running_sibling() {
    check(2, 3, &[Step::Endless, Step::CutOff], Ok(()));
}

#[test]
fn a_cutoff_aborts_the_split_points_below_its_siblings() {
    check(2, 3, &[Step::CutOff, Step::Split(&[Step::Endless, Step::Finish])], Ok(()));
}

#[test]
fn a_cutoff_below_leaves_the_split_point_above_alone() {
    check(2, 3, &[Step::Finish, Step::Split(&[Step::CutOff, Step::Endless])], Ok(()));
}

#[test]
fn a_stop_from_any_worker_releases_the_owner() {
    check(2, 3, &[Step::Finish, Step::Stop, Step::Endless], Err(Aborted));
}

#[test]
fn held_tasks_run_once_the_hold_ends() {
    check(2, 2, &[Step::Finish, Step::Hold, Step::Finish], Ok(()));
    check(2, 2, &[Step::Hold, Step::Hold, Step::Finish], Ok(()));
}

#[test]
fn a_task_with_a_stale_bound_starts_again_and_counts_once() {
    check(2, 3, &[Step::Stale, Step::Raise], Ok(()));
}

#[test]
fn a_restart_aborts_the_split_points_below_a_task() {
    check(2, 2, &[Step::Raise, Step::Split(&[Step::Stale, Step::Finish])], Ok(()));
}

/// In the second tree, the owner of the root may reach the endless task by helping below its own helper.
#[test]
fn an_abort_reaches_a_worker_of_another_group() {
    use Step::*;
    let policy = policy_of(2, Splitting { speculation: false, ..Splitting::default() });
    for (tasks, expected) in [
        (&[CutOff, Endless][..], Ok(())),
        (&[Finish, Split(&[CutOff, Endless])], Ok(())),
        (&[Raise, Stale], Ok(())),
        (&[Stop, Endless], Err(Aborted)),
    ] {
        explore((2, 1, 2), move || Box::new(Steal::new(policy, 0)), tasks, expected);
    }
}
