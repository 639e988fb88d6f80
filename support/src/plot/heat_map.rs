//! A grid of speed-ups, each coloured by its ratio to their mean.

use std::io;

use plotters::prelude::*;

use super::canvas::{Canvas, Drawn, LINE, Size, centred, draw_lines, font, picture};
use super::canvas::{shorten, widest, wrap};
use super::legend::Legend;
use super::style::tint;

/// The ratio to the mean at which a colour is strongest. It is fixed, so that noise looks pale.
const FULL_COLOUR_RATIO: f64 = 1.25;
const FASTER: RGBColor = RGBColor(0x56, 0xb4, 0xe9);
const SLOWER: RGBColor = RGBColor(0xe6, 0x9f, 0x00);

/// The room for the labels of the columns, and the most for those of the rows.
const COLUMN_LABELS: i32 = 26;
const ROW_LABELS: i32 = 96;

/// A grid of speed-ups.
pub struct HeatMap {
    /// The first line above the grid.
    pub title: String,
    /// The second line.
    pub subtitle: String,
    /// The labels of the rows, and those of the columns.
    pub labels: [Vec<String>; 2],
    /// The cells that have a value.
    pub tiles: Vec<Tile>,
}

/// A cell of a [`HeatMap`].
pub struct Tile {
    /// The indices of its row and column.
    pub place: [usize; 2],
    /// The logarithm of the speed-up.
    pub log: f64,
    /// The speed-up as text, and after a space its interval.
    pub text: String,
}

impl HeatMap {
    /// Draws the map.
    pub fn to_svg_at(&self, size: Size) -> io::Result<String> {
        let names =
            ["slower than the mean", "faster"].map(|it| format!("{FULL_COLOUR_RATIO} times {it}"));
        let legend = Legend::new(&[&names[0], &names[1]], 28, "", size);
        let height = COLUMN_LABELS + size.pick(90, 56) * self.labels[0].len().max(1) as i32 + 8;
        picture(size, [&self.title, &self.subtitle], height + legend.height(), |canvas| {
            self.draw(&canvas.margin(0, legend.height() + 8, 0, 0))?;
            legend.draw(canvas, |index, (x, y)| {
                let colour = [SLOWER, FASTER][index].filled();
                Rectangle::new([(x, y - 7), (x + 20, y + 7)], colour)
            })
        })
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let [rows, columns] = &self.labels;
        let [height, width] = [rows, columns].map(|labels| labels.len().max(1));
        let row_labels = widest(rows).min(ROW_LABELS);
        let cell_width = (canvas.dim_in_pixel().0 as i32 - row_labels - LINE) / width as i32;
        // A cell is two units wide and high, so that its label has a whole number at its middle.
        let axis =
            |cells: usize| (0..2 * cells).with_key_points((1..2 * cells).step_by(2).collect());
        let label =
            |labels: &[String], at: usize, room| shorten(labels.get(at).map_or("", |it| it), room);
        let mut frame = ChartBuilder::on(canvas)
            .top_x_label_area_size(COLUMN_LABELS)
            .y_label_area_size(row_labels + LINE)
            .build_cartesian_2d(axis(width), axis(height))?;
        frame
            .configure_mesh()
            .disable_mesh()
            .label_style(font())
            .x_label_formatter(&|x| label(columns, x / 2, cell_width))
            .y_label_formatter(&|y| label(rows, height - 1 - y / 2, row_labels))
            .draw()?;
        let cells = frame.plotting_area().strip_coord_spec().split_evenly((height, width));
        let logs = || self.tiles.iter().map(|tile| tile.log).filter(|log| log.is_finite());
        let mean = logs().sum::<f64>() / logs().count() as f64;
        for tile in &self.tiles {
            let Some(cell) = cells.get(tile.place[0] * width + tile.place[1]) else { continue };
            cell.fill(&BLACK.mix(0.2))?;
            cell.margin(0, 1, 0, 1).fill(&shade((tile.log - mean) / FULL_COLOUR_RATIO.ln()))?;
            tile.draw_text(cell)?;
        }
        Ok(())
    }
}

impl Tile {
    fn draw_text(&self, cell: &Canvas) -> Drawn {
        let (width, height) = (cell.dim_in_pixel().0 as i32, cell.dim_in_pixel().1 as i32);
        let (figure, interval) = self.text.split_once(' ').unwrap_or((&self.text, ""));
        let mut lines = wrap(interval, width);
        // An interval is shown whole or not at all, because a part of a number misleads.
        if lines.join(" ") != interval {
            lines.clear();
        }
        lines.insert(0, figure.into());
        let top = (height - lines.len() as i32 * LINE) / 2 + 2;
        draw_lines(cell, &lines, &centred(font()), (width / 2, top))
    }
}

fn shade(strength: f64) -> RGBColor {
    if strength.is_nan() {
        return WHITE;
    }
    tint(if strength < 0.0 { SLOWER } else { FASTER }, strength.abs().min(1.0))
}
