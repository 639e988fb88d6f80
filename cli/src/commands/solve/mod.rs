//! `leiserchess solve`

mod solution;
mod source;
mod whole_table;

use std::ffi::OsString;

use clap::builder::{OsStringValueParser, TypedValueParser};
use leiserchess_engine::endgame::Cache;

use self::solution::Solution;
use self::source::TableSource;
use crate::arguments::{GameArgs, JsonArg, ThreadArgs};
use crate::failure::Failure;
use crate::output::exit_when_output_closes;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  leiserchess solve --fen \"ss7/8/8/8/8/8/8/7NN W\"")]
pub(crate) struct Args {
    /// Also give the result of every legal move
    #[arg(long, conflicts_with = "whole_table")]
    all_moves: bool,

    /// Folder that keeps the tables, or off [default: $LEISERCHESS_CACHE, or the user's cache folder]
    #[arg(long, value_name = "DIR|off", value_parser = OsStringValueParser::new().try_map(cache))]
    cache: Option<Cache>,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    output: JsonArg,

    #[command(flatten)]
    start: GameArgs,

    #[command(flatten)]
    whole_table: whole_table::Args,
}

fn cache(setting: OsString) -> Result<Cache, &'static str> {
    if setting.is_empty() { Err("give a folder, or off") } else { Ok(Cache::named(setting)) }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let options = args.start.rules.apply(args.threads.options()?)?;
    let source = TableSource {
        rules: options.rules,
        cache: args.cache.unwrap_or_else(Cache::user),
        workers: options.workers,
    };
    exit_when_output_closes();
    if args.whole_table.is_wanted() {
        return args.whole_table.run(&source, args.output.json);
    }
    let game = args.start.game(&options)?;
    let solution = Solution::find(&game, &source)?;
    match args.output.json {
        true => say!("{}", solution.as_json(args.all_moves)),
        false => solution.print(args.all_moves),
    }
}
