//! What a worker needs from the machine that it runs on, real or simulated.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Something that a worker has done, and that takes time.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    /// Searched nodes that cost this many ticks.
    Nodes(u64),
    /// Ordered a node's moves and set up a split point.
    Split,
    /// Took a move from a split point and handed in its result.
    Task,
    /// Looked through the other workers' deques.
    Steal,
    /// Copied this many bytes of inherited tables.
    Copy(usize),
    /// Wrote this many buffered entries to the transposition table.
    CommitEntries(usize),
    /// Wrote this many buffered cells to a history or killer table.
    CommitCells(usize),
}

/// A run of cache lines that workers share, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Memory {
    /// This copy of the killer table.
    Killers(usize),
    /// This copy of the history table.
    History(usize),
    Transpositions,
    /// The locks of killer and history tables.
    Locks,
    AbortFlag,
    /// For each group of workers, the lock and length of its list of idle ones, and then that list.
    IdleWorkers,
    /// Whether a core is idle, and then how many are in each group.
    IdleCores,
    /// The count of workers yet to reach a barrier, and then the state of its commit.
    Barrier,
    /// For each worker, what thieves look at to choose a victim.
    Offers,
    /// For each worker, the ends of its deque.
    Deques,
    /// For each worker, the flag that ends its wait.
    Signals,
    /// This worker's split points, by ply.
    SplitPoints(usize),
}

/// How a worker uses a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// It reads.
    Load,
    /// It writes, and goes on meanwhile.
    Store,
    /// It reads, and then writes.
    Update,
    /// It writes and waits, as for a read-modify-write or a fence.
    Atomic,
}

/// The lock of one copy of a killer or history table.
pub(crate) type TableLock = Mutex<LastHolder>;

/// Who held a lock last. Simulated workers run one at a time and never find a lock taken, so the
/// simulator works out their waits from this.
#[derive(Default)]
pub(crate) struct LastHolder {
    pub(crate) core: usize,
    /// The tick at which it lets go.
    pub(crate) until: u64,
}

/// A lock's guard, and the wait for it if another worker had it.
pub(crate) type Locked<'l> = (MutexGuard<'l, LastHolder>, Option<Duration>);

/// One worker's view of the machine. A simulated one may run other workers within `spend`,
/// `touch` and `wait`, so no lock may be held across those.
pub(crate) trait Host {
    /// The time since the search began.
    fn now(&self) -> Duration;

    /// The slot of the core that this worker is on.
    fn core(&self) -> usize;

    /// How many nodes the worker may search before it calls `spend`, `now` and `core` again.
    fn nodes_between_checks(&self) -> u64;

    /// Advances a simulated clock by the cost of `effort`. A real machine does nothing.
    fn spend(&self, effort: Effort);

    /// Blocks until this worker is signalled. A signal sent before the call counts, once.
    fn wait(&self);

    /// Like [`Self::wait`], but slower to park. A worker that parks at a barrier is late for the next
    /// one, where it makes the others park in turn.
    fn wait_at_barrier(&self) {
        self.wait();
    }

    /// Ends the current or the next `wait` of `worker`.
    fn signal(&self, worker: usize);

    /// Lets a worker that is waiting for this core have it.
    fn yield_core(&self) {
        std::thread::yield_now();
    }

    /// The means to change stacks, which only a simulated machine has.
    fn stacks(&self) -> Option<&dyn Stacks> {
        None
    }

    /// Whether this is a simulated machine on which moving cache lines takes time.
    fn has_coherence(&self) -> bool {
        false
    }

    /// Charges for some of the scheduler's lines, on such a machine.
    fn touch(&self, _memory: Memory, _touch: Touch, _lines: Range<usize>) {}

    /// Likewise for lines whose use is part of a node's cost, and says whether any had to move. No
    /// other worker runs meanwhile, so call `spend` first, which lets those that are behind catch up.
    fn touch_table(&self, _memory: Memory, _touch: Touch, _lines: &[usize]) -> bool {
        false
    }

    /// Takes the lock of a table, to use about `cells` of its cells.
    fn lock<'l>(&self, lock: &'l TableLock, _table: Memory, _cells: usize) -> Locked<'l> {
        if let Ok(guard) = lock.try_lock() {
            return (guard, None);
        }
        let since = self.now();
        // The lock guards relaxed atomics, which no panic can leave half-written.
        let guard = lock.lock().unwrap_or_else(PoisonError::into_inner);
        (guard, Some(self.now().saturating_sub(since)))
    }
}

/// Lets a worker leave its stack, with the calls on it, for any worker to go on with. A [`Host`]
/// belongs to its stack, and serves whichever worker runs that.
pub(crate) trait Stacks {
    /// Leaves this stack under `key`, and starts the worker's work again on a new one. Returns when a
    /// worker takes this one up, with that worker's number.
    ///
    /// It returns `None` at once if there is no room for a stack. The caller must then stop the
    /// search, which fails.
    fn leave(&self, key: usize) -> Option<usize>;

    /// When the work on this stack returns, the worker goes on with the one left under `key`.
    fn take_up(&self, key: usize);
}
