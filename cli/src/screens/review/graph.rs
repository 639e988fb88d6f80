//! The graph of White's chance: bars rise from the middle when it is over half, and hang when under.

use leiserchess_engine::board::Color;
use leiserchess_session::view::ListedMove;
use leiserchess_session::{Command, Judgement};
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::screens::action::Action;
use crate::screens::canvas::Canvas;
use crate::screens::theme::Theme;

/// The last row of `area` marks the selected move and the blunders. A click goes to a move.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, all: &[ListedMove]) {
    let (count, width, theme) = (all.len(), usize::from(area.width), canvas.theme);
    for (column, place) in area.columns().enumerate().filter(|_| count > 0) {
        // A long game has several moves in a column, and a short one several columns for a move.
        let first = column * count / width;
        let moves = &all[first..((column + 1) * count / width).max(first + 1)];
        let worst = moves.iter().max_by_key(|mv| mv.judgement).unwrap_or(&all[first]);
        let value = worst.chance.map(|chance| 2.0 * chance - 1.0);

        let rows = place.height - 1;
        for (row, cell) in (0..).zip(place.rows()) {
            let symbol = match (value, worst.judgement) {
                (Some(value), _) if row < rows => bar(theme, value, row, rows),
                _ if row < rows => continue,
                _ if moves.iter().any(|mv| mv.is_current) => Line::raw("^"),
                (_, Some(Judgement::Blunder)) => Line::styled("?", theme.warning()),
                _ => continue,
            };
            canvas.line(cell, symbol);
        }
        canvas.on_click(place, Action::Send(Command::GoTo(worst.place)));
    }
}

/// The character in `row` of a bar for `value`, from −1 to 1. The bar is `rows` high, an even number.
fn bar(theme: Theme, value: f64, row: u16, rows: u16) -> Line<'static> {
    let half = rows / 2;
    let (side, from_middle, height) = match row < half {
        true => (Color::White, half - 1 - row, value),
        false => (Color::Black, row - half, -value),
    };
    let filled = (height * f64::from(half) - f64::from(from_middle)).clamp(0.0, 1.0);
    let eighths = (filled * 8.0).round() as usize;
    let rising = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    match (theme, side, eighths) {
        (_, Color::White, 0) if from_middle == 0 => {
            Line::styled(if theme == Theme::Plain { "_" } else { "▁" }, theme.dim())
        }
        (_, _, 0) => Line::default(),
        (Theme::Plain, _, 5..) => Line::raw("#"),
        (Theme::Plain, Color::White, _) => Line::raw("."),
        (Theme::Plain, Color::Black, _) => Line::raw("'"),
        (Theme::Colour, Color::White, _) => Line::styled(rising[eighths], theme.side(side)),
        // No block character hangs from the top of a cell, so use a rising one in reverse video.
        (Theme::Colour, Color::Black, _) => {
            Line::styled(rising[8 - eighths], theme.side(side).reversed())
        }
    }
}
