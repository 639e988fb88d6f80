//! One timed search, and its cells in a row of `runs.csv`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use leiserchess_engine::{MAX_DEPTH, MAX_WORKERS, Scheduler};
use leiserchess_support::switch;
use leiserchess_support::text::printable;

use super::check_version;
use super::grid::Axis;
use super::tables::TablesName;
use crate::input::number;
use crate::words::{listed_briefly, quoted};

const FORMAT_VERSION: u32 = 1;
const TICKS_PER_SECOND: f64 = 1e9;

/// The columns without which a file is not a `runs.csv`.
pub(crate) const REQUIRED_COLUMNS: [&str; 7] =
    ["position", "depth", "workers", "tables", "repeat", "nodes", "seconds"];

/// Written last in each row, so that a row cut short anywhere is known to be incomplete.
pub(crate) const VERSION_COLUMN: &str = "format_version";

pub(crate) const COPY_COLUMN: &str = "copy_of";
pub(crate) const LOAD_COLUMN: &str = "other_load";

/// A name that starts with one of these is escaped with `'`. A spreadsheet takes the first four for
/// a formula, and our reader takes `#` for a comment.
const ESCAPED_INITIALS: [char; 6] = ['=', '+', '-', '@', '#', '\''];

/// A point of the grid: what was asked for. No two rows of a file have the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub(crate) position: String,
    pub(crate) depth: u32,
    pub(crate) workers: u32,
    pub(crate) tables: TablesName,
    pub(crate) repeat: u32,
    pub(crate) scheduler: Option<String>,
    pub(crate) pin: Option<bool>,
    pub(crate) seed: Option<u64>,
    pub(crate) simulated_cores: Option<u32>,
    /// The name and level of each varied axis.
    pub(crate) levels: Vec<(String, String)>,
}

impl Point {
    /// A stand-in for the point, where a million must be told apart in little memory. The chance
    /// that any two of them collide is 3 in 100 million.
    pub(crate) fn digest(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self)
    }
}

/// What a report needs of a row. Optional fields are those of columns that a file may lack.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) point: Point,
    pub(crate) nodes: u64,
    /// Real time, even when the cores are simulated.
    pub(crate) seconds: f64,
    /// Virtual nanoseconds, when the cores are simulated.
    pub(crate) ticks: Option<u64>,
    pub(crate) pinned: Option<bool>,
    pub(crate) oversubscribed: Option<bool>,
    pub(crate) phase: Option<String>,
    /// The tables of the same search, if this one was not run again.
    pub(crate) copy_of: Option<TablesName>,
    /// How many of the sweep's CPUs other programs kept busy around then.
    pub(crate) other_load: Option<f64>,
}

impl Sample {
    /// The time that figures are made from, in seconds: virtual if simulated, otherwise real.
    pub(crate) fn time(&self) -> f64 {
        self.ticks.map_or(self.seconds, |ticks| ticks as f64 / TICKS_PER_SECOND)
    }

