//! The `rayon` scheduler: a split point's moves are halved by `join`, as a Cilk loop would be.
//!
//! A thread that waits in `join` runs whatever it can steal, on top of its own stack. So each move
//! gets a task runner of its own.

use std::cell::{RefCell, RefMut};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crossbeam_utils::CachePadded;
use thread_local::ThreadLocal;

use super::abort::{AbortCheck, AbortFlag};
use super::interface::{Context, Scheduler, Search, Splittable, Splitter, TaskRunner};
use super::split_point::SplitPoint;
use crate::counters::Counters;
use crate::machine::host::Host;
use crate::machine::threads::Pool;
use crate::trace::recorder::{Activity, Recorder};

pub(super) struct ForkJoin<'a> {
    pool: &'a Pool,
    started: Instant,
    times: ThreadLocal<CachePadded<RefCell<Times>>>,
}

/// One thread's steals and idle time, as rayon reports neither.
struct Times {
    id: usize,
    steals: u64,
    idle: Duration,
    /// The time at which the thread ran out of work, if it is idle now.
    idle_since: Option<Duration>,
}

impl Times {
    /// Returns whether the thread was idle.
    fn end_wait(&mut self, now: Duration, recorder: &Recorder) -> bool {
        let Some(since) = self.idle_since.take() else { return false };
        self.idle += now.saturating_sub(since);
        recorder.add(self.id, since..now, Activity::Wait, 0);
        true
    }
}

impl<'a> ForkJoin<'a> {
    pub(super) fn new(pool: &'a Pool, started: Instant) -> Self {
        Self { pool, started, times: ThreadLocal::new() }
    }

    /// The record of the calling thread, which is worker `id`. Every worker but the first starts
    /// idle.
    fn times(&self, id: usize) -> RefMut<'_, Times> {
        let idle_since = (id > 0).then_some(Duration::ZERO);
        let new = || RefCell::new(Times { id, steals: 0, idle: Duration::ZERO, idle_since }).into();
        self.times.get_or(new).borrow_mut()
    }
}

impl Scheduler for ForkJoin<'_> {
    /// Worker 0 searches the root. The others return at once, and get their work from rayon.
    fn work(&self, search: &dyn Search, id: usize, host: &dyn Host) {
        // Create the record now, so that a thread which never steals is counted as idle.
        drop(self.times(id));
        if id == 0 {
            search.deepen(Context {
                id,
                host,
                splitter: Some(&Forker { scheduler: self, search }),
            });
        }
    }

    fn finish(self: Box<Self>, recorder: &Recorder) -> Counters {
        let (mut counters, now) = (Counters::default(), self.started.elapsed());
        for mut times in self.times.into_iter().map(|times| times.into_inner().into_inner()) {
            times.end_wait(now, recorder);
            counters.steals += times.steals;
            counters.idle_ns += times.idle.as_nanos() as u64;
        }
        counters
    }
}

/// Splits nodes for all threads.
struct Forker<'a> {
    scheduler: &'a ForkJoin<'a>,
    search: &'a dyn Search,
}

impl Splitter for Forker<'_> {
    fn should_split(&self, node: Splittable, _: &mut AbortCheck) -> bool {
        node.is_deep() || !self.scheduler.pool.has_forks_pending()
    }

    fn split(&self, _: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        self.halve(point.owner, point, 0..point.tasks);
    }
}

impl Forker<'_> {
    /// Returns once each of `tasks` is finished or aborted. The caller is worker `id`.
    fn halve(&self, id: usize, point: &Arc<SplitPoint>, tasks: Range<usize>) {
        if tasks.len() <= 1 {
            return tasks.for_each(|task| self.run_task(point, task));
        }
        let (middle, stolen) = (tasks.start.midpoint(tasks.end), AtomicBool::new(false));
        let now = || self.scheduler.started.elapsed();
        let first_half = |_| {
            self.halve(id, point, tasks.start..middle);
            stolen.load(Relaxed).then(|| self.scheduler.times(id).idle_since = Some(now()))
        };
        let second_half = |context: rayon::FnContext| {
            stolen.store(context.migrated(), Relaxed);
            match context.migrated() {
                true => self.halve_as_thief(id, point, middle..tasks.end),
                false => self.halve(id, point, middle..tasks.end),
            }
        };
        if let (Some(()), ()) = rayon::join_context(first_half, second_half) {
            self.scheduler.times(id).end_wait(now(), self.search.recorder());
        }
    }

    fn halve_as_thief(&self, victim: usize, point: &Arc<SplitPoint>, tasks: Range<usize>) {
        let ((id, host), recorder) = (self.current_worker(), self.search.recorder());
        let now = host.now();
        let was_idle = self.scheduler.times(id).end_wait(now, recorder);
        recorder.add(id, now..now, Activity::Steal { victim: victim as u16 }, 0);
        recorder.begin(id, &host, point.stolen_from(victim));
        self.search.inherit(id, &host, point, &mut || self.halve(id, point, tasks.clone()));
        recorder.end(id, &host);
        let mut times = self.scheduler.times(id);
        times.steals += 1;
        times.idle_since = was_idle.then(|| host.now());
    }

    fn run_task(&self, point: &Arc<SplitPoint>, task: usize) {
        let _guard = StopOnPanic(self.search.abort_flag());
        let (id, host) = self.current_worker();
        self.search.with_runner(Context { id, host: &host, splitter: Some(self) }, &mut |runner| {
            let outer = runner.abort_check().enter(point, &host);
            if runner.abort_check().poll().is_ok() {
                runner.join(point);
                if let Ok(flow) = runner.run_task(point, task) {
                    runner.abort_check().flag().finish_task(point, flow);
                }
            }
            runner.abort_check().restore(outer);
        });
    }

    fn current_worker(&self) -> (usize, impl Host) {
        let id = rayon::current_thread_index().expect("`join` runs on the pool");
        (id, self.scheduler.pool.host(id, self.scheduler.started))
    }
}

/// Stops the search on a panic, because `join` passes one on only when the other half has ended.
struct StopOnPanic<'a>(&'a AbortFlag);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop();
        }
    }
}
