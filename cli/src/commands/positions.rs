//! `leiserchess positions`

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use indicatif::ProgressBar;
use leiserchess_engine::MAX_WORKERS;
use leiserchess_engine::board::{Edition, Game, Rules};
use leiserchess_engine::positions::{Sample, Sampler};
use leiserchess_session::PgnFile;

use crate::arguments::SeedArg;
use crate::failure::Failure;
use crate::format::texts;
use crate::output::exit_when_output_closes;
use crate::progress;
use crate::threads::usable_cores;

/// The boards that were printed are kept in memory, to tell whether the next is new.
const MAX_COUNT: i64 = 10_000_000;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Args {
    /// Number of positions; a smaller one gives the first of the same positions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_COUNT))]
    count: u32,

    /// Take them from these game records, one from a game, and not from self-play; may be repeated
    #[arg(long, value_name = "FILE.pgn", num_args = 1..)]
    from: Vec<PathBuf>,

    /// Edition of the game [default: that of the first record, or 2013]
    #[arg(long, value_name = "YEAR")]
    rules: Option<Edition>,

    #[command(flatten)]
    seed: SeedArg,

    /// Add the columns `start` and `moves`: the game up to 8 plies earlier, and the moves since
    #[arg(long)]
    history: bool,

    /// Call the positions WORD-1, WORD-2 and so on
    #[arg(long, value_name = "WORD", default_value = "position", value_parser = parse_name)]
    name: String,

    /// Number of threads, which changes no result [default: the usable cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_WORKERS as i64))]
    workers: Option<u16>,
}

/// Accepts only what can't split a row, or be a comment or a spreadsheet's formula.
fn parse_name(word: &str) -> Result<String, &'static str> {
    let is_plain = word.starts_with(char::is_alphanumeric)
        && word.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    let rule = "a name is a letter or digit, and then only letters, digits, `-` and `_`";
    is_plain.then(|| word.to_owned()).ok_or(rule)
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    exit_when_output_closes();
    let sampler = if args.from.is_empty() {
        Sampler::self_play(args.rules.unwrap_or_default(), args.seed.seed)
    } else {
        let (edition, games) = read_games(&args.from, args.rules)?;
        Sampler::records(edition, args.seed.seed, games)
    };
    let printed = print(&sampler, &args)?;
    match sampler.games() {
        Some(games) if printed < args.count => Err(Failure::BadInput(format!(
            "the records give only {printed} of the {} positions: a game gives at most one, which \
             must be new and undecided, and the number of different games is {games}",
            args.count
        ))),
        _ => Ok(()),
    }
}

/// Prints the header and the rows, and returns the number of rows.
fn print(sampler: &Sampler, args: &Args) -> Result<u32, Failure> {
    let workers = NonZeroUsize::new(args.workers.map_or_else(usable_cores, usize::from))
        .unwrap_or(NonZeroUsize::MIN);
    let bar = if io::stdout().is_terminal() {
        ProgressBar::hidden()
    } else {
        progress::bar(args.count.into(), "{wide_bar} {pos}/{len} positions")
    };
    say!("name\tfen\tphase{}\trules", if args.history { "\tstart\tmoves" } else { "" })?;
    let (mut printed, mut written) = (0, Ok(()));
    let sampled = sampler.run(workers, &mut |sample| {
        printed += 1;
        written = say!("{}-{printed}\t{}", args.name, cells(&sample, args.history));
        bar.inc(1);
        let goes_on = written.is_ok() && printed < args.count;
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    bar.finish_and_clear();
    sampled?;
    written.map(|()| printed)
}

/// A row without its name.
fn cells(sample: &Sample, with_history: bool) -> String {
    let mut cells = vec![sample.game().fen_with_ko(), sample.phase().to_string()];
    if with_history {
        cells.extend([sample.start().fen_with_ko(), texts(sample.moves()).join(" ")]);
    }
    cells.push(sample.game().start().rules().edition.to_string());
    cells.join("\t")
}

/// The files' games and their edition, which is the first game's unless one was `chosen`. A
/// positions file has one edition, so games under other rules are skipped.
fn read_games(paths: &[PathBuf], chosen: Option<Edition>) -> Result<(Edition, Vec<Game>), Failure> {
    let (mut edition, mut games) = (chosen, Vec::new());
    for path in paths {
        let default_rules = chosen.unwrap_or_default().into();
        let file = PgnFile::read(path, default_rules, chosen.is_some())?;
        for stored in file.games(None) {
            stored.warnings.iter().for_each(|warning| note!("warning: {warning}"));
            let game = stored.record.and_then(|record| {
                let rules = record.game().start().rules();
                let place = format!("{}: game {}", path.display(), stored.place.number);
                check_rules(rules, &mut edition).map_err(|why| format!("{place} {why}"))?;
                Ok(record.game().clone())
            });
            match game {
                Ok(game) => games.push(game),
                Err(why) => note!("warning: skipped a game: {why}"),
            }
        }
    }
    let edition = edition.unwrap_or_default();
    if games.is_empty() {
        return Err(Failure::bad_input("every game of the records was skipped"));
    }
    Ok((edition, games))
}

/// Checks that a game has Ko and is of the `edition`, which the first such game sets.
fn check_rules(rules: Rules, edition: &mut Option<Edition>) -> Result<(), String> {
    if !rules.ko {
        return Err("was played without Ko".to_owned());
    }
    match (rules.edition, *edition.get_or_insert(rules.edition)) {
        (found, first) if found == first => Ok(()),
        (found, first) => Err(format!(
            "is of the {found} edition, and the first game of {first}; --rules chooses between them"
        )),
    }
}
