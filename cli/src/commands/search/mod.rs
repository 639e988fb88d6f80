//! `leiserchess search`

mod json;
mod positions;
mod searched;
mod table;
mod text;
mod trace_file;

use std::path::PathBuf;

use leiserchess_engine::board::Game;
use leiserchess_engine::{Control, Engine, Iteration, Limits, Options, Report, WorkSpan};

use crate::arguments::{EngineArgs, FlagValues, GameArgs, JsonArg, LimitArgs, flags};
use crate::engine::{self, playing_options};
use crate::failure::Failure;
use crate::interrupt::Interrupt;
use crate::output::exit_when_output_closes;
use trace_file::TraceFile;

const JSON_HELP: &str =
    "Print one JSON object, which always has the counters; with --positions, one a line";

#[derive(clap::Args)]
#[command(arg = flags::number("multipv", "Score and show this many best moves [default: 1]"))]
#[command(mut_args = flags::with_help("json", JSON_HELP))]
pub(crate) struct Args {
    #[command(flatten)]
    values: FlagValues,

    /// Also print the counters: splits, steals, aborts, idle time, table hits and cutoffs
    #[arg(long)]
    stats: bool,

    /// Search with one worker, and report the tree's work, span and parallelism
    #[arg(long, conflicts_with_all = ["workers", "scheduler", "simulate", "machine"])]
    work_span: bool,

    /// Write what each worker did when to this file, for Perfetto (ui.perfetto.dev)
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    #[command(flatten)]
    output: JsonArg,

    #[command(flatten)]
    start: GameArgs,

    /// Search each position of this file, from empty tables; `-` is standard input
    ///
    /// The file has a FEN a line, as for `sweep`, or is EPD. With a `bestmove` column, or EPD's `bm`
    /// or `am`, it is scored as a test suite. `corpus`, `corpus:N` and `suite` are built in.
    #[arg(long, value_name = "FILE", help_heading = "Position")]
    #[arg(conflicts_with_all = ["fen", "moves", "trace"])]
    positions: Option<String>,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let options = args.options()?;
    if let Some(selection) = &args.positions {
        return positions::run(&args, selection, options);
    }
    let (game, limits) = (args.start.game(&options)?, args.limits.limits()?);
    let mut engine = engine::start(options)?;
    let trace =
        args.trace.as_deref().map(|path| TraceFile::start(path, &mut engine)).transpose()?;

    let (control, interrupt) = stop_on_signal()?;
    let (report, tree) = args.search_aloud(&mut engine, &game, &limits, &control)?;
    // The trace comes first, as a closed output ends the program. Its failure loses no result.
    let traced = trace.map_or(Ok(()), |file| file.write(&mut engine));
    if args.output.json {
        say!("{}", json::result(&engine, &report, tree))?;
    } else {
        text::print_totals(&engine, &report)?;
        if args.stats {
            text::print_counters(&engine, &report)?;
        }
        tree.map_or(Ok(()), text::print_work_and_span)?;
        text::print_best_move(&game, &report)?;
    }
    traced?;
    interrupt.reraise();
    Ok(())
}

/// A control that Ctrl-C stops. From now on a closed output ends the program.
fn stop_on_signal() -> Result<(Control, Interrupt), Failure> {
    exit_when_output_closes();
    let (control, interrupt) = (Control::default(), Interrupt::default());
    let handle = control.clone();
    let failed = |cause| Failure::Other(format!("could not catch Ctrl-C: {cause}"));
    interrupt.catch_with(false, Box::new(move || handle.stop())).map_err(failed)?;
    Ok((control, interrupt))
}

impl Args {
    fn options(&self) -> Result<Options, Failure> {
        let mut options = self.engine.apply(playing_options())?;
        self.values.set_options(&mut options, "multipv")?;
        let mut options = self.start.rules.apply(options)?;
        self.start
            .rules
            .warn_of_unused("search", |name| !["ponder", "move_overhead"].contains(&name));
        if self.work_span {
            let unused = ["threads", "simulate", "scheduler", "ownbook"];
            self.start.rules.warn_of_unused("search --work-span", |name| !unused.contains(&name));
            (options.workers, options.simulate) = (1, None);
            options.scheduler = Options::default().scheduler;
        }
        Ok(options)
    }

    fn search(
        &self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_iteration: impl FnMut(&Iteration),
    ) -> Result<(Report, Option<WorkSpan>), Failure> {
        if self.work_span {
            let (report, tree) = engine.work_and_span_with(game, limits, control)?;
            return Ok((report, Some(tree)));
        }
        Ok((engine.search_with(game, limits, control, on_iteration)?, None))
    }

    /// Searches, with a line for each depth if the output is for people.
    fn search_aloud(
        &self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Result<(Report, Option<WorkSpan>), Failure> {
        if self.work_span || self.output.json || game.position().is_none() {
            return self.search(engine, game, limits, control, |_| {});
        }
        let table = text::print_heading(engine, game)?;
        let mut printed = Ok(());
        let report = engine.search_with(game, limits, control, |iteration| {
            if let Err(failure) = table.print(iteration) {
                control.stop();
                printed = Err(failure);
            }
        })?;
        printed.map(|()| (report, None))
    }
}
