//! The settings of a searcher.

use std::time::Duration;

use leiserchess_tables::TableConfig;

use crate::bounds::{MAX_WORKERS, max_rayon_threads};
use crate::error::OptionError;
use crate::schedule::interface::Splitting;
use crate::schedule::registry::SchedulerKind;
use crate::score::Score;

crate::choice! {
    /// Whether each worker is tied to one CPU, round-robin.
    Pinning as "pin" {
        /// Only with several workers and a processor-local table, so that engines that share a
        /// machine don't all pile onto its first CPU.
        Auto = "auto",
        /// Always.
        On = "on",
        /// Never. A worker uses the processor-local tables of whichever CPU it is on.
        Off = "off",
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
    /// Drives the root's shuffle, the choice of whom to steal from, and simulated timing.
    pub seed: u64,
    /// How the workers share a search.
    pub scheduler: SchedulerKind,
    /// Which nodes they share.
    pub splitting: Splitting,
    /// Runs the workers on this many simulated cores, in place of real threads.
    pub simulate: Option<usize>,
    /// A simulated worker gives way after about this many nodes.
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
            seed: 6172,
            scheduler: SchedulerKind::Steal,
            splitting: Splitting::default(),
            simulate: None,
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

    pub(crate) fn wants_pinning(&self) -> bool {
        match self.pin {
            Pinning::Auto => self.tables.is_processor_local() && self.workers > 1,
            Pinning::On => true,
            Pinning::Off => false,
        }
    }
}
