//! Forest plots: a row for each comparison, with its ratios and their intervals.

use std::io;

use plotters::coord::combinators::WithKeyPoints;
use plotters::coord::types::RangedCoordi32;
use plotters::prelude::*;

use super::canvas::{Canvas, Drawn, GRID, INK, LETTER, LINE, Size, bold, centred, draw_lines};
use super::canvas::{font, picture, shorten, widest, wrap};
use super::legend::Legend;
use super::ratio::{Ratio, Scale, figure};

const ACCENT: RGBColor = RGBColor(0x00, 0x72, 0xb2);
const BAND: RGBColor = RGBColor(0xf4, 0xf4, 0xf4);

/// The height of the panels' names, and that of an axis with its labels.
const NAMES: i32 = 20;
const AXIS: i32 = 26;
/// The space that a row or a heading has besides its lines of text.
const SPACE: i32 = 6;

/// A panel's plotting area. The y coordinate is in pixels from its top.
type Panel<'a> =
    DrawingArea<SVGBackend<'a>, Cartesian2d<WithKeyPoints<LogCoord<f64>>, RangedCoordi32>>;

/// Rows of ratios, in panels that share a logarithmic scale.
#[derive(Clone, Debug)]
pub struct Forest {
    /// The first line above the plot.
    pub title: String,
    /// The second line.
    pub subtitle: String,
    /// The names of the panels, from left to right.
    pub panels: Vec<String>,
    /// From top to bottom.
    pub groups: Vec<ForestGroup>,
}

/// Rows under one heading.
#[derive(Clone, Debug)]
pub struct ForestGroup {
    /// The heading. An empty one is not drawn.
    pub title: String,
    /// From top to bottom.
    pub rows: Vec<ForestRow>,
}

/// One comparison.
#[derive(Clone, Debug)]
pub struct ForestRow {
    /// What is compared. A long label is wrapped.
    pub label: String,
    /// One for each panel. `None` is "not compared".
    pub ratios: Vec<Option<Ratio>>,
    /// Whether the point in the first panel is filled.
    pub is_detected: bool,
}

/// A row or, without one, a heading, in its place.
struct Strip<'a> {
    row: Option<&'a ForestRow>,
    lines: Vec<String>,
    top: i32,
    bottom: i32,
}

impl Forest {
    /// Draws the plot. Its height follows the number of rows.
    pub fn to_svg_at(&self, size: Size) -> io::Result<String> {
        let rows = || self.groups.iter().flat_map(|group| &group.rows);
        let ratios =
            Vec::from_iter(rows().map(|row| row.ratios.iter().flatten().copied().collect()));
        let scale = Scale::new(&ratios);
        let panel_width =
            size.pick(120, 96).min(size.inner_width() * 3 / 4 / self.panels.len().max(1) as i32);
        let panels_left = size.inner_width() - panel_width * self.panels.len() as i32;
        let figures = size.pick(widest(rows().filter_map(first_figure)), 0);
        let strips = self.strips(panels_left - figures - size.pick(LETTER, 0), size.inner_width());
        let rows_height = strips.last().map_or(SPACE, |strip| strip.bottom);
        let legend = self.legend(&ratios.concat(), &scale, size);
        let height = NAMES + rows_height + 2 * AXIS + 4 + legend.height();

        picture(size, [&self.title, &self.subtitle], height, |canvas| {
            let body = canvas.margin(NAMES + AXIS, 0, 0, 0);
            draw_bands(&body, &strips)?;
            for (index, name) in self.panels.iter().enumerate() {
                let corner = (panels_left + index as i32 * panel_width, 0);
                let area =
                    canvas.clone().shrink(corner, (panel_width, NAMES + rows_height + 2 * AXIS));
                let name = shorten(name, panel_width - LETTER);
                area.draw_text(&name, &centred(bold()), (panel_width / 2, 4))?;
                draw_panel(&area.margin(NAMES, 0, 3, 3), index, &strips, &scale)?;
            }
            let figures_left = (size == Size::Page).then_some(panels_left - figures);
            if let Some((left, name)) =
                figures_left.filter(|_| figures > 0).zip(self.panels.first())
            {
                canvas.draw_text(&shorten(name, figures - LETTER), &bold(), (left, 4))?;
            }
            strips.iter().try_for_each(|strip| strip.draw_text(&body, figures_left))?;
            legend.draw(canvas, |index, (x, y)| {
                let [inside, outline] = point(index == 0);
                EmptyElement::at((x + 6, y)) + inside + outline
            })
        })
    }

    /// The headings and rows from top to bottom, with their text wrapped to these widths.
    fn strips(&self, label_width: i32, heading_width: i32) -> Vec<Strip<'_>> {
        let (mut strips, mut top) = (Vec::new(), 0);
        for group in &self.groups {
            // Bold letters are an eighth wider.
            let heading = Some((None, wrap(&group.title, heading_width * 8 / 9)));
            let rows = group.rows.iter().map(|row| (Some(row), wrap(&row.label, label_width)));
            for (row, lines) in heading.into_iter().filter(|it| !it.1.is_empty()).chain(rows) {
                let bottom = top + lines.len().max(1) as i32 * LINE + SPACE;
                strips.push(Strip { row, lines, top, bottom });
                top = bottom;
            }
        }
        strips
    }

    fn legend(&self, ratios: &[Ratio], scale: &Scale, size: Size) -> Legend {
        let ends = || ratios.iter().filter_map(Ratio::ends).flat_map(<[f64; 2]>::from);
        let means = ratios.iter().filter(|ratio| ratio.has_value()).map(|ratio| ratio.mean);
        let mut note = String::from("Logarithmic scale. The dark line is no change.");
        if ends().next().is_some() {
            note += "\nBars: 95% intervals.";
        }
        if ends().chain(means).any(|ratio| scale.clamp(ratio) != ratio) {
            note += " Arrows: off the scale.";
        }
        let detected = format!("{}: change detected", self.panels.first().map_or("", |name| name));
        Legend::new(&[&detected, "not detected"], 2 * LETTER, &note, size)
    }
}

