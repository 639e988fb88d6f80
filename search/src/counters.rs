//! What a search counts about itself.

use std::ops::AddAssign;

macro_rules! counters {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// Counts that explain a search's result, summed over its workers.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Counters {
            $($(#[$doc])* pub $name: u64,)*
        }

        impl Counters {
            /// Every counter's name and value. Later releases may add more.
            pub fn entries(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
                [$((stringify!($name), self.$name),)*].into_iter()
            }
        }

        impl AddAssign for Counters {
            fn add_assign(&mut self, other: Self) {
                $(self.$name += other.$name;)*
            }
        }
    };
}

counters! {
    /// Nodes whose later moves were offered to other workers.
    splits,
    /// Times that a worker joined another's split point.
    steals,
    /// Moves at split points whose search was begun and then abandoned.
    aborts,
    /// Nodes in abandoned subtrees.
    wasted_nodes,
    /// Nanoseconds that workers spent without work; virtual ones when simulated.
    idle_ns,
    /// Look-ups in the transposition table.
    tt_probes,
    /// Look-ups that found the position.
    tt_hits,
    /// Look-ups that ended their node.
    tt_cutoffs,
    /// Beta cutoffs outside quiescence.
    cutoffs,
    /// Cutoffs by the node's first move.
    first_move_cutoffs,
    /// Cutoffs by the transposition table's move.
    table_move_cutoffs,
    /// Cutoffs by a killer that was not also the table's move.
    killer_cutoffs,
    /// Times that a worker took the lock of a killer or history table.
    locks,
    /// Times that a worker found such a lock held by another worker.
    lock_waits,
    /// Nanoseconds spent waiting for those locks; virtual ones when simulated.
    lock_wait_ns,
    /// Times that a cache line of a killer table moved between simulated cores. This counter and
    /// the later ones are zero unless the machine has coherence.
    killer_transfers,
    /// Virtual nanoseconds that workers waited for lines of the killer tables.
    killer_stall_ns,
    /// Times that a cache line of a history table moved.
    history_transfers,
    /// Virtual nanoseconds that workers waited for lines of the history tables.
    history_stall_ns,
    /// Times that a cache line of the transposition table moved.
    tt_transfers,
    /// Virtual nanoseconds that workers waited for lines of the transposition table.
    tt_stall_ns,
    /// Times that the cache line of a table's lock moved.
    lock_transfers,
    /// Virtual nanoseconds that workers waited for the lines of locks.
    lock_stall_ns,
    /// Times that one of the scheduler's cache lines moved. Those hold the split points, the
    /// deques, the signals and the abort flag.
    scheduler_transfers,
    /// Virtual nanoseconds that workers waited for the scheduler's lines.
    scheduler_stall_ns,
}
