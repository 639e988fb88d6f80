//! The program, run as a user runs it.

mod arguments;
mod lookahead;
mod protocol;
mod results;
mod solve;
mod tune;

use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_leiserchess");
const START: &str = "ss2nw4/2nw5/1nw6/nw2nwne3/3SWSE2SE/6SE1/5SE2/4SE2NN W";
/// White wins with `b0a0`.
const WON: &str = "ss7/8/8/8/8/8/8/1NN6 W";
/// Far beyond any test's needs: it only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

fn program(args: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(args).env("LEISERCHESS_CACHE", "off").timeout(PATIENCE);
    command
}

/// The output of a run that must succeed and say nothing on standard error.
fn output_of(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().stderr("").get_output().stdout.clone()).unwrap()
}

fn text(args: &[&str]) -> String {
    output_of(&mut program(args))
}

fn json(args: &[&str]) -> Value {
    serde_json::from_str(&output_of(program(args).arg("--json"))).unwrap()
}
