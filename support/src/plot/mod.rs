//! SVG plots. No font is read, so they are the same on every machine.

mod axis;
mod canvas;
mod chart;
mod fit;
mod forest;
mod heat_map;
mod legend;
mod style;

pub use self::canvas::{Size, markup_safe};
pub use self::chart::{Chart, Point, Series, XAxis};
pub use self::forest::{Forest, ForestGroup, ForestRow, Ratio};
pub use self::heat_map::{HeatMap, Tile};
pub use self::style::SeriesStyle;
