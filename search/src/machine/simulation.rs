//! The interface to a machine that is not real.

use std::fmt::Debug;
use std::io;
use std::sync::Arc;

use leiserchess_tables::Topology;

use super::host::Host;
use super::placement::Placement;
use crate::counters::Counters;

/// A machine that runs a search's workers in virtual time, in place of real threads.
pub trait VirtualMachine: Debug + Send + Sync {
    /// The name with which traces are labelled.
    fn name(&self) -> &str;

    /// All of its cores.
    fn topology(&self) -> Topology;

    /// Whether it charges for moving cache lines. If so, workers tell their host which lines they use.
    fn has_coherence(&self) -> bool;

    /// Calls `work` once for each worker, with the worker's number and its host. Returns the virtual
    /// nanoseconds that they took, and what the machine counted. It fails if it has no room for them.
    fn run(&self, crew: Crew, work: &dyn Fn(usize, &dyn Host)) -> io::Result<(u64, Counters)>;
}

/// The part of a virtual machine that a search uses.
#[derive(Clone, Debug)]
pub struct Simulation {
    /// The machine.
    pub machine: Arc<dyn VirtualMachine>,
    /// How many of its cores are used.
    pub cores: usize,
    /// On a machine without coherence, a worker gives way to the next after about this many nodes.
    pub nodes_per_turn: u64,
}

impl Simulation {
    /// The cores that are used, in the order in which workers get them.
    pub(crate) fn topology(&self, placement: Placement) -> Topology {
        placement.arrange()(&self.machine.topology()).first(self.cores)
    }
}

/// The workers that a virtual machine is to run, and where.
#[derive(Clone, Copy, Debug)]
pub struct Crew {
    /// The number of workers.
    pub workers: usize,
    /// The number of cores that they may use.
    pub cores: usize,
    /// Which of the machine's cores those are.
    pub placement: Placement,
    /// If this is set, worker `w` runs only on core `w % cores`. Otherwise it takes any free core.
    pub pinned: bool,
    /// The seed of the machine's random timing.
    pub seed: u64,
    /// As in [`Simulation::nodes_per_turn`].
    pub nodes_per_turn: u64,
}
