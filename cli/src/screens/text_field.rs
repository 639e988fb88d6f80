//! A line of free text that is being typed or pasted.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::Canvas;

#[derive(Default)]
pub(super) struct TextField(pub(super) String);

impl TextField {
    pub(super) fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(key) if !key.is_control() => self.0.push(key),
            KeyCode::Backspace => _ = self.0.pop(),
            KeyCode::Delete => self.0.clear(),
            _ => {}
        }
    }

    /// Draws as much of the text's end as fits in `row`.
    pub(super) fn draw(&self, canvas: &mut Canvas, row: Rect) {
        let room = usize::from(row.width).saturating_sub("> _".len());
        let tails = self.0.char_indices().rev().map(|(at, _)| &self.0[at..]);
        let tail = tails.take(room).take_while(|&tail| Span::raw(tail).width() <= room).last();
        let text = format!("> {}_", tail.unwrap_or_default());
        canvas.line(row, Line::styled(text, Style::new().bold()));
    }
}
