//! The review screen.

mod graph;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use state::ReviewScreen;
