//! The size, titles and fonts that all plots share.

use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::text::printable;

pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<io::Error>>;
pub(super) type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub(super) const WIDTH: i32 = 720;
pub(super) const HEIGHT: i32 = 460;
/// Where the titles end and the drawing begins.
pub(super) const TOP: i32 = 62;
pub(super) const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);

/// The SVG of what `draw` draws, under two titles. The background is white, for dark pages.
pub(super) fn picture(
    title: &str,
    subtitle: &str,
    draw: impl FnOnce(&Canvas) -> Drawn,
) -> io::Result<String> {
    let mut svg = String::new();
    let paint = |svg: &mut String| {
        let size = (WIDTH as u32, HEIGHT as u32);
        let canvas = SVGBackend::with_string(svg, size).into_drawing_area();
        canvas.fill(&WHITE)?;
        canvas.draw_text(title, &font(22, HPos::Left), (16, 20))?;
        canvas.draw_text(&printable(subtitle), &font(16, HPos::Left), (16, 42))?;
        draw(&canvas)?;
        canvas.present()
    };
    paint(&mut svg).map_err(io::Error::other)?;
    Ok(svg.lines().map(|line| markup_safe(line) + "\n").collect())
}

/// Replaces what XML or HTML forbids even when escaped: control characters, and Unicode's
/// noncharacters such as U+FFFE.
pub fn markup_safe(text: &str) -> String {
    let is_noncharacter = |c| matches!(c, '\u{fdd0}'..='\u{fdef}') || c as u32 & 0xfffe == 0xfffe;
    printable(text).replace(is_noncharacter, "\u{fffd}")
}

pub(super) fn font(size: u32, anchor: HPos) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK).pos(Pos::new(anchor, VPos::Center))
}

#[test]
fn any_text_leaves_a_picture_well_formed() {
    let text = "<a&\0\u{1b}\u{fffe}\u{ffff}é";
    let label = |canvas: &Canvas| canvas.draw_text(text, &font(16, HPos::Left), (0, 0));
    let svg = picture(text, text, label).unwrap();
    assert_eq!(svg.matches("&lt;a&amp;  \u{fffd}\u{fffd}é").count(), 3, "{svg}");
}
