//! The settings of a sweep. Each field is a flag, and a key of the TOML file.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use leiserchess_engine::{Machine, Scheduler};
use serde::{Deserialize, Deserializer, de};

use super::values::{self, Flag, Written};
use crate::error::{Error, Result};
use crate::input::lists::Parsed;
use crate::store::grid::{Axis, ENGINE, MACHINE};
use crate::subject::Position;
use crate::words::{listed, quoted};

const GRID: &str = "Grid (lists take commas, and numbers take ranges: 1-4,8)";
const SAMPLING: &str = "Sampling";
const OPTIONS: &str = "Engine";

/// The settings of a sweep. Whatever is not set comes from the preset, or else from a default.
///
/// Flatten it into a clap command to take the flags of `leiserchess sweep`, read it with
/// [`from_file`](Self::from_file), or give one flag at a time to [`set`](Self::set).
#[derive(Clone, Debug, Default, Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Start from a ready-made grid: quick, thesis, thesis-cilk, or advise, which says what tables to use here
    #[arg(long, value_name = "NAME")]
    pub(super) preset: Option<values::Preset>,
    /// Run only the Ith of N parts of the grid
    #[arg(long, value_name = "I/N")]
    pub(super) shard: Option<values::Part>,

    /// A file of FENs, corpus, corpus:N, start, suite, or parts of the suite such as endgame
    /// [default: start; the corpus with --precision, --budget, --vary, --engine or --warm]
    #[arg(long, value_name = "FILE|corpus[:N]|start|suite", help_heading = GRID)]
    pub(super) positions: Option<values::Positions>,
    /// Depths to search to [default: 7]
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    #[serde(deserialize_with = "once")]
    pub(super) depth: Vec<values::Depths>,
    /// Worker counts [default: 1, 2, 4 and so on to the usable cores]
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    #[serde(deserialize_with = "once")]
    pub(super) workers: Vec<values::Workers>,
    /// Table configurations such as GK/GB,WK/WB [default: all]
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    #[serde(deserialize_with = "once")]
    pub(super) tables: Vec<values::Tables>,
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    #[arg(help = format!("Any of {} [default: steal]", listed(Scheduler::ALL)))]
    #[serde(deserialize_with = "once")]
    pub(super) scheduler: Vec<values::Schedulers>,
    /// Tie each worker to a CPU: on, off or on,off [default: on]
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    #[serde(deserialize_with = "once")]
    pub(super) pin: Vec<values::Pins>,
    /// Compare the values of any option with its first; may be repeated
    #[arg(long, value_name = "NAME=A,B", help_heading = GRID)]
    #[serde(deserialize_with = "once")]
    pub(super) vary: Vec<values::Axes>,
    #[command(flatten)]
    pub(super) engine: Engines,

    /// Stop once every compared time is known this well, such as 3%
    #[arg(long, value_name = "PERCENT", help_heading = SAMPLING)]
    pub(super) precision: Option<values::Precision>,
    /// Stop after this long, such as 10m
    #[arg(long, value_name = "TIME", help_heading = SAMPLING)]
    pub(super) budget: Option<values::Budget>,
    /// First search the mover's N previous positions, off the clock [default without N: 2]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "2")]
    #[arg(help_heading = SAMPLING)]
    pub(super) warm: Option<values::Warm>,
    /// Samples of each point of the grid, each with its own seed [default: 6; of the corpus, 1]
    #[arg(long, value_name = "N", help_heading = SAMPLING)]
    pub(super) repeats: Option<values::Repeats>,
    /// Untimed searches before the first sample [default: 1]
    #[arg(long, value_name = "N", help_heading = SAMPLING)]
    pub(super) warmup: Option<values::Warmups>,
    /// Gives the repeats their seeds, and the samples their order [default: 6172]
    #[arg(long, value_name = "N", help_heading = SAMPLING)]
    pub(super) seed: Option<values::Seed>,

    /// Run on this many simulated cores, in virtual time
    #[arg(long, value_name = "CORES", help_heading = OPTIONS)]
    pub(super) simulate: Option<values::Cores>,
    #[arg(long, value_name = "NAME|FILE", help_heading = OPTIONS, help = machine_help())]
    pub(super) machine: Option<values::Machines>,
    /// Edition of the game [default: 2013]
    #[arg(long, value_name = "YEAR", help_heading = OPTIONS)]
    pub(super) rules: Option<values::Year>,
    /// Evaluation and pruning [default: classic]
    #[arg(long, value_name = "NAME", help_heading = OPTIONS)]
    pub(super) profile: Option<values::Profile>,
    /// Size of the transposition table [default: 16]
    #[arg(long, value_name = "MB", help_heading = OPTIONS)]
    pub(super) hash: Option<values::Megabytes>,
    /// Set a protocol option for every sample
    #[arg(long = "set", value_name = "NAME=VALUE", help_heading = OPTIONS)]
    #[arg(value_parser = Flag(assignment))]
    #[serde(skip)]
    pub(super) options: Vec<(String, String)>,

    /// The axes that `vary` and a list of machines give.
    #[arg(skip)]
    #[serde(skip)]
    pub(super) axes: Vec<Axis>,
    /// The positions of a file, once it has been read.
    #[arg(skip)]
    #[serde(skip)]
    pub(super) from_file: Option<Vec<Position>>,
    /// Warnings about values that have no effect.
    #[arg(skip)]
    #[serde(skip)]
    pub(super) warnings: Vec<String>,
}

impl Settings {
    /// Reads the flags of `leiserchess sweep`, such as `["--depth", "5"]`.
    ///
    /// # Errors
    /// If a flag is unknown or its value is wrong.
    pub fn from_flags<'a>(flags: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let matches = command().try_get_matches_from(flags);
        matches.and_then(|matches| Self::from_arg_matches(&matches)).map_err(|error| {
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
    let name = name.trim().to_ascii_lowercase().replace(['-', ' '], "_");
    if let Some(flag) = setting_instead_of(&name) {
        return Err(format!("`{name}` is a setting of the sweep; use `--{flag}`"));
    }
    let value = values::checked(&name, value.trim())?;
    Ok((name, value))
}

fn machine_help() -> String {
    let presets = Vec::from_iter(Machine::presets()).join(", ");
    format!(
        "Machine to simulate: {presets} or a file [default: flat]; several, split by commas, are compared"
    )
}

/// Reads a key whose flag may be repeated.
fn once<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    value: D,
) -> std::result::Result<Vec<T>, D::Error> {
    T::deserialize(value).map(|value| vec![value])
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

impl<'de> Deserialize<'de> for Engines {
    fn deserialize<D: Deserializer<'de>>(value: D) -> std::result::Result<Self, D::Error> {
        Written::text_of(ENGINE, value)
            .map(|list| Self::from_list(&list))
            .map_err(de::Error::custom)
    }
}

impl Engines {
    /// Reads engines that are split by commas, each with its words split by spaces.
    pub(super) fn from_list(list: &str) -> Self {
        Self(list.split(',').map(|it| it.split_whitespace().map(String::from).collect()).collect())
    }
}
