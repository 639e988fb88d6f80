//! The declarations of flags whose values stay text. A command adds those that it takes with
//! `#[command(args = ...)]`, and reads them through `FlagValues`.

use clap::{Arg, ArgAction};
use leiserchess_engine::{Machine, Scheduler};

use crate::format::texts;

/// The flag `--name VALUE_NAME`.
pub(crate) fn text(name: &'static str, value_name: &'static str, help: &str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).help(help.to_owned())
}

/// The flag `--name N`. It accepts a negative number, so that the error can give the valid range.
pub(crate) fn number(name: &'static str, help: &str) -> Arg {
    text(name, "N", help).allow_negative_numbers(true)
}

pub(crate) fn rules() -> Arg {
    text("rules", "YEAR", "Edition of the game [default: 2013]")
}

pub(crate) fn set() -> Arg {
    text("set", "NAME=VALUE", "Set any option of the text protocol; may be repeated")
        .action(ArgAction::Append)
}

pub(crate) fn workers() -> Arg {
    number("workers", "Number of workers")
}

pub(crate) fn scheduler() -> Arg {
    text("scheduler", "NAME", &format!("How workers share the search: {}", scheduler_names("or")))
}

pub(crate) fn simulate() -> Arg {
    number("simulate", "Run the workers on this many simulated cores, in virtual time")
        .value_name("CORES")
}

pub(crate) fn machine() -> Arg {
    let presets = Vec::from_iter(Machine::presets()).join(", ");
    text(
        "machine",
        "NAME|FILE",
        &format!("Machine to simulate: {presets} or a file [default: flat]"),
    )
}

pub(crate) fn tables() -> Arg {
    text("tables", "WK/GB", "Who shares the killer (K) and history (B) tables")
}

pub(crate) fn profile() -> Arg {
    text("profile", "NAME", "Evaluation and pruning")
}

pub(crate) fn hash() -> Arg {
    number("hash", "Size of the transposition table").value_name("MB")
}

/// Every scheduler's name, as `a, b or c`, with `conjunction` before the last.
pub(crate) fn scheduler_names(conjunction: &str) -> String {
    let names = texts(Scheduler::ALL);
    let (last, others) = names.split_last().expect("there are schedulers");
    format!("{} {conjunction} {last}", others.join(", "))
}

/// Appends `suffix`, such as a command's own default, to the help of `flag`.
pub(crate) fn extend_help(flag: Arg, suffix: &str) -> Arg {
    let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
    flag.help(help + suffix)
}

/// For `#[command(mut_args = ...)]`: replaces the help of the shared flag `name`.
pub(crate) fn with_help(name: &'static str, help: &'static str) -> impl FnMut(Arg) -> Arg {
    move |flag| if flag.get_id() == name { flag.help(help) } else { flag }
}
