//! The results of a match so far, and their reports as text and as JSON.

mod json;
mod searches;
mod text;
mod totals;

pub use totals::Summary;
