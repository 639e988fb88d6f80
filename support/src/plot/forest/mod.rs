//! Forest plots: a row for each comparison, with its ratios and their intervals.

mod layout;
mod scale;

use std::io;

use self::layout::Layout;
use super::canvas::{Size, picture};

/// Rows of ratios, in panels that share a logarithmic scale.
#[derive(Clone, Debug)]
pub struct Forest {
    /// The first line above the plot.
    pub title: String,
    /// The second line.
    pub subtitle: String,
    /// The names of the panels, from left to right.
    pub panels: Vec<String>,
    /// From top to bottom.
    pub groups: Vec<ForestGroup>,
}

/// Rows under one heading.
#[derive(Clone, Debug)]
pub struct ForestGroup {
    /// The heading. An empty one is not drawn.
    pub title: String,
    /// From top to bottom.
    pub rows: Vec<ForestRow>,
}

/// One comparison.
#[derive(Clone, Debug)]
pub struct ForestRow {
    /// What is compared. A long label is wrapped.
    pub label: String,
    /// One for each panel. `None` is "not compared".
    pub ratios: Vec<Option<Ratio>>,
    /// Whether the point in the first panel is filled.
    pub is_detected: bool,
}

/// A ratio, where 1 is no change.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    /// The estimate.
    pub mean: f64,
    /// The ends of its 95% interval. A very wide one is clipped, with arrows.
    pub interval: Option<(f64, f64)>,
}

impl Ratio {
    /// Whether the mean is neither negative nor NaN.
    fn has_value(&self) -> bool {
        self.mean >= 0.0
    }

    /// The interval's ends in order, and not below zero. `None` if either is NaN.
    fn ends(&self) -> Option<(f64, f64)> {
        let (a, b) = self.interval.filter(|(a, b)| !a.is_nan() && !b.is_nan())?;
        Some((a.min(b).max(0.0), a.max(b).max(0.0)))
    }
}

impl Forest {
    /// Draws the plot. Its height follows the number of rows.
    pub fn to_svg_at(&self, size: Size) -> io::Result<String> {
        let layout = Layout::new(self, size);
        let titles = [self.title.as_str(), &self.subtitle];
        picture(size, titles, layout.height(), |canvas, top| layout.draw(canvas, top))
    }
}
