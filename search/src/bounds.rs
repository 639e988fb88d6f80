//! Limits on the size of a search.

/// The greatest depth of a search.
pub const MAX_DEPTH: u32 = 100;

/// A profile's extensions and quiescence must keep every node's ply below this.
pub const MAX_PLY: usize = 160;

/// No position of any game may have more legal moves.
pub const MAX_MOVES: usize = 288;

/// The most workers, and the most simulated cores, that an engine can have.
pub const MAX_WORKERS: usize = 1024;

/// The most threads for one rayon pool on this machine: 512, or its CPUs if it has more. Each idle
/// thread polls all the others, so a larger pool on a few cores takes many seconds to do anything.
pub fn max_rayon_threads() -> usize {
    leiserchess_tables::Cpus::usable().max(512)
}