    /// The text for a column, or `None` if the column is not one of this type's.
    pub(crate) fn cell(&self, column: &str) -> Option<String> {
        fn optional(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let point = &self.point;
        Some(match column {
            "position" => escaped(&point.position),
            "depth" => point.depth.to_string(),
            "workers" => point.workers.to_string(),
            "tables" => point.tables.to_string(),
            "repeat" => point.repeat.to_string(),
            "nodes" => self.nodes.to_string(),
            "seconds" => format!("{:.9}", self.seconds),
            "scheduler" => optional(point.scheduler.as_ref()),
            "pin" => optional(point.pin.map(switch::name)),
            // Digits, because spreadsheets translate `true` and `false`.
            "pinned" => optional(self.pinned.map(u8::from)),
            "oversubscribed" => optional(self.oversubscribed.map(u8::from)),
            "seed" => optional(point.seed),
            "simulated_cores" => optional(point.simulated_cores),
            "ticks" => optional(self.ticks),
            VERSION_COLUMN => FORMAT_VERSION.to_string(),
            "phase" => optional(self.phase.as_deref().map(escaped)),
            COPY_COLUMN => optional(self.copy_of.as_ref()),
            LOAD_COLUMN => optional(self.other_load.map(|load| format!("{load:.2}"))),
            _ => match &point.levels.iter().find(|(axis, _)| axis == column)?.1 {
                number if number.parse::<i64>().is_ok_and(|n| n < 0) => number.clone(),
                text => escaped(text),
            },
        })
    }

    /// Reads a row, given the cell of each column that the file has.
    pub(crate) fn parse<'a>(
        cell: impl Fn(&str) -> Option<&'a str>,
        axes: &[Axis],
    ) -> Result<Self, String> {
        const COUNT: &str = "a whole number above zero";
        const WHOLE: &str = "a whole number";
        const WORKERS: &str = "from 1 to 1024";
        const TABLES: &str = "a configuration like WK/PB";
        const SWITCH: &str = "0 or 1";
        let up_to = |most| move |text: &str| number::small(text).filter(|n| (1..=most).contains(n));
        let (depth, workers) = (up_to(MAX_DEPTH), up_to(MAX_WORKERS as u32));
        let large_count = |text: &str| number::large(text).filter(|&count| count > 0);
        let time = |text: &str| number::decimal(text).filter(|time| (1e-9..1e12).contains(time));

        if cell(VERSION_COLUMN).is_some() {
            check_version(required(&cell, VERSION_COLUMN, WHOLE, number::small)?, FORMAT_VERSION)?;
        }
        let point = Point {
            position: required(&cell, "position", "a name", name)?,
            depth: required(&cell, "depth", "from 1 to 100", depth)?,
            workers: required(&cell, "workers", WORKERS, workers)?,
            tables: required(&cell, "tables", TABLES, TablesName::parse)?,
            repeat: required(&cell, "repeat", WHOLE, number::small)?,
            scheduler: optional(&cell, "scheduler", "a name", name)?.map(scheduler_spelling),
            pin: optional(&cell, "pin", "on or off", number::switch)?,
            seed: optional(&cell, "seed", WHOLE, number::large)?,
            simulated_cores: optional(&cell, "simulated_cores", WORKERS, workers)?,
            levels: axes
                .iter()
                .map(|axis| level(axis, cell(&axis.name)))
                .collect::<Result<_, _>>()?,
        };
        let ticks = optional(&cell, "ticks", COUNT, large_count)?;
        if ticks.is_some() != point.simulated_cores.is_some() {
            return Err("a simulated sample needs both `ticks` and `simulated_cores`".into());
        }
        Ok(Self {
            point,
            nodes: required(&cell, "nodes", COUNT, large_count)?,
            seconds: required(&cell, "seconds", "a time above zero", time)?,
            ticks,
            pinned: optional(&cell, "pinned", SWITCH, number::switch)?,
            oversubscribed: optional(&cell, "oversubscribed", SWITCH, number::switch)?,
            phase: cell("phase").and_then(name).map(|phase| phase.to_lowercase()),
            copy_of: optional(&cell, COPY_COLUMN, TABLES, TablesName::parse)?,
            other_load: optional(&cell, LOAD_COLUMN, "a number", number::decimal)?,
        })
    }
}

fn name(cell: &str) -> Option<String> {
    Some(printable(unescaped(cell)).trim().to_owned()).filter(|name| !name.is_empty())
}

/// The axis's name and the level in `cell`. If its levels are known, a spreadsheet's spelling of
/// one is put right, and any other is refused.
fn level(axis: &Axis, cell: Option<&str>) -> Result<(String, String), String> {
    let text = cell.and_then(name).unwrap_or_default();
    let is_respelt = |level: &&String| {
        level.to_lowercase() == text.to_lowercase()
            || number::decimal(level).is_some_and(|level| number::decimal(&text) == Some(level))
    };
    let known = axis.levels.iter().find(|&level| *level == text);
    match known.or_else(|| axis.levels.iter().find(is_respelt)) {
        Some(level) => Ok((axis.name.clone(), level.clone())),
        None if axis.levels.is_empty() => Ok((axis.name.clone(), text)),
        None => {
            let levels = listed_briefly(axis.levels.iter().map(|level| quoted(level)));
            Err(format!(
                "`{}` is {}, but the sweep has {levels}",
                printable(&axis.name),
                quoted(&text)
            ))
        }
    }
}

/// The engine's spelling, if it knows the name. A later release may have more schedulers.
fn scheduler_spelling(name: String) -> String {
    name.parse::<Scheduler>().map_or_else(|_| name.to_lowercase(), |known| known.to_string())
}

fn optional<'a, T>(
    cell: impl Fn(&str) -> Option<&'a str>,
    column: &str,
    expected: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, String> {
    let Some(value) = cell(column).filter(|value| !value.is_empty()) else { return Ok(None) };
    match parse(value) {
        None => Err(format!("`{column}` is {}, but must be {expected}", quoted(value))),
        parsed => Ok(parsed),
    }
}

fn required<'a, T>(
    cell: impl Fn(&str) -> Option<&'a str>,
    column: &str,
    expected: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<T, String> {
    optional(cell, column, expected, parse)?
        .ok_or_else(|| format!("`{column}` is empty, but must be {expected}"))
}

/// Text as a cell that no spreadsheet takes for a formula.
pub(crate) fn escaped(name: &str) -> String {
    if name.starts_with(ESCAPED_INITIALS) { format!("'{name}") } else { name.to_owned() }
}

fn unescaped(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| name.starts_with(ESCAPED_INITIALS)).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_cannot_become_formulas_and_read_back_unchanged() {
        for name in ["=SUM(A1)", "+1", "-1", "@cmd", "#1", "'quoted", "'=x", "plain"] {
            assert!(!escaped(name).starts_with(['=', '+', '-', '@', '#']), "{name}");
            assert_eq!(unescaped(&escaped(name)), name);
        }
    }
}
