//! Sharing a tree search among workers. Nothing here knows the game.
//!
//! `tests/loom.rs` compiles these files against loom's primitives, so they reach the rest of the
//! crate only through this module's imports.

mod abort;
mod host;
mod split;
mod team;

pub(crate) use abort::{Aborted, Alarm, Scope, Watch};
pub(crate) use host::{Acquired, Effort, Host, LastHold, TableLock};
pub(crate) use split::{Flow, SplitPoint};
pub(crate) use team::{Hand, Team, Worker};

use crate::random::{Purpose, Random};

mod sync {
    pub(super) use std::sync::Mutex;
    pub(super) use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, fence};

    pub(super) use crossbeam_deque::{Stealer, Worker as Deque};
}
