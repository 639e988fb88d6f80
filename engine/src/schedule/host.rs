//! What a worker needs from the machine that it runs on, real or simulated.

use std::time::Duration;

/// Something that a worker has done, and that takes time.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    /// Searched this many nodes.
    Nodes(u64),
    /// Ordered a node's moves and set up a split point.
    Split,
    /// Took a move from a split point and handed in its result.
    Task,
    /// Looked through the other workers' deques.
    Steal,
}

/// One worker's view of the machine. A simulated one may run other workers within `spend` and
/// `wait`, so no lock may be held across those.
pub(crate) trait Host {
    /// The time since the search began.
    fn now(&self) -> Duration;

    /// The slot of the core that this worker is on.
    fn core(&self) -> usize;

    /// How many nodes the worker may search before it calls `spend`, `now` and `core` again.
    fn nodes_between_checks(&self) -> u64;

    /// Lets the time of `effort` pass. On a real machine it has passed already.
    fn spend(&self, effort: Effort);

    /// Blocks until this worker is signalled. A signal sent before the call counts, once.
    fn wait(&self);

    /// Ends the current or the next `wait` of `worker`.
    fn signal(&self, worker: usize);
}
