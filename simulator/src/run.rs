//! Simulated cores: the real workers, as coroutines on one thread, interleaved in virtual time.
//!
//! A worker runs for a few dozen nodes, and tells its [`Host`] what it has done. That moves its
//! core's clock on, and whichever core is then furthest behind runs next. Nothing depends on the
//! real machine, so one seed gives one schedule everywhere.
//!
//! On a machine with coherence there are no such turns. A worker gives way before each use of shared
//! memory, so that `caches` sees all cores' uses in the order of their clocks.

use std::cell::{Cell, RefCell};
use std::io;
use std::ops::Range;
use std::sync::PoisonError;
use std::time::Duration;

use corosensei::{Coroutine, Yielder};

use crate::cores::{Cores, Layout};
use crate::stacks::{Coroutines, Pause, StackPool};
use leiserchess_search::Counters;
use leiserchess_search::machine::SPINS_AT_BARRIER;
use leiserchess_search::machine::{Effort, Host, Locked, Memory, Stacks, TableLock, Touch};

/// On a machine with coherence, how often a worker looks at the search's limits and at its core.
const NODES_BETWEEN_LIMITS: u64 = 64;

/// Runs `work` once for each worker, given its number. Returns the virtual nanoseconds taken, and
/// the counts of transfers.
pub(crate) fn run(layout: Layout, work: &dyn Fn(usize, &dyn Host)) -> io::Result<(u64, Counters)> {
    let cores = &RefCell::new(Cores::new(layout));
    let nodes_per_turn =
        if layout.has_coherence() { NODES_BETWEEN_LIMITS } else { layout.nodes_per_turn };
    let pool = &StackPool::default();
    let start = |stack| {
        let body = move |yielder: &Yielder<usize, Pause>, worker| {
            let host = SimulatedHost { cores, yielder, nodes_per_turn, pool, next: None.into() };
            work(worker, &host);
            host.next.get()
        };
        // SAFETY: `body` borrows `work`, `cores` and `pool`. They outlive every coroutine, as those
        // are kept in `coroutines`, which is dropped at the end of this function and before them.
        unsafe { Coroutine::with_stack_unchecked(stack, body) }
    };
    let mut coroutines = Coroutines::new(layout.workers, pool, &start)?;
    loop {
        let Some(worker) = cores.borrow_mut().next_to_run() else { break };
        if coroutines.run(worker) {
            cores.borrow_mut().exit();
        }
    }
    assert!(coroutines.are_done(), "simulated workers wait for each other");
    pool.failure.take().map_or(Ok(()), Err)?;
    Ok((cores.borrow().now(), cores.borrow().counters()))
}

/// Only the running worker calls its host, so the machine always knows who is asking.
struct SimulatedHost<'a> {
    cores: &'a RefCell<Cores>,
    yielder: &'a Yielder<usize, Pause>,
    nodes_per_turn: u64,
    pool: &'a StackPool,
    /// The key of the stack to take up after this one.
    next: Cell<Option<usize>>,
}

impl SimulatedHost<'_> {
    /// `step` says whether the worker must give way.
    #[inline(always)]
    fn give_way_if(&self, step: impl FnOnce(&mut Cores) -> bool) {
        let must_give_way = step(&mut self.cores.borrow_mut());
        if must_give_way {
            self.yielder.suspend(Pause::GiveWay);
        }
    }

    fn spin_then_park(&self, spins: u32) {
        self.give_way_if(|cores| cores.wait(spins));
        self.cores.borrow_mut().take_signal();
    }
}

impl Host for SimulatedHost<'_> {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.cores.borrow().now())
    }

    fn core(&self) -> usize {
        self.cores.borrow().core()
    }

    fn nodes_between_checks(&self) -> u64 {
        self.nodes_per_turn
    }

    fn spend(&self, effort: Effort) {
        self.give_way_if(|cores| cores.spend(effort));
    }

    fn wait(&self) {
        self.spin_then_park(1);
    }

    fn wait_at_barrier(&self) {
        self.spin_then_park(SPINS_AT_BARRIER);
    }

    fn signal(&self, worker: usize) {
        self.cores.borrow_mut().signal(worker);
    }

    fn yield_core(&self) {
        self.give_way_if(Cores::yield_core);
    }

    fn stacks(&self) -> Option<&dyn Stacks> {
        Some(self)
    }

    fn has_coherence(&self) -> bool {
        self.cores.borrow().has_coherence()
    }

    fn touch(&self, memory: Memory, touch: Touch, lines: Range<usize>) {
        if self.has_coherence() {
            self.give_way_if(Cores::give_way_if_ahead);
            self.cores.borrow_mut().touch_scheduler(memory, touch, lines);
        }
    }

    fn touch_table(&self, memory: Memory, touch: Touch, lines: &[usize]) -> bool {
        self.cores.borrow_mut().touch(memory, touch, lines)
    }

    fn lock<'l>(&self, lock: &'l TableLock, table: Memory, cells: usize) -> Locked<'l> {
        let mut guard = lock.lock().unwrap_or_else(PoisonError::into_inner);
        let wait = self.cores.borrow_mut().lock(&mut guard, table, cells);
        (guard, (wait > 0).then(|| Duration::from_nanos(wait)))
    }
}

impl Stacks for SimulatedHost<'_> {
    fn leave(&self, key: usize) -> Option<usize> {
        let stack =
            self.pool.take().map_err(|cause| self.pool.failure.replace(Some(cause))).ok()?;
        Some(self.yielder.suspend(Pause::Leave(key, stack)))
    }

    fn take_up(&self, key: usize) {
        self.next.set(Some(key));
    }
}
