//! What the workers run on. A worker sees its machine only through the trait [`Host`].
//!
//! This crate has the `Host` for real threads. To run a search on anything else, such as a simulator,
//! implement [`VirtualMachine`] and put it in [`Config::simulate`](crate::Config::simulate).

pub(crate) mod host;
pub(crate) mod placement;
pub(crate) mod simulation;
pub(crate) mod threads;

pub use host::{Effort, Host, LastHolder, Locked, Memory, Stacks, TableLock, Touch};
pub use simulation::{Crew, Simulation, VirtualMachine};
pub use threads::{SPIN_TIME, SPINS_AT_BARRIER, STACK_BYTES};
