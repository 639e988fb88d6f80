//! Real workers, which are threads that are kept from one search to the next.
//!
//! The threads come from rayon, because it lets them borrow a search without `unsafe`. For the
//! `rayon` scheduler they form one pool. For the others, each thread is a pool of its own: an idle
//! thread looks through all the deques of its pool, which takes seconds with a thousand workers.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use crossbeam_utils::CachePadded;
use leiserchess_tables::{Cpus, Topology};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::host::{Effort, Host};
use crate::error::Error;

/// The size of a worker's stack. It is ample for the deepest search, even when rayon's `join` runs
/// other work on top of it. Only the pages that are used take memory.
pub const STACK_BYTES: usize = 8 << 20;

/// How long a waiting worker spins before it goes to sleep. It is a few times the cost of waking it
/// again.
pub const SPIN_TIME: Duration = Duration::from_micros(100);

/// At a barrier, a worker spins for this many times [`SPIN_TIME`], which is longer than a round
/// lasts.
pub const SPINS_AT_BARRIER: u32 = 40;

/// The threads to spawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PoolSpec {
    pub(crate) count: usize,
    pub(crate) pinned: bool,
    /// Whether they form one rayon pool, in which `join` can hand them work.
    pub(crate) forks: bool,
}

pub(crate) struct Pool {
    /// One pool of all the threads, or one pool for each.
    rayon_pools: Vec<ThreadPool>,
    cpus: Cpus,
    parkers: Vec<CachePadded<Parker>>,
    pinned: bool,
    /// How many threads can run at once.
    cores: usize,
}

/// Lets a worker sleep until it is signalled.
struct Parker {
    signalled: AtomicBool,
    thread: Thread,
}

impl Pool {
    /// Starts the threads. If one of them can't be pinned, none is pinned, and [`Self::is_pinned`]
    /// says so.
    pub(crate) fn spawn(spec: PoolSpec, cpus: Cpus) -> Result<Self, Error> {
        let PoolSpec { count, pinned, forks } = spec;
        let pool_size = if forks { count } else { 1 };
        let (mut pools, mut parkers) = (Vec::new(), Vec::new());
        for first in (0..count).step_by(pool_size) {
            let pool = ThreadPoolBuilder::new()
                .num_threads(pool_size)
                .stack_size(STACK_BYTES)
                .thread_name(move |index| format!("worker-{}", first + index))
                .build()
                .map_err(|cause| Error::Workers(cause.to_string()))?;
            if pinned
                && pool.broadcast(|own| cpus.pin_to_slot(first + own.index())).contains(&false)
            {
                drop((pool, pools));
                return Self::spawn(PoolSpec { pinned: false, ..spec }, cpus);
            }
            let parker = || Parker { signalled: AtomicBool::new(false), thread: thread::current() };
            parkers.extend(pool.broadcast(|_| CachePadded::new(parker())));
            pools.push(pool);
        }
        let cores = Cpus::usable();
        Ok(Self { rayon_pools: pools, cpus, parkers, pinned, cores })
    }

    pub(crate) fn is_pinned(&self) -> bool {
        self.pinned
    }

    pub(crate) fn cores(&self) -> usize {
        self.cores
    }

    /// The number of threads.
    pub(crate) fn len(&self) -> usize {
        self.parkers.len()
    }

    /// The CPUs that they may use, in the order of pinning.
    pub(crate) fn topology(&self) -> &Topology {
        self.cpus.topology()
    }

    /// Runs `work` on every worker's thread, with the worker's number, while the calling thread
    /// runs `meanwhile`.
    pub(crate) fn run(&self, work: &(dyn Fn(usize) + Sync), meanwhile: &mut dyn FnMut()) {
        self.run_from(0, work, meanwhile);
    }

    /// Starts the rayon pools from `first` on. Each one's scope must stay open until `meanwhile`
    /// returns, hence the recursion.
    fn run_from(&self, first: usize, work: &(dyn Fn(usize) + Sync), meanwhile: &mut dyn FnMut()) {
        let Some(pool) = self.rayon_pools.get(first) else { return meanwhile() };
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, own| work(first + own.index()));
            self.run_from(first + 1, work, meanwhile);
        });
    }

    /// Whether the calling worker has forked work that nobody has taken yet.
    pub(crate) fn has_forks_pending(&self) -> bool {
        self.rayon_pools[0].current_thread_has_pending_tasks() == Some(true)
    }

    pub(crate) fn host(&self, worker: usize, started: Instant) -> RealHost<'_> {
        RealHost { pool: self, worker, started }
    }
}

/// The machine as one of the [`Pool`]'s threads sees it.
pub(crate) struct RealHost<'a> {
    pool: &'a Pool,
    worker: usize,
    started: Instant,
}

impl RealHost<'_> {
    fn spin_then_park(&self, spin: Duration) {
        let signalled = &self.pool.parkers[self.worker].signalled;
        let since = Instant::now();
        // With more workers than CPUs, a spinning worker would keep a busy one from running.
        let may_spin = self.pool.len() <= self.pool.cores;
        while may_spin && !signalled.load(Relaxed) && since.elapsed() < spin {
            std::hint::spin_loop();
        }
        while !signalled.swap(false, Acquire) {
            thread::park();
        }
    }
}

impl Host for RealHost<'_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn core(&self) -> usize {
        let cpus = &self.pool.cpus;
        cpus.current_slot().unwrap_or(self.worker % cpus.ids().len())
    }

    fn nodes_between_checks(&self) -> u64 {
        2048
    }

    fn spend(&self, _: Effort) {}

    fn wait(&self) {
        self.spin_then_park(SPIN_TIME);
    }

    fn wait_at_barrier(&self) {
        self.spin_then_park(SPIN_TIME * SPINS_AT_BARRIER);
    }

    fn signal(&self, worker: usize) {
        let parker = &self.pool.parkers[worker];
        parker.signalled.swap(true, Release);
        parker.thread.unpark();
    }
}
