//! A terminal in memory, for tests.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;

use super::terminal::{draw, point};
use super::{Look, Screen};

pub(crate) fn buffer(screen: &impl Screen, look: Look, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    draw(screen, &mut buffer, look);
    buffer
}

/// The characters on a screen of 80 by 24.
pub(crate) fn text(screen: &impl Screen, look: Look) -> String {
    let buffer = buffer(screen, look, 80, 24);
    let rows = buffer.content.chunks(80).map(|row| row.iter().map(|cell| cell.symbol()));
    rows.map(|row| row.collect::<String>().trim_end().to_owned() + "\n").collect()
}

pub(crate) fn click(screen: &mut impl Screen, column: u16, row: u16) {
    let hotspots = draw(screen, &mut Buffer::empty(Rect::new(0, 0, 80, 24)), Look::Plain);
    let kind = MouseEventKind::Down(MouseButton::Left);
    point(screen, MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }, &hotspots);
}

/// Clicks the last place where `label` stands.
pub(crate) fn click_on(screen: &mut impl Screen, label: &str) {
    let shown = text(screen, Look::Plain);
    let places = shown.lines().zip(0..).filter_map(|(line, row)| Some((line.find(label)?, row)));
    let (column, row) = places.last().unwrap_or_else(|| panic!("no {label} in\n{shown}"));
    click(screen, column as u16, row);
}

/// A line feed stands for Enter.
pub(crate) fn type_in(screen: &mut impl Screen, keys: &str) {
    let code = |key| if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
    keys.chars().for_each(|key| screen.press(code(key)));
}

/// Ticks, with time standing still at `now`, until the engine has brought about `is_ready`.
pub(crate) fn wait<S: Screen>(screen: &mut S, now: Instant, is_ready: impl Fn(&S) -> bool) {
    let started = Instant::now();
    while !is_ready(screen) {
        assert!(started.elapsed() < Duration::from_secs(120), "the screen hangs");
        assert!(screen.tick(now).is_ok());
        std::thread::sleep(Duration::from_millis(1));
    }
}
