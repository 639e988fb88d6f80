//! `leiserchess calibrate --check`

use std::path::Path;

use leiserchess_bench_harness::{Report, Settings, Sweep};
use leiserchess_engine::calibrated_cores;

use crate::failure::Failure;
use crate::sweep_progress;

/// The cores to check with, which are those that a calibration describes.
pub(super) fn cores() -> Result<u32, Failure> {
    match calibrated_cores() {
        1 => Err(Failure::bad_input("--check needs two physical cores or more, and one is usable")),
        cores => Ok(cores as u32),
    }
}

pub(super) fn run(machine: &str, cores: u32, positions: u32, folder: &Path) -> Result<(), Failure> {
    let mut sweeps = Vec::new();
    for (name, settings) in Settings::model_check(machine, cores, positions)? {
        sweeps.push((folder.join(name), Sweep::new(&settings)?));
    }
    sweeps.iter().try_for_each(|(folder, sweep)| sweep_progress::run(sweep, folder))?;
    let report = Report::load(&Vec::from_iter(sweeps.iter().map(|(folder, _)| folder)))?;
    say!("{}", report.predictions())?;
    say!("\nThis tests the model on {cores} cores of this machine, and says nothing of more.")
}
