//! What every experiment has in common.

use crate::error::Error;
use crate::results::StudyResults;

/// The seed of every study's default parameters, which is also the engine's.
pub const DEFAULT_SEED: u64 = 6172;

/// An experiment, with its parameters.
pub trait Study {
    /// The name of its subcommand, with which the names of its files begin.
    const NAME: &'static str;

    /// Refuses, by name, parameters that are impossible or that would need more memory than is
    /// free, given the threads of rayon's current pool.
    fn check(&self) -> Result<(), Error>;

    /// Checks the parameters, and then measures.
    fn run(&self) -> Result<StudyResults, Error>;
}
