//! Groups of arguments, which a command takes with `#[command(flatten)]`.

use std::time::Duration;

use clap::{Arg, ArgAction};
use leiserchess_engine::board::{Edition, Game};
use leiserchess_engine::{Limits, Machine, Options, Scheduler};
use leiserchess_support::time_control::parse_duration;

use super::flags::{number, text};
use super::values::FlagValues;
use crate::failure::Failure;
use crate::format::texts;
use crate::game::position::replay;
use crate::threads::usable_cores;

#[derive(clap::Args)]
pub(crate) struct JsonArg {
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

/// `--seed`, for a command that takes no engine options.
#[derive(clap::Args)]
pub(crate) struct SeedArg {
    /// Seed of everything random
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) seed: u64,
}

/// `--rules`, for a command that takes no engine options.
#[derive(clap::Args, Default)]
pub(crate) struct EditionArg {
    /// Edition of the game
    #[arg(long = "rules", value_name = "YEAR", default_value_t)]
    pub(crate) edition: Edition,
}

/// `--rules` and `--set`.
#[derive(clap::Args)]
#[command(args = rules_flags())]
pub(crate) struct RulesArgs {
    #[command(flatten)]
    values: FlagValues,
}

fn rules_flags() -> [Arg; 2] {
    let set = text("set", "NAME=VALUE", "Set any option of the text protocol; may be repeated");
    [
        text("rules", "YEAR", "Edition of the game [default: 2013]"),
        set.action(ArgAction::Append).display_order(900),
    ]
}

impl RulesArgs {
    /// Whether the user chose an edition, as opposed to leaving the default.
    pub(crate) fn names_edition(&self) -> bool {
        !self.values.all("rules").is_empty() || self.sets("rules")
    }

    /// Whether a `--set` names `option`.
    pub(crate) fn sets(&self, option: &str) -> bool {
        self.values
            .assignments()
            .flatten()
            .any(|(name, _)| name.trim().eq_ignore_ascii_case(option))
    }

    /// Applies these arguments to `options`, and validates the result. Call it last, as `--set`
    /// overrides the other flags.
    pub(crate) fn apply(&self, mut options: Options) -> Result<Options, Failure> {
        self.values.set_options(&mut options, "rules")?;
        for assignment in self.values.assignments() {
            let (name, value) = assignment?;
            options.set(name, value).map_err(Failure::bad_input)?;
        }
        options.check().map_err(Failure::bad_input)?;
        self.values.overrides().iter().for_each(|warning| note!("warning: {warning}"));
        Ok(options)
    }

    /// Warns of each `--set` of an option that `command` doesn't use, which `is_used` tells from
    /// the option's name in [`Options::specs`].
    pub(crate) fn warn_of_unused(&self, command: &str, is_used: impl Fn(&str) -> bool) {
        let specs = self.values.assignments().flatten().filter_map(|(name, _)| Options::spec(name));
        for spec in specs.filter(|spec| !is_used(spec.name())) {
            note!("warning: `{}` has no effect on `{command}`", spec.name());
        }
    }
}

/// The rules, and the position to start from.
#[derive(clap::Args)]
pub(crate) struct GameArgs {
    #[command(flatten)]
    pub(crate) rules: RulesArgs,

    /// Position to start from, in quotes [default: the edition's start]
    #[arg(long, help_heading = "Position")]
    fen: Option<String>,

    /// Moves to play from there, such as "e0d0 a4a3"
    #[arg(long, value_name = "LIST", help_heading = "Position")]
    moves: Option<String>,
}

impl GameArgs {
    pub(crate) fn game(&self, options: &Options) -> Result<Game, Failure> {
        let fen = self.fen.as_deref().unwrap_or(options.rules.edition.start_fen());
        replay(options.rules, fen, self.moves.as_deref().unwrap_or(""))
    }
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

pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    parse_duration(text).ok_or_else(|| {
        "give a positive number with its unit, such as 2s, 500ms or 1.5min".to_owned()
    })
}

/// For `#[command(mut_args = ...)]`: replaces the heading of [`LimitArgs`], which names a default.
pub(crate) fn with_limits_heading(heading: &'static str) -> impl FnMut(Arg) -> Arg {
    move |flag| match flag.get_help_heading().is_some_and(|old| old.starts_with("Limits")) {
        true => flag.help_heading(heading),
        false => flag,
    }
}

/// `--workers`, for a command that runs a thread pool and no engine.
#[derive(clap::Args)]
#[command(arg = number("workers", "Number of threads [default: the usable cores]"))]
pub(crate) struct ThreadArgs {
    #[command(flatten)]
    values: FlagValues,
}

impl ThreadArgs {
    /// The default options, with the number of threads as `workers`.
    pub(crate) fn options(&self) -> Result<Options, Failure> {
        let mut options = Options::default();
        options.workers = usable_cores();
        self.values.set_options(&mut options, "workers")?;
        Ok(options)
    }
}

/// The engine's settings, without those for several workers.
#[derive(clap::Args)]
#[command(next_help_heading = "Engine", args = search_flags())]
pub(crate) struct SearchArgs {
    #[command(flatten)]
    values: FlagValues,
}

const SEARCH_OPTIONS: &str = "tables profile hash seed";

fn search_flags() -> [Arg; 4] {
    let tables = "Who shares the killer (K) and history (B) tables: G all workers, W nobody, P those \
                  on one core; also C those on one last-level cache, M merged now and then, I inherited, N none, and L \
                  before G, W or P for locks [default: auto, mostly WK/GB]";
    let profile =
        "Evaluation and pruning: strong or classic [default: strong, but classic for `bench`]";
    [
        text("tables", "WK/GB", tables),
        text("profile", "NAME", profile),
        number("hash", "Size of the transposition table [default: 16, or 4 for each worker]")
            .value_name("MB"),
        number("seed", "Seed of everything random [default: 6172]"),
    ]
}

impl SearchArgs {
    pub(crate) fn apply(&self, mut options: Options) -> Result<Options, Failure> {
        self.values.set_options(&mut options, SEARCH_OPTIONS).map(|()| options)
    }
}

/// All of the engine's settings.
#[derive(clap::Args)]
#[command(next_help_heading = "Engine", args = worker_flags(), args = search_flags())]
pub(crate) struct EngineArgs {
    #[command(flatten)]
    values: FlagValues,
}

fn worker_flags() -> [Arg; 5] {
    let mut names = texts(Scheduler::ALL);
    let (last, others) = (names.pop().unwrap_or_default(), names.join(", "));
    let scheduler = format!("How workers share the search: {others} or {last} [default: steal]");
    let pin =
        "Tie each worker to a CPU [default: only with processor-local tables and several workers]";
    let simulate = "Run the workers on this many simulated cores, in virtual time";
    let presets = Vec::from_iter(Machine::presets()).join(", ");
    let machine = format!("Machine to simulate: {presets} or a file [default: flat]");
    [
        number("workers", "Number of workers [default: the usable cores, or the simulated ones]"),
        text("scheduler", "NAME", &scheduler),
        text("pin", "on|off", pin),
        number("simulate", simulate).value_name("CORES"),
        text("machine", "NAME|FILE", &machine),
    ]
}

impl EngineArgs {
    pub(crate) fn apply(&self, mut options: Options) -> Result<Options, Failure> {
        self.values.set_options(&mut options, SEARCH_OPTIONS)?;
        self.values.set_options(&mut options, "simulate machine")?;
        options.workers = options.simulate.unwrap_or_else(usable_cores);
        self.values.set_options(&mut options, "workers scheduler pin").map(|()| options)
    }
}
