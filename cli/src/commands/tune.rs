//! `leiserchess tune`

use std::io::{self, IsTerminal};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use leiserchess_arena::tuning::{Model, Progress, Tuning};
use leiserchess_engine::MAX_WORKERS;

use crate::arguments::{EditionArg, SeedArg};
use crate::failure::Failure;
use crate::format::grouped;
use crate::progress;
use crate::threads::usable_cores;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Args {
    /// Folder for the games and weights; the rounds that it holds already are kept
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,

    #[command(flatten)]
    rules: EditionArg,

    /// What to fit: network or linear
    #[arg(long, value_name = "NAME", default_value_t = Model::Network)]
    model: Model,

    /// Last round; the first is played by the classic profile, each other by the last one's weights
    #[arg(long, value_name = "N", default_value = "8")]
    rounds: NonZeroU32,

    /// Games in a round
    #[arg(long, value_name = "N", default_value = "4000")]
    games: NonZeroU32,

    /// Nodes for a move
    #[arg(long, value_name = "N", default_value = "2000")]
    nodes: NonZeroU64,

    /// Fit the games of this many of the latest rounds
    #[arg(long, value_name = "ROUNDS", default_value = "6")]
    window: NonZeroU32,

    /// Passes through those games in a fit
    #[arg(long, value_name = "N", default_value = "3")]
    epochs: NonZeroU32,

    #[command(flatten)]
    seed: SeedArg,

    /// Games to play at once, which changes no result [default: the usable cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_WORKERS as i64))]
    workers: Option<u16>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let Args { out, rules, model, rounds, games, nodes, window, epochs, seed, workers } = args;
    let (edition, seed) = (rules.edition, seed.seed);
    let workers = NonZeroUsize::new(workers.map_or_else(usable_cores, usize::from))
        .unwrap_or(NonZeroUsize::MIN);
    let tuning =
        Tuning { out, edition, model, seed, rounds, games, nodes, window, epochs, workers };

    let bar = progress::bar(games.get().into(), "Round {msg} {wide_bar} {pos}/{len} games");
    let result = tuning.run(|progress| match progress {
        Progress::Played { round, games } if io::stderr().is_terminal() => {
            bar.set_message(format!("{round}/{rounds}"));
            bar.set_position(games.into());
        }
        Progress::Played { .. } => {}
        Progress::Warning(text) => progress::warn(&bar, &text),
        Progress::Fitted { round, positions, losses } => {
            let losses = losses.map_or_else(
                || "too few games to hold any out".to_owned(),
                |[before, after]| format!("held-out loss {before:.5} before, {after:.5} after"),
            );
            bar.suspend(|| {
                note!("Round {round}: fitted {} positions; {losses}", grouped(positions as u64))
            });
        }
    });
    bar.finish_and_clear();
    say!("{}", result?.display())
}
