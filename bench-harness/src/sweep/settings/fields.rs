//! The settings of a sweep. Each field is a flag, and a key of the TOML file.

use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use leiserchess_engine::{MAX_WORKERS, Machine, Scheduler, TableChoice};
use leiserchess_support::flag::parser;
use leiserchess_support::text::normalize;

use super::axes::{MAX_WARM, pin, scheduler};
use super::presets::{self, Preset};
use super::values::{self, List, Varied, checked, count, flag};
use crate::error::{Error, Result};
use crate::input::lists::{Parsed, list, number};
use crate::store::grid::{Axis, ENGINE, MACHINE};
use crate::store::manifest::{MAX_SAMPLES, Shard};
use crate::subject::Position;
use crate::words::{listed, quoted};

const MAX_WARMUPS: u32 = 1000;

const GRID: &str = "Grid (lists take commas, and numbers take ranges: 1-4,8)";
const SAMPLING: &str = "Sampling";
const OPTIONS: &str = "Engine";

/// The settings of a sweep. Whatever is not set comes from the preset, or else from a default.
///
/// Flatten it into a clap command to take the flags of `leiserchess sweep`, read it with
/// [`from_file`](Self::from_file), or give one flag at a time to [`set`](Self::set).
#[derive(Clone, Debug, Default, Args)]
#[command(about = None, long_about = None)]
pub struct Settings {
    /// Start from a ready-made grid: quick, thesis, thesis-cilk, or advise, which says what tables to use here
    #[arg(long, value_name = "NAME", value_parser = flag(presets::find))]
    pub(super) preset: Option<Preset>,
    /// Run only the Ith of N parts of the grid
    #[arg(long, value_name = "I/N", value_parser = flag(values::shard))]
    pub(super) shard: Option<Shard>,

    /// A file of FENs, corpus, corpus:N, start, suite, or parts of the suite such as endgame
    /// [default: start; the corpus with --size, --precision, --budget, --vary, --engine or --warm]
    #[arg(long, value_name = "FILE|corpus[:N]|start|suite", help_heading = GRID)]
    #[arg(value_parser = flag(|text| Ok(text.to_owned())))]
    pub(super) positions: Option<String>,
    /// Depths to search to [default: 7]
    #[arg(long, value_name = "LIST", help_heading = GRID, value_parser = flag(values::depths))]
    pub(super) depth: Vec<List<u32>>,
    /// In place of --depth, give each position the greatest depth that one worker finishes within
    /// this many nodes, such as 30M
    #[arg(long, value_name = "NODES", help_heading = GRID, value_parser = flag(values::size))]
    pub(super) size: Option<u64>,
    /// Worker counts [default: 1, 2, 4 and so on to the usable cores]
    #[arg(long, value_name = "LIST", help_heading = GRID, value_parser = flag(values::workers))]
    pub(super) workers: Vec<List<u32>>,
    /// Table configurations such as GK/GB,WK/WB, or auto for what a user gets [default: all]
    #[arg(long, value_name = "LIST", help_heading = GRID, value_parser = flag(values::tables))]
    pub(super) tables: Vec<List<TableChoice>>,
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    #[arg(help = format!("Any of {} [default: steal]", listed(Scheduler::ALL)))]
    #[arg(value_parser = flag(|text| list(text, |name| Ok([scheduler(name)?]))))]
    pub(super) scheduler: Vec<List<String>>,
    /// Tie each worker to a CPU: on, off or on,off [default: on]
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    #[arg(value_parser = flag(|text| list(text, |item| Ok([pin(item)?]))))]
    pub(super) pin: Vec<List<bool>>,
    /// Compare the values of any option with its first; may be repeated
    #[arg(long, value_name = "NAME=A,B", help_heading = GRID, value_parser = flag(values::varied))]
    pub(super) vary: Vec<List<Varied>>,
    #[command(flatten)]
    pub(super) engine: Engines,

    /// Stop once every compared time is known this well, such as 3%
    #[arg(long, value_name = "PERCENT", help_heading = SAMPLING)]
    #[arg(value_parser = flag(values::precision))]
    pub(super) precision: Option<f64>,
    /// Stop after this long, such as 10m
    #[arg(long, value_name = "TIME", help_heading = SAMPLING, value_parser = flag(values::budget))]
    pub(super) budget: Option<Duration>,
    /// First search the mover's N previous positions, off the clock [default without N: 2]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "2")]
    #[arg(help_heading = SAMPLING, value_parser = count(0..=MAX_WARM))]
    pub(super) warm: Option<u32>,
    /// Samples of each point of the grid, each with its own seed [default: 6; of the corpus, 1]
    #[arg(long, value_name = "N", help_heading = SAMPLING, value_parser = count(1..=MAX_SAMPLES))]
    pub(super) repeats: Option<u32>,
    /// Untimed searches before the first sample [default: 1]
    #[arg(long, value_name = "N", help_heading = SAMPLING, value_parser = count(0..=MAX_WARMUPS))]
    pub(super) warmup: Option<u32>,
    /// Gives the repeats their seeds, and the samples their order [default: 6172]
    #[arg(long, value_name = "N", help_heading = SAMPLING)]
    #[arg(value_parser = flag(|text| number(text, 0..=u64::MAX)))]
    pub(super) seed: Option<u64>,

