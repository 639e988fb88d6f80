//! Line and scatter charts, against the worker count or another setting.

use std::fmt::Display;
use std::io;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, PADDING};
use super::canvas::{Canvas, Drawn, GRID, INK, NORMAL, SMALL, Size, font, picture};
use super::fit::{shorten, widest};
use super::legend::{Legend, NARROWEST};
use super::style::SeriesStyle;

/// The room for the y axis's name and labels, and for those of the x axis.
const Y_LABELS: i32 = 66;
const X_LABELS: i32 = 46;
/// The width up to which a step's label is never shortened.
const SHORT_LABEL: i32 = 64;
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
    /// The value. A point that is not finite is left out.
    pub y: f64,
    /// The ends of its 95% interval.
    pub interval: Option<(f64, f64)>,
}

impl Series {
    fn finite_points(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(|point| point.y.is_finite())
    }
}

impl Chart {
    /// Draws the chart at the size of a page.
    pub fn to_svg(&self) -> io::Result<String> {
        self.to_svg_at(Size::Page)
    }

    /// Draws the chart.
    pub fn to_svg_at(&self, size: Size) -> io::Result<String> {
        let legend = self.legend(size);
        let height = size.pick(398, 330);
        let titles = [self.title.as_str(), &self.subtitle];
        picture(size, titles, height + legend.height_below(), |canvas, top| {
            let (left, right) = (size.pick(10, 2), legend.beside.unwrap_or(size.margin()));
            let (axis, labels) = self.axis(size, size.width() - left - Y_LABELS - right, right);
            let mut frame = ChartBuilder::on(canvas)
                .margin_top(top)
                .margin_left(left)
                .margin_right(right)
                .margin_bottom(6 + legend.height_below())
                .x_label_area_size(X_LABELS)
                .y_label_area_size(Y_LABELS)
                .build_cartesian_2d(axis.clone(), 0.0..self.y_max())?;
            self.draw_frame(canvas, &mut frame, &axis, &labels)?;
            let width = f64::from(frame.plotting_area().dim_in_pixel().0);
            let (points_apart, lines_apart) = self.dodge(width * axis.narrowest_gap());
            // All lines go under all points, so that no series covers one that it coincides with.
            if self.joined {
                for (series, style, shift) in self.side_by_side(lines_apart) {
                    let points = series.finite_points().map(|p| pixel(&frame, p.x, p.y, shift));
                    style.draw_line(canvas, points.collect())?;
                }
            }
            for (series, style, shift) in self.side_by_side(points_apart) {
                for point in series.finite_points() {
                    self.draw_point(canvas, point, style, |y| pixel(&frame, point.x, y, shift))?;
                }
            }
            legend.draw(canvas, top, top + height, self.joined)
        })
    }

    /// The x axis for `width` pixels with a `margin` to their right, and the labels of its steps.
    fn axis(&self, size: Size, width: i32, margin: i32) -> (Axis, Vec<String>) {
        let (mut axis, labels, needed, is_roomy) = match &self.x_axis {
            XAxis::Workers(counts, _) => {
                let needed = widest(counts.iter().map(u32::to_string), NORMAL);
                (Axis::of_workers(counts), Vec::new(), needed, margin <= NARROWEST)
            }
            XAxis::Steps(_, labels) => {
                let axis = Axis::of_steps(labels.len());
                let between = (axis.narrowest_gap() * f64::from(width)) as i32 - 5;
                let at_ends = 2 * ((PADDING * f64::from(width)) as i32 + margin.min(Y_LABELS));
                let room = between.min(at_ends).max(SHORT_LABEL);
                let is_short = widest(labels, NORMAL) <= SHORT_LABEL;
                let labels = Vec::from_iter(labels.iter().map(|it| shorten(it, NORMAL, room)));
                let needed = widest(&labels, NORMAL);
                (axis, labels, needed, is_short)
            }
        };
        if size == Size::Column || !is_roomy {
            axis.label_width = f64::from(needed + 4) / f64::from(width);
        }
        (axis, labels)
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
        self.series.iter().flat_map(Series::finite_points)
    }

