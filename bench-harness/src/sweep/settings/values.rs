//! The parsers of a sweep's settings. Each serves a flag and a TOML key alike.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::TypedValueParser;
use leiserchess_engine::{MAX_DEPTH, MAX_WORKERS, TableChoice, TableConfig};
use leiserchess_support::flag::parser;

use super::axes;
use crate::error::Error;
use crate::input::lists::{Parsed, list, number, numbers};
use crate::input::number::{decimal, large};
use crate::leiserchess::engine::Leiserchess;
use crate::store::grid::{Axis, MACHINE};
use crate::store::manifest::{MAX_SAMPLES, Shard};
use crate::words::quoted;

const MAX_SIZE: u64 = 10_u64.pow(15);
const MAX_BUDGET: Duration = Duration::from_secs(366 * 86_400);

/// The items of one flag. clap would take a field's inner `Vec` for a number of separate values.
pub(super) type List<T> = Vec<T>;

/// Something that `--vary` names. The grid's own lists are axes already, so it only sets those.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Varied {
    Axis(Axis),
    Depths(Vec<u32>),
    Workers(Vec<u32>),
    Tables(Vec<TableChoice>),
}

/// Parses a flag with `parse`, and puts the flag's name before any error.
pub(super) fn flag<T: Clone + Send + Sync + 'static>(
    parse: impl Fn(&str) -> Parsed<T> + Clone + Send + Sync + 'static,
) -> impl TypedValueParser<Value = T> {
    parser(move |name, text| parse(text.trim()).map_err(|why| Error::input(why).context(name)))
}

pub(super) fn count(allowed: RangeInclusive<u32>) -> impl TypedValueParser<Value = u32> {
    flag(move |text| number(text, allowed.clone()))
}

/// The value as it was typed, if the engine accepts it for this option.
pub(super) fn checked(option: &str, value: &str) -> Parsed<String> {
    Leiserchess::check_option(option, value).map(|_| value.into()).map_err(|why| why.to_string())
}

pub(super) fn depths(text: &str) -> Parsed<Vec<u32>> {
    numbers(text, 1..=MAX_DEPTH)
}

/// Reads a number of nodes, such as `500000`, `500k` or `1.5M`.
pub(super) fn size(text: &str) -> Parsed<u64> {
    let in_units = [('k', 1e3), ('m', 1e6), ('g', 1e9)].into_iter().find_map(|(letter, unit)| {
        let count: f64 = text.to_ascii_lowercase().strip_suffix(letter)?.trim().parse().ok()?;
        Some((count * unit).round() as u64)
    });
    in_units.or_else(|| large(text)).filter(|size| (1..=MAX_SIZE).contains(size)).ok_or_else(|| {
        format!("{} is not a number of nodes from 1 to 10¹⁵, such as 500k or 30M", quoted(text))
    })
}

pub(super) fn workers(text: &str) -> Parsed<Vec<u32>> {
    numbers(text, 1..=MAX_WORKERS as u32)
}

pub(super) fn varied(text: &str) -> Parsed<Vec<Varied>> {
    let read = |(name, values): (String, Vec<&str>)| {
        let list = match &*name {
            "depth" => depths(&values.join(",")).map(Varied::Depths),
            "workers" | "threads" => workers(&values.join(",")).map(Varied::Workers),
            "tables" => tables(&values.join(",")).map(Varied::Tables),
            _ => return axes::axis(&name, &values).map(Varied::Axis),
        };
        list.map_err(|why| format!("{name}: {why}"))
    };
    axes::split(text)?.into_iter().map(read).collect()
}

pub(super) fn machines(text: &str) -> Parsed<Vec<String>> {
    match Vec::from_iter(text.split(',').map(str::trim))[..] {
        [only] => Ok(vec![checked(MACHINE, only)?]),
        ref several => Ok(axes::axis(MACHINE, several)?.levels),
    }
}

pub(super) fn tables(text: &str) -> Parsed<Vec<TableChoice>> {
    list(text, |item| match item.eq_ignore_ascii_case("all") {
        true => Ok(TableConfig::all().into_iter().map(TableChoice::Fixed).collect()),
        false => Ok(vec![item.parse::<TableChoice>().map_err(|error| error.to_string())?]),
    })
}

/// Reads `3%` or `±3%` as 0.03. A bare number is refused, as it could be a share or a percentage.
pub(super) fn precision(text: &str) -> Parsed<f64> {
    let percent = text.trim_start_matches('±').strip_suffix('%').and_then(|it| decimal(it.trim()));
    let share = percent.filter(|percent| (0.001..=100.0).contains(percent)).map(|it| it / 100.0);
    share.ok_or_else(|| {
        format!("{} is not a percentage from 0.001% to 100%, such as 3%", quoted(text))
    })
}

pub(super) fn budget(text: &str) -> Parsed<Duration> {
    let time = humantime::parse_duration(text).ok().filter(|it| !it.is_zero() && *it <= MAX_BUDGET);
    time.ok_or_else(|| {
        format!("{} is not a time of up to a year with its unit, such as 10m", quoted(text))
    })
}

pub(super) fn shard(text: &str) -> Parsed<Shard> {
    let (index, count) =
        text.split_once('/').ok_or_else(|| format!("{} is not of the form 2/8", quoted(text)))?;
    let count = number(count, 1..=MAX_SAMPLES)?;
    Ok(Shard { index: number(index, 1..=count)?, count })
}
