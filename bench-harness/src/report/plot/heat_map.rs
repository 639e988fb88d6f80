//! Speed-up in a grid of killer localities by history localities.

use std::collections::BTreeSet;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::look::tint;
use super::{Canvas, Drawn, HEIGHT, TOP, WIDTH, font, picture};
use crate::store::tables::TablesName;

/// The ratio to the mean at which a colour is strongest. It is fixed, so that noise looks pale.
const FULL_COLOUR_RATIO: f64 = 1.25;
const FASTER: RGBColor = RGBColor(0x56, 0xb4, 0xe9);
const SLOWER: RGBColor = RGBColor(0xe6, 0x9f, 0x00);

const GRID_LEFT: i32 = 70;
const GRID_TOP: i32 = TOP + 26;
const GRID_RIGHT: i32 = WIDTH - 30;
const GRID_BOTTOM: i32 = HEIGHT - 56;

pub(crate) struct HeatMap<'a> {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    pub(crate) tiles: Vec<Tile<'a>>,
}

pub(crate) struct Tile<'a> {
    pub(crate) tables: &'a TablesName,
    /// The logarithm of the speed-up.
    pub(crate) log: f64,
    /// The figure, and after a space its interval.
    pub(crate) text: String,
}

impl HeatMap<'_> {
    pub(crate) fn to_svg(&self) -> Drawn<String> {
        picture(&self.title, &self.subtitle, |canvas| {
            self.draw_grid(canvas)?;
            draw_scale(canvas)
        })
    }

    fn draw_grid(&self, canvas: &Canvas) -> Drawn {
        let rows: BTreeSet<_> = self.tiles.iter().map(|tile| &tile.tables.killers).collect();
        let columns: BTreeSet<_> = self.tiles.iter().map(|tile| &tile.tables.history).collect();
        let width = (GRID_RIGHT - GRID_LEFT) / columns.len().max(1) as i32;
        let height = (GRID_BOTTOM - GRID_TOP) / rows.len().max(1) as i32;
        let x_of = |name| {
            GRID_LEFT + width * columns.iter().take_while(|&&n| n < name).count() as i32 + width / 2
        };
        let y_of = |name| {
            GRID_TOP + height * rows.iter().take_while(|&&n| n < name).count() as i32 + height / 2
        };
        let centred = |text: &str, size, at| canvas.draw_text(text, &font(size, HPos::Center), at);
        for &name in &columns {
            centred(&format!("{name}B"), 20, (x_of(name), GRID_TOP - 14))?;
        }
        for &name in &rows {
            centred(&format!("{name}K"), 20, (GRID_LEFT - 28, y_of(name)))?;
        }
        let mean = self.tiles.iter().map(|tile| tile.log).sum::<f64>() / self.tiles.len() as f64;
        for tile in &self.tiles {
            let (x, y) = (x_of(&tile.tables.history), y_of(&tile.tables.killers));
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
