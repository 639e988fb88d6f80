//! The moves of a game, in two columns.

use leiserchess_engine::board::Color;
use leiserchess_session::Command;
use leiserchess_session::view::ListedMove;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::action::Action;
use super::canvas::Canvas;

const NUMBER_WIDTH: u16 = 5;
const MOVE_WIDTH: u16 = 11;

impl Canvas<'_> {
    /// Points at the current move, and keeps it in view. A click on a move goes there.
    pub(super) fn move_list(&mut self, area: Rect, moves: &[ListedMove]) {
        let (rows, height) = (moves.last().map_or(0, |last| last.number), usize::from(area.height));
        let current = moves.iter().find(|mv| mv.is_current).map_or(0, |mv| mv.number - 1);
        let top = current.saturating_sub(height / 2).min(rows.saturating_sub(height));
        for mv in moves.iter().filter(|mv| (top..top + height).contains(&(mv.number - 1))) {
            let row = Rect { y: area.y + (mv.number - 1 - top) as u16, height: 1, ..area };
            let label = Line::styled(format!("{:>4}.", mv.number), self.theme.dim());
            self.line(Rect { width: NUMBER_WIDTH, ..row }, label);

            let x = row.x + NUMBER_WIDTH + if mv.side == Color::White { 0 } else { MOVE_WIDTH };
            let (place, style) =
                (Rect { x, width: MOVE_WIDTH, ..row }, self.theme.judged(mv.judgement));
            let (pointer, style) = if mv.is_current { ('>', style.bold()) } else { (' ', style) };
            self.line(place, Line::styled(format!("{pointer}{}", mv.label), style));
            self.on_click(place, Action::Send(Command::GoTo(mv.place)));
        }
    }
}