    fn legend(&self, size: Size) -> Legend<'_> {
        let entries = self.series.iter().map(|series| (series.name.as_str(), series.style));
        let has_bars = self.points().any(|point| point.interval.is_some());
        let note = has_bars.then_some("Bars: 95% intervals");
        Legend::new(entries.collect(), note, size, matches!(self.x_axis, XAxis::Steps(..)))
    }

    /// The top of the y axis. It leaves room for every interval that has an end.
    fn y_max(&self) -> f64 {
        let highest = self.points().map(|point| point.y).reduce(f64::max).unwrap_or(1.0);
        let ends = self.points().filter_map(|point| Some(point.interval?.1));
        let reach = ends.filter(|end| end.is_finite()).fold(highest, f64::max);
        // Plotters can't find ticks for a range near the limits of `f64`.
        if highest > 0.0 { (1.05 * reach).clamp(1e-100, 1e100) } else { 1.0 }
    }

    fn draw_frame(
        &self,
        canvas: &Canvas,
        frame: &mut Frame,
        axis: &Axis,
        labels: &[String],
    ) -> Drawn {
        let name = match self.x_axis {
            XAxis::Workers(..) if axis.is_logarithmic() => "Workers (logarithmic)",
            XAxis::Workers(..) => "Workers",
            XAxis::Steps(name, _) => name,
        };
        let label = |&at: &f64| match &self.x_axis {
            XAxis::Workers(..) => at.to_string(),
            XAxis::Steps(..) => labels[at as usize].clone(),
        };
        let height = frame.plotting_area().dim_in_pixel().1 as i32;
        frame
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(("sans-serif", NORMAL).into_font().color(&INK))
            .y_label_formatter(&|&value| tick_label(value))
            .x_label_formatter(&label)
            .x_desc(name)
            .y_desc(shorten(&self.y_label, NORMAL, height + 16))
            .draw()?;
        if let XAxis::Workers(ref counts, Some(first)) = self.x_axis {
            let (columns, rows) = frame.plotting_area().get_pixel_range();
            let x = |count: u32| frame.backend_coord(&(f64::from(count), 0.0)).0;
            let before = counts.iter().rfind(|&&count| count < first);
            let left = before.map_or(columns.start, |&count| x(count).midpoint(x(first)));
            let corners = [(left, rows.start), (columns.end, rows.end)];
            canvas.draw(&Rectangle::new(corners, BLACK.mix(0.05).filled()))?;
            let corner = (columns.end - 6, rows.end - 12);
            canvas.draw_text("oversubscribed", &font(SMALL, HPos::Right), corner)?;
        }
        Ok(())
    }

    fn draw_point(
        &self,
        canvas: &Canvas,
        point: &Point,
        style: SeriesStyle,
        pixel: impl Fn(f64) -> (i32, i32),
    ) -> Drawn {
        if let Some((low, high)) = point.interval.filter(|(a, b)| !a.is_nan() && !b.is_nan()) {
            canvas.draw(&PathElement::new([pixel(low), pixel(high)], style.colour().mix(0.4)))?;
        }
        style.draw_marker(canvas, pixel(point.y), if self.joined { 1.0 } else { 0.7 })
    }
}

fn pixel(frame: &Frame, at: u32, value: f64, shift: i32) -> (i32, i32) {
    let (x, y) = frame.backend_coord(&(f64::from(at), value.clamp(0.0, frame.y_range().end)));
    (x + shift, y)
}

/// A tick's label, without floating-point noise: "0.3", "2.5 M".
fn tick_label(value: f64) -> String {
    if value >= 1e12 {
        return format!("{value:.1e}");
    }
    let units = [(1e9, " G"), (1e6, " M"), (1e3, " k")];
    let (size, unit) = units.into_iter().find(|(size, _)| value >= *size).unwrap_or((1.0, ""));
    format!("{}{unit}", (value / size * 1000.0).round() / 1000.0)
}
