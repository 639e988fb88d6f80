//! Runs a sweep of chess searches, for `leiserchess report` to read.

use std::process::ExitCode;

use leiserchess_bench_harness::{Error, Event, Settings, Sweep};
use leiserchess_chess::ChessSweep;

const USAGE: &str = "usage: chess-sweep FOLDER [SETTING=VALUE]..., as in: \
                     chess-sweep runs simulate=12 workers=1,12 tables=all depth=6";

fn run(arguments: &[String]) -> Result<(), Error> {
    let (folder, pairs) = arguments
        .split_first()
        .filter(|(folder, _)| !folder.starts_with('-'))
        .ok_or_else(|| Error::input(USAGE))?;
    let mut settings = Settings::default();
    for pair in pairs {
        let (name, value) = pair.split_once('=').ok_or_else(|| Error::input(USAGE))?;
        settings.set(name, value)?;
    }
    let sweep = Sweep::of("chess", &settings, ChessSweep::default)?;
    eprintln!("{sweep}");
    sweep.run(folder, |event| {
        if let Event::Warning(warning) = event {
            eprintln!("warning: {warning}");
        }
    })
}

fn main() -> ExitCode {
    let arguments =
        Vec::from_iter(std::env::args_os().skip(1).map(|word| word.display().to_string()));
    let Err(error) = run(&arguments) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::from(if error.is_bad_input() { 2 } else { 1 })
}
