//! The arguments of `go`.

use std::str::FromStr;
use std::time::Duration;

use leiserchess_engine::board::Color;
use leiserchess_engine::{Clock, Control, Limits};
use leiserchess_support::text::excerpt;

use super::suggestion::unknown;

const WORDS: &str = "depth nodes movetime time inc wtime btime winc binc movestogo infinite ponder";

/// A parsed `go`. It keeps both sides' clocks, as a queued `position` may change who is to move.
#[derive(Default)]
pub(super) struct Go {
    pub(super) control: Control,
    pub(super) infinite: bool,
    limits: Limits,
    mover: SideClock,
    white: SideClock,
    black: SideClock,
    moves_to_go: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct SideClock {
    remaining: Option<Duration>,
    increment: Option<Duration>,
}

impl Go {
    pub(super) fn parse(words: &[&str]) -> Result<Self, String> {
        let (mut go, mut words) = (Self::default(), words.iter().copied());
        while let Some(word) = words.next() {
            let name = word.to_ascii_lowercase();
            let mut time = || milliseconds(&name, words.next()).map(Some);
            match name.as_str() {
                "movetime" => go.limits.time = time()?,
                "time" => go.mover.remaining = time()?,
                "inc" => go.mover.increment = time()?,
                "wtime" => go.white.remaining = time()?,
                "winc" => go.white.increment = time()?,
                "btime" => go.black.remaining = time()?,
                "binc" => go.black.increment = time()?,
                "depth" => go.limits.depth = Some(count(&name, words.next())?),
                "nodes" => go.limits.nodes = Some(count(&name, words.next())?),
                // Some interfaces send 0 for a clock that is never refilled.
                "movestogo" => {
                    go.moves_to_go = Some(count(&name, words.next())?).filter(|&n| n > 0)
                }
                "infinite" => go.infinite = true,
                "ponder" => go.control = Control::pondering(),
                _ => return Err(unknown("limit", word, WORDS.split(' '))),
            }
        }
        go.limits.check().map_err(|error| error.to_string())?;
        Ok(go)
    }

    pub(super) fn limits(&self, mover: Color) -> Result<Limits, String> {
        let (own, other) = match mover {
            Color::White => (self.white, self.black),
            Color::Black => (self.black, self.white),
        };
        let increment = self.mover.increment.or(own.increment).unwrap_or_default();
        let mut limits = self.limits;
        limits.clock = self.mover.remaining.or(own.remaining).map(|remaining| {
            let mut clock = Clock::new(remaining, increment);
            clock.moves_to_go = self.moves_to_go;
            clock
        });
        let meant_a_clock = other.remaining.is_some() || !increment.is_zero();
        if meant_a_clock && limits == Limits::default() && !self.infinite {
            return Err(format!("go has no time for {mover}, who is to move"));
        }
        Ok(limits)
    }
}

fn count<T: FromStr>(name: &str, word: Option<&str>) -> Result<T, String> {
    word.and_then(|word| word.parse().ok())
        .ok_or_else(|| needs(name, "a whole number from 0 up", word))
}

/// Parses a time. A negative one counts as zero.
fn milliseconds(name: &str, word: Option<&str>) -> Result<Duration, String> {
    let number = word.and_then(|word| word.parse::<f64>().ok()).filter(|number| !number.is_nan());
    let seconds = number.ok_or_else(|| needs(name, "milliseconds", word))?.max(0.0) / 1000.0;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn needs(name: &str, what: &str, found: Option<&str>) -> String {
    let instead = found.map_or_else(String::new, |word| format!(", not `{}`", excerpt(word)));
    format!("go {name} needs {what}{instead}")
}
