//! The board on a screen: where its squares are, and what is drawn on each.

use leiserchess_engine::board::{Direction, Square};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Canvas;
use super::cell::Cell;
use crate::diagram::scene::{Scene, opposite};

const LABEL_WIDTH: u16 = 3;

/// The places of the squares. Each is two columns wider than a piece, which is square.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    area: Rect,
    is_flipped: bool,
}

impl Grid {
    /// The room for a board whose squares are `rows` high, with a row above and below it.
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

    /// With north for up.
    pub(super) fn on_screen(self, direction: Direction) -> Direction {
        if self.is_flipped { opposite(direction) } else { direction }
    }
}

impl<Action> Canvas<'_, Action> {
    /// `area` is the board's pane. When flipped, Black's corner is at the bottom.
    pub(crate) fn board(&mut self, area: Rect, scene: &Scene, is_flipped: bool) {
        let grid = Grid::new(area, is_flipped);
        let mut arms: Vec<_> =
            scene.beams.iter().flat_map(|beam| beam.arms().map(move |arm| (arm, beam))).collect();
        // Where two meet, the upright one shows: it has fewer characters to spare.
        arms.sort_by_key(|((_, side), beam)| (beam.is_fired, side.offset().0 == 0));
        for square in Square::all() {
            let mut cell = Cell::new(self.buffer, self.look, grid, square);
            cell.draw(scene.board.piece_at(square), scene.mark(square));
            for ((_, side), beam) in arms.iter().filter(|((at, _), _)| *at == square) {
                cell.draw_arm(grid.on_screen(*side), beam);
            }
            cell.draw_frame(scene.mark(square), scene.cursor == Some(square));
        }
        for square in Square::all().filter(|square| square.file() == square.rank()) {
            let (place, name, style) = (grid.place(square), square.to_string(), self.look.quiet());
            let file = Rect::new(place.x + place.width / 2 - 1, area.bottom() - 1, 1, 1);
            let rank = Rect::new(area.x + 1, place.y + (place.height - 1) / 2, 1, 1);
            self.line(file, Line::styled(&name[..1], style));
            self.line(rank, Line::styled(&name[1..], style));
        }
    }

    /// Makes the squares of such a board clickable.
    pub(crate) fn on_square_click(
        &mut self,
        area: Rect,
        is_flipped: bool,
        action: impl Fn(Square) -> Action,
    ) {
        let grid = Grid::new(area, is_flipped);
        Square::all().for_each(|square| self.on_click(grid.place(square), action(square)));
    }
}
