//! The play screen.

mod controls;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use controls::Action;
pub(crate) use state::PlayScreen;
