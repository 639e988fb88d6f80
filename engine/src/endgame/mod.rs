//! Solved endgames: King against King, and two Kings with one Pawn.
//!
//! A [`Table`] gives each such position's [`Verdict`] under perfect play, Ko included. A
//! [`Solution`] gives that of a game, whose past may bring a draw by repetition or by move count.
//!
//! ```
//! use leiserchess_engine::board::{Position, Rules};
//! use leiserchess_engine::endgame::{Cache, Material, Table, Verdict};
//!
//! let position = Position::from_fen(Rules::default(), "ss7/8/8/8/8/8/8/1NN6 W")?;
//! let material = Material::of(&position)?;
//! let table = Table::load_or_build(position.rules(), material, &Cache::off(), |_| {});
//! assert_eq!(table.probe(&position), Some(Verdict::Win(1)));
//! assert_eq!(table.best_line(&position), Some(vec!["b0a0".parse()?]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod file;
mod graph;
mod index;
mod material;
mod progress;
mod proof;
mod retrograde;
mod solution;
mod statistics;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod verdict;
mod verify;

pub use cache::Cache;
pub use material::{Material, TooManyPieces};
pub use progress::Event;
pub(crate) use proof::{GaveUp, Prover};
pub use solution::Solution;
pub use statistics::Statistics;
pub use table::Table;
pub use verdict::Verdict;
pub use verify::{Checked, Mismatch};
