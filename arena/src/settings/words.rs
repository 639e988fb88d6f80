//! Reading values, and lists of `KEY=VALUE` words.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use leiserchess_support::suggest;
use leiserchess_support::text::excerpt;

use crate::error::{Error, Result};

/// The longest time that is accepted. It keeps every sum of times far from overflow.
const MAX_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

/// A name in lower case with underscores, so that its spellings compare equal.
pub(crate) fn normalize(name: &str) -> String {
    name.trim().to_ascii_lowercase().replace(['-', ' '], "_")
}

pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    suggest::nearest_by(name, known, normalize).unwrap_or_default()
}

pub(super) fn unknown<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let nearest = nearest(name, known);
    Error::input(format!("there is no setting `{}`; the nearest is `{nearest}`", excerpt(name)))
}

pub(crate) fn must_be(name: &str, expected: impl Display, found: &str) -> Error {
    Error::input(format!("{name} must be {expected}, not `{}`", excerpt(found)))
}

pub(crate) fn integer<T>(name: &str, text: &str, range: RangeInclusive<T>) -> Result<T>
where
    T: FromStr + PartialOrd + Display,
{
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    let (min, max) = range.into_inner();
    number.ok_or_else(|| must_be(name, format_args!("a whole number from {min} to {max}"), text))
}

pub(super) fn float(name: &str, text: &str) -> Result<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| must_be(name, "a number", text))
}

pub(super) fn switch(name: &str, text: &str) -> Result<bool> {
    match normalize(text).as_str() {
        "on" | "true" | "1" => Ok(true),
        "off" | "false" | "0" => Ok(false),
        _ => Err(must_be(name, "on or off", text)),
    }
}

/// Reads `on` or `off`, or `auto` as `None`.
pub(super) fn switch_or_auto(name: &str, text: &str) -> Result<Option<bool>> {
    if normalize(text) == "auto" { Ok(None) } else { switch(name, text).map(Some) }
}

/// A time with its unit.
pub(super) fn duration(name: &str, text: &str) -> Result<Duration> {
    let time = humantime::parse_duration(text.trim()).ok().filter(|&time| time <= MAX_TIME);
    time.ok_or_else(|| {
        must_be(name, "a time with its unit, such as 2s or 500ms, up to a year", text)
    })
}

/// A time with its unit, a number of seconds, or `MINUTES:SECONDS`.
pub(super) fn seconds(text: &str) -> Option<Duration> {
    let spelled_out = match text.split_once(':') {
        Some((minutes, seconds)) => format!("0{}min 0{}s", minutes.trim(), seconds.trim()),
        None if text.trim().parse::<f64>().is_ok() => format!("0{}s", text.trim()),
        None => text.to_owned(),
    };
    duration("", &spelled_out).ok()
}

/// The values of a list such as `elo0=0 elo1=5`, in the order of `keys`. A bare value is that of
/// the first key that has none yet.
pub(super) fn fields<'a, const N: usize>(
    list: &'a str,
    keys: [&str; N],
) -> Result<[Option<&'a str>; N]> {
    let mut values = [None; N];
    for word in list.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
        let (place, value) = match word.split_once('=') {
            Some((key, value)) => {
                let place = keys.iter().position(|known| *known == normalize(key));
                (place.ok_or_else(|| unknown(key, keys))?, value)
            }
            None => {
                let place = values.iter().position(Option::is_none);
                let surplus = || Error::input(format!("`{}` is one value too many", excerpt(word)));
                (place.ok_or_else(surplus)?, word)
            }
        };
        if values[place].replace(value).is_some() {
            return Err(Error::input(format!("{} is given twice", keys[place])));
        }
    }
    Ok(values)
}
