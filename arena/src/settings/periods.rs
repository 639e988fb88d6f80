//! Clocks that give so much time for so many moves.

use std::fmt;
use std::time::Duration;

use super::MAX_MOVES;
use super::time_control::MIN_TIME;
use super::words::{must_be, seconds};
use crate::error::Result;

/// A first period, and one that repeats after it. Time that is left over is carried on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Periods {
    first: Period,
    later: Period,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Period {
    moves: u32,
    time: Duration,
}

impl Periods {
    /// Reads `MOVES/TIME`, or two of those joined by a colon.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let period = |text: &str| {
            let (moves, time) = text.split_once('/').filter(|_| !text.contains(':'))?;
            let moves = moves.trim().parse().ok().filter(|&moves| moves > 0)?;
            Some(Period { moves, time: seconds(time)? })
        };
        let (first, later) = text.split_once(':').unwrap_or((text, text));
        match period(first).zip(period(later)) {
            Some((first, later)) if first.time >= MIN_TIME => Ok(Self { first, later }),
            _ => Err(must_be("periods", "MOVES/SECONDS, as in 40/60 or 40/60:20/30", text)),
        }
    }

    /// After a side's first `moves`, all the time that it has been given, and the moves to go until
    /// it gets more.
    pub(crate) fn after(&self, moves: usize) -> (Duration, u32) {
        let (Self { first, later }, moves) = (self, moves.min(MAX_MOVES) as u32);
        match moves.checked_sub(first.moves) {
            None => (first.time, first.moves - moves),
            Some(beyond) => (
                first.time + later.time * (beyond / later.moves + 1),
                later.moves - beyond % later.moves,
            ),
        }
    }
}

/// As in PGN's `TimeControl` tag.
impl fmt::Display for Periods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |period: Period| format!("{}/{}", period.moves, period.time.as_secs_f64());
        f.write_str(&text(self.first))?;
        if self.later == self.first { Ok(()) } else { write!(f, ":{}", text(self.later)) }
    }
}

#[test]
fn the_last_period_repeats() {
    let periods = Periods::parse("3/60:2/500ms").unwrap();
    assert_eq!(periods.to_string(), "3/60:2/0.5");
    let states = [0, 2, 3, 4, 5].map(|moves| periods.after(moves));
    let expected = [(60_000, 3), (60_000, 1), (60_500, 2), (60_500, 1), (61_000, 2)];
    assert_eq!(states.map(|(time, to_go)| (time.as_millis(), to_go)), expected);
    assert_eq!(Periods::parse("40/60").unwrap().after(80), (Duration::from_secs(180), 40));
    for text in ["", "40", "0/60", "40/0", "40/60:", "40/60:0/1", "1/1:1/1:1", "40/-1"] {
        assert!(Periods::parse(text).is_err(), "{text}");
    }
}
