//! The tables of a report.
//!
//! To add one, write a function from a `Chapter` or the `Analysis` to a `Table` in the file for its
//! subject. Name it in [`by_name`] so that pages can ask for it, and in `compose` if every report
//! should show it.

pub(super) mod by_name;
mod cells;
pub(super) mod choice;
pub(super) mod effects;
pub(super) mod predictions;
pub(super) mod samples;
