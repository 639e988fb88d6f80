//! The values of the flags that a command declares with `#[command(args = ...)]`.

use clap::{ArgMatches, Command};
use leiserchess_engine::Options;
use leiserchess_support::text::excerpt;

use crate::failure::Failure;

/// As a flattened field it declares no flag, and gives access to those that have no field.
pub(crate) struct FlagValues(pub(crate) ArgMatches);

impl FlagValues {
    /// Every value of the flag `name`.
    pub(crate) fn all(&self, name: &str) -> Vec<&str> {
        self.0.get_many(name).into_iter().flatten().map(String::as_str).collect()
    }

    /// The name and values of each flag that was given, among the space-separated `names` and in
    /// their order.
    pub(crate) fn given<'a>(&self, names: &'a str) -> Vec<(&'a str, Vec<&str>)> {
        let flags = names.split(' ').map(|name| (name, self.all(name)));
        flags.filter(|(_, values)| !values.is_empty()).collect()
    }

    /// For each flag in `names` that was given, sets the engine option of the same name.
    pub(crate) fn set_options(&self, options: &mut Options, names: &str) -> Result<(), Failure> {
        let mut given = self.given(names).into_iter();
        given.try_for_each(|(name, value)| options.set(name, value[0])).map_err(Failure::bad_input)
    }

    /// The name and value of each `--set NAME=VALUE`.
    pub(crate) fn assignments(&self) -> impl Iterator<Item = Result<(&str, &str), Failure>> {
        self.all("set").into_iter().map(|text| {
            let malformed = || format!("--set takes NAME=VALUE, not `{}`", excerpt(text));
            text.split_once('=').ok_or_else(|| Failure::BadInput(malformed()))
        })
    }
}

impl clap::Args for FlagValues {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl clap::FromArgMatches for FlagValues {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|values| *self = values)
    }
}
