//! The synthetic models, and what they have in common.

mod complete;
mod forest;
mod granularity;
mod grid;
mod maximax;
mod maze;
mod maze_search;
mod real_values;
mod two_values;

pub use granularity::Granularity;
pub use maximax::Maximax;
pub use maze::Maze;
pub use maze_search::{Heuristic, MazeSearch};
pub use real_values::RealValues;
pub use two_values::TwoValues;

use crate::findings::Cell;
use crate::sampling::Tally;

/// A clustering factor varies so little between samples that more than these add nothing.
const CLUSTERING_SAMPLES: u64 = 2000;

const PATHOLOGY_AXIS: &str = "Ratio of errors (above 1, deeper is worse)";

fn pathology_title(shallow: u32, deep: u32) -> String {
    format!(
        "The chance of a wrong move at depths {shallow} and {deep}, and their ratio, ± one standard error"
    )
}

/// The columns of a one-player model, from its deep errors paired with its shallow ones.
fn pathology_cells(errors: &Tally) -> [(&'static str, Cell); 3] {
    [
        ("shallow_error", Cell::Sampled(errors.baseline())),
        ("deep_error", Cell::Sampled(errors.mean())),
        ("pathology", Cell::Sampled(errors.ratio())),
    ]
}

/// Where between `low` and `high` a condition that holds at `low` ceases to.
fn bisect(mut low: f64, mut high: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = low.midpoint(high);
        *(if holds(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The chance c that a node is lost for its mover, if it is to be the same at every level. A node
/// is lost when all its children are won, so c = (1 − c)^b.
fn loss_probability(branching: u32) -> f64 {
    bisect(0.0, 1.0, |c| c < (1.0 - c).powi(branching as i32))
}
