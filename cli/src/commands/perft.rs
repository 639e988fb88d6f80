//! `leiserchess perft`

use std::time::Instant;

use leiserchess_engine::board::{Game, Move, perft, perft_divide};
use leiserchess_engine::{MAX_DEPTH, Options};
use serde_json::{Map, json};

use crate::arguments::{PositionArgs, RulesArgs, set_each, usable_cores};
use crate::failure::Failure;
use crate::output::exit_when_output_closes;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Length of the sequences, in plies
    #[arg(allow_negative_numbers = true)]
    depth: u32,

    /// Also give the count for each first move
    #[arg(long)]
    divide: bool,

    /// Number of threads [default: the usable cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    workers: Option<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut options = Options::default();
    options.workers = usable_cores();
    set_each(&mut options, [("threads", &args.workers)])?;
    let options = args.rules.apply(options)?;
    let (game, depth) = (args.position.game(&options)?, args.depth);
    check_depth(depth).map_err(Failure::BadInput)?;
    let pool = thread_pool(options.workers).map_err(Failure::Other)?;

    exit_when_output_closes();
    let started = Instant::now();
    let (by_move, count) = pool.install(|| match args.divide && depth > 0 {
        true => divide(&game, depth),
        false => (Vec::new(), count(&game, depth)),
    });
    if args.json {
        let mut object =
            json!({ "depth": depth, "count": count, "seconds": started.elapsed().as_secs_f64() });
        if args.divide {
            let entries = by_move.iter().map(|(first, count)| (first.to_string(), json!(count)));
            object["divide"] = entries.collect::<Map<_, _>>().into();
        }
        return say!("{object}");
    }
    let width = by_move.iter().map(|(first, _)| first.to_string().len()).max().unwrap_or(0);
    by_move.iter().try_for_each(|(first, count)| say!("{first:<width$} {count}"))?;
    say!("perft {depth} {count}")
}

pub(crate) fn check_depth(depth: u32) -> Result<(), String> {
    match depth {
        0..=MAX_DEPTH => Ok(()),
        _ => Err(format!("depth must be at most {MAX_DEPTH}, not {depth}")),
    }
}

pub(crate) fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, String> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| format!("could not start the workers: {cause}"))
}

/// A finished game has only the empty sequence.
pub(crate) fn count(game: &Game, depth: u32) -> u64 {
    game.position().map_or(u64::from(depth == 0), |position| perft(position, depth))
}

fn divide(game: &Game, depth: u32) -> (Vec<(Move, u64)>, u64) {
    let mut by_move = game.position().map_or_else(Vec::new, |start| perft_divide(start, depth));
    by_move.sort_by_cached_key(|(first, _)| first.to_string());
    let total = by_move.iter().map(|(_, count)| count).sum();
    (by_move, total)
}
