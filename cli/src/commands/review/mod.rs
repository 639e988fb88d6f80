//! `leiserchess review`

mod annotate;
mod app;
mod graph;
mod opinion;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;

use leiserchess_engine::{Engine, Limits};

use super::play::thinker::Thinker;
use super::play::{files, with_limits_heading};
use crate::arguments::{LimitArgs, RulesArgs, SearchArgs, WorkerArgs, strongest};
use crate::diagram::screen::{self, DisplayArgs};
use crate::failure::Failure;

const DEFAULT_DEPTH: u32 = 6;
/// Of a file that is no PGN at all, nobody wants to hear more.
const MOST_ERRORS: usize = 10;

#[derive(clap::Args)]
#[command(mut_args = with_limits_heading("Limits of each search (by default, depth 6)"))]
pub(crate) struct Args {
    /// A PGN file of one game or many; off a terminal, they are printed with annotations
    file: PathBuf,

    /// Take only this game of the file, from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    display: DisplayArgs,

    #[command(flatten)]
    limits: Option<LimitArgs>,

    #[command(flatten)]
    workers: WorkerArgs,

    #[command(flatten)]
    search: SearchArgs,
}

/// A broken game doesn't keep the others from being reviewed, but fails the command at the end.
pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let options = args.rules.apply(args.workers.apply(args.search.apply(strongest())?)?)?;
    let limits =
        args.limits.as_ref().map_or(Ok(Limits::depth(DEFAULT_DEPTH)), LimitArgs::limits)?;
    let (mut records, mut errors) = (Vec::new(), Vec::new());
    for game in files::read(&args.file, options.rules, args.rules.names_edition(), args.game)? {
        match game.record {
            Ok(record) => records.push((game.number, record)),
            Err(error) => errors.push(error),
        }
    }
    match args.display.look() {
        _ if records.is_empty() => {}
        Some(look) => {
            screen::run(&mut app::App::new(records, Thinker::new(options)?, limits), look)?
        }
        None => {
            let mut engine = Engine::new(options)?;
            engine.warnings().iter().for_each(|warning| note!("warning: {warning}"));
            let records = records.into_iter().map(|(_, record)| record).collect();
            annotate::print(records, &mut engine, &limits)?;
        }
    }
    if errors.len() > MOST_ERRORS {
        let more = errors.split_off(MOST_ERRORS - 1).len();
        errors.push(format!("{more} more games could not be read"));
    }
    if errors.is_empty() { Ok(()) } else { Err(Failure::BadInput(errors.join("\nerror: "))) }
}
