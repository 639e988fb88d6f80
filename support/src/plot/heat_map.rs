//! A grid of speed-ups, each coloured by its ratio to their mean.

use std::io;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Drawn, HEIGHT, TOP, WIDTH, font, picture};
use super::style::tint;

/// The ratio to the mean at which a colour is strongest. It is fixed, so that noise looks pale.
const FULL_COLOUR_RATIO: f64 = 1.25;
const FASTER: RGBColor = RGBColor(0x56, 0xb4, 0xe9);
const SLOWER: RGBColor = RGBColor(0xe6, 0x9f, 0x00);

const GRID_LEFT: i32 = 70;
const GRID_TOP: i32 = TOP + 26;
const GRID_RIGHT: i32 = WIDTH - 30;
const GRID_BOTTOM: i32 = HEIGHT - 56;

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
    pub fn to_svg(&self) -> io::Result<String> {
        picture(&self.title, &self.subtitle, |canvas| {
            self.draw_grid(canvas)?;
            draw_scale(canvas)
        })
    }

    fn draw_grid(&self, canvas: &Canvas) -> Drawn {
        let [rows, columns] = &self.labels;
        let width = (GRID_RIGHT - GRID_LEFT) / columns.len().max(1) as i32;
        let height = (GRID_BOTTOM - GRID_TOP) / rows.len().max(1) as i32;
        let x_of = |column: usize| GRID_LEFT + width * column as i32 + width / 2;
        let y_of = |row: usize| GRID_TOP + height * row as i32 + height / 2;
        let centred = |text: &str, size, at| canvas.draw_text(text, &font(size, HPos::Center), at);
        for (column, label) in columns.iter().enumerate() {
            centred(label, 20, (x_of(column), GRID_TOP - 14))?;
        }
        for (row, label) in rows.iter().enumerate() {
            centred(label, 20, (GRID_LEFT - 28, y_of(row)))?;
        }
        let mean = self.tiles.iter().map(|tile| tile.log).sum::<f64>() / self.tiles.len() as f64;
        for tile in &self.tiles {
            let (x, y) = (x_of(tile.place[1]), y_of(tile.place[0]));
            let corners = [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)];
            let strength = (tile.log - mean) / FULL_COLOUR_RATIO.ln();
            canvas.draw(&Rectangle::new(corners, shade(strength).filled()))?;
            canvas.draw(&Rectangle::new(corners, BLACK.mix(0.3)))?;
            let (figure, interval) = tile.text.split_once(' ').unwrap_or((&tile.text, ""));
            centred(figure, 28, (x, y - 9))?;
            centred(interval, 16, (x, y + 15))?;
        }
        Ok(())
    }
}

fn draw_scale(canvas: &Canvas) -> Drawn {
    const STEPS: i32 = 5;
    const SWATCH: i32 = 18;
    let (centre, y) = (GRID_LEFT.midpoint(GRID_RIGHT), HEIGHT - 28);
    for step in -STEPS..=STEPS {
        let x = centre + step * SWATCH;
        let corners = [(x - SWATCH / 2, y - 8), (x + SWATCH / 2, y + 8)];
        canvas
            .draw(&Rectangle::new(corners, shade(f64::from(step) / f64::from(STEPS)).filled()))?;
    }
    let reach = (STEPS + 1) * SWATCH;
    let slower = format!("{FULL_COLOUR_RATIO} times slower than the mean");
    canvas.draw_text(&slower, &font(15, HPos::Right), (centre - reach, y))?;
    let faster = format!("{FULL_COLOUR_RATIO} times faster");
    canvas.draw_text(&faster, &font(15, HPos::Left), (centre + reach, y))
}

fn shade(strength: f64) -> RGBColor {
    tint(if strength < 0.0 { SLOWER } else { FASTER }, strength.abs().min(1.0))
}
