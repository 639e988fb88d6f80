//! Time controls, and the durations that they are written with.

use std::fmt;
use std::time::Duration;

/// The shortest time that a clock may start with. The text protocol counts in milliseconds.
pub const MIN_TIME: Duration = Duration::from_millis(1);
/// The longest time in a time control, a year. The limit keeps sums of times from overflowing.
pub const MAX_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

/// Reads a duration such as `500ms`, `1.5min` or `1h 30m`. Only `0` may lack a unit.
pub fn parse_duration(text: &str) -> Option<Duration> {
    humantime::parse_duration(text.trim()).ok()
}

/// Reads a number of seconds, which may have a fraction.
fn bare_seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.trim().parse().ok()?).ok()
}

/// Reads a time of up to [`MAX_TIME`]: a duration, a number of seconds, or `MINUTES:SECONDS`.
pub fn parse_seconds(text: &str) -> Option<Duration> {
    let time = match text.split_once(':') {
        Some((minutes, seconds)) => {
            bare_seconds(minutes)?.checked_mul(60)?.checked_add(bare_seconds(seconds)?)
        }
        None => bare_seconds(text).or_else(|| parse_duration(text)),
    };
    time.filter(|&time| time <= MAX_TIME)
}

/// The time that one side gets for a game.
///
/// It is displayed as PGN's `TimeControl` tag, in seconds: `10+0.1`, `40/300` or `40/60:20/30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The time on the clock at the start.
    pub base: Duration,
    /// The time that is added after each move. It is zero if there are periods.
    pub increment: Duration,
    periods: Option<Periods>,
}

/// The base time is for `first_moves`. After those, each further `later_moves` get `later_time`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Periods {
    first_moves: u32,
    later_moves: u32,
    later_time: Duration,
}

/// Why a text is not a time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControlError {
    /// It does not have the expected form.
    Malformed,
    /// The clock would start with less than [`MIN_TIME`].
    TooShort,
}

impl TimeControl {
    /// A Fischer clock, which has no periods.
    pub const fn new(base: Duration, increment: Duration) -> Self {
        Self { base, increment, periods: None }
    }

