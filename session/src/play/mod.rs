//! Playing a game against the engine or another person.

pub(crate) mod clocks;
mod commands;
pub(crate) mod game;
mod history;
pub(crate) mod opponent;
pub(crate) mod setup;
mod view;
