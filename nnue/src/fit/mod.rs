//! Learning weights from games.
//!
//! A [`SelfPlayGame`] has a search's score for each of its positions. [`Samples`] turns those into
//! targets, and [`Model::fit`] finds the weights that predict them best.

mod adam;
mod game;
mod model;
mod samples;
#[cfg(test)]
mod tests;

pub use game::{Ply, SelfPlayGame};
pub use model::Model;
pub use samples::{Sample, Samples, loss};
