//! What the lookahead crate borrows from the reports. None of it is part of the stable interface.

use std::path::Path;

use super::plot::{Across, Look, Mark, Plot, Series};
pub use super::render::aligned;
use crate::error::Error;
pub use crate::store::folder::replace;

/// Curves over evenly spaced steps, on a scale that starts at zero.
#[derive(Clone, Debug)]
pub struct Chart {
    /// The first line above the picture.
    pub title: String,
    /// The second.
    pub subtitle: String,
    /// The name of the vertical axis.
    pub up: &'static str,
    /// The name of the horizontal axis.
    pub across: &'static str,
    /// The label of each step.
    pub steps: Vec<String>,
    /// In the order of the legend.
    pub curves: Vec<Curve>,
}

/// One line of a [`Chart`].
#[derive(Clone, Debug)]
pub struct Curve {
    /// Its name in the legend.
    pub name: String,
    /// The number of its colour, and that of its dashes.
    pub look: (usize, usize),
    /// For each step, a value and half the width of its 95% interval. What is not finite is left
    /// out.
    pub points: Vec<(f64, f64)>,
}

impl Chart {
    /// The picture.
    pub fn to_svg(&self) -> Result<String, Error> {
        let plot = Plot {
            title: self.title.clone(),
            subtitle: self.subtitle.clone(),
            axis: self.up.to_owned(),
            across: Across::Steps { name: self.across, labels: &self.steps },
            joined: true,
            series: self.curves.iter().map(Curve::series).collect(),
        };
        plot.to_svg().map_err(|cause| Error::failure(format!("cannot draw a plot: {cause}")))
    }
}

impl Curve {
    fn series(&self) -> Series {
        let mark = |(at, &(value, margin)): (u32, &(f64, f64))| {
            let interval = (margin > 0.0).then(|| ((value - margin).max(0.0), value + margin));
            value.is_finite().then_some(Mark { at, value, interval })
        };
        let marks = (0..).zip(&self.points).filter_map(mark).collect();
        Series { name: self.name.clone(), look: Look::new(self.look.0, self.look.1), marks }
    }
}

/// The error for a path that could not be written.
pub fn unwritable(path: &Path, cause: &std::io::Error) -> Error {
    Error::unwritable(path, cause)
}
