//! The plots of a report.
//!
//! To add one, make a [`plot::Plot`] with its name, its picture and its data. Return it from
//! `Plotter::plots` in [`section`] if each section has one. A plot of the whole report, like
//! [`forest`], gets a file here, and is named in `compose` and in `Report::plot`. Both pages and
//! `--figure` then have it. The drawing is done by `leiserchess_support::plot`.

pub(super) mod forest;
mod losses;
pub(super) mod plot;
pub(super) mod section;
