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

/// The known name that `name` may be a typo of, as the end of a message.
pub(crate) fn suggestion<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let known: Vec<String> = known.into_iter().map(normalize).collect();
    let nearest = suggest::typo_of(&normalize(name), known.iter().map(String::as_str))?;
    Some(format!("; the nearest is `{}`", excerpt(nearest)))
}

pub(super) fn unknown<const N: usize>(name: &str, known: [&str; N]) -> Error {
    let hint = suggestion(name, known).unwrap_or_else(|| format!(", only {}", known.join(", ")));
    Error::input(format!("there is no setting `{}`{hint}", excerpt(name)))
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

pub(crate) fn switch(name: &str, text: &str) -> Result<bool> {
    match normalize(text).as_str() {
        "on" | "true" | "yes" | "1" => Ok(true),
        "off" | "false" | "no" | "0" => Ok(false),
        _ => Err(must_be(name, "on or off", text)),
    }
}

/// Reads `on` or `off`, or `auto` as `None`.
pub(super) fn switch_or_auto(name: &str, text: &str) -> Result<Option<bool>> {
    if normalize(text) == "auto" { Ok(None) } else { switch(name, text).map(Some) }
}

/// A time with its unit.
pub(super) fn duration(name: &str, text: &str) -> Result<Duration> {
    // A match's records have times such as `1.3900000000000001s`, too fine for `humantime`.
    let rounded = || Duration::try_from_secs_f64(text.trim().strip_suffix('s')?.parse().ok()?).ok();
    let time = humantime::parse_duration(text.trim()).ok().or_else(rounded);
    time.filter(|&time| time <= MAX_TIME).ok_or_else(|| {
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
