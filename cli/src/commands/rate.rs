//! The `rate` command.

use crate::failure::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::Other("`rate` is not written yet".into()))
}
