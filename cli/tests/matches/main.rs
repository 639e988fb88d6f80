//! `leiserchess match`, run as a user runs it.

#![cfg(unix)]

mod games;
mod misbehaviour;
#[cfg(target_os = "linux")]
mod processes;
mod refusals;
mod resuming;

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use leiserchess_engine::board::pgn::{Reader, Record};
use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_leiserchess");
/// Far beyond any test's needs: it only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// A folder to play in, with the games in `games.pgn`.
struct Hall(TempDir);

impl Hall {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Writes a shell script, and returns the words of an engine that runs it. In the script,
    /// `$REAL` is our own engine.
    fn script(&self, name: &str, text: &str) -> String {
        self.write(name, format!("REAL='{PROGRAM}'\n{text}\n"));
        format!("--engine name={name} cmd=sh arg={name}")
    }

    /// An engine that is in order but for these arms of a `case` on each line of its input.
    fn mock(&self, name: &str, arms: &str) -> String {
        let usual = "uci) echo uciok;; isready) echo readyok;; quit) exit;;";
        self.script(
            name,
            &format!("while read -r line; do case $line in {arms};; {usual} esac; done"),
        )
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).arg("match").args(words.split_whitespace());
        command
    }

    fn run(&self, words: &str) -> assert_cmd::assert::Assert {
        assert_cmd::Command::from_std(self.command(words)).timeout(PATIENCE).assert()
    }

    /// The results and the diagnostics of a match that must succeed.
    fn play_aloud(&self, words: &str) -> (Value, String) {
        let output = self.run(&format!("{words} --json --pgn games.pgn")).success();
        let output = output.get_output();
        let diagnostics = String::from_utf8(output.stderr.clone()).unwrap();
        (serde_json::from_slice(&output.stdout).unwrap(), diagnostics)
    }

    fn play(&self, words: &str) -> Value {
        self.play_aloud(words).0
    }

    fn start(&self, words: &str) -> Running {
        let mut command = self.command(&format!("{words} --json --pgn games.pgn"));
        Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Checks that the match is refused as bad input, in one line that gives `cause`.
    #[track_caller]
    fn refuses(&self, words: &str, cause: &str) {
        let output = self.run(words).code(2).stdout("");
        let message = String::from_utf8_lossy(&output.get_output().stderr);
        assert!(message.contains(cause) && message.lines().count() == 1, "{words}: {message}");
    }

    fn records(&self) -> Vec<Record> {
        Reader::new(&self.read("games.pgn")).map(Result::unwrap).collect()
    }
}

/// A match that doesn't outlast its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "it never came to pass");
        sleep(Duration::from_millis(5));
    }
}

fn tag<'a>(record: &'a Record, name: &str) -> &'a str {
    record.tag(name).unwrap_or_default()
}
