//! The moves of a tree as running text, with each variation indented on rows of its own.

use leiserchess_engine::board::Color;
use leiserchess_engine::board::pgn::{NodeId, Step};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::controls::Action;
use crate::analysis::board::GameTree;
use crate::screens::canvas::Canvas;

/// Only the block of steps with the current move and those beside it are laid out, so that a
/// frame's time doesn't grow with the tree.
const BLOCK: usize = 128;
const MAX_INDENT: usize = 6;

struct Word {
    id: NodeId,
    /// It is drawn after a column for the pointer.
    text: String,
    row: usize,
    column: usize,
    depth: usize,
}

/// Points at the position in view, and keeps it in sight.
pub(super) fn draw(canvas: &mut Canvas<Action>, area: Rect, game: &GameTree) {
    let (words, height) = (lay_out(game, area.width.into()), usize::from(area.height));
    let rows = words.last().map_or(0, |last| last.row + 1);
    let current = words.iter().find(|word| word.id == game.at()).map_or(0, |word| word.row);
    let top = current.saturating_sub(height / 2).min(rows.saturating_sub(height));
    for word in words.iter().filter(|word| (top..top + height).contains(&word.row)) {
        let (pointer, style) = match word.depth {
            _ if word.id == game.at() => ('>', Style::new().bold()),
            0 => (' ', Style::new()),
            _ => (' ', canvas.theme.dim()),
        };
        let (x, y) = (area.x + word.column as u16, area.y + (word.row - top) as u16);
        let width = (word.text.len() + 1).min(area.width.into()) as u16;
        let place = Rect::new(x, y, width, 1).intersection(area);
        canvas.line(place, Line::styled(format!("{pointer}{}", word.text), style));
        canvas.on_click(place, Action::GoTo(word.id));
    }
}

fn lay_out(game: &GameTree, width: usize) -> Vec<Word> {
    let steps = game.moves().steps();
    let block = steps.iter().position(|&step| step == Step::Move(game.at())).unwrap_or(0) / BLOCK;
    let (first, end) = (block.saturating_sub(1) * BLOCK, steps.len().min((block + 2) * BLOCK));
    let (mut words, mut depth) = (Vec::<Word>::new(), 0);
    for (index, &step) in steps[..end].iter().enumerate() {
        match step {
            Step::Open => depth += 1,
            Step::Close => depth -= 1,
            Step::Move(id) if index >= first => {
                let before = index.checked_sub(1).map(|before| steps[before]);
                let follows = words.last().filter(|_| matches!(before, Some(Step::Move(_))));
                let opener = if before == Some(Step::Open) { "(" } else { "" };
                let closers = steps[index + 1..].iter().take_while(|&&next| next == Step::Close);
                let closers = ")".repeat(closers.take(MAX_INDENT).count());
                let text = |is_first| format!("{opener}{}{closers}", name(game, id, is_first));
                let place = follows.map(|last| (last.row, last.column + 1 + last.text.len()));
                let (text, (row, column)) = match place {
                    Some((row, column)) if column + text(false).len() < width => {
                        (text(false), (row, column))
                    }
                    _ => {
                        let row = words.last().map_or(0, |last| last.row + 1);
                        (text(true), (row, MAX_INDENT.min(depth)))
                    }
                };
                words.push(Word { id, text, row, column, depth });
            }
            Step::Move(_) => {}
        }
    }
    words
}

/// A move with a mark for any remark. Black's has its number only if it `is_first` in its row.
fn name(game: &GameTree, id: NodeId, is_first: bool) -> String {
    let has_number = is_first || game.moves().move_number(id).1 == Color::White;
    let name = if has_number { game.numbered(id).replace(' ', "") } else { game.label(id) };
    name + if game.has_remark(id) { "{}" } else { "" }
}
