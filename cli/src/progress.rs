//! Progress bars. They are drawn on standard error if it is a terminal, and erased when dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const PERCENT_STEPS: u64 = 1000;

/// A bar of `length` steps, laid out by an `indicatif` template.
pub(crate) fn bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length).with_style(style)
}

/// A bar for work that reports the fraction done. [`set_fraction`] moves it.
pub(crate) fn percent_bar(title: String) -> ProgressBar {
    bar(PERCENT_STEPS, "{msg} {wide_bar} {percent:>3}%").with_message(title)
}

pub(crate) fn set_fraction(bar: &ProgressBar, fraction: f64) {
    bar.set_position((fraction * PERCENT_STEPS as f64) as u64);
}

/// A spinner for work of unknown length.
pub(crate) fn spinner(task: &'static str) -> ProgressBar {
    let spinner = bar(0, "{spinner} {msg} ({elapsed})").with_message(task);
    spinner.enable_steady_tick(Duration::from_millis(120));
    spinner
}

/// Prints a warning above `bar`.
pub(crate) fn warn(bar: &ProgressBar, warning: &str) {
    bar.suspend(|| note!("warning: {warning}"));
}
