//! How one engine is set up: the `KEY=VALUE` words that describe it, and what they add up to.

mod config;
mod limits;
pub(crate) mod overrides;
mod program;
pub(crate) mod secrets;
mod word;

pub(crate) use config::{EngineConfig, EngineOption, Origin};
pub(crate) use limits::Limits;
pub use word::Word;
pub(crate) use word::{Dialect, KEYS, Setting};
