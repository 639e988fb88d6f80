//! `leiserchess review`

use std::path::PathBuf;

use leiserchess_engine::{Engine, Limits};

use crate::analysis::annotation::annotate;
use crate::analysis::session::{AnalysisSession, Records};
use crate::arguments::{EngineArgs, LimitArgs, RulesArgs, with_limits_heading};
use crate::engine::{self, playing_options};
use crate::failure::Failure;
use crate::game::pgn_file;
use crate::output::exit_when_output_closes;
use crate::progress;
use crate::screens::review::ReviewScreen;
use crate::screens::terminal;
use crate::screens::theme::DisplayArgs;

const DEFAULT_DEPTH: u32 = 6;
/// The most errors that are listed. A file that is not PGN at all can give very many.
const MAX_ERRORS: usize = 10;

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
    engine: EngineArgs,
}

/// A broken game doesn't keep the others from being reviewed, but fails the command at the end.
pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let options = args.rules.apply(args.engine.apply(playing_options())?)?;
    let limits =
        args.limits.as_ref().map_or(Ok(Limits::depth(DEFAULT_DEPTH)), LimitArgs::limits)?;
    let (mut records, mut errors) = (Vec::new(), Vec::new());
    for game in pgn_file::read(&args.file, options.rules, args.rules.names_edition(), args.game)? {
        game.warnings.iter().for_each(|warning| note!("warning: {warning}"));
        match game.record {
            Ok(record) => records.push((game.number, record)),
            Err(error) => errors.push(error),
        }
    }
    match args.display.theme() {
        _ if records.is_empty() => {}
        Some(theme) => {
            let session = AnalysisSession::new(records, engine::start(options)?, limits)?;
            terminal::run(&mut ReviewScreen::new(session), theme)?;
        }
        None => print_annotated(records, &mut engine::start(options)?, &limits)?,
    }
    if errors.len() > MAX_ERRORS {
        let more = errors.split_off(MAX_ERRORS - 1).len();
        errors.push(format!("{more} more games could not be read"));
    }
    if errors.is_empty() { Ok(()) } else { Err(Failure::BadInput(errors.join("\nerror: "))) }
}

fn print_annotated(records: Records, engine: &mut Engine, limits: &Limits) -> Result<(), Failure> {
    exit_when_output_closes();
    let moves = records.iter().map(|(_, record)| record.game().moves().len() as u64).sum();
    let bar = progress::bar(moves, "{wide_bar} {pos}/{len} moves, about {eta} left");
    for (_, mut record) in records {
        annotate(&mut record, engine, limits, &|| bar.inc(1))?;
        bar.suspend(|| say!("{}\n", record.to_string().trim_end()))?;
    }
    Ok(())
}
