//! What the terminal loop needs of a full-screen interface.

use std::time::Instant;

use ratatui::crossterm::event::KeyCode;

use super::canvas::Canvas;
use crate::failure::Failure;

/// The state of a screen, and how input changes it.
pub(crate) trait Screen {
    /// What a click can ask for.
    type Action: Copy;

    /// Advances clocks and polls the engine. Called many times a second, and before each input.
    fn tick(&mut self, now: Instant) -> Result<(), Failure>;

    fn press(&mut self, key: KeyCode);

    fn act(&mut self, action: Self::Action);

    /// Handles a turn of the mouse wheel.
    fn scroll(&mut self, _is_down: bool) {}

    fn is_done(&self) -> bool;
}

/// How a screen is drawn.
pub(crate) trait View: Screen {
    fn draw(&self, canvas: &mut Canvas<Self::Action>);
}
