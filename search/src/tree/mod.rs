//! The tree search: one walk for every game, profile and scheduler.
//!
//! `deepening` drives the root, one depth at a time. `walk` searches a node, asking its `profile`
//! what to prune and its `worker` for the tables. `split` hands a node's later moves to the
//! scheduler, and `workers` is the scheduler's way back in.

mod deepening;
pub(crate) mod history;
pub(crate) mod node;
mod node_counter;
pub(crate) mod ordering;
mod path;
pub(crate) mod profile;
mod pv;
pub(crate) mod quiescence;
mod snapshot;
mod split;
mod table_access;
pub(crate) mod tables;
pub(crate) mod walk;
pub(crate) mod worker;
pub(crate) mod workers;
mod write_buffer;
