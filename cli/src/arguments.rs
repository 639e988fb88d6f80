//! The options that several commands share.
//!
//! Engine settings stay text until `Options::set` reads them, so that a flag and the protocol's
//! option of the same meaning accept the same values and give the same errors.

use std::thread;
use std::time::Duration;

use leiserchess_engine::board::kernel::excerpt;
use leiserchess_engine::board::{Game, Rules};
use leiserchess_engine::{Limits, MAX_WORKERS, Options, Profile};

use crate::failure::Failure;

/// The defaults for playing and analysing, as opposed to measuring.
pub(crate) fn strongest() -> Options {
    let mut options = Options::default();
    options.profile = Profile::Strong;
    options.set("endgames", "true").expect("it is an option");
    options
}

/// The edition, and any option by name.
#[derive(clap::Args)]
pub(crate) struct RulesArgs {
    /// Edition of the game [default: 2013]
    #[arg(long, value_name = "YEAR")]
    rules: Option<String>,

    /// Set any option of the text protocol; may be repeated
    #[arg(long, value_name = "NAME=VALUE", display_order = 900)]
    set: Vec<String>,
}

impl RulesArgs {
    /// Whether the user chose an edition, as opposed to leaving the default.
    pub(crate) fn names_edition(&self) -> bool {
        let mut settings = self.set.iter().filter_map(|setting| setting.split_once('='));
        self.rules.is_some() || settings.any(|(name, _)| name.trim().eq_ignore_ascii_case("rules"))
    }

    /// Applies these arguments on top of `options`, and checks the whole.
    pub(crate) fn apply(&self, mut options: Options) -> Result<Options, Failure> {
        set_each(&mut options, [("rules", &self.rules)])?;
        for setting in &self.set {
            let (name, value) = name_and_value(setting)?;
            options.set(name, value).map_err(Failure::bad_input)?;
        }
        options.check().map_err(Failure::bad_input)?;
        Ok(options)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub(crate) struct PositionArgs {
    /// Position to start from, in quotes [default: the edition's start]
    #[arg(long)]
    fen: Option<String>,

    /// Moves to play from there, such as "e0d0 a4a3"
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
}

impl PositionArgs {
    pub(crate) fn game(&self, options: &Options) -> Result<Game, Failure> {
        let fen = self.fen.as_deref().unwrap_or(options.rules.edition.start_fen());
        replay(options.rules, fen, self.moves.as_deref().unwrap_or(""))
    }
}

/// The game that starts from `fen` and goes on with `moves`.
pub(crate) fn replay(rules: Rules, fen: &str, moves: &str) -> Result<Game, Failure> {
    let mut game = Game::from_fen(rules, fen).map_err(Failure::bad_input)?;
    game.play_text(moves).map_err(Failure::bad_input)?;
    Ok(game)
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "Limits (the first one reached ends the search; by default, depth 8)"
)]
pub(crate) struct LimitArgs {
    /// Search depths 1 to N in turn
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<u32>,

    /// Search for this long, such as 2s or 500ms; in virtual time when simulated
    #[arg(long, value_parser = parse_time, allow_hyphen_values = true)]
    time: Option<Duration>,

    /// Search about this many nodes
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    nodes: Option<u64>,
}

impl LimitArgs {
    pub(crate) fn limits(&self) -> Result<Limits, Failure> {
        let mut limits = Limits::default();
        (limits.depth, limits.time, limits.nodes) = (self.depth, self.time, self.nodes);
        limits.check()?;
        Ok(if limits == Limits::default() { Limits::depth(8) } else { limits })
    }
}

fn parse_time(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text.trim())
        .map_err(|_| "give a positive number with its unit, such as 2s, 500ms or 1.5min".to_owned())
}

/// The settings that mean something with one worker too.
#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct SearchArgs {
    /// Who shares the killer (K) and history (B) tables: G all workers, W nobody, P those on one
    /// core; also I inherited, N none, and L before G, W or P for locks [default: WK/WB]
    #[arg(long, value_name = "WK/WB")]
    tables: Option<String>,

    /// Evaluation and pruning: strong or classic [default: strong, but classic for `bench`]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,

    /// Size of the transposition table [default: 16]
    #[arg(long, value_name = "MB", allow_negative_numbers = true)]
    hash: Option<String>,

    /// Seed of everything random [default: 6172]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
}

impl SearchArgs {
    pub(crate) fn apply(&self, mut options: Options) -> Result<Options, Failure> {
        let Self { tables, profile, hash, seed } = self;
        set_each(
            &mut options,
            [("tables", tables), ("profile", profile), ("hash", hash), ("seed", seed)],
        )?;
        Ok(options)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct WorkerArgs {
    /// Number of workers [default: the usable cores, or the simulated ones]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    workers: Option<String>,

    /// How workers share the search: steal, rayon or lazy-smp [default: steal]
    #[arg(long, value_name = "NAME")]
    scheduler: Option<String>,

    /// Tie each worker to a CPU [default: only with processor-local tables and several workers]
    #[arg(long, value_name = "on|off")]
    pin: Option<String>,

    /// Run the workers on this many simulated cores, in virtual time
    #[arg(long, value_name = "CORES", allow_negative_numbers = true)]
    simulate: Option<String>,
}

impl WorkerArgs {
    pub(crate) fn apply(&self, mut options: Options) -> Result<Options, Failure> {
        set_each(&mut options, [("simulate", &self.simulate)])?;
        options.workers = options.simulate.unwrap_or_else(usable_cores);
        let Self { workers, scheduler, pin, .. } = self;
        set_each(&mut options, [("threads", workers), ("scheduler", scheduler), ("pin", pin)])?;
        Ok(options)
    }
}

/// The CPUs in the affinity mask, or fewer under a container's quota.
pub(crate) fn usable_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from).min(MAX_WORKERS)
}

/// The two halves of a `--set` argument.
pub(crate) fn name_and_value(setting: &str) -> Result<(&str, &str), Failure> {
    setting.split_once('=').ok_or_else(|| {
        Failure::BadInput(format!("--set takes NAME=VALUE, not `{}`", excerpt(setting)))
    })
}

/// Sets the options whose flags were given.
pub(crate) fn set_each<const N: usize>(
    options: &mut Options,
    flags: [(&str, &Option<String>); N],
) -> Result<(), Failure> {
    let mut given = flags.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
    given.try_for_each(|(name, value)| options.set(name, value)).map_err(Failure::bad_input)
}
