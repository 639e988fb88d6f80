//! SVG plots. No font is read, so they are the same on every machine.

mod axis;
mod heat_map;
mod lines;
mod look;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub(super) use self::heat_map::{HeatMap, Tile};
pub(super) use self::lines::{Across, Mark, Plot, Series};
pub(super) use self::look::Look;

pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const WIDTH: i32 = 720;
const HEIGHT: i32 = 460;
/// Where the titles end and the drawing begins.
const TOP: i32 = 62;
const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);

/// A titled picture on white, which keeps it readable on a dark page.
fn picture(title: &str, subtitle: &str, draw: impl FnOnce(&Canvas) -> Drawn) -> Drawn<String> {
    let mut svg = String::new();
    {
        let size = (WIDTH as u32, HEIGHT as u32);
        let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        canvas.fill(&WHITE)?;
        canvas.draw_text(title, &font(22, HPos::Left), (16, 20))?;
        let subtitle = crate::input::text::printable(subtitle);
        canvas.draw_text(&subtitle, &font(16, HPos::Left), (16, 42))?;
        draw(&canvas)?;
        canvas.present()?;
    }
    Ok(svg)
}

fn font(size: u32, anchor: HPos) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK).pos(Pos::new(anchor, VPos::Center))
}
