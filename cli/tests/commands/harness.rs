//! Running the program, and checking how it ends.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use leiserchess_engine::board::pgn::{Reader, Record};
pub(crate) use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_leiserchess");
pub(crate) const START: &str = "ss2nw4/2nw5/1nw6/nw2nwne3/3SWSE2SE/6SE1/5SE2/4SE2NN W";
/// White wins with `b0a0`.
pub(crate) const WON: &str = "ss7/8/8/8/8/8/8/1NN6 W";
/// Far beyond any test's needs: it only turns a hang into a failure.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(120);

/// A run of the program that has not started yet.
pub(crate) struct Run {
    pub(crate) command: Command,
    input: Vec<u8>,
}

/// The program with the arguments in `line`, split as by a shell. It never sees the user's cache.
pub(crate) fn program(line: &str) -> Run {
    let mut command = Command::new(PROGRAM);
    command.args(shlex::split(line).unwrap()).env("LEISERCHESS_CACHE", "off");
    Run { command, input: Vec::new() }
}

impl Run {
    pub(crate) fn input(self, input: impl Into<Vec<u8>>) -> Self {
        Self { input: input.into(), ..self }
    }

    pub(crate) fn cache(mut self, folder: &Folder) -> Self {
        self.command.env("LEISERCHESS_CACHE", folder.path(""));
        self
    }

    /// Checks the exit status, and returns standard output and standard error.
    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> [String; 2] {
        let mut command = assert_cmd::Command::from_std(self.command);
        let ended = command.write_stdin(self.input).timeout(TIMEOUT).assert().code(status);
        let output = ended.get_output().clone();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    /// The output of a run that must succeed and say nothing on standard error.
    #[track_caller]
    pub(crate) fn text(self) -> String {
        let [output, errors] = self.exits(0);
        assert_eq!(errors, "");
        output
    }

    #[track_caller]
    pub(crate) fn json(mut self) -> Value {
        self.command.arg("--json");
        serde_json::from_str(&self.text()).unwrap()
    }

    /// The JSON and the standard error of a run that must succeed.
    #[track_caller]
    pub(crate) fn json_and_log(mut self) -> (Value, String) {
        self.command.arg("--json");
        let [output, log] = self.exits(0);
        (serde_json::from_str(&output).unwrap(), log)
    }

    /// Checks that the run is refused as bad input with a message that has `cause`, and returns it.
    #[track_caller]
    pub(crate) fn refuses(self, cause: &str) -> String {
        let [output, message] = self.exits(2);
        assert!(output.is_empty() && message.contains(cause), "no `{cause}` in {output}{message}");
        message
    }

    /// Starts the program with pipes for its input, output and errors.
    pub(crate) fn spawn(mut self) -> Child {
        let pipe = Stdio::piped;
        self.command.stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap()
    }
}

/// A program that doesn't outlast its test.
pub(crate) struct KillOnDrop(pub(crate) Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// An empty folder to run the program in.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn program(&self, line: &str) -> Run {
        let mut run = program(line);
        run.command.current_dir(&self.0);
        run
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// For a file that the program may not have written yet.
    pub(crate) fn read_or_empty(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }
}

pub(crate) fn records(text: &str) -> Vec<Record> {
    Reader::new(text).map(Result::unwrap).collect()
}

/// Checks that `text` has all the `parts`, in this order.
#[track_caller]
pub(crate) fn assert_contains(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { panic!("no `{part}` in\n{text}") };
        rest = after;
    }
}

/// Checks that `found` has each field of `expected`. It may have more.
#[track_caller]
pub(crate) fn assert_fields(found: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(found.get(name), Some(value), "{name} in {found}");
    }
}
