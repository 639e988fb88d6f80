//! SVG plots, drawn with plotters. No font is read, so they are the same on every machine.

mod canvas;
mod chart;
mod forest;
mod heat_map;
mod legend;
mod ratio;
mod style;

pub use self::canvas::{Size, markup_safe};
pub use self::chart::{Chart, Point, Series, XAxis};
pub use self::forest::{Forest, ForestGroup, ForestRow};
pub use self::heat_map::{HeatMap, Tile};
pub use self::ratio::Ratio;
pub use self::style::SeriesStyle;
