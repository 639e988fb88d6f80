//! Rating lists from game records.
//!
//! `records` reads each game's players and result, `results` adds them up, `groups` finds who can
//! be compared with whom, and `fit` gives the ratings and their intervals.

mod cholesky;
mod fit;
mod groups;
mod list;
mod records;
mod report;
mod results;
#[cfg(test)]
mod tests;

pub use list::{RatingList, Scale};
pub use results::Results;
