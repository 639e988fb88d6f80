//! Which coroutine each simulated worker runs. A worker keeps its first, unless its scheduler uses
//! [`Stacks`](leiserchess_search::machine::Stacks).

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::mem::replace;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult};

use leiserchess_search::machine::STACK_BYTES;

/// A call of a worker's `work`. It is resumed with the number of the worker that runs it, and
/// returns the key of the stack that this worker takes up next, if any.
pub(super) type Work = Coroutine<usize, Pause, Option<usize>>;

/// Why a coroutine is suspended.
pub(super) enum Pause {
    /// Its worker gives way to another.
    GiveWay,
    /// Its worker leaves it under this key, and starts again on this stack.
    Leave(usize, DefaultStack),
}

/// Stacks that are not in use. They are kept, as making one takes system calls.
#[derive(Default)]
pub(super) struct StackPool {
    free: RefCell<Vec<DefaultStack>>,
    /// Why a stack could not be made during the search.
    pub(super) failure: RefCell<Option<io::Error>>,
}

impl StackPool {
    pub(super) fn take(&self) -> io::Result<DefaultStack> {
        self.free.borrow_mut().pop().map_or_else(|| DefaultStack::new(STACK_BYTES), Ok)
    }
}

pub(super) struct Coroutines<'a> {
    pool: &'a StackPool,
    start: &'a dyn Fn(DefaultStack) -> Work,
    /// Each worker's own.
    current: Vec<Work>,
    /// Those that were left, by their keys.
    left: BTreeMap<usize, Work>,
    /// The workers that have not ended.
    live: usize,
}

impl<'a> Coroutines<'a> {
    pub(super) fn new(
        workers: usize,
        pool: &'a StackPool,
        start: &'a dyn Fn(DefaultStack) -> Work,
    ) -> io::Result<Self> {
        let current = (0..workers).map(|_| pool.take().map(start)).collect::<io::Result<_>>()?;
        Ok(Self { pool, start, current, left: BTreeMap::new(), live: workers })
    }

    pub(super) fn are_done(&self) -> bool {
        self.live == 0
    }

    /// Runs a worker until it gives way or ends. Returns whether it ended.
    pub(super) fn run(&mut self, worker: usize) -> bool {
        loop {
            match self.current[worker].resume(worker) {
                CoroutineResult::Yield(Pause::GiveWay) => return false,
                CoroutineResult::Yield(Pause::Leave(key, stack)) => {
                    let left = replace(&mut self.current[worker], (self.start)(stack));
                    self.left.insert(key, left);
                }
                CoroutineResult::Return(key) => {
                    let Some(next) = self.take_up(key) else {
                        self.live -= 1;
                        return true;
                    };
                    let ended = replace(&mut self.current[worker], next);
                    self.pool.free.borrow_mut().push(ended.into_stack());
                }
            }
        }
    }

    /// After a panic some stacks are never asked for, so the last worker runs those to their ends.
    fn take_up(&mut self, key: Option<usize>) -> Option<Work> {
        let asked_for = key.and_then(|key| self.left.remove(&key));
        asked_for.or_else(|| (self.live == 1).then(|| self.left.pop_first())?.map(|(_, it)| it))
    }
}
