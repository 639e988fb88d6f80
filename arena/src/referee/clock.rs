//! An engine's clock in a game, and its `go` command.

use std::time::Duration;

use leiserchess_engine::board::Color;

use crate::settings::{Dialect, FischerClock, TimeControl};

/// A course engine has no `movetime`, and aims at 2% of its clock plus 80% of the increment. To
/// make it aim at a time, it gets this multiple of that time on the clock, and the time itself as
/// the increment.
const COURSE_CLOCK_FACTOR: u32 = 10;
/// A course engine aborts a search at this multiple of the time that it aims at.
const COURSE_OVERRUN: u32 = 3;

pub(super) struct Clock {
    time_control: TimeControl,
    dialect: Dialect,
    margin: Duration,
    /// The base time, and the increments so far.
    granted: Duration,
    spent: Duration,
}

impl Clock {
    pub(super) fn new(time_control: TimeControl, dialect: Dialect, margin: Duration) -> Self {
        let granted = time_control.clock.map_or(Duration::ZERO, |clock| clock.base);
        Self { time_control, dialect, margin, granted, spent: Duration::ZERO }
    }

    /// The longest that the next move may take, if there is a time limit. On a Fischer clock the
    /// margin counts once for the game, and not again for each move.
    pub(super) fn allowance(&self) -> Option<Duration> {
        let overrun = if self.dialect == Dialect::Course { COURSE_OVERRUN } else { 1 };
        let of_clock = self
            .time_control
            .clock
            .map(|_| (self.granted + self.margin).saturating_sub(self.spent));
        let of_move = self.time_control.move_time.map(|time| time * overrun + self.margin);
        of_clock.into_iter().chain(of_move).min()
    }

    pub(super) fn charge(&mut self, time: Duration) {
        self.spent += time;
        self.granted += self.time_control.clock.map_or(Duration::ZERO, |clock| clock.increment);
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
        go.extend(self.time_control.move_time.map(|time| match self.dialect {
            Dialect::Full => format!(" movetime {}", time.as_millis()),
            Dialect::Course => {
                clock_words("", FischerClock { base: time * COURSE_CLOCK_FACTOR, increment: time })
            }
        }));
        go.extend(self.time_control.depth.map(|depth| format!(" depth {depth}")));
        go.extend(self.time_control.nodes.map(|nodes| format!(" nodes {nodes}")));
        go
    }

    /// The Fischer clock as it stands now.
    fn reading(&self) -> Option<FischerClock> {
        let base = self.granted.saturating_sub(self.spent);
        self.time_control.clock.map(|clock| FischerClock { base, ..clock })
    }
}

fn clock_words(side: &str, FischerClock { base, increment }: FischerClock) -> String {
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
        let clock = Some(FischerClock { base: ms(1000), increment: ms(10) });
        Clock::new(TimeControl { clock, ..TimeControl::default() }, dialect, ms(100))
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
        let asked = |time_control, dialect| {
            let clock = Clock::new(time_control, dialect, ms(100));
            (clock.go(Color::White, &fischer(Dialect::Full)), clock.allowance())
        };
        let timed = TimeControl { move_time: Some(ms(50)), ..TimeControl::default() };
        assert_eq!(asked(timed, Dialect::Full), ("go movetime 50".into(), Some(ms(150))));
        assert_eq!(asked(timed, Dialect::Course), ("go time 500 inc 50".into(), Some(ms(250))));
        let counted = TimeControl { depth: Some(4), nodes: Some(900), ..TimeControl::default() };
        assert_eq!(asked(counted, Dialect::Full), ("go depth 4 nodes 900".into(), None));
    }
}
