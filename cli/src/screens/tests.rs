//! A panic on a real terminal. No input causes one, so this uses a screen of its own.

#[path = "../../tests/commands/play/pty.rs"]
#[allow(dead_code, reason = "the program's own tests use the rest")]
mod pty;

use std::env;
use std::process::Command;
use std::time::Instant;

use ratatui::crossterm::event::KeyCode;

use super::canvas::Canvas;
use super::screen::{Screen, View};
use super::terminal::run;
use super::theme::Theme;
use crate::failure::Failure;

struct Faulty;

impl View for Faulty {
    fn draw(&self, _: &mut Canvas<()>) {
        panic!("a deliberate fault");
    }
}

impl Screen for Faulty {
    type Action = ();

    fn tick(&mut self, _: Instant) -> Result<(), Failure> {
        Ok(())
    }

    fn press(&mut self, _: KeyCode) {}

    fn act(&mut self, (): ()) {}

    fn is_done(&self) -> bool {
        false
    }
}

/// The test runs itself again as a child process, on a pseudo-terminal.
#[test]
fn a_panic_restores_the_terminal_before_its_message() {
    const IS_CHILD: &str = "LEISERCHESS_TEST_PANIC";
    if env::var_os(IS_CHILD).is_some() {
        let _ = run(&mut Faulty, Theme::Plain);
        return;
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]).env(IS_CHILD, "1");
    let (status, after) = pty::Terminal::start(command).finish();
    assert!(!status.success() && after.contains("a deliberate fault"), "{after}");
}
