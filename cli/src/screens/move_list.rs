//! The moves of a game, in two columns.

use leiserchess_engine::board::Color;
use leiserchess_engine::board::pgn::Record;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::canvas::Canvas;

const NUMBER_WIDTH: u16 = 5;
const MOVE_WIDTH: u16 = 11;

impl<Action> Canvas<'_, Action> {
    /// Points at the move with the index `current`, and keeps it in view. `entry` gives a move's
    /// text, and what a click on it does.
    pub(crate) fn move_list(
        &mut self,
        area: Rect,
        record: &Record,
        current: Option<usize>,
        entry: &dyn Fn(usize) -> (Line<'static>, Option<Action>),
    ) {
        let (count, height) = (record.game().moves().len(), usize::from(area.height));
        let row_of = |index| record.move_number(index).0 - 1;
        let rows = count.checked_sub(1).map_or(0, |last| row_of(last) + 1);
        let top = current.map_or(0, row_of).saturating_sub(height / 2);
        let top = top.min(rows.saturating_sub(height));
        for index in (0..count).filter(|&index| (top..top + height).contains(&row_of(index))) {
            let (number, side) = record.move_number(index);
            let row = Rect { y: area.y + (number - 1 - top) as u16, height: 1, ..area };
            let label = Line::styled(format!("{number:>4}."), self.theme.dim());
            self.line(Rect { width: NUMBER_WIDTH, ..row }, label);

            let x = row.x + NUMBER_WIDTH + if side == Color::White { 0 } else { MOVE_WIDTH };
            let place = Rect { x, width: MOVE_WIDTH, ..row };
            let (mut text, action) = entry(index);
            let is_current = current == Some(index);
            text.spans.insert(0, if is_current { ">" } else { " " }.into());
            if is_current {
                text.style = text.style.bold();
            }
            self.line(place, text);
            action.into_iter().for_each(|action| self.on_click(place, action));
        }
    }
}
