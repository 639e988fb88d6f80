//! `leiserchess completions`

use clap_complete::Shell;

use crate::failure::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: Args, mut program: clap::Command) -> Result<(), Failure> {
    // The generator panics on a write error, so it writes to a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "leiserchess", &mut script);
    say!("{}", String::from_utf8_lossy(&script).trim_end())
}
