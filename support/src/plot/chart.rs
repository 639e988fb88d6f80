//! Line and scatter charts, against the worker count or another setting.

use std::fmt::Display;
use std::io;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::canvas::{Canvas, Drawn, HEIGHT, INK, TOP, WIDTH, font, picture};
use super::style::SeriesStyle;

const LEGEND_WIDTH: i32 = 152;
/// The width of a legend's line with its margins, and that of one letter, in pixels.
const LEGEND_KEY: i32 = 80;
const LEGEND_LETTER: i32 = 8;
const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);
/// The greatest sideways offset between neighbouring series, and across all of them, in pixels.
const WIDEST_DODGE: f64 = 10.0;
const WIDEST_CLUSTER: f64 = 80.0;
/// The share of that offset used over steps, where it only has to separate the error bars.
const STEP_DODGE: f64 = 0.3;

type Frame<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Axis, RangedCoordf64>>;

/// Several series, on a y axis that starts at zero.
#[derive(Clone, Debug)]
pub struct Chart {
    /// The first line above the chart.
    pub title: String,
    /// The second line.
    pub subtitle: String,
    /// The name of the y axis.
    pub y_label: String,
    /// What changes from left to right.
    pub x_axis: XAxis,
    /// Whether lines join the points of a series.
    pub joined: bool,
    /// In the order of the legend.
    pub series: Vec<Series>,
}

/// The horizontal axis.
#[derive(Clone, Debug)]
pub enum XAxis {
    /// Worker counts in rising order, and the first that is shaded as oversubscribed.
    Workers(Vec<u32>, Option<u32>),
    /// The axis's name, and the labels of its evenly spaced steps.
    Steps(&'static str, Vec<String>),
}

impl XAxis {
    /// A step for each of the values.
    pub fn steps(name: &'static str, values: impl IntoIterator<Item: Display>) -> Self {
        Self::Steps(name, values.into_iter().map(|value| value.to_string()).collect())
    }
}

/// One entry of the legend, and its points.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// How it is drawn.
    pub style: SeriesStyle,
    /// From left to right.
    pub points: Vec<Point>,
}

/// A point of a series.
#[derive(Clone, Debug)]
pub struct Point {
    /// A worker count, or the index of a step.
    pub x: u32,
    /// A finite value.
    pub y: f64,
    /// The ends of its 95% interval.
    pub interval: Option<(f64, f64)>,
}

impl Chart {
    /// Draws the chart.
    pub fn to_svg(&self) -> io::Result<String> {
        picture(&self.title, &self.subtitle, |canvas| {
            let axis = match &self.x_axis {
                XAxis::Workers(counts, _) => Axis::of_workers(counts),
                XAxis::Steps(_, labels) => Axis::of_steps(labels.len()),
            };
            let frame = self.draw_frame(canvas, &axis)?;
            let width = f64::from(frame.plotting_area().dim_in_pixel().0);
            let (points_apart, lines_apart) = self.dodge(width * axis.narrowest_gap());
            // All lines go under all points, so that no series covers one that it coincides with.
            if self.joined {
                for (series, style, shift) in self.side_by_side(lines_apart) {
                    let points = series.points.iter().map(|p| pixel(&frame, p.x, p.y, shift));
                    style.draw_line(canvas, points.collect())?;
                }
            }
            for (series, style, shift) in self.side_by_side(points_apart) {
                for point in &series.points {
                    self.draw_point(canvas, point, style, |y| pixel(&frame, point.x, y, shift))?;
                }
            }
            self.draw_legend(canvas)
        })
    }

    /// How far apart the points of neighbouring series stand, and how far their lines.
    fn dodge(&self, pixels_between_counts: f64) -> (f64, f64) {
        let fitting = pixels_between_counts / (self.series.len() + 1) as f64;
        let clear = (WIDEST_CLUSTER / self.series.len() as f64).min(WIDEST_DODGE);
        if let XAxis::Steps(..) = self.x_axis {
            let apart = fitting.min(clear) * STEP_DODGE;
            return (apart, apart);
        }
        match (fitting >= 1.5 * clear, self.joined) {
            (true, _) => (clear, clear),
            // Sloping lines that are shifted by less than a marker look like different values.
            (false, true) => (0.7 * fitting.min(clear), 0.0),
            (false, false) => (fitting.min(clear), 0.0),
        }
    }

