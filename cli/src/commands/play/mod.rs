//! `leiserchess play`

use crate::failure::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::BadInput("`play` is not built yet".to_owned()))
}
