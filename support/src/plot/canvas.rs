//! The size, titles and fonts that all plots share.

use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::fit::{WHOLE, wrap};
use crate::text::printable;

pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<io::Error>>;
pub(super) type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub(super) const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
pub(super) const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);

/// Font sizes. In a column, the last two are 7.6 and 7.1 pt.
const TITLE: u32 = 22;
pub(super) const NORMAL: u32 = 16;
pub(super) const SMALL: u32 = 15;
/// The distance between lines of text.
pub(super) const LINE: i32 = 15;

const COLUMN_MILLIMETRES: f64 = 85.0;

/// What a plot is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// A report's page: 720 pixels wide.
    Page,
    /// A paper's column: 85 mm wide, with text of 7 to 8 pt. The title is left to the paper's
    /// caption. The subtitle stays, since it says when figures are simulated.
    Column,
}

impl Size {
    pub(super) fn pick<T>(self, page: T, column: T) -> T {
        if self == Self::Page { page } else { column }
    }

    /// In the units of the `viewBox`, which this module calls pixels at both sizes.
    pub(super) fn width(self) -> i32 {
        self.pick(720, 410)
    }

    pub(super) fn margin(self) -> i32 {
        self.pick(16, 4)
    }

    pub(super) fn inner_width(self) -> i32 {
        self.width() - 2 * self.margin()
    }
}

/// The SVG of what `draw` draws in `height` pixels under the title and subtitle. It is told where
/// those end. The background is white, for dark pages.
pub(super) fn picture(
    size: Size,
    titles: [&str; 2],
    height: i32,
    draw: impl FnOnce(&Canvas, i32) -> Drawn,
) -> io::Result<String> {
    let (lines, top) = title_lines(size, titles);
    let (width, height) = (size.width(), top + height);
    let mut svg = String::new();
    let paint = |svg: &mut String| {
        let canvas = SVGBackend::with_string(svg, (width as u32, height as u32));
        let canvas = canvas.into_drawing_area();
        canvas.fill(&WHITE)?;
        for (line, font_size, y) in lines {
            canvas.draw_text(&line, &font(font_size, HPos::Left), (size.margin(), y))?;
        }
        draw(&canvas, top)?;
        canvas.present()
    };
    paint(&mut svg).map_err(io::Error::other)?;
    if size == Size::Column {
        // Plotters writes sizes only in pixels.
        let millimetres = COLUMN_MILLIMETRES * f64::from(height) / f64::from(width);
        let printed = format!(r#"width="{COLUMN_MILLIMETRES}mm" height="{millimetres:.2}mm""#);
        svg = svg.replacen(&format!(r#"width="{width}" height="{height}""#), &printed, 1);
    }
    Ok(svg.lines().map(|line| markup_safe(line) + "\n").collect())
}

/// Each line of the titles with its font size and position, and where the drawing begins.
fn title_lines(size: Size, [title, subtitle]: [&str; 2]) -> (Vec<(String, u32, i32)>, i32) {
    let (mut lines, mut y) = (Vec::new(), size.pick(20, 9));
    let mut add = |text, font_size, step| {
        for line in wrap(text, font_size, size.inner_width(), WHOLE) {
            lines.push((line, font_size, y));
            y += step;
        }
    };
    match size {
        Size::Page => {
            add(title, TITLE, 22);
            add(subtitle, NORMAL, 17);
        }
        Size::Column if subtitle.is_empty() => {}
        Size::Column => add(subtitle, SMALL, LINE),
    }
    (lines, y + size.pick(3, 1))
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
    let label = |canvas: &Canvas, _| canvas.draw_text(text, &font(16, HPos::Left), (0, 0));
    let svg = picture(Size::Page, [text, text], 100, label).unwrap();
    assert_eq!(svg.matches("&lt;a&amp;  \u{fffd}\u{fffd}é").count(), 3, "{svg}");
}
