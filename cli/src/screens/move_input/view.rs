//! Drawing a move that is being entered.

use leiserchess_engine::board::{Game, Square};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::{MoveInput, Pick, why_not};
use crate::diagram::scene::{Highlight, Scene};
use crate::game::describe;
use crate::game::ply::Ply;
use crate::game::position::squares_named;
use crate::screens::canvas::Canvas;

impl MoveInput {
    /// The shot of the entered move or else `otherwise`, with the chosen squares and the targets.
    pub(in crate::screens) fn scene(&self, game: &Game, otherwise: Scene) -> Scene {
        let preview = self.preview(game);
        let mut scene = preview.as_ref().map_or(otherwise, Scene::firing);
        let chosen = if preview.is_some() { self.entry.text() } else { self.entry.stem() };
        let mut highlight = |squares: Vec<Square>, highlight| {
            scene.highlights.extend(squares.into_iter().map(|square| (square, highlight)));
        };
        highlight(self.entry.targets(), Highlight::Target);
        highlight(squares_named(chosen), Highlight::Chosen);
        let victims = preview.as_ref().map(Ply::victims).unwrap_or_default();
        highlight(victims.into_iter().map(|(square, _)| square).collect(), Highlight::Zapped);
        scene.cursor = self.cursor;
        scene
    }

    /// What to do next with the move, once one has been begun.
    pub(in crate::screens) fn next_step(&self, game: &Game) -> Option<String> {
        let (text, chosen) = (self.entry.text(), squares_named(self.entry.stem()));
        if self.entry.whole().is_some() {
            return Some("Press Enter or click it again to play, or choose another.".to_owned());
        } else if !self.entry.begins_move(text) {
            return (!text.is_empty() && text.len().is_multiple_of(2)).then(|| why_not(game, text));
        }
        Some(match chosen[..] {
            [] => return None,
            [at] => {
                let piece = describe::piece(at, game.board().piece_at(at)?);
                format!("{piece}. Choose a marked square, or a turn.")
            }
            [_, other, ..] => {
                format!("It swaps with {other}. From there, step to a marked square or turn.")
            }
        })
    }

    /// The text so far, and buttons for what may follow it.
    pub(in crate::screens) fn draw_prompt<Action: From<Pick>>(
        &self,
        canvas: &mut Canvas<Action>,
        row: Rect,
    ) {
        let entry = &self.entry;
        let [typed, choices] = Layout::horizontal([Length(15), Fill(1)]).areas(row);
        let text = entry.whole().map_or_else(|| entry.text().to_owned(), |mv| mv.to_string());
        canvas.line(typed, Line::styled(format!("> {text}_"), Style::new().bold()));

        let turns = [("L left", "l"), ("U half turn", "u"), ("R right", "r")];
        let turns = turns.into_iter().filter(|(_, letter)| entry.offers(letter));
        let mut buttons = Vec::from_iter(turns.map(|(label, letter)| (label, Pick::Turn(letter))));
        buttons.extend(entry.offers(entry.stem()).then_some(("stay", Pick::Stay)));
        buttons.extend((!entry.text().is_empty()).then_some(("Esc cancel", Pick::Cancel)));
        buttons.extend(entry.whole().map(|_| ("Enter play", Pick::Confirm)));
        let buttons = buttons.into_iter().map(|(label, pick)| (label, pick.into()));
        canvas.choices(choices, buttons.collect());
    }
}
