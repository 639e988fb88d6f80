//! A figure against the worker count or another setting, with several series.

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::look::Look;
use super::{Canvas, Drawn, HEIGHT, INK, TOP, WIDTH, font, picture};

const LEGEND_WIDTH: i32 = 152;
/// The room for a legend's line and margins, and for one letter of its name.
const LEGEND_KEY: i32 = 80;
const LEGEND_LETTER: i32 = 8;
const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);
/// The most that neighbouring series are set apart sideways, in pixels.
const WIDEST_DODGE: f64 = 10.0;
const WIDEST_CLUSTER: f64 = 80.0;
/// Curves over steps are steep, so they shift only enough to part their bars.
const STEP_DODGE: f64 = 0.3;

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Axis, RangedCoordf64>>;

pub(crate) struct Plot<'a> {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    pub(crate) axis: String,
    pub(crate) across: Across<'a>,
    /// Whether lines join the marks of a series.
    pub(crate) joined: bool,
    pub(crate) series: Vec<Series>,
}

/// What changes from left to right.
pub(crate) enum Across<'a> {
    Workers { counts: &'a [u32], first_oversubscribed: Option<u32> },
    Steps { name: &'a str, labels: &'a [String] },
}

pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) look: Look,
    pub(crate) marks: Vec<Mark>,
}

pub(crate) struct Mark {
    /// A worker count, or the index of a step.
    pub(crate) at: u32,
    pub(crate) value: f64,
    pub(crate) interval: Option<(f64, f64)>,
}