    /// Each series with its style, and its shift sideways in pixels.
    fn side_by_side(&self, apart: f64) -> impl Iterator<Item = (&Series, SeriesStyle, i32)> {
        let middle = (self.series.len() as f64 - 1.0) / 2.0;
        let shift = move |index: usize| ((index as f64 - middle) * apart).round() as i32;
        self.series.iter().enumerate().map(move |(i, series)| (series, series.style, shift(i)))
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    fn legend_width(&self) -> i32 {
        let XAxis::Steps(..) = self.x_axis else { return LEGEND_WIDTH };
        let letters = self.series.iter().map(|series| series.name.chars().count()).max();
        (LEGEND_KEY + LEGEND_LETTER * letters.unwrap_or(0) as i32).clamp(LEGEND_WIDTH, WIDTH / 2)
    }

    /// The top of the y axis. It leaves room for intervals, up to 30% above the highest point.
    fn y_max(&self) -> f64 {
        let highest = self.points().map(|point| point.y).reduce(f64::max).unwrap_or(1.0);
        let reach =
            self.points().filter_map(|point| Some(point.interval?.1)).fold(highest, f64::max);
        if highest > 0.0 { 1.05 * reach.min(1.3 * highest) } else { 1.0 }
    }

    fn draw_frame<'a, 'b>(&self, canvas: &'a Canvas<'b>, axis: &Axis) -> Drawn<Frame<'a, 'b>> {
        let name = match self.x_axis {
            XAxis::Workers(..) if axis.is_logarithmic() => "Workers (logarithmic)",
            XAxis::Workers(..) => "Workers",
            XAxis::Steps(name, _) => name,
        };
        let label = |&at: &f64| match &self.x_axis {
            XAxis::Workers(..) => at.to_string(),
            XAxis::Steps(_, labels) => labels[at as usize].clone(),
        };
        let mut frame = ChartBuilder::on(canvas)
            .margin_top(TOP)
            .margin_left(10)
            .margin_right(self.legend_width())
            .margin_bottom(6)
            .x_label_area_size(46)
            .y_label_area_size(66)
            .build_cartesian_2d(axis.clone(), 0.0..self.y_max())?;
        frame
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(("sans-serif", 16).into_font().color(&INK))
            .y_label_formatter(&|&value| tick_label(value))
            .x_label_formatter(&label)
            .x_desc(name)
            .y_desc(&self.y_label)
            .draw()?;
        if let XAxis::Workers(ref counts, Some(first)) = self.x_axis {
            let (columns, rows) = frame.plotting_area().get_pixel_range();
            let x = |count: u32| frame.backend_coord(&(f64::from(count), 0.0)).0;
            let before = counts.iter().rfind(|&&count| count < first);
            let left = before.map_or(columns.start, |&count| x(count).midpoint(x(first)));
            let corners = [(left, rows.start), (columns.end, rows.end)];
            canvas.draw(&Rectangle::new(corners, BLACK.mix(0.05).filled()))?;
            let corner = (columns.end - 6, rows.end - 12);
            canvas.draw_text("oversubscribed", &font(15, HPos::Right), corner)?;
        }
        Ok(frame)
    }

    fn draw_point(
        &self,
        canvas: &Canvas,
        point: &Point,
        style: SeriesStyle,
        pixel: impl Fn(f64) -> (i32, i32),
    ) -> Drawn {
        if let Some((low, high)) = point.interval {
            canvas.draw(&PathElement::new([pixel(low), pixel(high)], style.colour().mix(0.4)))?;
        }
        style.draw_marker(canvas, pixel(point.y), if self.joined { 1.0 } else { 0.7 })
    }

    fn draw_legend(&self, canvas: &Canvas) -> Drawn {
        let left = WIDTH - self.legend_width() + 12;
        let step = ((HEIGHT - TOP - 50) / self.series.len().max(1) as i32).min(24);
        let mut y = TOP + 10;
        for Series { name, style, .. } in &self.series {
            if self.joined {
                style.draw_line(canvas, vec![(left, y), (left + 52, y)])?;
            }
            style.draw_marker(canvas, (left + 26, y), 1.0)?;
            canvas.draw_text(name, &font(16, HPos::Left), (left + 60, y))?;
            y += step;
        }
        if self.points().any(|point| point.interval.is_some()) {
            canvas.draw_text("Bars: 95% intervals", &font(15, HPos::Left), (left, y + 8))?;
        }
        Ok(())
    }
}

fn pixel(frame: &Frame, at: u32, value: f64, shift: i32) -> (i32, i32) {
    let (x, y) = frame.backend_coord(&(f64::from(at), value.min(frame.y_range().end)));
    (x + shift, y)
}

/// A tick's label, without floating-point noise: "0.3", "2.5 M".
fn tick_label(value: f64) -> String {
    let units = [(1e9, " G"), (1e6, " M"), (1e3, " k")];
    let (size, unit) = units.into_iter().find(|(size, _)| value >= *size).unwrap_or((1.0, ""));
    format!("{}{unit}", (value / size * 1000.0).round() / 1000.0)
}
