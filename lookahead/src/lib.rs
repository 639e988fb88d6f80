//! Does looking deeper help? Experiments on the classic models of *minimax pathology*, in which a
//! deeper search errs more, and on Leiserchess.
//!
//! Each [`Study`] is a set of parameters. Running it gives [`Findings`]: tables of estimates with
//! their standard errors, and plots. A study runs on rayon's current pool, and its numbers depend
//! on its seed but not on that pool's size.
//!
//! ```
//! use leiserchess_lookahead::{Maximax, Study};
//!
//! let mut study = Maximax::default();
//! study.branching = vec![2];
//! study.trees = 1000;
//!
//! let findings = study.run()?;
//! println!("{findings}");
//! assert!(findings.to_csv("errors").unwrap().starts_with("branching,similarity,granularity,"));
//! # Ok::<(), leiserchess_lookahead::Error>(())
//! ```
//!
//! The searches themselves are in [`tree`], and work on any game.

#![forbid(unsafe_code)]

mod checks;
mod choice;
mod error;
mod findings;
mod game;
mod memory;
mod models;
mod sampling;
#[cfg(test)]
mod tests;
pub mod tree;

pub use error::Error;
pub use findings::{Findings, check_folder};
pub use game::{Endgames, Nodes};
pub use models::{Granularity, Heuristic, Maximax, Maze, MazeSearch, RealValues, TwoValues};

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
    fn run(&self) -> Result<Findings, Error>;
}