impl Strip<'_> {
    /// Draws the heading, or the row's label and, at `figures_left`, its first ratio as text.
    fn draw_text(&self, canvas: &Canvas, figures_left: Option<i32>) -> Drawn {
        let corner = (0, self.top + SPACE);
        let Some(row) = self.row else {
            // This hides the panels' grid lines, which would cross the heading.
            let corners = [(0, self.top + 1), (canvas.dim_in_pixel().0 as i32, self.bottom)];
            canvas.draw(&Rectangle::new(corners, WHITE.filled()))?;
            return draw_lines(canvas, &self.lines, &bold(), corner);
        };
        draw_lines(canvas, &self.lines, &font(), corner)?;
        let Some((left, text)) = figures_left.zip(first_figure(row)) else { return Ok(()) };
        canvas.draw_text(&text, &font(), (left, self.top.midpoint(self.bottom) - 5))
    }
}

fn first_figure(row: &ForestRow) -> Option<String> {
    row.ratios.first()?.filter(Ratio::has_value).map(figure)
}

/// Shades every other row of each group.
fn draw_bands(canvas: &Canvas, strips: &[Strip]) -> Drawn {
    let groups = strips.split(|strip| strip.row.is_none());
    groups.flat_map(|rows| rows.iter().step_by(2)).try_for_each(|strip| {
        let corners = [(0, strip.top), (canvas.dim_in_pixel().0 as i32, strip.bottom)];
        canvas.draw(&Rectangle::new(corners, BAND.filled()))
    })
}

/// Draws the axes of the panel with this index, and each row's ratio in it.
fn draw_panel(canvas: &Canvas, index: usize, strips: &[Strip], scale: &Scale) -> Drawn {
    let height = canvas.dim_in_pixel().1 as i32 - 2 * AXIS;
    let ratios = scale.range().log_scale().with_key_points(scale.0.iter().map(|it| it.0).collect());
    let mut frame = ChartBuilder::on(canvas)
        .top_x_label_area_size(AXIS)
        .x_label_area_size(AXIS)
        .build_cartesian_2d(ratios, height..0)?;
    frame
        .configure_mesh()
        .disable_y_mesh()
        .bold_line_style(GRID)
        .label_style(font())
        .x_label_formatter(&|x| scale.0.iter().filter(|it| it.0 == *x).map(|it| &*it.1).collect())
        .draw()?;
    let panel = frame.plotting_area();
    panel.draw(&PathElement::new([(1.0, 0), (1.0, height)], INK.mix(0.6)))?;
    for strip in strips {
        let (Some(row), y) = (strip.row, strip.top.midpoint(strip.bottom)) else { continue };
        match row.ratios.get(index).copied().flatten() {
            Some(ratio) if ratio.has_value() => {
                draw_ratio(panel, scale, ratio, y, (index == 0).then_some(row.is_detected))?;
            }
            given => {
                let text = if given.is_some() { "no value" } else { "not compared" };
                let middle = (scale.range().start * scale.range().end).sqrt();
                panel.draw(&Text::new(text, (middle, y - 5), centred(font())))?;
            }
        }
    }
    Ok(())
}

/// Draws an interval and its mean. Only the first panel says whether a change `is_detected`.
fn draw_ratio(
    panel: &Panel,
    scale: &Scale,
    ratio: Ratio,
    y: i32,
    is_detected: Option<bool>,
) -> Drawn {
    let colour = if is_detected.is_some() { ACCENT } else { INK };
    let at = |ratio: f64| (scale.clamp(ratio), y);
    let (low, high) = ratio.ends().unwrap_or((ratio.mean, ratio.mean));
    panel.draw(&PathElement::new([at(low), at(high)], colour.stroke_width(2)))?;
    for (end, inward) in [(low.min(ratio.mean), 7), (high.max(ratio.mean), -7)] {
        if (scale.clamp(end) - end) * f64::from(inward) > 0.0 {
            let arrow = Polygon::new([(0, 0), (inward, -4), (inward, 4)], colour.filled());
            panel.draw(&(EmptyElement::at(at(end)) + arrow))?;
        }
    }
    let mean = EmptyElement::at(at(ratio.mean));
    match is_detected.map(point) {
        _ if scale.clamp(ratio.mean) != ratio.mean => Ok(()),
        Some([inside, outline]) => panel.draw(&(mean + inside + outline)),
        None => panel.draw(&(mean + Rectangle::new([(-3, -3), (3, 3)], INK.filled()))),
    }
}

/// The inside and the outline of a point, which is filled if its change was detected.
fn point(is_detected: bool) -> [Circle<(i32, i32), i32>; 2] {
    let inside = if is_detected { ACCENT } else { WHITE };
    [Circle::new((0, 0), 4, inside.filled()), Circle::new((0, 0), 4, ACCENT)]
}
