//! The `rayon` baseline: a split point's moves are halved by `join`, as a Cilk loop would be.
//!
//! A thread that waits in `join` runs whatever it can steal, on top of its own stack. So each move
//! gets a searcher of its own, whose buffers the thread reuses.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crossbeam_utils::CachePadded;
use leiserchess_board::kernel::{Cpu, Ruleset};
use thread_local::ThreadLocal;

use super::heritage::Visit;
use super::{Job, Scratch, Search, Searcher, Splitter, Style, Totals};
use crate::schedule::{Alarm, Scope, SplitPoint, Worker};
use crate::threads::Threads;

/// The state of one search's fork-join scheduling. Being made anew for each search, it inherits
/// nothing from a dead thread's slot.
pub(crate) struct ForkJoin<'a> {
    pub(super) threads: &'a Threads,
    started: Instant,
    locals: ThreadLocal<CachePadded<RefCell<Local>>>,
}

#[derive(Default)]
struct Local {
    spare: Vec<Scratch>,
    steals: u64,
    /// The time in stolen halves, waits included.
    in_stolen_work: Duration,
    /// The time in `join` after the first half, while a thief had the second.
    in_waits: Duration,
}

impl<'a> ForkJoin<'a> {
    pub(crate) fn new(threads: &'a Threads, started: Instant) -> Self {
        Self { threads, started, locals: ThreadLocal::new() }
    }

    /// The sums over all moves that were searched under split points.
    pub(crate) fn into_totals(self, workers: usize) -> Totals {
        let mut totals = Totals::default();
        // The thread with the root is idle only in waits; the others also outside stolen work.
        let (mut idle, mut busy) = (self.started.elapsed() * (workers as u32 - 1), Duration::ZERO);
        for local in self.locals.into_iter().map(|local| local.into_inner().into_inner()) {
            local.spare.iter().for_each(|scratch| totals += scratch.totals());
            totals.counters.steals += local.steals;
            idle += local.in_waits;
            busy += local.in_stolen_work;
        }
        totals.counters.idle_ns = idle.saturating_sub(busy).as_nanos() as u64;
        totals
    }

    /// Returns once every move is finished or aborted.
    pub(super) fn run<R: Ruleset, C: Cpu, S: Style>(
        &self,
        cpu: C,
        search: &Search,
        point: &Arc<SplitPoint<Job>>,
    ) {
        let inherit = || point.job.heritage.lend(search, current_worker());
        self.halve(0..point.tasks(), &inherit, &|task| {
            self.run_one::<R, C, S>(cpu, search, point, task)
        });
    }

    fn halve<'s>(
        &self,
        tasks: Range<usize>,
        inherit: &(impl Fn() -> Visit<'s> + Sync),
        run_one: &(impl Fn(usize) + Sync),
    ) {
        if tasks.len() <= 1 {
            return tasks.for_each(run_one);
        }
        let (middle, stolen) = (tasks.start.midpoint(tasks.end), AtomicBool::new(false));
        let first_half = |_| {
            self.halve(tasks.start..middle, inherit, run_one);
            stolen.load(Relaxed).then(Instant::now)
        };
        let second_half = |context: rayon::FnContext| {
            stolen.store(context.migrated(), Relaxed);
            let stolen_at = context.migrated().then(Instant::now);
            let _visit = context.migrated().then(inherit);
            self.halve(middle..tasks.end, inherit, run_one);
            if let Some(stolen_at) = stolen_at {
                let mut local = self.local().borrow_mut();
                local.steals += 1;
                local.in_stolen_work += stolen_at.elapsed();
            }
        };
        if let (Some(waiting_since), ()) = rayon::join_context(first_half, second_half) {
            self.local().borrow_mut().in_waits += waiting_since.elapsed();
        }
    }

    fn run_one<R: Ruleset, C: Cpu, S: Style>(
        &self,
        cpu: C,
        search: &Search,
        point: &Arc<SplitPoint<Job>>,
        task: usize,
    ) {
        let _guard = StopOnPanic(&search.alarm);
        let worker = current_worker();
        let host = self.threads.host(worker, self.started);
        let scratch = self.local().borrow_mut().spare.pop().unwrap_or_else(|| Scratch::new(search));
        let mut searcher = Searcher::<R, C, S>::resume(
            cpu,
            search,
            worker,
            &host,
            Splitter::ForkJoin(self),
            scratch,
        );
        searcher.watch.enter(Scope::of(point));
        if searcher.watch.poll().is_ok() {
            searcher.own.path.follow(point.job.path());
            if let Ok(flow) = searcher.run_task(&point.job, task) {
                point.finish(flow, &search.alarm);
            }
        }
        self.local().borrow_mut().spare.push(searcher.own);
    }

    fn local(&self) -> &RefCell<Local> {
        self.locals.get_or_default()
    }
}

fn current_worker() -> usize {
    rayon::current_thread_index().expect("`join` runs on the pool")
}

/// `join` passes a panic on only when the other half has ended, so that half must be told to.
struct StopOnPanic<'a>(&'a Alarm);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop();
        }
    }
}
