//! The two interfaces of a terminal: the full screen and line mode. Both only draw a session's view,
//! and send it commands.

mod action;
mod analysis;
mod board;
mod board_layout;
mod canvas;
mod editor;
mod keys;
mod line_mode;
mod menu;
mod move_input;
mod move_list;
mod play;
mod review;
mod rules;
mod screen;
mod square;
mod terminal;
#[cfg(test)]
mod testing;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod text_field;
pub(crate) mod theme;

use std::time::Instant;

use leiserchess_session::{Session, Summary};

use self::screen::Screen;
use self::theme::Theme;
use crate::failure::Failure;
use crate::output::exit_when_output_closes;

/// Runs `session` on the full screen or, without a `theme`, in line mode. The full screen hides
/// standard error, so it repeats the `warnings`. There is a summary even after a failure.
pub(crate) fn run(
    mut session: Session,
    theme: Option<Theme>,
    warnings: &[String],
) -> (Summary, Result<(), Failure>) {
    let Some(theme) = theme else {
        exit_when_output_closes();
        let result = line_mode::run(&mut session);
        return (session.close(), result);
    };
    let mut screen = Screen::new(session, Instant::now());
    if !warnings.is_empty() {
        screen.notice = Some(Err(format!("Warning: {}.", warnings.join("; "))));
    }
    let result = terminal::run(&mut screen, theme);
    (screen.session.close(), result)
}
