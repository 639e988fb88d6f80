#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod error;
#[cfg(test)]
mod fuzz;
mod input;
mod leiserchess;
mod machine;
mod report;
mod stats;
mod store;
mod subject;
mod sweep;
mod words;

pub use error::Error;
#[doc(hidden)]
pub use leiserchess::test_suite::{TestPosition, TestSuite};
pub use machine::load::LoadMonitor;
pub use report::{Page, Report, Selection};
pub use subject::{Measurement, Position, Request, Subject};
pub use sweep::{Event, Settings, Sweep};

/// Reads a text file in any of the encodings that editors save.
#[doc(hidden)]
pub fn read_text(path: &std::path::Path) -> Result<String, Error> {
    Ok(leiserchess_support::text::read(path)?)
}
