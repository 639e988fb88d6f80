//! The types of a sweep's settings. Each has one parser, for a flag and for a TOML value alike.

use std::ffi::OsStr;
use std::fmt;
use std::time::Duration;

use clap::builder::{TypedValueParser, ValueParserFactory};
use clap::error::ErrorKind;
use leiserchess_engine::{MAX_DEPTH, MAX_WORKERS, TableConfig};
use serde::{Deserialize, Deserializer, de};

use super::axes::{self, MAX_WARM, pin, scheduler};
use super::presets;
use crate::input::lists::{Parsed, list, number, numbers};
use crate::input::number::decimal;
use crate::leiserchess::engine::Leiserchess;
use crate::store::grid::{Axis, MACHINE};
use crate::store::manifest::{MAX_SAMPLES, Shard};
use crate::words::quoted;

const MAX_WARMUPS: u32 = 1000;
const MAX_BUDGET: Duration = Duration::from_secs(366 * 86_400);

/// Declares a type for each setting, from the setting's name and the function that parses its text.
macro_rules! values {
    ($($type:ident($inner:ty): $name:expr => $parse:expr;)*) => {$(
        #[derive(Clone, Debug, PartialEq)]
        pub(super) struct $type(pub(super) $inner);

        impl $type {
            pub(super) fn parse(text: &str) -> Parsed<Self> {
                let parse: fn(&str) -> Parsed<$inner> = $parse;
                parse(text.trim()).map(Self).map_err(|why| format!("{}: {why}", $name))
            }
        }

        impl ValueParserFactory for $type {
            type Parser = Flag<Self>;

            fn value_parser() -> Flag<Self> {
                Flag(Self::parse)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
                let text = Written::text_of($name, value).map_err(de::Error::custom)?;
                Self::parse(&text).map_err(de::Error::custom)
            }
        }
    )*};
}

values! {
    Preset(presets::Preset): "preset" => presets::find;
    Positions(String): "positions" => |text| Ok(text.into());
    Depths(Vec<u32>): "depth" => |text| numbers(text, 1..=MAX_DEPTH);
    Workers(Vec<u32>): "workers" => |text| numbers(text, 1..=MAX_WORKERS as u32);
    Tables(Vec<TableConfig>): "tables" => |text| list(text, tables);
    Schedulers(Vec<String>): "scheduler" => |text| list(text, |name| Ok([scheduler(name)?]));
    Pins(Vec<bool>): "pin" => |text| list(text, |item| Ok([pin(item)?]));
    Axes(Vec<Varied>): "vary" => varied;
    Precision(f64): "precision" => precision;
    Budget(Duration): "budget" => budget;
    Warm(u32): "warm" => |text| number(text, 0..=MAX_WARM);
    Repeats(u32): "repeats" => |text| number(text, 1..=MAX_SAMPLES);
    Warmups(u32): "warmup" => |text| number(text, 0..=MAX_WARMUPS);
    Seed(u64): "seed" => |text| number(text, 0..=u64::MAX);
    Part(Shard): "shard" => shard;
    Cores(u32): "simulate" => |text| number(text, 1..=MAX_WORKERS as u32);
    Machines(Vec<String>): MACHINE => machines;
    Year(String): "rules" => |text| checked("rules", text);
    Profile(String): "profile" => |text| checked("profile", text);
    Megabytes(String): "hash" => |text| checked("hash", text);
}

/// Something that `--vary` names. The grid's own lists are axes already, so it only sets those.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Varied {
    Axis(Axis),
    Depths(Depths),
    Workers(Workers),
    Tables(Tables),
}

/// Parses a flag's value. Its error is one line, like the program's other errors.
#[derive(Clone)]
pub(super) struct Flag<T>(pub(super) fn(&str) -> Parsed<T>);

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Flag<T> {
    type Value = T;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<T, clap::Error> {
        let parsed = self.0(&text.to_string_lossy());
        parsed.map_err(|why| clap::Error::raw(ErrorKind::ValueValidation, why + "\n"))
    }
}

/// A TOML value. It displays as the text that the flag of the same name would take.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Written {
    Text(String),
    Switch(bool),
    Signed(i64),
    Unsigned(u64),
    List(Vec<Written>),
}

impl Written {
    pub(super) fn text_of<'de>(name: &str, value: impl Deserializer<'de>) -> Parsed<String> {
        let why = |_| format!("{} must be text, a whole number or a list of them", quoted(name));
        Self::deserialize(value).map(|value| value.to_string()).map_err(why)
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Switch(switch) => u8::from(*switch).fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Unsigned(number) => number.fmt(f),
            Self::List(items) => Vec::from_iter(items.iter().map(Self::to_string)).join(",").fmt(f),
        }
    }
}

/// The value as it was typed, if the engine accepts it for this option.
pub(super) fn checked(option: &str, value: &str) -> Parsed<String> {
    Leiserchess::check_option(option, value).map(|_| value.into()).map_err(|why| why.to_string())
}

fn varied(text: &str) -> Parsed<Vec<Varied>> {
    let read = |(name, values): (String, Vec<&str>)| match &*name {
        "depth" => Depths::parse(&values.join(",")).map(Varied::Depths),
        "workers" | "threads" => Workers::parse(&values.join(",")).map(Varied::Workers),
        "tables" => Tables::parse(&values.join(",")).map(Varied::Tables),
        _ => axes::axis(&name, &values).map(Varied::Axis),
    };
    axes::split(text)?.into_iter().map(read).collect()
}

fn machines(text: &str) -> Parsed<Vec<String>> {
    match Vec::from_iter(text.split(',').map(str::trim))[..] {
        [only] => Ok(vec![checked(MACHINE, only)?]),
        ref several => Ok(axes::axis(MACHINE, several)?.levels),
    }
}

fn tables(item: &str) -> Parsed<Vec<TableConfig>> {
    if item.eq_ignore_ascii_case("all") {
        return Ok(TableConfig::all());
    }
    item.parse::<TableConfig>().map(|config| vec![config]).map_err(|error| error.to_string())
}

/// Reads `3%` or `±3%` as 0.03. A bare number is refused, as it could be a share or a percentage.
fn precision(text: &str) -> Parsed<f64> {
    let percent = text.trim_start_matches('±').strip_suffix('%').and_then(|it| decimal(it.trim()));
    let share = percent.filter(|percent| (0.001..=100.0).contains(percent)).map(|it| it / 100.0);
    share.ok_or_else(|| {
        format!("{} is not a percentage from 0.001% to 100%, such as 3%", quoted(text))
    })
}

fn budget(text: &str) -> Parsed<Duration> {
    let time = humantime::parse_duration(text).ok().filter(|it| !it.is_zero() && *it <= MAX_BUDGET);
    time.ok_or_else(|| {
        format!("{} is not a time of up to a year with its unit, such as 10m", quoted(text))
    })
}

fn shard(text: &str) -> Parsed<Shard> {
    let (index, count) =
        text.split_once('/').ok_or_else(|| format!("{} is not of the form 2/8", quoted(text)))?;
    let count = number(count, 1..=MAX_SAMPLES)?;
    Ok(Shard { index: number(index, 1..=count)?, count })
}
