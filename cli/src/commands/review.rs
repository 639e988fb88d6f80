//! `leiserchess review`

use std::path::PathBuf;
use std::rc::Rc;

use leiserchess_engine::{Engine, Limits};

use super::analyse::{print_unsaved, with_several_lines};
use crate::analysis::annotation::annotate;
use crate::analysis::board::AnalysisBoard;
use crate::analysis::session::AnalysisSession;
use crate::arguments::{EngineArgs, LimitArgs, RulesArgs, with_limits_heading};
use crate::engine::{self, playing_options};
use crate::failure::Failure;
use crate::game::pgn_file::{Games, PgnFile};
use crate::output::exit_when_output_closes;
use crate::progress;
use crate::screens::review::ReviewScreen;
use crate::screens::terminal;
use crate::screens::theme::DisplayArgs;
use crate::screens::with_board::WithBoard;

const DEFAULT_DEPTH: u32 = 6;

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
    let file = PgnFile::read(&args.file, options.rules, args.rules.names_edition())?;
    let (games, faults) = Games::list(file, args.game, |_| Vec::new())?;
    faults.warnings().iter().for_each(|warning| note!("warning: {warning}"));
    match args.display.theme() {
        Some(theme) => {
            let (games, lines) = (Rc::new(games), with_several_lines(options.clone()));
            let board = AnalysisBoard::of_file(Rc::clone(&games), lines, Limits::default());
            let session = AnalysisSession::new(games, engine::start(options)?, limits)?;
            let mut both = WithBoard::new(ReviewScreen::new(session), board);
            let shown = terminal::run(&mut both, theme);
            print_unsaved(&both.analysis.into_board()).and(shown)?;
        }
        None => print_annotated(&games, &mut engine::start(options)?, &limits)?,
    }
    faults.fail_on_errors()
}

fn print_annotated(games: &Games, engine: &mut Engine, limits: &Limits) -> Result<(), Failure> {
    exit_when_output_closes();
    let bar = progress::bar(games.plies as u64, "{wide_bar} {pos}/{len} moves, about {eta} left");
    for place in &games.places {
        let mut record = games.record(place);
        annotate(&mut record, engine, limits, &|| bar.inc(1))?;
        bar.suspend(|| say!("{}\n", record.to_string().trim_end()))?;
    }
    Ok(())
}
