//! `leiserchess report`

use std::path::{Path, PathBuf};

use leiserchess_bench_harness::Report;
use leiserchess_support::{file, shell};

use crate::failure::Failure;

const DEFAULT_FOLDER: &str = "report";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Folders that sweeps wrote, or CSV files of samples; all are merged
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Folder for report.html, report.md and the plots [default: report/ in the first DIR]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let report = Report::load(&args.folders)?;
    let out = args.out.clone().unwrap_or_else(|| match &args.folders[0] {
        folder if folder.is_dir() => folder.join(DEFAULT_FOLDER),
        file => file.with_file_name(DEFAULT_FOLDER),
    });
    // Write the files before printing, as a closed pipe (`| head`) ends the command. If they can't
    // be written, the tables are still printed.
    let written = report.write(out);
    let shown = say!("{report}");
    let page = written.map_err(|error| {
        let kind = if error.is_bad_input() { Failure::BadInput } else { Failure::Other };
        let hint = if args.out.is_none() { "; `--out DIR` puts the plots elsewhere" } else { "" };
        kind(format!("{error}{hint}"))
    })?;
    shown?;
    note!("\nThe plots are in {}", page.display());
    Ok(())
}

/// The command that makes the plots of the sweep in `folder`, which may be read-only.
pub(super) fn command_for(folder: &Path) -> String {
    let is_writable = file::check_replaceable(&folder.join(DEFAULT_FOLDER)).is_ok();
    let out = if is_writable { String::new() } else { format!(" --out {DEFAULT_FOLDER}") };
    format!("leiserchess report {}{out}", shell::argument(folder))
}
