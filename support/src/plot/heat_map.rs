//! A grid of speed-ups, each coloured by its ratio to their mean.

use std::io;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Drawn, LINE, NORMAL, SMALL, Size, font, picture};
use super::fit::{shorten, widest, wrap};
use super::style::tint;

/// The ratio to the mean at which a colour is strongest. It is fixed, so that noise looks pale.
const FULL_COLOUR_RATIO: f64 = 1.25;
const FASTER: RGBColor = RGBColor(0x56, 0xb4, 0xe9);
const SLOWER: RGBColor = RGBColor(0xe6, 0x9f, 0x00);

/// The room above the grid for the columns' labels, and below it for the scale.
const ABOVE: i32 = 26;
const BELOW: i32 = 56;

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
    /// Draws the map at the size of a page.
    pub fn to_svg(&self) -> io::Result<String> {
        self.to_svg_at(Size::Page)
    }

    /// Draws the map.
    pub fn to_svg_at(&self, size: Size) -> io::Result<String> {
        let height = size.pick(316, 52 * self.labels[0].len().max(1) as i32);
        let titles = [self.title.as_str(), &self.subtitle];
        picture(size, titles, ABOVE + height + BELOW, |canvas, top| {
            self.draw_grid(canvas, size, top + ABOVE, height)?;
            draw_scale(canvas, size, top + ABOVE + height)
        })
    }

    fn draw_grid(&self, canvas: &Canvas, size: Size, top: i32, height: i32) -> Drawn {
        let [rows, columns] = &self.labels;
        let font_size = size.pick(20, NORMAL);
        let label_width = widest(rows, font_size).clamp(size.pick(52, 0), size.width() / 4);
        let left = size.margin() + label_width + size.pick(2, 6);
        let width = (size.width() - size.pick(30, 4) - left) / columns.len().max(1) as i32;
        let height = height / rows.len().max(1) as i32;
        let x_of = |column: usize| left + width * column as i32 + width / 2;
        let y_of = |row: usize| top + height * row as i32 + height / 2;
        let label = |text: &str, room, at| {
            canvas.draw_text(&shorten(text, font_size, room), &font(font_size, HPos::Center), at)
        };
        for (column, text) in columns.iter().enumerate() {
            label(text, width - 4, (x_of(column), top - 14))?;
        }
        for (row, text) in rows.iter().enumerate() {
            label(text, label_width, (size.margin() + label_width / 2, y_of(row)))?;
        }
        let logs = || self.tiles.iter().map(|tile| tile.log).filter(|log| log.is_finite());
        let mean = logs().sum::<f64>() / logs().count() as f64;
        for tile in &self.tiles {
            let (x, y) = (x_of(tile.place[1]), y_of(tile.place[0]));
            let corners = [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)];
            let strength = (tile.log - mean) / FULL_COLOUR_RATIO.ln();
            canvas.draw(&Rectangle::new(corners, shade(strength).filled()))?;
            canvas.draw(&Rectangle::new(corners, BLACK.mix(0.3)))?;
            tile.draw_text(canvas, size, width - 2, (x, y))?;
        }
        Ok(())
    }
}

impl Tile {
    fn draw_text(&self, canvas: &Canvas, size: Size, width: i32, (x, y): (i32, i32)) -> Drawn {
        let centred =
            |text: &str, size, y| canvas.draw_text(text, &font(size, HPos::Center), (x, y));
        let (figure, interval) = self.text.split_once(' ').unwrap_or((&self.text, ""));
        if size == Size::Page {
            centred(figure, 28, y - 9)?;
            return centred(interval, NORMAL, y + 15);
        }
        let mut lines = wrap(interval, SMALL, width, 2);
        // An interval is shown whole or not at all: a part of a number misleads.
        if lines.join(" ") != interval || interval.is_empty() {
            lines.clear();
        }
        let first = y - lines.len() as i32 * LINE / 2;
        centred(&shorten(figure, NORMAL, width), NORMAL, first)?;
        (1..).zip(&lines).try_for_each(|(index, line)| centred(line, SMALL, first + index * LINE))
    }
}

/// The colours under a grid that ends at `top`. Their labels are beside them on a page, and below
/// them in a column.
fn draw_scale(canvas: &Canvas, size: Size, top: i32) -> Drawn {
    const STEPS: i32 = 5;
    let swatch = size.pick(18, 36);
    let (centre, y) = size.pick((380, top + 28), (size.width() / 2, top + 20));
    for step in -STEPS..=STEPS {
        let x = centre + step * swatch;
        let corners = [(x - swatch / 2, y - 8), (x + swatch / 2, y + 8)];
        canvas
            .draw(&Rectangle::new(corners, shade(f64::from(step) / f64::from(STEPS)).filled()))?;
    }
    let (reach, y) = size.pick(((STEPS + 1) * swatch, y), (STEPS * swatch + swatch / 2, y + 20));
    let (first, second) = size.pick((HPos::Right, HPos::Left), (HPos::Left, HPos::Right));
    let slower = format!("{FULL_COLOUR_RATIO} times slower than the mean");
    canvas.draw_text(&slower, &font(SMALL, first), (centre - reach, y))?;
    let faster = format!("{FULL_COLOUR_RATIO} times faster");
    canvas.draw_text(&faster, &font(SMALL, second), (centre + reach, y))
}

fn shade(strength: f64) -> RGBColor {
    if strength.is_nan() {
        return WHITE;
    }
    tint(if strength < 0.0 { SLOWER } else { FASTER }, strength.abs().min(1.0))
}
