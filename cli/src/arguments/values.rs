//! The values of the flags that a command declares with `#[command(args = ...)]`.

use std::collections::HashMap;

use clap::{ArgMatches, Command};
use leiserchess_engine::{OptionSpec, Options};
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

    /// A warning for each flag or `--set` whose value a later `--set` replaces with another.
    pub(crate) fn overrides(&self) -> Vec<String> {
        let (mut latest, mut warnings) = (HashMap::new(), Vec::new());
        for (name, value) in self.assignments().flatten() {
            let Some(option) = Options::spec(name).map(OptionSpec::name) else { continue };
            let words = format!("--set {name}={value}");
            let earlier = latest.insert(option, (words.clone(), value));
            let Some((old_words, old)) = earlier.or_else(|| self.flag_of(option)) else { continue };
            if !old.trim().eq_ignore_ascii_case(value.trim()) {
                warnings.push(format!("`{}` overrides `{}`", excerpt(&words), excerpt(&old_words)));
            }
        }
        warnings
    }

    /// The words and the value of the flag that sets `option`, if the user gave one.
    fn flag_of(&self, option: &str) -> Option<(String, &str)> {
        let flag = if option == "threads" { "workers" } else { option };
        let value: &String = self.0.try_get_one(flag).ok()??;
        Some((format!("--{flag} {value}"), value))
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
