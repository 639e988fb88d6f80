//! An engine's time in a game, and the `go` that tells it.

use std::time::Duration;

use leiserchess_engine::board::Color;

use crate::settings::{Dialect, Fischer, Pace};

/// The course's engines aim at 2% of their clock plus 80% of the increment, so this many times a
/// time on the clock, and that time as the increment, make them aim at it.
const COURSE_CLOCK_FACTOR: u32 = 10;
/// They give up a search at this many times their aim.
const COURSE_OVERRUN: u32 = 3;

pub(super) struct Clock {
    pace: Pace,
    dialect: Dialect,
    margin: Duration,
    /// The base time, and the increments so far.
    granted: Duration,
    spent: Duration,
}

impl Clock {
    pub(super) fn new(pace: Pace, dialect: Dialect, margin: Duration) -> Self {
        let granted = pace.clock.map_or(Duration::ZERO, |clock| clock.base);
        Self { pace, dialect, margin, granted, spent: Duration::ZERO }
    }

    /// The longest that the next move may take, if a time limit governs it. On a Fischer clock the
    /// margin is a loan, so it can't be gained anew with each move.
    pub(super) fn allowance(&self) -> Option<Duration> {
        let overrun = if self.dialect == Dialect::Course { COURSE_OVERRUN } else { 1 };
        let of_clock =
            self.pace.clock.map(|_| (self.granted + self.margin).saturating_sub(self.spent));
        let of_move = self.pace.move_time.map(|time| time * overrun + self.margin);
        of_clock.into_iter().chain(of_move).min()
    }

    pub(super) fn charge(&mut self, time: Duration) {
        self.spent += time;
        self.granted += self.pace.clock.map_or(Duration::ZERO, |clock| clock.increment);
    }

    /// The command for this side to move. The clock is given in both of the protocol's forms,
    /// as an engine that knows one may ignore the other in silence.
    pub(super) fn go(&self, side: Color, opponent: &Self) -> String {
        let mut go = String::from("go");
        if let Some(own) = self.reading() {
            go += &clock_words("", own);
            if self.dialect == Dialect::Full {
                let other = opponent.reading().unwrap_or(own);
                let (white, black) = if side == Color::White { (own, other) } else { (other, own) };
                go += &(clock_words("w", white) + &clock_words("b", black));
            }
        }
        go.extend(self.pace.move_time.map(|time| match self.dialect {
            Dialect::Full => format!(" movetime {}", time.as_millis()),
            Dialect::Course => {
                clock_words("", Fischer { base: time * COURSE_CLOCK_FACTOR, increment: time })
            }
        }));
        go.extend(self.pace.depth.map(|depth| format!(" depth {depth}")));
        go.extend(self.pace.nodes.map(|nodes| format!(" nodes {nodes}")));
        go
    }

    /// The Fischer clock as it stands now.
    fn reading(&self) -> Option<Fischer> {
        let base = self.granted.saturating_sub(self.spent);
        self.pace.clock.map(|clock| Fischer { base, ..clock })
    }
}

fn clock_words(side: &str, Fischer { base, increment }: Fischer) -> String {
    // Some engines take a time of 0 for no limit.
    format!(" {side}time {} {side}inc {}", base.as_millis().max(1), increment.as_millis())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn fischer(dialect: Dialect) -> Clock {
        let clock = Some(Fischer { base: ms(1000), increment: ms(10) });
        Clock::new(Pace { clock, ..Pace::default() }, dialect, ms(100))
    }

    #[test]
    fn the_increment_follows_the_move_and_the_margin_is_lent_once() {
        let (mut clock, other) = (fischer(Dialect::Full), fischer(Dialect::Course));
        assert_eq!(clock.allowance(), Some(ms(1100)));
        clock.charge(ms(300));
        assert_eq!(
            clock.go(Color::Black, &other),
            "go time 710 inc 10 wtime 1000 winc 10 btime 710 binc 10"
        );
        assert_eq!(other.go(Color::White, &clock), "go time 1000 inc 10");
        clock.charge(ms(790));
        assert_eq!(clock.allowance(), Some(ms(30)));
        assert!(clock.go(Color::White, &other).starts_with("go time 1 inc 10 wtime 1 "));
    }

    #[test]
    fn other_limits_are_put_in_the_words_of_each_dialect() {
        let asked = |pace, dialect| {
            let clock = Clock::new(pace, dialect, ms(100));
            (clock.go(Color::White, &fischer(Dialect::Full)), clock.allowance())
        };
        let timed = Pace { move_time: Some(ms(50)), ..Pace::default() };
        assert_eq!(asked(timed, Dialect::Full), ("go movetime 50".into(), Some(ms(150))));
        assert_eq!(asked(timed, Dialect::Course), ("go time 500 inc 50".into(), Some(ms(250))));
        let counted = Pace { depth: Some(4), nodes: Some(900), ..Pace::default() };
        assert_eq!(asked(counted, Dialect::Full), ("go depth 4 nodes 900".into(), None));
    }
}
