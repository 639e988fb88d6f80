//! The split-point and abort protocol under loom, which tries the threads' interleavings and the
//! reorderings that the memory model allows. The scheduler's own source files are compiled here
//! against loom's atomics and locks.

#![allow(dead_code, reason = "the engine uses more of these files than the models do")]

#[path = "../src/schedule/abort.rs"]
mod abort;
#[path = "../src/schedule/host.rs"]
mod host;
#[path = "../src/random.rs"]
mod random;
#[path = "../src/schedule/split.rs"]
mod split;
#[path = "../src/schedule/team.rs"]
mod team;

mod sync {
    pub(crate) use loom::sync::Mutex;
    pub(crate) use loom::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, fence};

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
use std::time::Duration;

use abort::{Aborted, Alarm, Scope, Watch};
use host::{Effort, Host};
use loom::cell::UnsafeCell;
use loom::sync::Condvar;
use random::{Purpose, Random};
use split::{Flow, SplitPoint};
use sync::Mutex;
use team::{Hand, Team, Worker};

/// What a task does.
#[derive(Clone, Copy)]
enum Step {
    Finish,
    CutOff,
    /// Keeps the later tasks back while it runs.
    Hold,
    /// Stops the whole search, as a worker does on reaching a limit.
    Stop,
    /// Runs until it is aborted.
    Endless,
    /// Opens a split point of its own.
    Split(&'static [Step]),
}

struct Job {
    tasks: &'static [Step],
    /// How often each task has run. Unlike the search's lock, a cell makes loom check that the
    /// protocol alone orders a task before the owner's reading of it.
    runs: Vec<UnsafeCell<u32>>,
}

// SAFETY: loom's cells check every access, and fail the test on a race.
unsafe impl Sync for Job {}

impl Job {
    fn runs(&self, task: usize) -> u32 {
        // SAFETY: as above.
        self.runs[task].with(|runs| unsafe { *runs })
    }
}

struct World {
    team: Team<Job>,
    alarm: Alarm,
    bells: Vec<(Mutex<bool>, Condvar)>,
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
        let (rung, condition) = &self.0.bells[self.1];
        let mut rung = rung.lock().unwrap();
        while !std::mem::take(&mut *rung) {
            rung = condition.wait(rung).unwrap();
        }
    }
    fn signal(&self, worker: usize) {
        let (rung, condition) = &self.0.bells[worker];
        *rung.lock().unwrap() = true;
        condition.notify_one();
    }
}

struct Model<'a> {
    host: &'a ModelHost<'a>,
    hand: Hand<Job>,
    watch: Watch<'a, Job>,
}

impl Model<'_> {
    /// As the search does at a node: shares the tasks, and checks what it is entitled to assume.
    fn split(&mut self, tasks: &'static [Step]) -> Result<(), Aborted> {
        let ModelHost(world, id) = *self.host;
        let job = Job { tasks, runs: tasks.iter().map(|_| UnsafeCell::new(0)).collect() };
        let point = Arc::new(SplitPoint::new(job, tasks.len(), 1, id, self.watch.point().cloned()));
        self.share(&world.team, &point);
        self.watch.poll()?;
        assert!(point.is_settled());
        match tasks.iter().position(|task| matches!(task, Step::CutOff)) {
            Some(cutoff) => assert_eq!(point.job.runs(cutoff), 1),
            None => assert!((0..tasks.len()).all(|task| point.job.runs(task) == 1)),
        }
        Ok(())
    }
}

impl<'a> Worker<'a, Job> for Model<'a> {
    type Visit = ();

    fn host(&self) -> &'a dyn Host {
        self.host
    }
    fn hand(&mut self) -> &mut Hand<Job> {
        &mut self.hand
    }
    fn watch(&mut self) -> &mut Watch<'a, Job> {
        &mut self.watch
    }
    fn adopt(&mut self, _: &Job) {
        STEALS.set(STEALS.get() + 1);
    }
    fn run_task(&mut self, job: &Job, task: usize) -> Result<Flow, Aborted> {
        match job.tasks[task] {
            Step::Hold => self.watch.hold_siblings(),
            Step::Finish | Step::CutOff => {}
            Step::Stop => self.watch.alarm().stop(),
            Step::Endless => loop {
                self.watch.poll()?;
                loom::thread::yield_now();
            },
            Step::Split(tasks) => self.split(tasks)?,
        }
        self.watch.poll()?;
        // SAFETY: as above.
        job.runs[task].with_mut(|runs| unsafe { *runs += 1 });
        Ok(if matches!(job.tasks[task], Step::CutOff) { Flow::Cutoff } else { Flow::Continue })
    }
}

thread_local! {
    /// All of a model's threads run on the test's own, and this outlives their runs.
    static STEALS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// Worker 0 splits `tasks` among `workers`. Loom fails the model on a deadlock or a race.
fn check(
    workers: usize,
    preemptions: usize,
    tasks: &'static [Step],
    expected: Result<(), Aborted>,
) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = Some(preemptions);
    builder.check(move || {
        let (team, hands) = Team::new(workers, usize::MAX, 0);
        let bells = (0..workers).map(|_| (Mutex::new(false), Condvar::new())).collect();
        let world = Arc::new(World { team, alarm: Alarm::default(), bells });
        let spawn = |(id, hand)| {
            let world = Arc::clone(&world);
            loom::thread::Builder::new().stack_size(1 << 16).spawn(move || {
                let host = ModelHost(&world, id);
                let mut model = Model { host: &host, hand, watch: Watch::new(&world.alarm) };
                if id > 0 {
                    return model.serve(&world.team);
                }
                assert_eq!(model.split(tasks), expected);
                world.team.dismiss(&world.alarm, &host);
            })
        };
        let threads: Vec<_> = hands.into_iter().enumerate().map(spawn).collect();
        threads.into_iter().for_each(|thread| thread.unwrap().join().unwrap());
    });
    assert!(STEALS.get() > 0, "no interleaving had a steal");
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
