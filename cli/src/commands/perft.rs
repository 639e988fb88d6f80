//! `leiserchess perft`

use std::time::Instant;

use serde_json::{Map, json};

use crate::arguments::{GameArgs, JsonArg, ThreadArgs};
use crate::failure::Failure;
use crate::game::perft;
use crate::output::exit_when_output_closes;
use crate::threads;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Length of the sequences, in plies
    #[arg(allow_negative_numbers = true)]
    depth: u32,

    /// Also give the count for each first move
    #[arg(long)]
    divide: bool,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    output: JsonArg,

    #[command(flatten)]
    start: GameArgs,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let options = args.start.rules.apply(args.threads.options()?)?;
    args.start.rules.warn_of_unused("perft", |name| ["rules", "use_ko", "threads"].contains(&name));
    let (game, depth) = (args.start.game(&options)?, args.depth);
    perft::check_depth(depth).map_err(Failure::BadInput)?;
    let pool = threads::pool(options.workers).map_err(Failure::Other)?;

    exit_when_output_closes();
    let started = Instant::now();
    let (by_move, count) = pool.install(|| match args.divide && depth > 0 {
        true => perft::divide(&game, depth),
        false => (Vec::new(), perft::count(&game, depth)),
    });
    if args.output.json {
        let mut object =
            json!({ "depth": depth, "count": count, "seconds": started.elapsed().as_secs_f64() });
        if args.divide {
            let entries = by_move.iter().map(|(first, count)| (first.clone(), json!(count)));
            object["divide"] = entries.collect::<Map<_, _>>().into();
        }
        return say!("{object}");
    }
    let width = by_move.iter().map(|(first, _)| first.len()).max().unwrap_or(0);
    by_move.iter().try_for_each(|(first, count)| say!("{first:<width$} {count}"))?;
    say!("perft {depth} {count}")
}
