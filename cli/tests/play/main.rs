//! `play`, `review` and `show --svg`, run as a user runs them.

mod lines;
#[cfg(target_os = "linux")]
mod pty;
mod review;
mod saving;
mod svg;
#[cfg(target_os = "linux")]
mod terminal;

use std::fs;
use std::time::Duration;

use assert_cmd::Command;
use leiserchess_engine::board::pgn::{Reader, Record};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_leiserchess");
/// White wins with `b0a0`.
const WON: &str = "ss7/8/8/8/8/8/8/1NN6 W";

/// An empty folder to run the program in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Arguments are split at `|`.
    fn command(&self, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new(PROGRAM);
        command.current_dir(&self.0).args(line.split('|'));
        if !line.starts_with("show") {
            command.args(["--workers=1", "--hash=1"]);
        }
        command
    }

    /// The exit status, the output and the diagnostics.
    fn outcome(&self, line: &str, input: impl Into<Vec<u8>>) -> (Option<i32>, String, String) {
        let mut command = Command::from_std(self.command(line));
        let output = command.write_stdin(input).timeout(Duration::from_secs(120)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code(), text(output.stdout), text(output.stderr))
    }

    #[track_caller]
    fn run(&self, line: &str, input: impl Into<Vec<u8>>) -> String {
        let (status, output, errors) = self.outcome(line, input);
        assert_eq!((status, errors.as_str()), (Some(0), ""), "{line}");
        output
    }

    #[track_caller]
    fn refuses(&self, line: &str, reason: &str) {
        let (status, output, errors) = self.outcome(line, "");
        assert_eq!((status, output.as_str()), (Some(2), ""), "{line}");
        assert_contains(&errors, &[reason]);
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

fn records(text: &str) -> Vec<Record> {
    Reader::new(text).map(Result::unwrap).collect()
}

/// In this order.
#[track_caller]
fn assert_contains(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { panic!("no `{part}` in\n{text}") };
        rest = after;
    }
}
