//! A frame that is being drawn, and the places in it that can be clicked.

use leiserchess_engine::board::Color as Side;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::board::Grid;
use super::cell::CHOSEN;

/// One row fewer than the usual 24, for a multiplexer's status line.
const LEAST: (u16, u16) = (80, 23);
const PANEL_WIDTH: u16 = 27;
const FOOT_HEIGHT: u16 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    /// 256 colours and block characters.
    Colour,
    /// ASCII, with nothing that depends on colour.
    Plain,
}

impl Look {
    pub(crate) fn ink(self, index: u8) -> Style {
        match self {
            Self::Colour => Style::new().fg(Color::Indexed(index)),
            Self::Plain => Style::new(),
        }
    }

    pub(crate) fn side(self, side: Side) -> Style {
        self.ink(crate::diagram::ink(side))
    }

    pub(crate) fn quiet(self) -> Style {
        self.ink(245)
    }

    pub(crate) fn alarm(self) -> Style {
        self.ink(203).bold()
    }
}

/// The parts of a screen.
pub(crate) struct Panes {
    pub(crate) board: Rect,
    /// Beside the board.
    pub(crate) panel: Rect,
    /// Below both.
    pub(crate) foot: Rect,
}

pub(crate) struct Canvas<'a, Action> {
    pub(super) buffer: &'a mut Buffer,
    pub(crate) look: Look,
    /// Later ones lie over earlier ones.
    hotspots: Vec<(Rect, Action)>,
}

impl<'a, Action> Canvas<'a, Action> {
    pub(super) fn new(buffer: &'a mut Buffer, look: Look) -> Self {
        Self { buffer, look, hotspots: Vec::new() }
    }

    pub(super) fn has_room(&self) -> bool {
        self.buffer.area.width >= LEAST.0 && self.buffer.area.height >= LEAST.1
    }

    pub(super) fn finish(mut self) -> Vec<(Rect, Action)> {
        if !self.has_room() {
            let (Rect { width, height, .. }, (columns, rows)) = (self.buffer.area, LEAST);
            let advice = format!(
                "This window is {width}x{height}. Enlarge it to {columns}x{rows} to go on, or \
                 press Ctrl-C and start again with --lines."
            );
            self.paragraph(self.buffer.area, advice);
        }
        if self.look == Look::Plain {
            // Names from a record can be in any script.
            let foreign = self.buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii());
            foreign.for_each(|cell| _ = cell.set_char('?'));
        }
        self.hotspots
    }

    /// The largest board that fits, with the rest around it, in the middle of the window.
    pub(crate) fn panes(&self) -> Panes {
        let window = self.buffer.area;
        let whole = |(width, height)| (width + 2 + PANEL_WIDTH, height + FOOT_HEIGHT);
        let fits =
            |&size: &(u16, u16)| whole(size).0 <= window.width && whole(size).1 <= window.height;
        let size = [4, 3].map(Grid::size).into_iter().find(fits).unwrap_or(Grid::size(2));
        let all = self.centred(whole(size));
        let [top, foot] =
            Layout::vertical([Constraint::Length(size.1), Constraint::Fill(1)]).areas(all);
        let columns = Layout::horizontal([Constraint::Length(size.0), Constraint::Fill(1)]);
        let [board, panel] = columns.spacing(2).areas(top);
        Panes { board, panel, foot }
    }

    pub(super) fn centred(&self, (width, height): (u16, u16)) -> Rect {
        self.buffer.area.centered(Constraint::Length(width), Constraint::Length(height))
    }

    pub(crate) fn line<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        line.into().render(area, self.buffer);
    }

    pub(crate) fn paragraph<'t>(&mut self, area: Rect, text: impl Into<Text<'t>>) {
        Paragraph::new(text).wrap(Wrap { trim: true }).render(area, self.buffer);
    }

    pub(crate) fn on_click(&mut self, area: Rect, action: Action) {
        self.hotspots.push((area, action));
    }

    /// A row of buttons, from the left.
    pub(crate) fn buttons<'t>(
        &mut self,
        row: Rect,
        all: impl IntoIterator<Item = (&'t str, Action)>,
    ) {
        self.buttons_on(239, row, all);
    }

    /// The same, for the choice that is being made now.
    pub(crate) fn choices<'t>(
        &mut self,
        row: Rect,
        all: impl IntoIterator<Item = (&'t str, Action)>,
    ) {
        self.buttons_on(CHOSEN, row, all);
    }

    fn buttons_on<'t>(
        &mut self,
        ground: u8,
        mut row: Rect,
        buttons: impl IntoIterator<Item = (&'t str, Action)>,
    ) {
        for (label, action) in buttons {
            let button = match self.look {
                Look::Colour => Line::styled(
                    format!(" {label} "),
                    self.look.ink(255).bg(Color::Indexed(ground)),
                ),
                Look::Plain => Line::raw(format!("[{label}]")),
            };
            let area = Rect { width: row.width.min(button.width() as u16), ..row };
            self.line(area, button);
            self.on_click(area, action);
            let used = row.width.min(area.width + 1);
            (row.x, row.width) = (row.x + used, row.width - used);
        }
    }
}
