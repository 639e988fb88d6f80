//! `leiserchess calibrate`

use std::path::{Path, PathBuf};
use std::time::Duration;

use leiserchess_engine::calibrate;
use leiserchess_support::{file, shell};

use crate::arguments::parse_time;
use crate::failure::Failure;
use crate::progress;

const MAX_TIME: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write this machine's figures to a file, for `--machine`
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Measure for about this long
    #[arg(long, value_parser = parse_time, default_value = "30s", allow_hyphen_values = true)]
    time: Duration,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    measure(&args.out, args.time)
}

fn measure(path: &Path, time: Duration) -> Result<(), Failure> {
    if time > MAX_TIME {
        return Err(Failure::bad_input("--time must be at most 10min"));
    }
    if path.is_dir() {
        let path = shell::argument(path);
        return Err(Failure::BadInput(format!("--out needs a file, and {path} is a folder")));
    }
    file::check_replaceable(path)?;
    let spinner = progress::spinner("Measuring this machine, which should be idle");
    let calibration = calibrate(time)?;
    spinner.finish_and_clear();
    calibration.warnings.iter().for_each(|warning| note!("warning: {warning}"));
    file::replace_keeping_permissions(path, calibration.file.as_bytes())?;

    let (cores, [classic, strong]) = (calibration.cores, calibration.ceilings);
    let mut measured =
        calibration.file.lines().filter_map(|line| line.strip_suffix(" # Measured."));
    measured.try_for_each(|figure| say!("{figure}"))?;
    say!(
        "ceiling: {cores} lone searches side by side do {classic:.2} times the work of one \
         (classic), and {strong:.2} times (strong)"
    )?;
    say!("wrote it for `--simulate {cores} --machine {}`", shell::argument(path))
}
