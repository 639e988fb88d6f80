//! The settings of a searcher.

use std::time::Duration;

use leiserchess_tables::{Cpus, KillerTable, Locality, TableConfig, Topology};

use crate::bounds::{MAX_WORKERS, max_rayon_threads};
use crate::error::OptionError;
use crate::machine::placement::Placement;
use crate::machine::simulation::Simulation;
use crate::schedule::interface::Splitting;
use crate::schedule::registry::SchedulerKind;
use crate::score::Score;

crate::choice! {
    /// Whether each worker is tied to one CPU, round-robin.
    Pinning as "pin" {
        /// Pin only if there are several workers and either the placement or a table depends on the
        /// core. Pinning always would make all engines that share a machine crowd onto its first
        /// CPUs.
        Auto = "auto",
        /// Always pin.
        On = "on",
        /// Never pin. A worker uses the processor-local tables of whichever CPU it is on.
        Off = "off",
    }
}

crate::choice! {
    /// How a killer table lies in memory.
    KillerLayout as "killer_layout" {
        /// Sixteen plies share a cache line.
        Packed = "packed",
        /// Each ply has a cache line to itself, so workers at different plies never write to the
        /// same line.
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
#[derive(Clone, Debug)]
pub struct Config {
    /// The number of workers.
    pub workers: usize,
    /// Which workers share a killer table, and which share a history table.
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
    /// The seed for the order of the root's moves, the choice of whom to steal from, and simulated
    /// timing.
    pub seed: u64,
    /// How the workers share a search.
    pub scheduler: SchedulerKind,
    /// Which nodes may be searched in parallel.
    pub splitting: Splitting,
    /// The simulated cores on which the workers run, or `None` for real threads.
    pub simulate: Option<Simulation>,
    /// How many root moves get an exact score and a line.
    pub multipv: usize,
    /// The time that each move takes outside the search, which is kept back from the clock.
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
        let (cores, scheduler) = (self.simulated_cores(), self.scheduler);
        let counts = [self.workers, cores.unwrap_or(1), self.multipv];
        let most = self.simulate.as_ref().map(|it| it.machine.topology().places().len());
        let cause = if cores == Some(0) {
            "simulate needs at least one core".to_owned()
        } else if !counts.iter().all(|count| (1..=MAX_WORKERS).contains(count)) {
            format!("workers, simulated cores and multipv must be from 1 to {MAX_WORKERS}")
        } else if let Some((cores, most)) = cores.zip(most).filter(|(cores, most)| cores > most) {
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
        match &self.simulate {
            Some(simulation) => simulation.topology(self.placement),
            None => Cpus::detect().topology().clone(),
        }
    }

    /// The number of simulated cores, or `None` for real threads.
    pub fn simulated_cores(&self) -> Option<usize> {
        self.simulate.as_ref().map(|simulation| simulation.cores)
    }

    /// Whether the machine charges for moving cache lines. If it does, workers must tell their host
    /// which lines they use.
    pub(crate) fn has_coherence(&self) -> bool {
        self.simulate.as_ref().is_some_and(|it| it.machine.has_coherence()) && self.workers > 1
    }

    /// The localities that decide how many copies of each table there are. They are the configured
    /// ones, except in a repeatable search. There they must not depend on the machine, and each
    /// worker gets its own copy of shared killers, which is merged with the others between rounds.
    pub(crate) fn copies(&self) -> TableConfig {
        let mut tables = self.tables;
        if self.scheduler.is_repeatable() {
            tables.killers = match tables.killers {
                Locality::Global | Locality::Cache | Locality::Processor => Locality::Worker,
                other => other,
            };
            tables.history = match tables.history {
                Locality::Processor => Locality::Worker,
                Locality::Cache | Locality::Merged => Locality::Global,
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
