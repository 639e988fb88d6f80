//! `leiserchess rate`

use std::path::PathBuf;

use leiserchess_arena::rating::{RatingList, Results, Scale};
use leiserchess_support::document::Document;

use crate::arguments::JsonArg;
use crate::failure::Failure;
use crate::output::exit_when_output_closes;
use crate::progress;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Game records in PGN, from `match`, `play` or the course's referee
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Measure the ratings from this player's [default: from their mean]
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,

    /// Rating of the anchor, or of the mean
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    elo: i32,

    #[command(flatten)]
    output: JsonArg,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    exit_when_output_closes();
    let spinner = progress::spinner("Rating");
    let mut results = Results::default();
    for file in &args.files {
        results.add(file, &Document::text_of(file)?)?;
    }
    results.warnings().iter().for_each(|warning| progress::warn(&spinner, warning));
    let scale = Scale { anchor: args.anchor.as_deref(), elo: args.elo.into() };
    let list = RatingList::new(&results, scale)?;
    drop(spinner);
    if args.output.json { say!("{}", list.to_json()) } else { say!("{list}") }
}
