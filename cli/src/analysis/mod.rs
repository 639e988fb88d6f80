//! The engine's analysis of recorded games, and the analysis board. Nothing here prints or draws.

pub(crate) mod annotation;
pub(crate) mod board;
pub(crate) mod move_analysis;
pub(crate) mod session;
