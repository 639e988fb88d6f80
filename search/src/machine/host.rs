//! What a worker needs from the machine that it runs on, real or simulated.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Something that a worker has done, and that takes time.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// Searched some nodes.
    Nodes {
        /// How many there were.
        count: u64,
        /// The work in each of them, as a multiple of that in a node with a cheap evaluation.
        weight: u64,
    },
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

/// A kind of memory that workers share. The cache lines of each kind are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// The copy of the killer table with this number.
    Killers(usize),
    /// The copy of the history table with this number.
    History(usize),
    /// The transposition table.
    Transpositions,
    /// The locks of killer and history tables.
    Locks,
    /// One line for each group of workers, with the counter that tells them to look for an abort.
    AbortFlag,
    /// The lists of idle workers. Each group of workers has one line for its lock and length, and
    /// one for the list itself.
    IdleWorkers,
    /// The first line says whether any core is idle, and the second counts the groups that have one.
    /// Each later one counts the idle cores of a group.
    IdleCores,
    /// The first line counts the workers that have not reached the barrier. The second has the
    /// state of the commit.
    Barrier,
    /// One line for each worker, with the depths of its offers. Thieves read these to choose a
    /// victim.
    Offers,
    /// One line for each worker, with the two ends of its deque.
    Deques,
    /// One line for each worker, with the flag that wakes it.
    Signals,
    /// The split points of the worker with this number. Each ply has its own lines.
    SplitPoints(usize),
}

/// How a worker uses a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// The worker reads the line.
    Load,
    /// The worker writes the line, and does not wait for the write to finish.
    Store,
    /// The worker reads the line, and then writes it.
    Update,
    /// The worker writes the line and waits for it, as in a read-modify-write or before a fence.
    Atomic,
}

/// The lock of one copy of a killer or history table.
pub type TableLock = Mutex<LastHolder>;

/// Who held a lock last. Simulated workers run one at a time and never find a lock taken, so the
/// simulator works out their waits from this.
#[derive(Default)]
pub struct LastHolder {
    /// The core that held it.
    pub core: usize,
    /// The virtual time at which that core releases it.
    pub until: u64,
}

/// A lock's guard, and how long the worker had to wait for it, if it had to.
pub type Locked<'l> = (MutexGuard<'l, LastHolder>, Option<Duration>);

/// One worker's view of the machine.
///
/// A simulated machine may run other workers during `spend`, `touch` and `wait`, so never hold a
/// lock while you call those.
pub trait Host {
    /// The time since the search began.
    fn now(&self) -> Duration;

    /// The number of the core that this worker is on. The usable cores are numbered from 0, without
    /// gaps.
    fn core(&self) -> usize;

    /// How many nodes the worker may search before it calls `spend`, `now` and `core` again.
    fn nodes_between_checks(&self) -> u64;

    /// Advances a simulated clock by the cost of `effort`. A real machine does nothing.
    fn spend(&self, effort: Effort);

    /// Blocks until this worker is signalled. If a signal came before the call, it returns at once
    /// and uses that signal up.
    fn wait(&self);

    /// Like [`Self::wait`], but it spins for longer before it sleeps. A worker that sleeps at one
    /// barrier arrives late at the next, and then the others fall asleep there too.
    fn wait_at_barrier(&self) {
        self.wait();
    }

    /// Ends the current or the next `wait` of `worker`.
    fn signal(&self, worker: usize);

    /// Gives this core to another worker that is waiting for it, if there is one.
    fn yield_core(&self) {
        std::thread::yield_now();
    }

    /// Lets the worker change stacks. Only a simulated machine can do that.
    fn stacks(&self) -> Option<&dyn Stacks> {
        None
    }

    /// Whether this is a simulated machine on which moving cache lines takes time.
    fn has_coherence(&self) -> bool {
        false
    }

    /// Charges the worker for using some of the scheduler's cache lines, if the machine has
    /// coherence.
    fn touch(&self, _memory: Memory, _touch: Touch, _lines: Range<usize>) {}

    /// Charges the worker for those of a table's lines that must come from another core, and
    /// returns whether there were any. The other lines are already included in the cost of a node.
    ///
    /// No other worker runs during this call. Call `spend` first, so that workers whose clocks are
    /// behind can catch up.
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

/// Lets a worker set its stack aside in the middle of a call, so that any worker can continue it
/// later. A [`Host`] belongs to a stack, and serves whichever worker is running that stack.
pub trait Stacks {
    /// Sets the current stack aside under `key`, and starts the worker's work again on a new stack.
    /// The call returns when some worker continues this stack, and gives that worker's number.
    ///
    /// It returns `None` at once if there is no memory for a new stack. The caller must then stop
    /// the search, which fails.
    fn leave(&self, key: usize) -> Option<usize>;

    /// Arranges that when the work on this stack returns, the worker continues the stack that was
    /// set aside under `key`.
    fn take_up(&self, key: usize);
}
