//! The results of a match so far, and their reports as text and as JSON.

mod counts;
mod json;
mod text;
mod totals;

pub use totals::Summary;
