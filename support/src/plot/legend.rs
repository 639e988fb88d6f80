//! A chart's legend: beside the chart if it fits there, and otherwise below it in columns.

use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Drawn, LINE, NORMAL, SMALL, Size, font};
use super::fit::{WHOLE, widest, wrap};
use super::style::SeriesStyle;

/// The least width beside a chart.
pub(super) const NARROWEST: i32 = 152;
/// The height that the entries beside a chart share.
const HEIGHT_BESIDE: i32 = 348;
const CLOSEST_ROWS: i32 = 13;
/// The width of an entry's line with its margins, and that of one letter, in pixels.
const KEY: i32 = 80;
const LETTER: i32 = 8;
/// The space between a line and its name, and after the name.
const GAP: i32 = 8;

pub(super) struct Legend<'a> {
    entries: Vec<(&'a str, SeriesStyle)>,
    note: Option<&'static str>,
    size: Size,
    /// The width that it takes beside the chart, or `None` if it is below.
    pub(super) beside: Option<i32>,
}

impl<'a> Legend<'a> {
    /// A `roomy` legend widens with its names before it has to.
    pub(super) fn new(
        entries: Vec<(&'a str, SeriesStyle)>,
        note: Option<&'static str>,
        size: Size,
        roomy: bool,
    ) -> Self {
        let names = || entries.iter().map(|entry| entry.0);
        let letters = names().map(|name| name.chars().count()).max().filter(|_| roomy);
        let wanted = (KEY + LETTER * letters.unwrap_or(0) as i32).min(size.width() / 2);
        let width = (KEY - GAP + widest(names(), NORMAL)).max(wanted).max(NARROWEST);
        let fits = size == Size::Page
            && width <= size.width() / 2
            && entries.len() as i32 * CLOSEST_ROWS <= HEIGHT_BESIDE;
        Self { entries, note, size, beside: fits.then_some(width) }
    }

    fn line_length(&self) -> i32 {
        self.size.pick(52, 32)
    }

    fn row_height(&self) -> i32 {
        match self.beside {
            Some(_) => (HEIGHT_BESIDE / self.entries.len().max(1) as i32).min(24),
            None => {
                let lines = self.entries.iter().map(|(name, _)| self.lines_of(name).len()).max();
                self.size.pick(20, 17) + (lines.unwrap_or(1) as i32 - 1) * LINE
            }
        }
    }

    /// A name, wrapped to the width of its column.
    fn lines_of(&self, name: &str) -> Vec<String> {
        wrap(name, NORMAL, self.grid().1 - self.line_length() - 2 * GAP, WHOLE)
    }

    /// The number of rows, and the width of a column.
    fn grid(&self) -> (i32, i32) {
        let count = self.entries.len();
        if let Some(width) = self.beside {
            return (count as i32, width);
        }
        let names = widest(self.entries.iter().map(|entry| entry.0), NORMAL);
        let room = self.size.inner_width() + GAP;
        let columns = (room / (self.line_length() + 2 * GAP + names)).max(1);
        (count.div_ceil(columns as usize) as i32, room / columns)
    }

    /// The height that it adds to the picture.
    pub(super) fn height_below(&self) -> i32 {
        let note = if self.note.is_some() { 24 } else { 0 };
        if self.beside.is_some() { 0 } else { self.grid().0 * self.row_height() + note + 8 }
    }

    /// Draws it beside or below a chart that reaches from `top` to `bottom`.
    pub(super) fn draw(&self, canvas: &Canvas, top: i32, bottom: i32, joined: bool) -> Drawn {
        let (left, first) = match self.beside {
            Some(width) => (self.size.width() - width + 12, top + 10),
            None => (self.size.margin(), bottom + 10),
        };
        let ((rows, width), line) = (self.grid(), self.line_length());
        let row_height = self.row_height();
        for (index, (name, style)) in (0..).zip(&self.entries) {
            let (x, y) = (left + index / rows * width, first + index % rows * row_height);
            if joined {
                style.draw_line(canvas, vec![(x, y), (x + line, y)])?;
            }
            style.draw_marker(canvas, (x + line / 2, y), 1.0)?;
            for (text, below) in self.lines_of(name).iter().zip(0..) {
                canvas.draw_text(
                    text,
                    &font(NORMAL, HPos::Left),
                    (x + line + GAP, y + below * LINE),
                )?;
            }
        }
        let at = (left, first + rows * row_height + self.beside.map_or(3, |_| 8));
        self.note.map_or(Ok(()), |note| canvas.draw_text(note, &font(SMALL, HPos::Left), at))
    }
}
