//! Statistics, with no knowledge of searches.

mod estimate;
mod holm;
mod outliers;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use estimate::{Estimate, mean};
pub(crate) use holm::holm;
pub(crate) use outliers::{median, outliers};
