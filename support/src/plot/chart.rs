//! Line and scatter charts, against the worker count or another setting.

use std::fmt::Display;
use std::io;

use plotters::coord::combinators::WithKeyPoints;
use plotters::coord::types::{RangedCoordf64, RangedCoordi32};
use plotters::prelude::*;

use super::canvas::{Canvas, Drawn, GRID, LETTER, LINE, Size, font, picture, shorten, widest};
use super::legend::Legend;
use super::style::SeriesStyle;

/// The room for the y axis's name and labels, and for those of the x axis.
const Y_LABELS: i32 = 66;
const X_LABELS: i32 = 46;
/// The most room for the label of a step.
const STEP_LABEL: i32 = 64;
/// The ratio of the most workers to the fewest from which the x axis is logarithmic.
const LOGARITHMIC_FROM: u32 = 32;
/// The share of the x axis that is left empty at each end.
const PADDING: f64 = 0.09;
/// The length of the line in the legend.
const KEY_LINE: i32 = 40;

/// The x coordinate is in pixels, because series are shifted sideways by the size of a marker.
type Frame<'a, 'b> =
    ChartContext<'a, SVGBackend<'b>, Cartesian2d<WithKeyPoints<RangedCoordi32>, RangedCoordf64>>;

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

    fn is_logarithmic(&self) -> bool {
        let Self::Workers(counts, _) = self else { return false };
        let ends = counts.first().zip(counts.last());
        ends.is_some_and(|(&first, &last)| first > 0 && last / first >= LOGARITHMIC_FROM)
    }

    fn name(&self) -> &str {
        match self {
            Self::Workers(..) if self.is_logarithmic() => "Workers (logarithmic)",
            Self::Workers(..) => "Workers",
            Self::Steps(name, _) => name,
        }
    }

    /// Each worker count or step, with its label.
    fn ticks(&self) -> Vec<(u32, String)> {
        match self {
            Self::Workers(counts, _) => counts.iter().map(|&it| (it, it.to_string())).collect(),
            Self::Steps(_, all) => {
                (0..).zip(all.iter().map(|it| shorten(it, STEP_LABEL))).collect()
            }
        }
    }

    /// Returns the function that places a worker count or step on an axis of `width` pixels.
    fn placement(&self, width: i32) -> impl Fn(u32) -> i32 {
        let is_logarithmic = self.is_logarithmic();
        let scale = move |x: u32| if is_logarithmic { f64::from(x).ln() } else { f64::from(x) };
        let ticks = self.ticks();
        let [first, last] =
            [ticks.first(), ticks.last()].map(|it| it.map_or(0.0, |it| scale(it.0)));
        move |x| {
            let share = if first < last { (scale(x) - first) / (last - first) } else { 0.5 };
            (f64::from(width) * (PADDING + (1.0 - 2.0 * PADDING) * share).clamp(0.0, 1.0)) as i32
        }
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
    /// Draws the chart.
    pub fn to_svg_at(&self, size: Size) -> io::Result<String> {
        let names = Vec::from_iter(self.series.iter().map(|series| series.name.as_str()));
        let has_bars = self.points().any(|point| point.interval.is_some());
        let note = if has_bars { "Bars: 95% intervals" } else { "" };
        let legend = Legend::new(&names, KEY_LINE + LETTER, note, size);
        let height = size.pick(390, 330);
        let length = if self.joined { KEY_LINE } else { 0 };
        picture(size, [&self.title, &self.subtitle], height + legend.height(), |canvas| {
            self.draw(&canvas.margin(6, legend.height() + 8, 0, 0))?;
            legend.draw(canvas, move |index, at| {
                let (inside, outline) = self.series[index].style.marker((KEY_LINE / 2, 0), 1.0);
                let line = self.series[index].style.line(vec![(0, 0), (length, 0)]);
                EmptyElement::at(at) + line + inside + outline
            })
        })
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(Series::finite_points)
    }

    /// The top of the y axis. It leaves room for every interval that has an end.
    fn y_max(&self) -> f64 {
        let highest = self.points().map(|point| point.y).reduce(f64::max).unwrap_or(1.0);
        let ends = self.points().filter_map(|point| Some(point.interval?.1));
        let reach = ends.filter(|end| end.is_finite()).fold(highest, f64::max);
        // Plotters can't find ticks for a range near the limits of `f64`.
        if highest > 0.0 { (1.05 * reach).clamp(1e-100, 1e100) } else { 1.0 }
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let (width, height) = canvas.dim_in_pixel();
        let width = width as i32 - Y_LABELS;
        let place = self.x_axis.placement(width);
        let mut ticks =
            Vec::from_iter(self.x_axis.ticks().into_iter().map(|(x, it)| (place(x), it)));
        let gap = ticks.windows(2).map(|pair| pair[1].0 - pair[0].0).min().unwrap_or(width);
        let label_width = widest(ticks.iter().map(|(_, label)| label)) + LETTER / 2;
        ticks.dedup_by(|next, kept| next.0 - kept.0 < label_width);

        let x_range = (0..width).with_key_points(ticks.iter().map(|&(x, _)| x).collect());
        let mut frame = ChartBuilder::on(canvas)
            .x_label_area_size(X_LABELS)
            .y_label_area_size(Y_LABELS)
            .build_cartesian_2d(x_range, 0.0..self.y_max())?;
        frame
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(font())
            .x_label_formatter(&|x| ticks.iter().filter(|it| it.0 == *x).map(|it| &*it.1).collect())
            .y_label_formatter(&|&value| tick_label(value))
            .x_desc(self.x_axis.name())
            .y_desc(shorten(&self.y_label, height as i32 - X_LABELS + 2 * LINE))
            .draw()?;
        if let XAxis::Workers(ref counts, Some(first)) = self.x_axis {
            let before = counts.iter().rfind(|&&count| count < first);
            let left = before.map_or(0, |&count| place(count).midpoint(place(first)));
            shade_oversubscribed(&frame, left, width)?;
        }
        self.draw_series(&frame, place, gap)
    }

    /// Draws the series side by side, so that equal values don't hide each other. `gap` is the least
    /// distance between two worker counts or steps.
    fn draw_series(&self, frame: &Frame, place: impl Fn(u32) -> i32, gap: i32) -> Drawn {
        let count = self.series.len() as f64;
        let wanted = if let XAxis::Steps(..) = self.x_axis { 3.0 } else { 10.0 };
        let wanted = f64::min(wanted, 80.0 / count);
        let apart = wanted.min(0.7 * f64::from(gap) / (count + 1.0));
        let shift = |index: usize| ((index as f64 - (count - 1.0) / 2.0) * apart).round() as i32;
        let (area, top) = (frame.plotting_area(), frame.y_range().end);
        let base = area.get_base_pixel();
        let pixel = |x: u32, y: f64, shift: i32| {
            let (x, y) = area.map_coordinate(&(place(x) + shift, y.clamp(0.0, top)));
            (x - base.0, y - base.1)
        };
        let canvas = area.strip_coord_spec();
        // All lines go under all markers, so that no series covers one that it coincides with.
        for (index, series) in self.series.iter().enumerate().filter(|_| self.joined) {
            // Sloping lines that are shifted by less than a marker would look like different values.
            let shift = if apart < wanted { 0 } else { shift(index) };
            let points = series.finite_points().map(|point| pixel(point.x, point.y, shift));
            canvas.draw(&series.style.line(points.collect()))?;
        }
        for (index, series) in self.series.iter().enumerate() {
            for point in series.finite_points() {
                let at = |y| pixel(point.x, y, shift(index));
                if let Some((a, b)) = point.interval.filter(|(a, b)| !a.is_nan() && !b.is_nan()) {
                    canvas
                        .draw(&PathElement::new([at(a), at(b)], series.style.colour().mix(0.4)))?;
                }
                let scale = if self.joined { 1.0 } else { 0.7 };
                let (inside, outline) = series.style.marker((0, 0), scale);
                canvas.draw(&(EmptyElement::at(at(point.y)) + inside + outline))?;
            }
        }
        Ok(())
    }
}

fn shade_oversubscribed(frame: &Frame, left: i32, right: i32) -> Drawn {
    let (area, text) = (frame.plotting_area(), "oversubscribed");
    let corners = [(left, 0.0), (right, frame.y_range().end)];
    area.draw(&Rectangle::new(corners, BLACK.mix(0.05).filled()))?;
    let label = Text::new(text, (-widest([text]), -LINE - 4), font());
    area.draw(&(EmptyElement::at((right, 0.0)) + label))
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
