//! Everything that can be set.

mod appraisal;
mod choices;
mod registry;
mod techniques;

use bitflags::bitflags;
use leiserchess_board::Rules;
use leiserchess_tables::TableConfig;

pub(crate) use appraisal::Appraisal;
pub use choices::{Pinning, Profile, Scheduler};
pub use registry::{OptionError, OptionKind, OptionSpec};
pub(crate) use techniques::Techniques;

use crate::eval::Weights;

/// The most workers, and the most simulated cores, that an engine can have.
pub const MAX_WORKERS: usize = 1024;

/// The settings of an [`Engine`](crate::Engine).
///
/// The main ones are fields. Every one, these too, can be [`set`](Self::set) by its name in the
/// text protocol; [`Options::specs`] lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The number of search threads; `threads` by name. The default is 1.
    pub workers: usize,
    /// Who shares the killer table, and who the history table.
    pub tables: TableConfig,
    /// The evaluation and pruning. The default is the classic profile, whose results never change.
    pub profile: Profile,
    /// The rules for games that a front end sets up. A search follows those of its own game.
    pub rules: Rules,
    /// The transposition table's size in mebibytes; `hash` by name.
    pub hash_mb: usize,
    /// Whether each worker is tied to a CPU.
    pub pin: Pinning,
    /// Drives the root's shuffle, the choice of whom to steal from, noise, and simulated timing.
    pub seed: u64,
    /// How the workers share a search.
    pub scheduler: Scheduler,
    /// Runs the workers on this many simulated cores, in virtual time, in place of real threads.
    pub simulate: Option<usize>,
    /// How many root moves get an exact score and a line.
    pub multipv: usize,
    /// Whether a front end should name a move to ponder on.
    pub ponder: bool,
    pub(crate) own_book: bool,
    pub(crate) endgames: bool,
    pub(crate) move_overhead_ms: u64,
    pub(crate) simd: bool,
    pub(crate) nodes_per_turn: u64,
    pub(crate) splitting: Splitting,
    pub(crate) pruning: Pruning,
    pub(crate) weights: Weights,
    pub(crate) appraisal: Appraisal,
    /// The worker that is to panic.
    #[cfg(test)]
    pub(crate) saboteur: Option<usize>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            workers: 1,
            tables: TableConfig::default(),
            profile: Profile::Classic,
            rules: Rules::default(),
            hash_mb: 16,
            pin: Pinning::Auto,
            seed: 6172,
            scheduler: Scheduler::Steal,
            simulate: None,
            multipv: 1,
            ponder: false,
            own_book: false,
            endgames: false,
            move_overhead_ms: 10,
            simd: true,
            nodes_per_turn: 64,
            splitting: Splitting {
                min_depth: 2,
                siblings: 1,
                helpers: MAX_WORKERS,
                at_pv: true,
                holds: true,
            },
            pruning: Pruning {
                switches: Switches::all(),
                techniques: Techniques::all(),
                futility_depth: 3,
                reduce_from: [5, 20],
                tempo: 3,
                draw: -7,
            },
            weights: Weights::default(),
            appraisal: Appraisal::Learned,
            #[cfg(test)]
            saboteur: None,
        }
    }
}

impl Options {
    /// Whether the search uses this technique. The classic one uses none.
    pub(crate) fn uses(&self, technique: Techniques) -> bool {
        self.profile == Profile::Strong && self.pruning.techniques.contains(technique)
    }

    pub(crate) fn wants_pinning(&self) -> bool {
        match self.pin {
            Pinning::Auto => self.tables.is_processor_local() && self.workers > 1,
            Pinning::On => true,
            Pinning::Off => false,
        }
    }
}

/// Where a search may run in parallel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Splitting {
    /// The least remaining depth.
    pub(crate) min_depth: u8,
    /// The moves that a node searches alone first.
    pub(crate) siblings: usize,
    /// The most workers that may join one split point's owner.
    pub(crate) helpers: usize,
    /// Whether PV nodes, the root among them, split too.
    pub(crate) at_pv: bool,
    /// Whether a move that looks like an improvement holds its later siblings back.
    pub(crate) holds: bool,
}

bitflags! {
    /// The parts of the search that can be switched off.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Switches: u8 {
        const TRANSPOSITIONS = 1;
        const MARGIN_PRUNING = 2;
        const DETECT_DRAWS = 4;
    }
}

/// The shape of the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pruning {
    pub(crate) switches: Switches,
    pub(crate) techniques: Techniques,
    pub(crate) futility_depth: u8,
    /// The move numbers from which a move is reduced by one ply, and by two.
    pub(crate) reduce_from: [usize; 2],
    /// The bonus for having the move, in centipawns.
    pub(crate) tempo: i32,
    /// A repetition's score for the root's side.
    pub(crate) draw: i32,
}

impl Pruning {
    /// In `reduce_from`, however many moves there are.
    pub(crate) const NEVER: usize = 100;
}
