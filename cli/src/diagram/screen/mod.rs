//! What the full-screen commands share: the terminal, the layout, and the things drawn in it.

mod board;
mod canvas;
mod cell;
mod move_list;
mod rules;
mod terminal;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::env;
use std::io::{self, IsTerminal};
use std::time::Instant;

pub(crate) use canvas::{Canvas, Look, Panes};
pub(crate) use move_list::MoveList;
use ratatui::crossterm::event::KeyCode;
pub(crate) use terminal::run;

use crate::failure::Failure;

/// A program that fills the terminal.
pub(crate) trait Screen {
    /// What a click can ask for.
    type Action: Copy;

    fn draw(&self, canvas: &mut Canvas<Self::Action>);

    /// Called many times a second, and before each input.
    fn tick(&mut self, now: Instant) -> Result<(), Failure>;

    fn press(&mut self, key: KeyCode);

    fn act(&mut self, action: Self::Action);

    /// The mouse wheel has turned.
    fn scroll(&mut self, _is_down: bool) {}

    fn is_done(&self) -> bool;
}

#[derive(clap::Args)]
#[command(next_help_heading = "Display")]
pub(crate) struct DisplayArgs {
    /// Work line by line, as when not on a terminal; for screen readers
    #[arg(long)]
    lines: bool,

    /// Draw with plain ASCII and no colour, as under NO_COLOR
    #[arg(long)]
    ascii: bool,
}

impl DisplayArgs {
    /// `None` for line mode.
    pub(crate) fn look(&self) -> Option<Look> {
        let setting = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let kind = setting("TERM").unwrap_or_default();
        if self.lines || kind == "dumb" || !io::stdin().is_terminal() || !io::stdout().is_terminal()
        {
            return None;
        }
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting);
        let lacks_blocks = kind == "linux"
            || kind.starts_with("vt")
            || locale.is_some_and(|locale| !locale.to_lowercase().contains("utf"));
        let is_plain = self.ascii || lacks_blocks || setting("NO_COLOR").is_some();
        Some(if is_plain { Look::Plain } else { Look::Colour })
    }
}
