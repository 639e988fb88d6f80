//! Sets plotters' legends side by side under a plot, where they can't hide any data.

use plotters::prelude::*;

use super::canvas::{Canvas, Drawn, LETTER, LINE, Size, draw_lines, font, widest, wrap};

/// The distance between the rows of a plotters legend, in our font.
const ROW: i32 = 20;

pub(super) struct Legend {
    /// Each entry's name, wrapped to the width of a column.
    names: Vec<Vec<String>>,
    key_width: i32,
    columns: usize,
    /// The lines of text under the entries.
    note: Vec<String>,
}

impl Legend {
    pub(super) fn new(names: &[&str], key_width: i32, note: &str, size: Size) -> Self {
        let room = size.inner_width();
        let names = Vec::from_iter(names.iter().map(|name| wrap(name, room - key_width)));
        let column = key_width + widest(names.iter().flatten()) + 2 * LETTER;
        let note = note.lines().flat_map(|line| wrap(line, room)).collect();
        Self { names, key_width, columns: (room / column).max(1) as usize, note }
    }

    /// The entries of each column.
    fn columns(&self) -> impl Iterator<Item = &[Vec<String>]> {
        self.names.chunks(self.names.len().div_ceil(self.columns).max(1))
    }

    pub(super) fn height(&self) -> i32 {
        let rows = self.columns().map(|names| names.iter().flatten().count()).max().unwrap_or(0);
        rows as i32 * ROW + self.note.len() as i32 * LINE
    }

    /// Draws the legend at the bottom of `canvas`. `key` makes an entry's symbol from the entry's
    /// index and the symbol's left end.
    pub(super) fn draw<'k, 'a: 'k, E: IntoDynElement<'k, SVGBackend<'a>, (i32, i32)>>(
        &self,
        canvas: &Canvas<'a>,
        key: impl Fn(usize, (i32, i32)) -> E + Copy + 'k,
    ) -> Drawn {
        let bottom = canvas.dim_in_pixel().1 as i32;
        let areas = canvas.margin(bottom - self.height(), 0, 0, 0).split_evenly((1, self.columns));
        let mut indices = 0..;
        for (names, area) in self.columns().zip(areas) {
            let mut chart = ChartBuilder::on(&area).build_cartesian_2d(0..1, 0..1)?;
            for (lines, index) in names.iter().zip(&mut indices) {
                for (number, line) in lines.iter().enumerate() {
                    let entry = chart.draw_series(std::iter::empty::<Pixel<(i32, i32)>>())?;
                    if number == 0 {
                        entry.legend(move |at| key(index, at));
                    }
                    entry.label(line);
                }
            }
            chart
                .configure_series_labels()
                .position(SeriesLabelPosition::Coordinate(0, 0))
                .margin(0)
                .legend_area_size(self.key_width)
                .label_font(font())
                .draw()?;
        }
        draw_lines(canvas, &self.note, &font(), (0, bottom - self.note.len() as i32 * LINE))
    }
}
