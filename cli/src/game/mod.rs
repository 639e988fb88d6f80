//! The state of a game, and what can be said about it in words. Nothing here prints or draws.

pub(crate) mod clocks;
pub(crate) mod describe;
pub(crate) mod engine_thread;
pub(crate) mod move_entry;
pub(crate) mod opponent;
pub(crate) mod perft;
pub(crate) mod pgn_file;
pub(crate) mod ply;
pub(crate) mod position;
pub(crate) mod save_file;
pub(crate) mod score;
pub(crate) mod session;
pub(crate) mod setup;
