//! `leiserchess search`

mod json;
mod text;

use leiserchess_engine::board::Game;
use leiserchess_engine::{Control, Engine, Limits, Options, Report, WorkSpan};

use crate::arguments::{EngineArgs, GameArgs, JsonArg, LimitArgs, flags};
use crate::engine::{self, playing_options};
use crate::failure::Failure;
use crate::output::exit_when_output_closes;

const JSON_HELP: &str = "Print one JSON object, which always has the counters";

#[derive(clap::Args)]
#[command(mut_args = flags::with_help("json", JSON_HELP))]
pub(crate) struct Args {
    /// Score and show this many best moves [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    multipv: Option<String>,

    /// Also print the counters: splits, steals, aborts, idle time, table hits and cutoffs
    #[arg(long)]
    stats: bool,

    /// Search with one worker, and report the tree's work, span and parallelism
    #[arg(long, conflicts_with_all = ["workers", "scheduler", "simulate"])]
    work_span: bool,

    #[command(flatten)]
    output: JsonArg,

    #[command(flatten)]
    start: GameArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let options = args.options()?;
    let (game, limits) = (args.start.game(&options)?, args.limits.limits()?);
    let mut engine = engine::start(options)?;

    exit_when_output_closes();
    let (report, tree) = args.search(&mut engine, &game, &limits)?;
    if args.output.json {
        return say!("{}", json::result(&engine, &report, tree));
    }
    text::print_totals(&engine, &report)?;
    if args.stats {
        text::print_counters(&engine, &report)?;
    }
    tree.map_or(Ok(()), text::print_work_and_span)?;
    text::print_best_move(&game, &report)
}

impl Args {
    fn options(&self) -> Result<Options, Failure> {
        let mut options = self.engine.apply(playing_options())?;
        if let Some(lines) = &self.multipv {
            options.set("multipv", lines).map_err(Failure::bad_input)?;
        }
        let mut options = self.start.rules.apply(options)?;
        if self.work_span {
            (options.workers, options.simulate) = (1, None);
        }
        Ok(options)
    }

    fn search(
        &self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
    ) -> Result<(Report, Option<WorkSpan>), Failure> {
        if self.work_span {
            let (report, tree) = engine.work_and_span(game, limits)?;
            return Ok((report, Some(tree)));
        }
        if self.output.json || game.position().is_none() {
            return Ok((engine.search(game, limits)?, None));
        }
        text::print_heading(engine)?;
        let (control, mut printed) = (Control::default(), Ok(()));
        let report = engine.search_with(game, limits, &control, |iteration| {
            if let Err(failure) = text::print_iteration(iteration) {
                control.stop();
                printed = Err(failure);
            }
        })?;
        printed.map(|()| (report, None))
    }
}
