//! What several Leiserchess crates need and none is about. It knows no game.
//!
//! This crate is internal to them, and promises no stability, except for what they re-export.

#![forbid(unsafe_code)]

pub mod document;
pub mod error;
pub mod file;
pub mod fingerprint;
pub mod fuzz;
pub mod hash;
pub mod lock;
#[cfg(feature = "plot")]
pub mod plot;
pub mod random;
pub mod shell;
pub mod suggest;
pub mod switch;
#[cfg(feature = "table")]
pub mod table;
pub mod text;
pub mod time_control;
