//! Running this crate's readers of values inside clap.

use std::ffi::OsStr;

use clap::builder::{StringValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command};

use leiserchess_support::error::Error;

/// Parses a flag with a function that takes its name and its value.
///
/// The function's message is shown alone, on one line. Clap's usual message would repeat the value,
/// which may be the secret in an `env.` word.
#[derive(Clone)]
pub(super) struct Parser<T>(pub(super) fn(&str, &str) -> Result<T, Error>);

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Parser<T> {
    type Value = T;

    fn parse_ref(&self, cmd: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<T, clap::Error> {
        let text = StringValueParser::new().parse_ref(cmd, arg, value)?;
        (self.0)(arg.and_then(Arg::get_long).unwrap_or_default(), &text)
            .map_err(|error| clap::Error::raw(ErrorKind::ValueValidation, format!("{error}\n")))
    }
}
