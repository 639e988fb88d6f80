//! The cells that several tables have.

use leiserchess_support::statistics::Estimate;
use leiserchess_support::table::MISSING;

use crate::report::format;
use crate::report::section::Section;

/// A worker count, marked if it is oversubscribed.
pub(super) fn workers(section: &Section, count: u32) -> String {
    format!("{count}{}", if section.oversubscribed.contains(&count) { "*" } else { "" })
}

pub(super) fn configuration_title(section: &Section) -> &'static str {
    if section.has_axes() { "Configuration" } else { "Tables" }
}

pub(super) fn change(estimate: Option<Estimate>) -> String {
    estimate.map_or(MISSING.into(), format::change)
}
