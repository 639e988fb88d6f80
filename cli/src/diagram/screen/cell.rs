//! One square on a screen, in either look.

use leiserchess_engine::board::{Color as Side, Direction, Piece, Square};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::Look;
use super::board::Grid;
use crate::diagram::ink;
use crate::diagram::scene::{Beam, Mark, mirror_sides};

pub(super) const CHOSEN: u8 = 25;
const MIRROR: u8 = 231;
const SHOT: u8 = 196;
const LETTERING: u8 = 16;

/// Places within it are in columns and rows from its top left corner.
pub(super) struct Cell<'a> {
    buffer: &'a mut Buffer,
    look: Look,
    grid: Grid,
    area: Rect,
    is_dark: bool,
    /// The places that a beam must not be drawn over.
    solid: Vec<(u16, u16)>,
}

impl<'a> Cell<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, look: Look, grid: Grid, square: Square) -> Self {
        let is_dark = (square.file() + square.rank()).is_multiple_of(2);
        Self { buffer, look, grid, area: grid.place(square), is_dark, solid: Vec::new() }
    }

    pub(super) fn draw(&mut self, piece: Option<Piece>, mark: Option<Mark>) {
        let (x, y) = self.middle();
        let is_cleared = piece.is_none() && mark == Some(Mark::Zapped);
        if self.look == Look::Plain {
            match piece {
                Some(piece) => self.write(x, y, &self.letters(piece), Style::new().bold()),
                None if is_cleared => self.write(x, y, "XX", Style::new()),
                None => self.put(x, y, '.', Style::new()),
            }
            return;
        }
        let ground = match (mark, self.is_dark) {
            (Some(Mark::Zapped), _) if is_cleared => 52,
            (Some(Mark::Zapped), _) => 124,
            (Some(Mark::Chosen), _) => CHOSEN,
            (Some(Mark::Moved), _) => 58,
            (Some(Mark::Target), true) => 22,
            (Some(Mark::Target), false) => 28,
            (None, true) => 234,
            (None, false) => 236,
        };
        self.buffer.set_style(self.area, Style::new().bg(Color::Indexed(ground)));
        match piece {
            Some(Piece::King(side, pointing)) => self.king(side, self.grid.on_screen(pointing)),
            Some(Piece::Pawn(side, facing)) => {
                self.pawn(side, mirror_sides(facing).map(|side| self.grid.on_screen(side)));
            }
            None if is_cleared => self.write(x - 1, y, "zap!", self.look.ink(MIRROR)),
            None => {}
        }
    }

    /// The place that is at the centre, or just above and left of it.
    fn middle(&self) -> (u16, u16) {
        (self.area.width / 2 - 1, (self.area.height - 1) / 2)
    }

    /// A King is its letter and an arrow. A Pawn is its mirror, with its letter at its back.
    fn letters(&self, piece: Piece) -> String {
        let letters = match piece {
            Piece::King(_, pointing) => {
                ["K^", "K>", "Kv", "<K"][self.grid.on_screen(pointing) as usize]
            }
            Piece::Pawn(_, facing) => match mirror_sides(facing).map(|s| self.grid.on_screen(s)) {
                [Direction::North, Direction::West] => "/P",
                [Direction::North, _] => "P\\",
                [_, Direction::East] => "P/",
                _ => "\\P",
            },
        };
        if piece.color() == Side::White { letters.to_owned() } else { letters.to_lowercase() }
    }

    fn king(&mut self, side: Side, pointing: Direction) {
        let style = self.look.ink(LETTERING).bg(Color::Indexed(ink(side))).bold();
        let (Rect { width, height, .. }, (x, y)) = (self.area, self.middle());
        (0..height).for_each(|row| self.write(1, row, &" ".repeat(usize::from(width - 2)), style));
        let (name_row, arrow_row) =
            if pointing == Direction::North { (height / 2, 0) } else { (y, height - 1) };
        self.write(x - 1, name_row, "KING", style);
        self.write(x, arrow_row, ["▲▲", "►►", "▼▼", "◄◄"][pointing as usize], style);
    }

    /// A triangle of half-character pixels, whose long side is the mirror.
    fn pawn(&mut self, side: Side, [upright, level]: [Direction; 2]) {
        let last = 2 * self.area.height - 1;
        // Two shades, or Pawns that stand back to back would run together.
        let darker = if side == Side::White { 166 } else { 98 };
        let body = if self.is_dark { darker } else { ink(side) };
        let pixel = |x: u16, y: u16| {
            let from_level = if level == Direction::West { x } else { last - x };
            let from_upright = if upright == Direction::North { y } else { last - y };
            let depth = (from_level + from_upright).checked_sub(last)?;
            Some(Color::Indexed(if depth == 0 { MIRROR } else { body }))
        };
        for (x, row) in (0..=last).flat_map(|x| (0..=last / 2).map(move |row| (x, row))) {
            let (glyph, style) = match (pixel(x, 2 * row), pixel(x, 2 * row + 1)) {
                (None, None) => continue,
                (Some(top), None) => ("▀", Style::new().fg(top)),
                (None, Some(bottom)) => ("▄", Style::new().fg(bottom)),
                // With the background too, so that no font leaves a seam.
                (Some(top), Some(bottom)) if top == bottom => ("█", Style::new().fg(top).bg(top)),
                (Some(top), Some(bottom)) => ("▀", Style::new().fg(top).bg(bottom)),
            };
            self.write(x + 1, row, glyph, style);
        }
    }

    /// Draws `beam` from the centre to one side of the screen's square.
    pub(super) fn draw_arm(&mut self, side: Direction, beam: &Beam) {
        let (Rect { width, height, .. }, (x, y)) = (self.area, self.middle());
        let places: Vec<(u16, u16)> = match side {
            Direction::North => (0..=y).map(|row| (x, row)).collect(),
            Direction::South if self.look == Look::Plain => {
                (y..height).map(|row| (x, row)).collect()
            }
            Direction::South => (height / 2..height).map(|row| (x, row)).collect(),
            Direction::West => (0..=x).map(|column| (column, y)).collect(),
            Direction::East => (x + 1..width).map(|column| (column, y)).collect(),
        };
        let is_upright = side.offset().0 == 0;
        let style = self.look.ink(if beam.is_fired { SHOT } else { ink(beam.color) });
        for (x, y) in places {
            let strokes = self.strokes(x, y, is_upright, beam);
            if let Some((x, y, glyph)) =
                strokes.into_iter().find(|s| !self.solid.contains(&(s.0, s.1)))
            {
                self.put(x, y, glyph, style);
            }
        }
        // A low square has no row above its piece, so the arm goes into the one beyond.
        if self.look == Look::Plain && side == Direction::North && y == 0 {
            let glyph = self.strokes(x, y, true, beam)[0].2;
            self.buffer[(self.area.x + x, self.area.y - 1)].set_char(glyph);
        }
    }

    /// Two ways to draw a bit of beam, the better first. In colour the centre line runs between
    /// two characters, so it can be drawn along the edge of either.
    fn strokes(&self, x: u16, y: u16, is_upright: bool, beam: &Beam) -> [(u16, u16, char); 2] {
        match (self.look, is_upright, beam.is_fired) {
            (Look::Plain, _, true) => [(x, y, '*'); 2],
            (Look::Plain, true, _) => {
                [(x, y, if beam.color == Side::White { '|' } else { ':' }); 2]
            }
            (Look::Plain, false, _) => {
                [(x, y, if beam.color == Side::White { '-' } else { '=' }); 2]
            }
            (_, true, is_fired) => [(x + 1, y, if is_fired { '▌' } else { '▎' }), (x, y, '▕')],
            (_, false, is_fired) if self.area.height % 2 == 1 => {
                [(x, y, if is_fired { '━' } else { '─' }); 2]
            }
            (_, false, is_fired) => [(x, y, if is_fired { '▂' } else { '▁' }), (x, y + 1, '▔')],
        }
    }

    /// The cursor and, where there is no colour to show it, the mark.
    pub(super) fn draw_frame(&mut self, mark: Option<Mark>, has_cursor: bool) {
        let (Rect { width, height, .. }, (x, y)) = (self.area, self.middle());
        let style = self.look.ink(226).bold();
        if self.look == Look::Colour {
            for row in (0..height).filter(|_| has_cursor) {
                self.put(0, row, '▐', style);
                self.put(width - 1, row, '▌', style);
            }
            return;
        }
        let brackets = mark.and_then(|mark| match mark {
            Mark::Moved => None,
            Mark::Chosen => Some(['[', ']']),
            Mark::Target => Some(['(', ')']),
            Mark::Zapped => Some(['!', '!']),
        });
        for (reach, pair) in [(1, brackets), (2, has_cursor.then_some(['>', '<']))] {
            if let Some([left, right]) = pair {
                self.put(x - reach, y, left, style);
                self.put(x + 1 + reach, y, right, style);
            }
        }
    }

    fn write(&mut self, x: u16, y: u16, text: &str, style: Style) {
        for (glyph, x) in text.chars().zip(x..) {
            self.put(x, y, glyph, style);
            self.solid.push((x, y));
        }
    }

    fn put(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        self.buffer[(self.area.x + x, self.area.y + y)].set_char(glyph).set_style(style);
    }
}
