//! The list of schedulers. A new one gets a name and an arm here.

use std::time::Instant;

use super::cilk::Cilk;
use super::deterministic::Deterministic;
use super::fork_join::ForkJoin;
use super::interface::Scheduler;
use super::lazy_smp::LazySmp;
use super::policy::Policy;
use super::steal::Steal;
use crate::machine::threads::Pool;

crate::choice! {
    /// How workers share a search.
    SchedulerKind as "scheduler" {
        /// A node's first move is searched alone, and its other moves are shared by work stealing.
        Steal = "steal",
        /// A node's first move is searched alone, and its other moves are shared by rayon's
        /// fork-join.
        Rayon = "rayon",
        /// Every worker searches the whole tree, and they help each other only through the tables.
        LazySmp = "lazy-smp",
        /// Like `steal`, but with Cilk's continuation stealing. It runs only on simulated cores.
        Cilk = "cilk",
        /// Like `steal`, but in rounds that make the search the same every time.
        Deterministic = "deterministic",
    }
}

impl SchedulerKind {
    /// The scheduler for one search.
    pub(crate) fn build<'a>(
        self,
        policy: Policy,
        seed: u64,
        (pool, started): (&'a Pool, Instant),
    ) -> Box<dyn Scheduler + 'a> {
        let Policy { workers, splitting, .. } = policy;
        match self {
            // Lazy SMP with one worker is the serial search.
            _ if workers == 1 => Box::new(LazySmp),
            Self::Steal => Box::new(Steal::new(policy, seed)),
            Self::Rayon => Box::new(ForkJoin::new(pool, started)),
            Self::LazySmp => Box::new(LazySmp),
            Self::Cilk => Box::new(Cilk::new(workers, splitting, seed)),
            Self::Deterministic => Box::new(Deterministic::new(policy)),
        }
    }

    /// Whether its search must give the same result on every machine and in every run.
    pub(crate) fn is_repeatable(self) -> bool {
        self == Self::Deterministic
    }

    /// Whether its workers change stacks, which only simulated workers can do.
    pub(crate) fn needs_simulation(self) -> bool {
        self == Self::Cilk
    }

    /// Whether it leaves the threads to rayon. Such a scheduler can't be simulated.
    pub(crate) fn uses_rayon_pool(self) -> bool {
        self == Self::Rayon
    }
}