impl Plot<'_> {
    pub(crate) fn to_svg(&self) -> Drawn<String> {
        picture(&self.title, &self.subtitle, |canvas| {
            let axis = match self.across {
                Across::Workers { counts, .. } => Axis::of_workers(counts),
                Across::Steps { labels, .. } => Axis::of_steps(labels.len()),
            };
            let chart = self.draw_frame(canvas, &axis)?;
            let width = f64::from(chart.plotting_area().dim_in_pixel().0);
            let (marks_apart, lines_apart) = self.dodge(width * axis.narrowest_gap());
            // All lines go under all marks, so that no series covers one that it coincides with.
            if self.joined {
                for (series, look, shift) in self.side_by_side(lines_apart) {
                    let points = series.marks.iter().map(|m| pixel(&chart, m.at, m.value, shift));
                    look.draw_line(canvas, points.collect())?;
                }
            }
            for (series, look, shift) in self.side_by_side(marks_apart) {
                for mark in &series.marks {
                    self.draw_mark(canvas, mark, look, |y| pixel(&chart, mark.at, y, shift))?;
                }
            }
            self.draw_legend(canvas)
        })
    }

    /// How far apart the marks of neighbouring series stand, and how far their lines.
    fn dodge(&self, pixels_between_counts: f64) -> (f64, f64) {
        let fitting = pixels_between_counts / (self.series.len() + 1) as f64;
        let clear = (WIDEST_CLUSTER / self.series.len() as f64).min(WIDEST_DODGE);
        if let Across::Steps { .. } = self.across {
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

    /// Each series with its look, and its shift sideways in pixels.
    fn side_by_side(&self, apart: f64) -> impl Iterator<Item = (&Series, Look, i32)> {
        let middle = (self.series.len() as f64 - 1.0) / 2.0;
        let shift = move |index: usize| ((index as f64 - middle) * apart).round() as i32;
        self.series.iter().enumerate().map(move |(i, series)| (series, series.look, shift(i)))
    }

    fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.series.iter().flat_map(|series| &series.marks)
    }

    fn legend_width(&self) -> i32 {
        let Across::Steps { .. } = self.across else { return LEGEND_WIDTH };
        let letters = self.series.iter().map(|series| series.name.chars().count()).max();
        (LEGEND_KEY + LEGEND_LETTER * letters.unwrap_or(0) as i32).clamp(LEGEND_WIDTH, WIDTH / 2)
    }

    /// Leaves room for intervals, but lets no wild one squash the means.
    fn ceiling(&self) -> f64 {
        let highest = self.marks().map(|mark| mark.value).reduce(f64::max).unwrap_or(1.0);
        let reach = self.marks().filter_map(|mark| Some(mark.interval?.1)).fold(highest, f64::max);
        if highest > 0.0 { 1.05 * reach.min(1.3 * highest) } else { 1.0 }
    }

    fn draw_frame<'a, 'b>(&self, canvas: &'a Canvas<'b>, axis: &Axis) -> Drawn<Chart<'a, 'b>> {
        let name = match self.across {
            Across::Workers { .. } if axis.is_logarithmic() => "Workers (logarithmic)",
            Across::Workers { .. } => "Workers",
            Across::Steps { name, .. } => name,
        };
        let label = |&at: &f64| match self.across {
            Across::Workers { .. } => at.to_string(),
            Across::Steps { labels, .. } => labels[at as usize].clone(),
        };
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(TOP)
            .margin_left(10)
            .margin_right(self.legend_width())
            .margin_bottom(6)
            .x_label_area_size(46)
            .y_label_area_size(66)
            .build_cartesian_2d(axis.clone(), 0.0..self.ceiling())?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(("sans-serif", 16).into_font().color(&INK))
            .y_label_formatter(&|&value| tick_label(value))
            .x_label_formatter(&label)
            .x_desc(name)
            .y_desc(&self.axis)
            .draw()?;
        if let Across::Workers { counts, first_oversubscribed: Some(first) } = self.across {
            let (columns, rows) = chart.plotting_area().get_pixel_range();
            let x = |count: u32| chart.backend_coord(&(f64::from(count), 0.0)).0;
            let before = counts.iter().rfind(|&&count| count < first);
            let left = before.map_or(columns.start, |&count| x(count).midpoint(x(first)));
            let corners = [(left, rows.start), (columns.end, rows.end)];
            canvas.draw(&Rectangle::new(corners, BLACK.mix(0.05).filled()))?;
            let corner = (columns.end - 6, rows.end - 12);
            canvas.draw_text("oversubscribed", &font(15, HPos::Right), corner)?;
        }
        Ok(chart)
    }

    fn draw_mark(
        &self,
        canvas: &Canvas,
        mark: &Mark,
        look: Look,
        pixel: impl Fn(f64) -> (i32, i32),
    ) -> Drawn {
        if let Some((low, high)) = mark.interval {
            canvas.draw(&PathElement::new([pixel(low), pixel(high)], look.colour().mix(0.4)))?;
        }
        look.draw_marker(canvas, pixel(mark.value), if self.joined { 1.0 } else { 0.7 })
    }

    fn draw_legend(&self, canvas: &Canvas) -> Drawn {
        let left = WIDTH - self.legend_width() + 12;
        let step = ((HEIGHT - TOP - 50) / self.series.len().max(1) as i32).min(24);
        let mut y = TOP + 10;
        for Series { name, look, .. } in &self.series {
            if self.joined {
                look.draw_line(canvas, vec![(left, y), (left + 52, y)])?;
            }
            look.draw_marker(canvas, (left + 26, y), 1.0)?;
            canvas.draw_text(name, &font(16, HPos::Left), (left + 60, y))?;
            y += step;
        }
        if self.marks().any(|mark| mark.interval.is_some()) {
            canvas.draw_text("Bars: 95% intervals", &font(15, HPos::Left), (left, y + 8))?;
        }
        Ok(())
    }
}

fn pixel(chart: &Chart, at: u32, value: f64, shift: i32) -> (i32, i32) {
    let (x, y) = chart.backend_coord(&(f64::from(at), value.min(chart.y_range().end)));
    (x + shift, y)
}

/// A round number without the noise of floating point: "0.3", "2.5 M".
fn tick_label(value: f64) -> String {
    let units = [(1e9, " G"), (1e6, " M"), (1e3, " k")];
    let (size, unit) = units.into_iter().find(|(size, _)| value >= *size).unwrap_or((1.0, ""));
    format!("{}{unit}", (value / size * 1000.0).round() / 1000.0)
}
