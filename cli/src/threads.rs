//! Threads and thread pools.

use std::thread;

use leiserchess_engine::{Cpus, MAX_WORKERS, max_rayon_threads};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::Failure;

/// The number of CPUs in the affinity mask, or fewer under a container's quota.
pub(crate) fn usable_cores() -> usize {
    Cpus::usable().min(MAX_WORKERS)
}

/// A pool for work whose results don't depend on its size. It has fewer threads than asked for if
/// so many would only starve the machine.
pub(crate) fn pool(threads: usize) -> Result<ThreadPool, String> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.min(max_rayon_threads())).build();
    pool.map_err(|cause| format!("could not start the workers: {cause}"))
}

/// Runs `work` on a detached thread. It is boxed so that the code to spawn is compiled once.
pub(crate) fn spawn(work: Box<dyn FnOnce() + Send>) -> Result<(), Failure> {
    let spawned = thread::Builder::new().spawn(work);
    spawned.map(drop).map_err(|cause| Failure::Other(format!("could not start a thread: {cause}")))
}
