//! The size, titles and fonts that all plots share.

use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use textwrap::core::display_width;

use crate::text::printable;

pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<io::Error>>;
pub(super) type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub(super) const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
pub(super) const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);

const TITLE_SIZE: u32 = 22;
/// The size of all text but the title. It is 7.6 pt in a column.
const TEXT_SIZE: u32 = 16;
/// The room that a letter is given on average, in pixels. It suits the widest common fonts.
pub(super) const LETTER: i32 = 8;
/// The distance between lines of text.
pub(super) const LINE: i32 = 16;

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
    fn width(self) -> i32 {
        self.pick(720, 410)
    }

    fn margin(self) -> i32 {
        self.pick(16, 4)
    }

    pub(super) fn inner_width(self) -> i32 {
        self.width() - 2 * self.margin()
    }
}

/// Returns the SVG of a picture. `draw` gets an area of `height` pixels, which lies under the title
/// and subtitle and between the margins. The background is white, so that it reads on dark pages.
pub(super) fn picture(
    size: Size,
    [title, subtitle]: [&str; 2],
    height: i32,
    draw: impl FnOnce(&Canvas) -> Drawn,
) -> io::Result<String> {
    let title_width = size.inner_width() * TEXT_SIZE as i32 / TITLE_SIZE as i32;
    let title = wrap(size.pick(title, ""), title_width);
    let subtitle = wrap(subtitle, size.inner_width());
    let subtitle_top = size.margin() + title.len() as i32 * TITLE_SIZE as i32;
    let top = subtitle_top + subtitle.len() as i32 * LINE + 6;
    let (width, height) = (size.width(), top + height + size.margin());
    let mut svg = String::new();
    let paint = |svg: &mut String| {
        let whole = SVGBackend::with_string(svg, (width as u32, height as u32)).into_drawing_area();
        whole.fill(&WHITE)?;
        let canvas = whole.margin(0, size.margin(), size.margin(), size.margin());
        let title_font = ("sans-serif", TITLE_SIZE).into_font().color(&INK);
        for (line, y) in title.iter().zip((size.margin()..).step_by(TITLE_SIZE as usize)) {
            canvas.draw_text(line, &title_font, (0, y))?;
        }
        draw_lines(&canvas, &subtitle, &font(), (0, subtitle_top))?;
        draw(&canvas.margin(top, 0, 0, 0))?;
        whole.present()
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

/// Replaces what XML or HTML forbids even when escaped: control characters, and Unicode's
/// noncharacters such as U+FFFE.
pub fn markup_safe(text: &str) -> String {
    let is_noncharacter = |c| matches!(c, '\u{fdd0}'..='\u{fdef}') || c as u32 & 0xfffe == 0xfffe;
    printable(text).replace(is_noncharacter, "\u{fffd}")
}

/// The font of all text but the title, anchored at its top left corner.
pub(super) fn font() -> TextStyle<'static> {
    ("sans-serif", TEXT_SIZE).into_font().color(&INK)
}

pub(super) fn bold() -> TextStyle<'static> {
    ("sans-serif", TEXT_SIZE, FontStyle::Bold).into_font().color(&INK)
}

/// The same font, anchored at the middle of its top edge.
pub(super) fn centred(font: TextStyle<'static>) -> TextStyle<'static> {
    font.pos(Pos::new(HPos::Center, VPos::Top))
}

/// The room that the longest of the texts needs, in pixels.
pub(super) fn widest(texts: impl IntoIterator<Item: AsRef<str>>) -> i32 {
    texts.into_iter().map(|text| display_width(text.as_ref())).max().unwrap_or(0) as i32 * LETTER
}

/// Breaks text into lines of at most `width` pixels. Nothing is cut, and empty text has no lines.
pub(super) fn wrap(text: &str, width: i32) -> Vec<String> {
    let text = printable(text);
    let lines = textwrap::wrap(&text, (width / LETTER).max(1) as usize);
    lines.into_iter().filter(|line| !line.is_empty()).map(String::from).collect()
}

/// Fits the label of an axis into `width` pixels, as plotters draws it on one line.
pub(super) fn shorten(text: &str, width: i32) -> String {
    if widest([text]) <= width {
        return printable(text);
    }
    wrap(text, width - LETTER).into_iter().take(1).chain(["…".into()]).collect()
}

/// Draws lines of text downwards from a point.
pub(super) fn draw_lines(
    canvas: &Canvas,
    lines: &[String],
    style: &TextStyle,
    (x, top): (i32, i32),
) -> Drawn {
    lines
        .iter()
        .zip(0..)
        .try_for_each(|(line, n)| canvas.draw_text(line, style, (x, top + n * LINE)))
}

#[test]
fn any_text_leaves_a_picture_well_formed() {
    let text = "<a&\0\u{1b}\u{fffe}\u{ffff}é";
    let label = |canvas: &Canvas| canvas.draw_text(text, &font(), (0, 0));
    let svg = picture(Size::Page, [text, text], 100, label).unwrap();
    assert_eq!(svg.matches("&lt;a&amp;  \u{fffd}\u{fffd}é").count(), 3, "{svg}");
}
