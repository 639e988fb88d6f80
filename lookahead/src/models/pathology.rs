//! How the one-player models, maximax and maze, report a deep search against a shallow one.

use crate::results::Cell;
use crate::sampling::Moments;

/// The most samples taken for a clustering factor, which varies little between them.
pub(super) const CLUSTERING_SAMPLES: u64 = 2000;

pub(super) const PATHOLOGY_AXIS: &str = "Ratio of errors (above 1, deeper is worse)";

pub(super) fn pathology_title(shallow: u32, deep: u32) -> String {
    format!(
        "The chance of a wrong move at depths {shallow} and {deep}, and their ratio, ± one standard error"
    )
}

/// The columns of a one-player model, from its deep errors paired with its shallow ones.
pub(super) fn pathology_cells(errors: &Moments) -> [(&'static str, Cell); 3] {
    [
        ("shallow_error", Cell::Sampled(errors.baseline())),
        ("deep_error", Cell::Sampled(errors.mean())),
        ("pathology", Cell::Sampled(errors.ratio())),
    ]
}
