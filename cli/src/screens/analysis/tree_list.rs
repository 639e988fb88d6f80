//! The moves of a tree as running text, with each variation indented on rows of its own.

use leiserchess_engine::board::Color;
use leiserchess_session::Command;
use leiserchess_session::view::ListedMove;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::screens::action::Action;
use crate::screens::canvas::Canvas;

const MAX_INDENT: usize = 6;

struct Word<'a> {
    mv: &'a ListedMove,
    /// It is drawn after a column for the pointer.
    text: String,
    row: usize,
    column: usize,
}

/// Points at the position in view, and keeps it in sight.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, moves: &[ListedMove]) {
    let (words, height) = (lay_out(moves, area.width.into()), usize::from(area.height));
    let rows = words.last().map_or(0, |last| last.row + 1);
    let current = words.iter().find(|word| word.mv.is_current).map_or(0, |word| word.row);
    let top = current.saturating_sub(height / 2).min(rows.saturating_sub(height));
    for word in words.iter().filter(|word| (top..top + height).contains(&word.row)) {
        let (pointer, style) = match word.mv.nesting.depth {
            _ if word.mv.is_current => ('>', Style::new().bold()),
            0 => (' ', Style::new()),
            _ => (' ', canvas.theme.dim()),
        };
        let (x, y) = (area.x + word.column as u16, area.y + (word.row - top) as u16);
        let width = (word.text.len() + 1).min(area.width.into()) as u16;
        let place = Rect::new(x, y, width, 1).intersection(area);
        canvas.line(place, Line::styled(format!("{pointer}{}", word.text), style));
        canvas.on_click(place, Action::Send(Command::GoTo(word.mv.place)));
    }
}

fn lay_out(moves: &[ListedMove], width: usize) -> Vec<Word<'_>> {
    let mut words = Vec::<Word>::new();
    for mv in moves {
        let text = name(mv, false);
        let before = words.last().filter(|last| last.mv.nesting.closes == 0 && !mv.nesting.opens);
        let word = match before.map(|last| (last.row, last.column + 1 + last.text.len())) {
            Some((row, column)) if column + text.len() < width => Word { mv, text, row, column },
            _ => {
                let row = words.last().map_or(0, |last| last.row + 1);
                Word { mv, text: name(mv, true), row, column: MAX_INDENT.min(mv.nesting.depth) }
            }
        };
        words.push(word);
    }
    words
}

/// A move with its parentheses. Black's move has its number only if it `is_first` in its row.
fn name(mv: &ListedMove, is_first: bool) -> String {
    let number = match mv.side {
        Color::White => format!("{}.", mv.number),
        Color::Black if is_first => format!("{}...", mv.number),
        Color::Black => String::new(),
    };
    let opener = if mv.nesting.opens { "(" } else { "" };
    format!("{opener}{number}{}{}", mv.label, ")".repeat(mv.nesting.closes.min(MAX_INDENT)))
}
