//! How series are told apart, even in grey.
//!
//! One index sets the colour and the marker's shape. Another sets the dashes and the marker's fill.

use std::vec;

use plotters::element::DashedPathElement;
use plotters::prelude::*;

/// A place in pixels.
type Offset = (i32, i32);

const COUNT: usize = SeriesStyle::COUNT;

/// From Okabe and Ito's palette for colour-blind readers: vermilion, blue, black, green, purple,
/// orange and sky blue; and grey.
const COLOURS: [RGBColor; COUNT] = [
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x80, 0x80, 0x80),
];

/// Square, octagon, triangle, diamond, three more triangles and a bow tie, in pixels from the centre.
const SHAPES: [&[(i32, i32)]; COUNT] = [
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(-2, -5), (2, -5), (5, -2), (5, 2), (2, 5), (-2, 5), (-5, 2), (-5, -2)],
    &[(0, -6), (5, 4), (-5, 4)],
    &[(0, -6), (6, 0), (0, 6), (-6, 0)],
    &[(0, 6), (5, -4), (-5, -4)],
    &[(-6, 0), (4, 5), (4, -5)],
    &[(6, 0), (-4, 5), (-4, -5)],
    &[(-5, -5), (5, 5), (5, -5), (-5, 5)],
];

/// The lengths of a dash and a gap. The first dash is longer than any line, so that line is solid.
const DASHES: [(u32, u32); COUNT] =
    [(1 << 20, 0), (9, 5), (2, 4), (16, 4), (4, 10), (5, 3), (12, 12), (2, 9)];
/// How much of the colour fills a marker; the rest is white.
const FILLS: [f64; COUNT] = [1.0, 0.0, 0.4, 0.7, 0.15, 0.55, 0.85, 0.28];

/// The colour, marker and dashes of a series.
#[derive(Clone, Copy, Debug)]
pub struct SeriesStyle {
    hue: usize,
    dashes: usize,
}

impl SeriesStyle {
    /// How many hues and kinds of dashes there are. Higher indices wrap round.
    pub const COUNT: usize = 8;

    /// `hue` selects the colour and the marker's shape, and `dashes` the line and the marker's fill.
    pub fn new(hue: usize, dashes: usize) -> Self {
        Self { hue: hue % COUNT, dashes: dashes % COUNT }
    }

    pub(super) fn colour(self) -> RGBColor {
        COLOURS[self.hue]
    }

    pub(super) fn line(self, points: Vec<Offset>) -> DashedPathElement<vec::IntoIter<Offset>, u32> {
        let (dash, gap) = DASHES[self.dashes];
        DashedPathElement::new(points, dash, gap, self.colour().stroke_width(2))
    }

    /// The inside and the outline of the marker.
    pub(super) fn marker(
        self,
        (x, y): Offset,
        scale: f64,
    ) -> (Polygon<Offset>, PathElement<Offset>) {
        let scaled = |length: i32| (scale * f64::from(length)).round() as i32;
        let shape = SHAPES[self.hue].iter().chain(&SHAPES[self.hue][..1]);
        let corners = Vec::from_iter(shape.map(|it| (x + scaled(it.0), y + scaled(it.1))));
        let fill = tint(self.colour(), FILLS[self.dashes]).filled();
        (Polygon::new(corners.clone(), fill), PathElement::new(corners, self.colour()))
    }
}

/// White at strength 0, and the colour itself at 1.
pub(super) fn tint(RGBColor(red, green, blue): RGBColor, strength: f64) -> RGBColor {
    let channel = |value: u8| (255.0 - strength * f64::from(255 - value)).round() as u8;
    RGBColor(channel(red), channel(green), channel(blue))
}
