//! Placing and drawing the parts of a forest plot.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::super::canvas::{Canvas, Drawn, GRID, INK, LINE, NORMAL, SMALL, Size, font};
use super::super::fit::{WHOLE, shorten, widest, width_of, wrap};
use super::scale::{PADDING, Scale, figure};
use super::{Forest, ForestGroup, ForestRow, Ratio};

const ACCENT: RGBColor = RGBColor(0x00, 0x72, 0xb2);
const MUTED: RGBColor = RGBColor(0x5c, 0x5c, 0x5c);
const BAND: RGBColor = RGBColor(0xf4, 0xf4, 0xf4);

/// Bold text of the normal size is as wide as plain text of this size.
const BOLD: u32 = 19;
const GAP: i32 = 8;
const RADIUS: i32 = 4;
const NAMES_HEIGHT: i32 = 22;
const HEADING_HEIGHT: i32 = 24;
const AXIS_HEIGHT: i32 = 22;
/// The height of the rows from which the axis is drawn above them too.
const TALL: i32 = 420;

pub(super) struct Layout<'a> {
    forest: &'a Forest,
    size: Size,
    label_width: i32,
    /// The widths of the first panel's mean and interval as text, at the size of a page.
    figure_widths: Option<[i32; 2]>,
    panels_left: i32,
    panel_width: i32,
    scale: Scale,
    /// The lines of text under the key.
    notes: Vec<String>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(forest: &'a Forest, size: Size) -> Self {
        let rows = Vec::from_iter(forest.groups.iter().flat_map(|group| &group.rows));
        let figures = Vec::from_iter(rows.iter().filter_map(|row| first_figure(row)));
        let figure_widths =
            (size == Size::Page && !figures.is_empty() && !forest.panels.is_empty())
                .then(|| [0, 1].map(|part| widest(figures.iter().map(|it| &it[part]), SMALL)));
        let figures_width = figure_widths.map_or(0, |[mean, ends]| mean + ends + 3 * GAP);
        let panels = forest.panels.len().max(1) as i32;
        let room = size.inner_width() - figures_width - GAP / 2;
        let most = (room - panels * size.pick(108, 96)).clamp(room / 4, room / 2);
        // Wrapping can leave the labels narrower than the room that they were given.
        let lines = rows.iter().flat_map(|row| label_lines(row, most));
        let label_width = widest(lines, NORMAL);
        let panel_width = (room - label_width) / panels;
        let mut layout = Self {
            forest,
            size,
            label_width: most,
            figure_widths,
            panels_left: size.width() - size.margin() - panels * panel_width,
            panel_width,
            scale: Scale::new(&rows, panel_width),
            notes: Vec::new(),
        };
        layout.notes = layout.notes(&rows);
        layout
    }

    fn notes(&self, rows: &[&ForestRow]) -> Vec<String> {
        let ratios = || rows.iter().flat_map(|row| row.ratios.iter().flatten());
        let ends = || ratios().filter_map(Ratio::ends).flat_map(<[f64; 2]>::from);
        let means = ratios().filter(|ratio| ratio.has_value()).map(|ratio| ratio.mean);
        let mut text = String::from("Logarithmic scale.");
        if !self.scale.labels_fit {
            let labels = Vec::from_iter(self.scale.ticks.iter().map(|tick| tick.1.as_str()));
            text += &format!(" Ticks: {}.", labels.join(", "));
        }
        if ends().next().is_some() {
            text += " Bars: 95% intervals.";
        }
        if ends().chain(means).any(|ratio| self.scale.place(ratio).1) {
            text += " Arrows: off the scale.";
        }
        wrap(&text, SMALL, self.size.inner_width(), 3)
    }

    fn row_height(&self, row: &ForestRow) -> i32 {
        label_lines(row, self.label_width).len() as i32 * LINE + self.size.pick(7, 3)
    }

    fn rows_height(&self, group: &ForestGroup) -> i32 {
        group.rows.iter().map(|row| self.row_height(row)).sum()
    }

    fn heading_lines(&self, group: &ForestGroup) -> Vec<String> {
        let mut lines = wrap(&group.title, BOLD, self.size.inner_width() - GAP, WHOLE);
        lines.retain(|line| !line.is_empty());
        lines
    }

    /// The height of a group's heading, or of the gap that sets a group without one apart.
    fn space_above(&self, index: usize, group: &ForestGroup) -> i32 {
        match (self.heading_lines(group).len() as i32, index) {
            (0, 0) => 0,
            (0, _) => GAP,
            (lines, _) => HEADING_HEIGHT + (lines - 1) * LINE,
        }
    }

    fn groups_height(&self) -> i32 {
        let groups = self.forest.groups.iter().enumerate();
        groups.map(|(index, group)| self.space_above(index, group) + self.rows_height(group)).sum()
    }

    fn head_height(&self) -> i32 {
        NAMES_HEIGHT + if self.groups_height() >= TALL { AXIS_HEIGHT } else { 0 }
    }

    pub(super) fn height(&self) -> i32 {
        let foot = AXIS_HEIGHT + (1 + self.notes.len() as i32) * (LINE + 2) + self.size.pick(16, 8);
        self.head_height() + self.groups_height() + foot
    }

    /// The left edge of each panel.
    fn panels(&self) -> impl Iterator<Item = i32> {
        (0..self.forest.panels.len() as i32).map(|i| self.panels_left + i * self.panel_width)
    }

    pub(super) fn draw(&self, canvas: &Canvas, top: i32) -> Drawn {
        self.draw_names(canvas, top + NAMES_HEIGHT / 2 - 2)?;
        let mut y = top + self.head_height();
        if self.head_height() > NAMES_HEIGHT {
            self.draw_axes(canvas, y, -1)?;
        }
        for (index, group) in self.forest.groups.iter().enumerate() {
            y += self.space_above(index, group);
            for (line, above) in self.heading_lines(group).iter().rev().zip(0..) {
                let at = (self.size.margin(), y - 10 - above * LINE);
                canvas.draw_text(line, &bold(HPos::Left), at)?;
            }
            self.draw_group(canvas, group, y)?;
            y += self.rows_height(group);
        }
        self.draw_axes(canvas, y, 1)?;
        self.draw_key(canvas, y + AXIS_HEIGHT + self.size.pick(14, 10))
    }

    fn draw_names(&self, canvas: &Canvas, y: i32) -> Drawn {
        for (left, name) in self.panels().zip(&self.forest.panels) {
            let name = shorten(name, BOLD, self.panel_width - 4);
            canvas.draw_text(&name, &bold(HPos::Center), (left + self.panel_width / 2, y))?;
        }
        let Some([mean, ends]) = self.figure_widths else { return Ok(()) };
        let width = mean + ends + GAP;
        let name = shorten(&self.forest.panels[0], BOLD, width + 2 * GAP);
        canvas.draw_text(&name, &bold(HPos::Center), (self.panels_left - GAP - width / 2, y))
    }

    /// An axis for each panel, with its labels below if `direction` is 1 and above if it is -1.
    fn draw_axes(&self, canvas: &Canvas, y: i32, direction: i32) -> Drawn {
        for left in self.panels() {
            let ends = [(left + PADDING, y), (left + self.panel_width - PADDING, y)];
            canvas.draw(&PathElement::new(ends, INK))?;
            for (ratio, label) in &self.scale.ticks {
                let x = left + self.scale.place(*ratio).0;
                canvas.draw(&PathElement::new([(x, y), (x, y + 4 * direction)], INK))?;
                if self.scale.labels_fit && !label.is_empty() {
                    canvas.draw_text(label, &font(SMALL, HPos::Center), (x, y + 13 * direction))?;
                }
            }
        }
        Ok(())
    }

    fn draw_group(&self, canvas: &Canvas, group: &ForestGroup, mut top: i32) -> Drawn {
        let (left, right) = (self.size.margin(), self.size.width() - self.size.margin());
        for (row, background) in group.rows.iter().zip([BAND, WHITE].iter().cycle()) {
            let bottom = top + self.row_height(row);
            canvas
                .draw(&Rectangle::new([(left - 4, top), (right, bottom)], background.filled()))?;
            self.draw_text(canvas, row, top.midpoint(bottom))?;
            for (panel, left) in self.panels().enumerate() {
                self.draw_cell(canvas, row, panel, left, (top, bottom))?;
            }
            top = bottom;
        }
        Ok(())
    }

    fn draw_text(&self, canvas: &Canvas, row: &ForestRow, y: i32) -> Drawn {
        let lines = label_lines(row, self.label_width);
        let first = y - (lines.len() as i32 - 1) * LINE / 2;
        for (index, line) in (0..).zip(&lines) {
            let at = (self.size.margin(), first + index * LINE);
            canvas.draw_text(line, &font(NORMAL, HPos::Left), at)?;
        }
        if let (Some([_, width]), Some([mean, ends])) = (self.figure_widths, first_figure(row)) {
            let x = self.panels_left - GAP - width;
            canvas.draw_text(&mean, &font(SMALL, HPos::Right), (x - GAP, y))?;
            canvas.draw_text(&ends, &font(SMALL, HPos::Left).color(&MUTED), (x, y))?;
        }
        Ok(())
    }

    fn draw_cell(
        &self,
        canvas: &Canvas,
        row: &ForestRow,
        panel: usize,
        left: i32,
        (top, bottom): (i32, i32),
    ) -> Drawn {
        let y = top.midpoint(bottom);
        let given = row.ratios.get(panel).copied().flatten();
        let Some(ratio) = given.filter(Ratio::has_value) else {
            let text = if given.is_some() { "no value" } else { "not compared" };
            let text = if width_of(text, SMALL) < self.panel_width { text } else { "–" };
            let style = font(SMALL, HPos::Center).color(&MUTED);
            return canvas.draw_text(text, &style, (left + self.panel_width / 2, y));
        };
        for &(tick, _) in &self.scale.ticks {
            let x = left + self.scale.place(tick).0;
            let colour = if tick == 1.0 { MUTED } else { GRID };
            canvas.draw(&PathElement::new([(x, top), (x, bottom)], colour))?;
        }
        let colour = if panel == 0 { ACCENT } else { INK };
        let (low, high) = ratio.ends().unwrap_or((ratio.mean, ratio.mean));
        let [low, mean, high] = [low, ratio.mean, high].map(|ratio| self.scale.place(ratio));
        let whisker = [(left + low.0, y), (left + high.0, y)];
        canvas.draw(&PathElement::new(whisker, colour.stroke_width(2)))?;
        for end in [PADDING, self.panel_width - PADDING] {
            if [low, mean, high].contains(&(end, true)) {
                let (tip, inward) = (left + end, if end == PADDING { 1 } else { -1 });
                let base = tip + 6 * inward;
                let arrow = [(tip - 2 * inward, y), (base, y - 4), (base, y + 4)];
                canvas.draw(&Polygon::new(arrow, colour.filled()))?;
            }
        }
        match (left + mean.0, mean.1, panel) {
            (_, true, _) => Ok(()),
            (x, _, 0) => draw_point(canvas, (x, y), row.is_detected),
            // A square, since the key's filled and hollow points say nothing about this panel.
            (x, ..) => canvas.draw(&Rectangle::new([(x - 3, y - 3), (x + 3, y + 3)], INK.filled())),
        }
    }

    fn draw_key(&self, canvas: &Canvas, y: i32) -> Drawn {
        let style = font(SMALL, HPos::Left).color(&MUTED);
        let mut x = self.size.margin();
        if let Some(name) = self.forest.panels.first() {
            let detected = format!("{}: change detected", shorten(name, SMALL, 120));
            for (text, is_detected) in [(detected.as_str(), true), ("not detected", false)] {
                draw_point(canvas, (x + RADIUS + 1, y), is_detected)?;
                canvas.draw_text(text, &style, (x + 2 * GAP, y))?;
                x += width_of(text, SMALL) + 3 * GAP;
            }
        }
        for (line, note) in (1..).zip(&self.notes) {
            canvas.draw_text(note, &style, (self.size.margin(), y + line * (LINE + 2)))?;
        }
        Ok(())
    }
}

fn label_lines(row: &ForestRow, width: i32) -> Vec<String> {
    wrap(&row.label, NORMAL, width, WHOLE)
}

fn first_figure(row: &ForestRow) -> Option<[String; 2]> {
    row.ratios.first()?.filter(Ratio::has_value).map(figure)
}

fn draw_point(canvas: &Canvas, at: (i32, i32), is_detected: bool) -> Drawn {
    canvas.draw(&Circle::new(at, RADIUS, if is_detected { ACCENT } else { WHITE }.filled()))?;
    canvas.draw(&Circle::new(at, RADIUS, ACCENT))
}

fn bold(anchor: HPos) -> TextStyle<'static> {
    let face = ("sans-serif", NORMAL, FontStyle::Bold).into_font();
    face.color(&INK).pos(Pos::new(anchor, VPos::Center))
}
