//! The engine's analysis of recorded games. Nothing here prints or draws.

pub(crate) mod annotation;
pub(crate) mod move_analysis;
pub(crate) mod session;
