//! Where the squares of the board are on the screen.

use leiserchess_engine::board::{Direction, Square};
use leiserchess_session::geometry::opposite;
use ratatui::layout::Rect;

const LABEL_WIDTH: u16 = 3;

/// A square is twice as many columns wide as it is rows high, plus a column on either side.
#[derive(Clone, Copy)]
pub(super) struct BoardLayout {
    area: Rect,
    is_flipped: bool,
}

impl BoardLayout {
    /// The width and height of a board whose squares are `rows` high, with a row above and below.
    pub(super) fn size(rows: u16) -> (u16, u16) {
        (LABEL_WIDTH + 8 * (2 * rows + 2), 8 * rows + 2)
    }

    pub(super) fn new(area: Rect, is_flipped: bool) -> Self {
        Self { area, is_flipped }
    }

    pub(super) fn place(self, square: Square) -> Rect {
        let (width, height) = ((self.area.width - LABEL_WIDTH) / 8, (self.area.height - 2) / 8);
        let (file, rank) = (u16::from(square.file()), u16::from(square.rank()));
        let (column, row) = if self.is_flipped { (7 - file, rank) } else { (file, 7 - rank) };
        let (x, y) = (self.area.x + LABEL_WIDTH + column * width, self.area.y + 1 + row * height);
        Rect::new(x, y, width, height)
    }

    /// Converts a direction on the board to one on the screen, where north is up.
    pub(super) fn on_screen(self, direction: Direction) -> Direction {
        if self.is_flipped { opposite(direction) } else { direction }
    }
}
