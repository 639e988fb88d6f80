//! The tree search, which is written once for every game, profile and scheduler.
//!
//! `deepening` searches the root, one depth at a time. `walk` searches a node. It asks its
//! `profile` what to prune, and its `worker` for the tables. `split` hands a node's later moves to
//! the scheduler, and the scheduler calls back through `workers` to have them searched.

mod deepening;
pub(crate) mod history;
mod merging;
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
