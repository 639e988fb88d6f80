//! `leiserchess completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::failure::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    // The generator panics on a write error, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "leiserchess", &mut script);
    say!("{}", String::from_utf8_lossy(&script).trim_end())
}
