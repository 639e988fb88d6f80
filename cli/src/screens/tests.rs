//! A panic on a real terminal. No input causes one, so the test panics by itself.

#[path = "../../tests/commands/play/pty.rs"]
#[allow(dead_code, reason = "the program's own tests use the rest")]
mod pty;

use std::env;
use std::process::Command;

use super::terminal::TerminalGuard;

/// The test runs itself again as a child process, on a pseudo-terminal.
#[test]
fn a_panic_restores_the_terminal_before_its_message() {
    const IS_CHILD: &str = "LEISERCHESS_TEST_PANIC";
    if env::var_os(IS_CHILD).is_some() {
        let _guard = TerminalGuard::begin().unwrap();
        panic!("a deliberate fault");
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]).env(IS_CHILD, "1");
    let (status, after) = pty::Terminal::start(command).finish();
    assert!(!status.success() && after.contains("a deliberate fault"), "{after}");
}