    /// Reads `BASE` or `BASE+INCREMENT`, as matches and PGN tags write them. Each time is in a form
    /// that [`parse_seconds`] reads.
    pub fn parse_fischer(text: &str) -> Result<Self, TimeControlError> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let times = parse_seconds(base).zip(parse_seconds(increment));
        let (base, increment) = times.ok_or(TimeControlError::Malformed)?;
        Self::new(base, increment).checked()
    }

    /// Reads a Fischer clock whose times have units, such as `5m+3s`. Chess players take a bare
    /// number for minutes and the course takes it for seconds, so it is refused. The error says
    /// what to type instead.
    pub fn parse_with_units(text: &str) -> Result<Self, String> {
        let control = Self::parse_fischer(text).ok();
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (base, increment) = (base.trim(), increment.trim());
        let is_bare = |time: &str| time.parse::<f64>().is_ok();
        match control {
            Some(control) if parse_duration(base).and(parse_duration(increment)).is_some() => {
                Ok(control)
            }
            Some(_) if is_bare(base) && is_bare(increment) => {
                let more = if text.contains('+') { format!("+{increment}s") } else { "".into() };
                Err(format!(
                    "give the unit: {base}m{more} for minutes, or {base}s{more} for seconds"
                ))
            }
            _ => Err("give a time of up to a year with its unit, and any increment: 10m, or 5m+3s"
                .to_owned()),
        }
    }

    /// Reads `MOVES/TIME`, or two such periods joined by a colon. The last period repeats.
    pub fn parse_periods(text: &str) -> Result<Self, TimeControlError> {
        let period = |text: &str| {
            let (moves, time) = text.split_once('/').filter(|_| !text.contains(':'))?;
            Some((moves.trim().parse().ok().filter(|&moves| moves > 0)?, parse_seconds(time)?))
        };
        let (first, later) = text.split_once(':').unwrap_or((text, text));
        let ((first_moves, base), (later_moves, later_time)) =
            period(first).zip(period(later)).ok_or(TimeControlError::Malformed)?;
        let periods = Some(Periods { first_moves, later_moves, later_time });
        Self { base, increment: Duration::ZERO, periods }.checked()
    }

    fn checked(self) -> Result<Self, TimeControlError> {
        if self.base >= MIN_TIME { Ok(self) } else { Err(TimeControlError::TooShort) }
    }

    /// Whether time is added after periods of moves, instead of after each move.
    pub fn has_periods(&self) -> bool {
        self.periods.is_some()
    }

    /// Returns all the time that the periods have given a side after its first `moves`, and the
    /// number of moves until it gets more. It is `None` for a Fischer clock.
    pub fn period_after(&self, moves: u32) -> Option<(Duration, u32)> {
        let Periods { first_moves, later_moves, later_time } = self.periods?;
        Some(match moves.checked_sub(first_moves) {
            None => (self.base, first_moves - moves),
            Some(beyond) => (
                self.base + later_time * (beyond / later_moves + 1),
                later_moves - beyond % later_moves,
            ),
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let base = self.base.as_secs_f64();
        let Some(Periods { first_moves, later_moves, later_time }) = self.periods else {
            return write!(f, "{base}+{}", self.increment.as_secs_f64());
        };
        write!(f, "{first_moves}/{base}")?;
        if (later_moves, later_time) != (first_moves, self.base) {
            write!(f, ":{later_moves}/{}", later_time.as_secs_f64())?;
        }
        Ok(())
    }
}

#[test]
fn durations_need_their_units() {
    let read = |text| parse_duration(text).map(|time| time.as_millis());
    assert_eq!(["0", " 1.5 min", "1h 30m5s"].map(read), [0, 90_000, 5_405_000].map(Some));
    for text in
        ["", "5", "s", "-1s", "1s -1ms", "1s 2", "1 parsec", "infs", "99999999999999999999h"]
    {
        assert_eq!(read(text), None, "{text}");
    }
}

#[test]
fn clocks_are_read_in_seconds_or_with_units() {
    let read = |text| TimeControl::parse_fischer(text).map(|clock| clock.to_string()).ok();
    for (text, clock) in
        [("10+0.1", "10+0.1"), ("4s + 40ms", "4+0.04"), ("1:30+1", "90+1"), (".5", "0.5+0")]
    {
        assert_eq!(read(text).as_deref(), Some(clock));
    }
    let stored = read("1.39").unwrap();
    assert_eq!(TimeControl::parse_fischer(&stored).unwrap().base, Duration::from_millis(1390));
    for text in ["", "0+1", "-1+0", "1+-1", "1+", "40/60", "inf", "nan+1", "1e30", "1+1+1", ":"] {
        assert_eq!(read(text), None, "{text}");
    }
}

#[test]
fn a_player_is_asked_for_the_unit() {
    assert_eq!(TimeControl::parse_with_units("5m+3s").unwrap().to_string(), "300+3");
    let advice = |text| TimeControl::parse_with_units(text).unwrap_err();
    assert!(advice("5+3").ends_with("5m+3s for minutes, or 5s+3s for seconds"));
    assert!(["5m+3", "1:30", "0s", "40/5m"].map(advice).iter().all(|it| it.ends_with("5m+3s")));
}

#[test]
fn the_last_period_repeats() {
    let control = TimeControl::parse_periods("3/60:2/500ms").unwrap();
    assert_eq!(control.to_string(), "3/60:2/0.5");
    let states = [0, 2, 3, 4, 5].map(|moves| control.period_after(moves).unwrap());
    let expected = [(60_000, 3), (60_000, 1), (60_500, 2), (60_500, 1), (61_000, 2)];
    assert_eq!(states.map(|(time, to_go)| (time.as_millis(), to_go)), expected);
    let repeating = TimeControl::parse_periods("40/60").unwrap();
    assert_eq!(repeating.period_after(80), Some((Duration::from_secs(180), 40)));
    for text in ["", "40", "0/60", "40/0", "40/60:", "40/60:0/1", "1/1:1/1:1", "40/-1"] {
        assert!(TimeControl::parse_periods(text).is_err(), "{text}");
    }
}
