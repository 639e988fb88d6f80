//! What no input can bring about: a panic on a real terminal.

#[path = "../../../tests/play/pty.rs"]
#[allow(dead_code, reason = "the program's own tests use the rest")]
mod pty;

use std::process::Command;

use super::*;

struct Faulty;

impl Screen for Faulty {
    type Action = ();

    fn draw(&self, _: &mut Canvas<()>) {
        panic!("a deliberate fault");
    }

    fn tick(&mut self, _: Instant) -> Result<(), Failure> {
        Ok(())
    }

    fn press(&mut self, _: KeyCode) {}

    fn act(&mut self, (): ()) {}

    fn is_done(&self) -> bool {
        false
    }
}

/// It runs itself again, on a terminal of its own.
#[test]
fn a_panic_restores_the_terminal_before_its_message() {
    const IS_CHILD: &str = "LEISERCHESS_TEST_PANIC";
    if env::var_os(IS_CHILD).is_some() {
        let _ = run(&mut Faulty, Look::Plain);
        return;
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]).env(IS_CHILD, "1");
    let (status, after) = pty::Terminal::start(command).finish();
    assert!(!status.success() && after.contains("a deliberate fault"), "{after}");
}
