//! The analysis board's screen, and its position editor.

mod controls;
mod editor;
mod state;
#[cfg(test)]
mod tests;
mod tree_list;
mod view;

pub(crate) use controls::Action;
pub(crate) use state::AnalysisScreen;
