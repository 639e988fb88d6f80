#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod error;
mod input;
mod machine;
mod random;
mod report;
mod stats;
mod store;
mod sweep;
mod words;

pub use error::Error;
#[doc(hidden)]
pub use input::text::read as read_text;
pub use report::Report;
#[doc(hidden)]
pub use report::shared;
pub use sweep::{Event, Settings, Sweep};
