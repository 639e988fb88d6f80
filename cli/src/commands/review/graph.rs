//! The evaluation graph: White's advantage above the middle, and Black's below.

use leiserchess_engine::board::Color;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::app::Action;
use super::opinion::{Fault, Opinion, advantage};
use crate::diagram::screen::{Canvas, Look};

/// The last row of `area` marks the `current` move and the blunders. A click goes to a move.
pub(super) fn draw(
    canvas: &mut Canvas<Action>,
    area: Rect,
    opinions: &[Option<Opinion>],
    current: Option<usize>,
) {
    let (count, width, look) = (opinions.len(), usize::from(area.width), canvas.look);
    for (column, place) in area.columns().enumerate().filter(|_| count > 0) {
        // A long game has several moves in a column, and a short one several columns for a move.
        let first = column * count / width;
        let moves = first..((column + 1) * count / width).max(first + 1);
        let fault = |&index: &usize| opinions[index].as_ref().and_then(|opinion| opinion.fault);
        let worst = moves.clone().max_by_key(fault).unwrap_or(first);
        let value = opinions[worst].as_ref().map(|opinion| advantage(opinion.played));

        let rows = place.height - 1;
        for (row, cell) in (0..).zip(place.rows()) {
            let symbol = match (value, fault(&worst)) {
                (Some(value), _) if row < rows => bar(look, value, row, rows),
                _ if row < rows => continue,
                _ if current.is_some_and(|index| moves.contains(&index)) => Line::raw("^"),
                (_, Some(Fault::Blunder)) => Line::styled("?", look.alarm()),
                _ => continue,
            };
            canvas.line(cell, symbol);
        }
        canvas.on_click(place, Action::GoTo(worst + 1));
    }
}

/// One character of a column that is `rows` high, which is even.
fn bar(look: Look, value: f64, row: u16, rows: u16) -> Line<'static> {
    let half = rows / 2;
    let (side, from_middle, height) = match row < half {
        true => (Color::White, half - 1 - row, value),
        false => (Color::Black, row - half, -value),
    };
    let filled = (height * f64::from(half) - f64::from(from_middle)).clamp(0.0, 1.0);
    let eighths = (filled * 8.0).round() as usize;
    let rising = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    match (look, side, eighths) {
        (_, Color::White, 0) if from_middle == 0 => {
            Line::styled(if look == Look::Plain { "_" } else { "▁" }, look.quiet())
        }
        (_, _, 0) => Line::default(),
        (Look::Plain, _, 5..) => Line::raw("#"),
        (Look::Plain, Color::White, _) => Line::raw("."),
        (Look::Plain, Color::Black, _) => Line::raw("'"),
        (Look::Colour, Color::White, _) => Line::styled(rising[eighths], look.side(side)),
        // There are no blocks that hang from the top, but the inverse of a rising one does.
        (Look::Colour, Color::Black, _) => {
            Line::styled(rising[8 - eighths], look.side(side).reversed())
        }
    }
}
