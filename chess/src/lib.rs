//! Chess on `leiserchess-search`, to show how another game plugs in. It is not installed.
//!
//! `game` has the rules, from `cozy-chess`, and `profile` a plain evaluation and quiescence.
//! [`search`] puts them together, and [`ChessSweep`] lets a sweep time that, on the positions of
//! `corpus` or on others.

mod corpus;
mod game;
mod profile;
mod sweep;

pub use profile::search;
pub use sweep::ChessSweep;
