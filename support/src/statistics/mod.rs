//! Means with their intervals and tests, a correction for many comparisons, and outliers.

mod estimate;
mod holm;
mod outliers;
mod synthetic;

pub use estimate::{Estimate, mean};
pub use holm::holm;
pub use outliers::{median, outliers};
pub use synthetic::normal;
