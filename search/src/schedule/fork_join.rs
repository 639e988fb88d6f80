//! The `rayon` scheduler: a split point's moves are halved by `join`, as a Cilk loop would be.
//!
//! A thread that waits in `join` runs whatever it can steal, on top of its own stack. So each move
//! gets a task runner of its own.

use std::cell::RefCell;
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

pub(super) struct ForkJoin<'a> {
    workers: usize,
    pool: &'a Pool,
    started: Instant,
    times: ThreadLocal<CachePadded<RefCell<Times>>>,
}

/// What one thread's idle time is worked out from, as rayon doesn't report it.
#[derive(Default)]
struct Times {
    steals: u64,
    /// The time in stolen halves, waits included.
    in_stolen_work: Duration,
    /// The time in `join` after the first half, while a thief had the second.
    in_waits: Duration,
}

impl<'a> ForkJoin<'a> {
    pub(super) fn new(workers: usize, pool: &'a Pool, started: Instant) -> Self {
        Self { workers, pool, started, times: ThreadLocal::new() }
    }
}

impl Scheduler for ForkJoin<'_> {
    /// The other workers return to rayon, and get their work from it.
    fn work(&self, search: &dyn Search, id: usize, host: &dyn Host) {
        if id == 0 {
            search.deepen(Context {
                id,
                host,
                splitter: Some(&Forker { scheduler: self, search }),
            });
        }
    }

    fn finish(self: Box<Self>) -> Counters {
        // The thread with the root is idle only in waits; the others also outside stolen work.
        let mut idle = self.started.elapsed() * (self.workers as u32 - 1);
        let (mut busy, mut steals) = (Duration::ZERO, 0);
        for times in self.times.into_iter().map(|times| times.into_inner().into_inner()) {
            steals += times.steals;
            idle += times.in_waits;
            busy += times.in_stolen_work;
        }
        Counters {
            steals,
            idle_ns: idle.saturating_sub(busy).as_nanos() as u64,
            ..Default::default()
        }
    }
}

/// The splitter of every thread.
struct Forker<'a> {
    scheduler: &'a ForkJoin<'a>,
    search: &'a dyn Search,
}

impl Splitter for Forker<'_> {
    fn should_split(&self, node: Splittable, _: &mut AbortCheck) -> bool {
        node.is_deep() || !self.scheduler.pool.has_forks_pending()
    }

    fn split(&self, _: &mut dyn TaskRunner, point: &Arc<SplitPoint>) {
        self.halve(point, 0..point.tasks);
    }
}

impl Forker<'_> {
    /// Returns once each of `tasks` is finished or aborted.
    fn halve(&self, point: &Arc<SplitPoint>, tasks: Range<usize>) {
        if tasks.len() <= 1 {
            return tasks.for_each(|task| self.run_task(point, task));
        }
        let (middle, stolen) = (tasks.start.midpoint(tasks.end), AtomicBool::new(false));
        let first_half = |_| {
            self.halve(point, tasks.start..middle);
            stolen.load(Relaxed).then(Instant::now)
        };
        let second_half = |context: rayon::FnContext| {
            stolen.store(context.migrated(), Relaxed);
            match context.migrated() {
                true => self.halve_as_thief(point, middle..tasks.end),
                false => self.halve(point, middle..tasks.end),
            }
        };
        if let (Some(waiting_since), ()) = rayon::join_context(first_half, second_half) {
            self.scheduler.times.get_or_default().borrow_mut().in_waits += waiting_since.elapsed();
        }
    }

    fn halve_as_thief(&self, point: &Arc<SplitPoint>, tasks: Range<usize>) {
        let (stolen_at, (id, host)) = (Instant::now(), self.current_worker());
        self.search.inherit(id, &host, point, &mut || self.halve(point, tasks.clone()));
        let mut times = self.scheduler.times.get_or_default().borrow_mut();
        times.steals += 1;
        times.in_stolen_work += stolen_at.elapsed();
    }

    fn run_task(&self, point: &Arc<SplitPoint>, task: usize) {
        let _guard = StopOnPanic(self.search.abort_flag());
        let (id, host) = self.current_worker();
        self.search.with_runner(Context { id, host: &host, splitter: Some(self) }, &mut |runner| {
            let outer = runner.abort_check().enter(point);
            if runner.abort_check().poll().is_ok() {
                runner.join(point);
                if let Ok(flow) = runner.run_task(point, task) {
                    runner.abort_check().finish_task(point, flow);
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
