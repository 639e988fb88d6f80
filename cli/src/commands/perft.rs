//! `leiserchess perft`

use std::time::{Duration, Instant};

use leiserchess_arena::perft::Peer;
use leiserchess_engine::board::Game;
use serde_json::{Map, json};

use crate::arguments::{GameArgs, JsonArg, ThreadArgs, parse_time};
use crate::failure::Failure;
use crate::game::perft;
use crate::output::exit_when_output_closes;
use crate::{progress, threads};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Length of the sequences, in plies
    #[arg(allow_negative_numbers = true)]
    depth: u32,

    /// Also give the count for each first move
    #[arg(long)]
    divide: bool,

    /// Find the shortest line on which this engine's moves or board differ from ours
    ///
    /// It must answer `generate`, and should answer `display`. Give any arguments in the same
    /// quotes. Each worker runs a copy of it. The exit status is 1 if there is a difference.
    #[arg(long, value_name = "PROGRAM", conflicts_with = "divide")]
    against: Option<String>,

    /// How long that engine may take to answer
    #[arg(long, value_name = "TIME", default_value = "10s", requires = "against")]
    #[arg(value_parser = parse_time, allow_hyphen_values = true)]
    timeout: Duration,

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
    if let Some(program) = &args.against {
        let peer = Peer::new(program, args.timeout, options.workers)?;
        return compare(&peer, &game, depth, args.output.json);
    }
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

fn compare(peer: &Peer, game: &Game, depth: u32, as_json: bool) -> Result<(), Failure> {
    exit_when_output_closes();
    let bar = progress::bar(1, "{msg} {wide_bar} {percent:>3}%, about {eta} left");
    let comparison = peer.compare(game, depth, &|plies, done, lines| {
        if bar.length() != Some(lines) {
            bar.reset();
            bar.set_length(lines);
        }
        bar.set_message(format!("Ply {plies} of {depth}"));
        bar.set_position(done);
    })?;
    drop(bar);
    comparison.warnings().iter().for_each(|warning| note!("warning: {warning}"));
    if as_json { say!("{}", comparison.to_json()) } else { say!("{comparison}") }?;
    comparison.verdict().map_or(Ok(()), |difference| Err(Failure::Other(difference)))
}
