//! Time controls: clocks, and limits on time, depth and nodes.

use std::fmt;
use std::time::Duration;

use leiserchess_engine::MAX_DEPTH;
use leiserchess_support::text::excerpt;

use super::periods::Periods;
use super::words::{duration, integer, must_be, seconds};
use crate::error::{Error, Result};

/// The shortest time limit, as the protocol counts in milliseconds.
pub(super) const MIN_TIME: Duration = Duration::from_millis(1);

/// The keys of the limits.
pub(super) const LIMITS: [&str; 5] = ["tc", "periods", "time", "depth", "nodes"];

/// An engine's limits. The first to be reached ends its search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub(crate) clock: Option<FischerClock>,
    /// Never together with `clock`.
    pub(crate) periods: Option<Periods>,
    pub(crate) move_time: Option<Duration>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FischerClock {
    pub(crate) base: Duration,
    pub(crate) increment: Duration,
}

impl TimeControl {
    /// The time control of an engine that is given no limit.
    pub(super) const DEFAULT: Self = Self {
        clock: Some(FischerClock {
            base: Duration::from_secs(10),
            increment: Duration::from_millis(100),
        }),
        periods: None,
        move_time: None,
        depth: None,
        nodes: None,
    };

    /// The time control of such an engine under the course's referee.
    pub(super) const COURSE_DEFAULT: Self = Self { clock: None, depth: Some(4), ..Self::DEFAULT };

    /// Sets the limit that `key` names, and returns false if it names none.
    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<bool> {
        let long_enough = |time: Option<Duration>| {
            time.filter(|&time| time >= MIN_TIME).ok_or_else(|| must_be(key, "1ms or more", value))
        };
        match key {
            "tc" => self.clock = Some(FischerClock::parse(value)?),
            "periods" => self.periods = Some(Periods::parse(value)?),
            "time" | "movetime" => self.move_time = Some(long_enough(Some(duration(key, value)?))?),
            "st" => self.move_time = Some(long_enough(seconds(value))?),
            "depth" | "plies" => self.depth = Some(integer(key, value, 1..=MAX_DEPTH)?),
            "nodes" => self.nodes = Some(integer(key, value, 1..=u64::MAX)?),
            _ => return Ok(false),
        }
        match self.clock.and(self.periods) {
            Some(_) => Err(Error::input("an engine has one clock: give tc or periods, not both")),
            None => Ok(true),
        }
    }

    pub(crate) fn has_clock(&self) -> bool {
        self.clock.is_some() || self.periods.is_some()
    }

    /// The clock, as in PGN's `TimeControl` tag.
    pub(crate) fn tag(&self) -> Option<String> {
        self.clock.map(|it| it.to_string()).or(self.periods.map(|it| it.to_string()))
    }

    /// The limits as `KEY=VALUE` words.
    pub(crate) fn words(&self) -> Vec<String> {
        let words = [
            self.clock.map(|clock| format!("tc={clock}")),
            self.periods.map(|periods| format!("periods={periods}")),
            self.move_time.map(|time| format!("time={}s", time.as_secs_f64())),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
        ];
        words.into_iter().flatten().collect()
    }
}

impl FischerClock {
    fn parse(text: &str) -> Result<Self> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let refuse = |why| Err(Error::input(format!("tc `{}` {why}", excerpt(text))));
        match (seconds(base), seconds(increment)) {
            (Some(base), Some(increment)) if base >= MIN_TIME => Ok(Self { base, increment }),
            (Some(_), Some(_)) => refuse(
                "starts with less than 1ms on the clock, and the increment comes only after a \
                 move; give a base time, or use time= for a time a move",
            ),
            _ if text.contains('/') => {
                refuse("counts moves to a period, and tc is a Fischer clock; give it as periods=")
            }
            _ => Err(must_be("tc", "a Fischer clock such as 10+0.1, 1:30+1 or 4s+40ms", text)),
        }
    }
}

/// As in PGN's `TimeControl` tag.
impl fmt::Display for FischerClock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

#[test]
fn clocks_are_read_in_seconds_or_with_units() {
    let read = |text| FischerClock::parse(text).map(|clock| clock.to_string()).ok();
    for (text, clock) in
        [("10+0.1", "10+0.1"), ("4s + 40ms", "4+0.04"), ("1:30+1", "90+1"), (".5", "0.5+0")]
    {
        assert_eq!(read(text).as_deref(), Some(clock));
    }
    let stored = read("1.39").unwrap();
    assert_eq!(FischerClock::parse(&stored).unwrap().base, Duration::from_millis(1390));
    for text in ["", "0+1", "-1+0", "1+-1", "1+", "40/60", "inf", "nan+1", "1e30", "1+1+1", ":"] {
        assert_eq!(read(text), None, "{text}");
    }
}
