//! Simulated multicore machines, on which a parallel search runs in virtual time.
//!
//! A [`Machine`] describes the hardware: its sockets, its caches and what each operation costs. It is a
//! preset or a file, and [`calibration`] writes such a file for the computer that it runs on.
//! [`Machine::simulate`] gives the value for a search's `Config::simulate`. The search's own workers
//! then run unchanged, and one seed gives the same result on every computer.
//!
//! ```
//! use leiserchess_search::Config;
//! use leiserchess_simulator::Machine;
//!
//! let machine: Machine = "x5650".parse()?;
//! let config = Config { workers: 12, simulate: Some(machine.simulate(12)), ..Config::default() };
//! config.check()?;
//! # Ok::<(), leiserchess_search::OptionError>(())
//! ```

mod caches;
pub mod calibration;
mod cores;
mod directory;
mod file;
mod machine;
mod model;
mod run;
mod stacks;
#[cfg(test)]
mod tests;

pub use machine::{Machine, NODES_PER_TURN};
pub use model::SIMULATOR_COSTS;
