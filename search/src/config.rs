//! The settings of a searcher.

use std::time::Duration;

use leiserchess_tables::{Cpus, KillerTable, Locality, TableConfig, Topology};

use crate::bounds::{MAX_WORKERS, max_rayon_threads};
use crate::error::OptionError;
use crate::machine::description::model::{Model, Shape};
use crate::schedule::interface::Splitting;
use crate::schedule::registry::SchedulerKind;
use crate::score::Score;

crate::choice! {
    /// Whether each worker is tied to one CPU, round-robin.
    Pinning as "pin" {
        /// Only with several workers, and a placement or a table that follows the core, so that
        /// engines that share a machine don't all pile onto its first CPU.
        Auto = "auto",
        /// Always.
        On = "on",
        /// Never. A worker uses the processor-local tables of whichever CPU it is on.
        Off = "off",
    }
}

crate::choice! {
    /// The order in which workers are given CPUs. In each, physical cores come before SMT siblings.
    Placement as "placement" {
        /// As the system numbers them.
        Numbered = "numbered",
        /// One cache group is filled before the next, and one socket before the next.
        Compact = "compact",
        /// The sockets take turns, and so do each socket's cache groups.
        Spread = "spread",
    }
}

impl Placement {
    pub(crate) fn arrange(self) -> fn(&Topology) -> Topology {
        match self {
            Self::Numbered => Topology::clone,
            Self::Compact => Topology::compact,
            Self::Spread => Topology::spread,
        }
    }

    /// The first so many of a simulated machine's cores.
    pub(crate) fn simulated(self, model: &Model, cores: usize) -> Topology {
        let Shape { sockets, groups_per_socket: groups, cores_per_group: size } = model.shape;
        let all = Topology::uniform(sockets as usize, groups as usize, size as usize);
        self.arrange()(&all).first(cores)
    }
}

crate::choice! {
    /// How a killer table lies in memory.
    KillerLayout as "killer_layout" {
        /// Sixteen plies share a cache line.
        Packed = "packed",
        /// Each ply has a line of its own, so that no sharing is false.
        Padded = "padded",
    }
}

impl KillerLayout {
    pub(crate) fn table(self) -> KillerTable {
        match self {
            Self::Packed => KillerTable::default(),
            Self::Padded => KillerTable::padded(),
        }
    }
}

/// The settings that apply to every game and profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// The number of workers.
    pub workers: usize,
    /// Who shares the killer table, and who the history table.
    pub tables: TableConfig,
    /// The transposition table's size in mebibytes.
    pub hash_mb: usize,
    /// Whether the transposition table is used at all.
    pub use_transpositions: bool,
    /// Whether each worker is tied to a CPU.
    pub pin: Pinning,
    /// Which CPUs the workers get, real or simulated.
    pub placement: Placement,
    /// How a killer table lies in memory.
    pub killer_layout: KillerLayout,
    /// Drives the root's shuffle, the choice of whom to steal from, and simulated timing.
    pub seed: u64,
    /// How the workers share a search.
    pub scheduler: SchedulerKind,
    /// Which nodes they share.
    pub splitting: Splitting,
    /// Runs the workers on this many simulated cores, in place of real threads.
    pub simulate: Option<usize>,
    /// The machine that those cores are part of.
    pub machine: Model,
    /// A simulated worker gives way after about this many nodes, on a machine without coherence.
    pub nodes_per_turn: u64,
    /// How many root moves get an exact score and a line.
    pub multipv: usize,
    /// The time that each move loses outside the search.
    pub move_overhead: Duration,
    /// Whether a repeated position is a draw.
    pub detect_repetitions: bool,
    /// A draw's score for the root's side.
    pub draw: Score,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            workers: 1,
            tables: TableConfig::default(),
            hash_mb: 16,
            use_transpositions: true,
            pin: Pinning::Auto,
            placement: Placement::Numbered,
            killer_layout: KillerLayout::Packed,
            seed: 6172,
            scheduler: SchedulerKind::Steal,
            splitting: Splitting::default(),
            simulate: None,
            machine: Model::default(),
            nodes_per_turn: 64,
            multipv: 1,
            move_overhead: Duration::from_millis(10),
            detect_repetitions: true,
            draw: Score::new(0),
        }
    }
}

impl Config {
    /// Refuses a machine that can't be built, and settings that don't go together.
    pub fn check(&self) -> Result<(), OptionError> {
        let counts = [self.workers, self.simulate.unwrap_or(1), self.multipv];
        let scheduler = self.scheduler;
        let cause = if self.simulate == Some(0) {
            "simulate needs at least one core".to_owned()
        } else if !counts.iter().all(|count| (1..=MAX_WORKERS).contains(count)) {
            format!("workers, simulated cores and multipv must be from 1 to {MAX_WORKERS}")
        } else if let Some(cores) = self.simulate.filter(|&cores| cores > self.machine.cores()) {
            let most = self.machine.cores();
            format!(
                "simulate is {cores}, but the machine has only {most} cores; a file can give it more"
            )
        } else if self.simulate.is_some() && scheduler.uses_rayon_pool() {
            format!("the {scheduler} scheduler can't be simulated, as it runs its own threads")
        } else if self.simulate.is_none() && scheduler.needs_simulation() {
            format!("the {scheduler} scheduler runs only on simulated cores: set simulate first")
        } else if scheduler.uses_rayon_pool() && self.workers > max_rayon_threads() {
            let most = max_rayon_threads();
            format!("the {scheduler} scheduler takes at most {most} workers here; steal takes more")
        } else {
            return Ok(());
        };
        Err(OptionError::because(cause))
    }

    /// The cores that the workers may use: the simulated ones, or those of the calling thread.
    pub fn topology(&self) -> Topology {
        match self.simulate {
            Some(cores) => self.placement.simulated(&self.machine, cores),
            None => Cpus::detect().topology().clone(),
        }
    }

    /// Whether the workers pay for moving cache lines, and so must tell their host what they use.
    pub(crate) fn has_coherence(&self) -> bool {
        self.simulate.is_some() && self.machine.coherence.is_some() && self.workers > 1
    }

    /// The copies that the tables have. In a repeatable search they don't depend on the machine, and
    /// shared killers are a copy for each worker, which are merged between rounds.
    pub(crate) fn copies(&self) -> TableConfig {
        let mut tables = self.tables;
        if self.scheduler.is_repeatable() {
            tables.killers = match tables.killers {
                Locality::Global | Locality::Cache | Locality::Processor => Locality::Worker,
                other => other,
            };
            tables.history = match tables.history {
                Locality::Processor => Locality::Worker,
                Locality::Cache => Locality::Global,
                other => other,
            };
        }
        tables
    }

    pub(crate) fn wants_pinning(&self) -> bool {
        let cpu_matters =
            self.copies().is_processor_local() || self.placement != Placement::Numbered;
        match self.pin {
            Pinning::Auto => cpu_matters && self.workers > 1,
            Pinning::On => true,
            Pinning::Off => false,
        }
    }
}
