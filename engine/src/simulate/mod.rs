//! Simulated cores: the real workers, as coroutines on one thread, interleaved in virtual time.
//!
//! A worker runs for a few dozen nodes, and tells its [`Host`] what it has done. That moves its
//! core's clock on, and whichever core is then furthest behind runs next. Nothing depends on the
//! real machine, so one seed gives one schedule everywhere.

mod costs;
mod machine;

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::sync::PoisonError;
use std::time::Duration;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};

pub(crate) use machine::Layout;

use crate::schedule::{Acquired, Effort, Host, TableLock};
use crate::threads::STACK_BYTES;
use machine::Machine;

/// Runs `work` once for each worker, given its number, and returns the virtual nanoseconds taken.
pub(crate) fn run(layout: Layout, work: impl Fn(usize, &dyn Host) + 'static) -> io::Result<u64> {
    let (machine, work) = (Rc::new(RefCell::new(Machine::new(layout))), Rc::new(work));
    let spawn = |worker| {
        let (machine, work) = (Rc::clone(&machine), Rc::clone(&work));
        let body = move |yielder: &Yielder<(), ()>, ()| {
            work(
                worker,
                &SimulatedHost {
                    machine: &machine,
                    yielder,
                    nodes_per_turn: layout.nodes_per_turn,
                },
            );
        };
        Ok(Coroutine::with_stack(DefaultStack::new(STACK_BYTES)?, body))
    };
    let mut coroutines: Vec<_> = (0..layout.workers).map(spawn).collect::<io::Result<_>>()?;

    loop {
        let Some(worker) = machine.borrow_mut().next_to_run() else { break };
        if let CoroutineResult::Return(()) = coroutines[worker].resume(()) {
            machine.borrow_mut().exit();
        }
    }
    assert!(coroutines.iter().all(Coroutine::done), "simulated workers wait for each other");
    Ok(machine.borrow().now())
}

/// Only the running worker calls its host, so the machine always knows who is asking.
struct SimulatedHost<'a> {
    machine: &'a RefCell<Machine>,
    yielder: &'a Yielder<(), ()>,
    nodes_per_turn: u64,
}

impl SimulatedHost<'_> {
    /// `step` says whether the worker must give way.
    fn give_way_if(&self, step: impl FnOnce(&mut Machine) -> bool) {
        let must_give_way = step(&mut self.machine.borrow_mut());
        if must_give_way {
            self.yielder.suspend(());
        }
    }
}

impl Host for SimulatedHost<'_> {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.machine.borrow().now())
    }

    fn core(&self) -> usize {
        self.machine.borrow().core()
    }

    fn nodes_between_checks(&self) -> u64 {
        self.nodes_per_turn
    }

    fn spend(&self, effort: Effort) {
        self.give_way_if(|machine| machine.spend(costs::of(effort)));
    }

    fn wait(&self) {
        self.give_way_if(Machine::wait);
    }

    fn signal(&self, worker: usize) {
        self.machine.borrow_mut().signal(worker);
    }

    fn lock<'l>(&self, lock: &'l TableLock, cells: usize) -> Acquired<'l> {
        let mut guard = lock.lock().unwrap_or_else(PoisonError::into_inner);
        let wait = self.machine.borrow_mut().lock(&mut guard, cells);
        (guard, (wait > 0).then(|| Duration::from_nanos(wait)))
    }
}
