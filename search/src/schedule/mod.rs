//! Sharing a tree search among workers.
//!
//! `interface` says what a scheduler is, and `registry` lists them. Each has a file or a folder of
//! its own. `split_point`, `abort` and `policy` serve those that split the tree.

pub(crate) mod abort;
mod cilk;
mod deterministic;
mod fork_join;
pub(crate) mod idle_cores;
mod idle_workers;
pub(crate) mod interface;
mod lazy_smp;
pub(crate) mod policy;
pub(crate) mod registry;
pub(crate) mod split_point;
mod steal;
#[cfg(test)]
mod tests;
pub(crate) mod work_span;

/// The primitives that `tests/loom.rs` replaces with loom's.
mod sync {
    pub(super) use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, fence};
    pub(super) use std::sync::{Mutex, MutexGuard};

    pub(super) use crossbeam_deque::{Stealer, Worker as Deque};
}
