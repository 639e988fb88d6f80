//! A terminal in memory, for tests.

use std::time::{Duration, Instant};

use ratatui::buffer::{Buffer, Cell};
use ratatui::crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;

use super::screen::{Screen, View};
use super::terminal::{draw, handle_mouse};
use super::theme::Theme;

pub(crate) fn buffer(screen: &impl View, theme: Theme, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    draw(screen, &mut buffer, theme);
    buffer
}

pub(crate) fn symbols(cells: &[Cell]) -> String {
    cells.iter().map(Cell::symbol).collect()
}

/// The characters on a screen of 80 by 24.
pub(crate) fn text(screen: &impl View, theme: Theme) -> String {
    let cells = buffer(screen, theme, 80, 24).content;
    cells.chunks(80).map(|row| symbols(row).trim_end().to_owned() + "\n").collect()
}

pub(crate) fn click(screen: &mut impl View, column: u16, row: u16) {
    let hotspots = draw(screen, &mut Buffer::empty(Rect::new(0, 0, 80, 24)), Theme::Plain);
    let kind = MouseEventKind::Down(MouseButton::Left);
    let mouse = MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE };
    handle_mouse(screen, mouse, &hotspots);
}

/// Clicks the last place where `label` stands.
pub(crate) fn click_on(screen: &mut impl View, label: &str) {
    let shown = text(screen, Theme::Plain);
    let places = shown.lines().zip(0..).filter_map(|(line, row)| Some((line.find(label)?, row)));
    let (column, row) = places.last().unwrap_or_else(|| panic!("no {label} in\n{shown}"));
    click(screen, column as u16, row);
}

/// Presses each key in turn. A line feed stands for Enter.
pub(crate) fn type_in(screen: &mut impl View, keys: &str) {
    let code = |key| if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
    keys.chars().for_each(|key| screen.press(code(key)));
}

/// Ticks, with time standing still at `now`, until `is_ready` holds.
pub(crate) fn wait<S: Screen>(screen: &mut S, now: Instant, is_ready: impl Fn(&S) -> bool) {
    let started = Instant::now();
    while !is_ready(screen) {
        assert!(started.elapsed() < Duration::from_secs(120), "the screen hangs");
        assert!(screen.tick(now).is_ok());
        std::thread::sleep(Duration::from_millis(1));
    }
}
