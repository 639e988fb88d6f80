//! Checks on parameters. Each is named as its flag is.

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;

use crate::error::{Error, Result};

/// A standard error needs two samples.
pub(crate) const SAMPLES: RangeInclusive<u64> = 2..=1_000_000_000;
pub(crate) const BRANCHING: RangeInclusive<u32> = 2..=1000;
pub(crate) const MAX_NOISE: f64 = 10_000.0;
const LONGEST_LIST: usize = 32;

pub(crate) fn within<T>(name: &str, value: T, allowed: RangeInclusive<T>) -> Result
where
    T: PartialOrd + Display + Debug,
{
    let (least, most) = (allowed.start(), allowed.end());
    // The debugging form of a huge number has an exponent.
    let message = format!("{name} must be from {least} to {most}, not {value:?}");
    require(allowed.contains(&value), message)
}

pub(crate) fn require(holds: bool, message: String) -> Result {
    if holds { Ok(()) } else { Err(Error::input(message)) }
}

/// A list must be short, and name nothing twice.
pub(crate) fn list<T: PartialEq + Display>(name: &str, values: &[T]) -> Result {
    let count = values.len();
    let message = format!("{name} takes 1 to {LONGEST_LIST} values, not {count}");
    require((1..=LONGEST_LIST).contains(&count), message)?;
    values.iter().enumerate().try_for_each(|(index, value)| {
        require(!values[..index].contains(value), format!("{name} has {value} twice"))
    })
}

pub(crate) fn list_within<T>(name: &str, values: &[T], allowed: RangeInclusive<T>) -> Result
where
    T: PartialOrd + Display + Debug + Copy,
{
    list(name, values)?;
    values.iter().try_for_each(|&value| within(name, value, allowed.clone()))
}

/// The two depths that a one-player model compares.
pub(crate) fn depths(shallow: u32, deep: u32, deepest: u32, why: &str) -> Result {
    require(shallow >= 1, "shallow must be at least 1".to_owned())?;
    require(deep > shallow, format!("deep must be more than shallow ({shallow}), not {deep}"))?;
    require(deep <= deepest, format!("deep must be at most {deepest} {why}, not {deep}"))
}
