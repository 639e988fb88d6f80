//! The synthetic models.

mod complete;
mod coupled_trees;
mod granularity;
mod grid;
mod maximax;
mod maze;
mod maze_search;
mod pathology;
mod real_values;
mod roots;
mod two_values;

pub use granularity::Granularity;
pub use maximax::Maximax;
pub use maze::Maze;
pub use maze_search::{Heuristic, MazeSearch};
pub use real_values::RealValues;
pub use two_values::TwoValues;
