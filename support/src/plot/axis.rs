//! The horizontal axis: worker counts, or evenly spaced steps.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

/// The ratio of the most workers to the fewest from which the axis is logarithmic.
const LOGARITHMIC_FROM: f64 = 32.0;
/// The share of the axis left empty at each end.
pub(super) const PADDING: f64 = 0.09;
/// The share of the axis that one short label needs on a page.
const LABEL_WIDTH: f64 = 0.035;

/// An axis with ticks at the counts that were measured.
#[derive(Clone)]
pub(super) struct Axis {
    counts: Vec<f64>,
    ends: Range<f64>,
    logarithmic: bool,
    /// The least distance between ticks, as a share of the axis.
    pub(super) label_width: f64,
}

impl Axis {
    /// `counts` must be in rising order.
    pub(super) fn of_workers(counts: &[u32]) -> Self {
        let counts: Vec<f64> = counts.iter().copied().map(f64::from).collect();
        let ends = *counts.first().unwrap_or(&1.0)..*counts.last().unwrap_or(&1.0);
        let logarithmic = ends.start > 0.0 && ends.end >= LOGARITHMIC_FROM * ends.start;
        Self { logarithmic, counts, ends, label_width: LABEL_WIDTH }
    }

    /// The counts from 0 up to, but without, `steps`.
    pub(super) fn of_steps(steps: usize) -> Self {
        Self::of_workers(&Vec::from_iter(0..steps as u32))
    }

    pub(super) fn is_logarithmic(&self) -> bool {
        self.logarithmic
    }

    /// The least distance between two counts, as a share of the axis.
    pub(super) fn narrowest_gap(&self) -> f64 {
        let gaps = self.counts.windows(2).map(|pair| self.share(pair[1]) - self.share(pair[0]));
        gaps.fold(1.0, f64::min)
    }

    fn share(&self, count: f64) -> f64 {
        if self.ends.is_empty() {
            return 0.5;
        }
        let scale = if self.is_logarithmic() { f64::ln } else { std::convert::identity };
        let [count, start, end] = [count, self.ends.start, self.ends.end].map(scale);
        (PADDING + (1.0 - 2.0 * PADDING) * (count - start) / (end - start)).clamp(0.0, 1.0)
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, &count: &f64, (left, right): (i32, i32)) -> i32 {
        left + (self.share(count) * f64::from(right - left)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        let mut ticks = self.counts.clone();
        ticks.dedup_by(|next, kept| self.share(*next) - self.share(*kept) < self.label_width);
        ticks
    }

    fn range(&self) -> Range<f64> {
        self.ends.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format(count: &f64) -> String {
        count.to_string()
    }
}
