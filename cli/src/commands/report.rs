//! `leiserchess report`

use std::path::PathBuf;

use leiserchess_bench_harness::Report;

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
    let out = args.out.unwrap_or_else(|| match &args.folders[0] {
        folder if folder.is_dir() => folder.join(DEFAULT_FOLDER),
        file => file.with_file_name(DEFAULT_FOLDER),
    });
    // Write the files before printing, as a closed pipe (`| head`) ends the command.
    let page = report.write(out)?;
    say!("{report}")?;
    note!("\nThe plots are in {}", page.display());
    Ok(())
}