    /// Keep real threads to at most this many of the machine's CPUs
    #[arg(long, value_name = "N", help_heading = OPTIONS)]
    #[arg(value_parser = count(1..=MAX_WORKERS as u32))]
    pub(super) cores: Option<u32>,
    /// Run on this many simulated cores, in virtual time
    #[arg(long, value_name = "CORES", help_heading = OPTIONS)]
    #[arg(value_parser = count(1..=MAX_WORKERS as u32))]
    pub(super) simulate: Option<u32>,
    #[arg(long, value_name = "NAME|FILE", help_heading = OPTIONS, help = machine_help())]
    #[arg(value_parser = flag(values::machines))]
    pub(super) machine: Option<List<String>>,
    /// Edition of the game [default: 2013]
    #[arg(long, value_name = "YEAR", help_heading = OPTIONS)]
    #[arg(value_parser = flag(|text| checked("rules", text)))]
    pub(super) rules: Option<String>,
    /// Evaluation and pruning [default: classic]
    #[arg(long, value_name = "NAME", help_heading = OPTIONS)]
    #[arg(value_parser = flag(|text| checked("profile", text)))]
    pub(super) profile: Option<String>,
    /// Size of the transposition table [default: 16]
    #[arg(long, value_name = "MB", help_heading = OPTIONS)]
    #[arg(value_parser = flag(|text| checked("hash", text)))]
    pub(super) hash: Option<String>,
    /// Set a protocol option for every sample
    #[arg(long = "set", value_name = "NAME=VALUE", help_heading = OPTIONS)]
    #[arg(value_parser = parser(|_, text| assignment(text).map_err(Error::input)))]
    pub(super) options: Vec<(String, String)>,

    /// The axes that `vary` and a list of machines give.
    #[arg(skip)]
    pub(super) axes: Vec<Axis>,
    /// The positions of a file, once it has been read.
    #[arg(skip)]
    pub(super) from_file: Option<Vec<Position>>,
    /// Warnings about values that have no effect.
    #[arg(skip)]
    pub(super) warnings: Vec<String>,
}

impl Settings {
    /// Reads the flags of `leiserchess sweep`, such as `["--depth", "5"]`.
    ///
    /// # Errors
    /// If a flag is unknown or its value is wrong.
    pub fn from_flags<'a>(flags: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut settings = Self::default();
        settings.update(flags).map(|()| settings)
    }

    /// Replaces the fields that these flags give.
    pub(super) fn update<'a>(&mut self, flags: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let matches = command().try_get_matches_from(flags);
        matches.and_then(|matches| self.update_from_arg_matches(&matches)).map_err(|error| {
            let text = error.to_string();
            Error::input(text.lines().next().unwrap_or_default().trim_start_matches("error: "))
        })
    }
}

fn command() -> Command {
    Settings::augment_args(Command::new("sweep").no_binary_name(true))
}

/// The name of each setting, which is that of its flag and of its key in a file.
pub(super) fn names() -> Vec<String> {
    let ids = command().get_arguments().map(|flag| flag.get_id().to_string()).collect::<Vec<_>>();
    ids.into_iter().filter(|name| name != "options").collect()
}

/// The setting to use, if `name` must not be set as an option of the engine.
pub(super) fn setting_instead_of(name: &str) -> Option<&str> {
    match name {
        "threads" => Some("workers"),
        "rules" | "profile" | "hash" | MACHINE => None,
        _ => names().iter().any(|known| known == name).then_some(name),
    }
}

/// Reads `NAME=VALUE`, for an option of the engine.
pub(super) fn assignment(text: &str) -> Parsed<(String, String)> {
    let malformed = || format!("--set takes NAME=VALUE, not {}", quoted(text));
    let (name, value) = text.split_once('=').ok_or_else(malformed)?;
    let name = normalize(name);
    if let Some(flag) = setting_instead_of(&name) {
        return Err(format!("`{name}` is a setting of the sweep; use `--{flag}`"));
    }
    let value = checked(&name, value.trim())?;
    Ok((name, value))
}

fn machine_help() -> String {
    let presets = Vec::from_iter(Machine::presets()).join(", ");
    format!(
        "Machine to simulate: {presets} or a file [default: flat]; several, split by commas, are compared"
    )
}

/// The words of each `--engine`. It is not derived, as that would merge the words of all of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Engines(pub(super) Vec<Vec<String>>);

impl Args for Engines {
    fn augment_args(command: Command) -> Command {
        let help = "Compare a program, in the words of `match`: cmd=PATH, name=NAME and any option. \
                    A lone one is compared with this build";
        let flag = Arg::new(ENGINE).long(ENGINE).value_name("WORDS").help(help).help_heading(GRID);
        command.arg(flag.action(ArgAction::Append).num_args(0..))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        let engines = matches.get_occurrences::<String>(ENGINE).into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        Self::from_arg_matches(matches).map(|more| self.0.extend(more.0))
    }
}

impl Engines {
    /// Reads engines that are split by commas, each with its words split by spaces.
    pub(super) fn from_list(list: &str) -> Self {
        Self(list.split(',').map(|it| it.split_whitespace().map(String::from).collect()).collect())
    }
}
