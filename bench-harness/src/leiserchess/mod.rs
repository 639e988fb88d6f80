//! Leiserchess as the subject of a sweep. No other module of the crate knows the game.

pub(crate) mod engine;
pub(crate) mod positions;
pub(crate) mod programs;
#[cfg(test)]
mod tests;
