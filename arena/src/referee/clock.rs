//! An engine's clock in a game, and its `go` command.

use std::time::Duration;

use leiserchess_engine::board::Color;

use crate::engine::{Dialect, Limits};

/// A course engine lacks `movetime`. It aims at 2% of its clock plus 80% of the increment. To
/// make it aim at a time, it gets this multiple of that time on the clock, and the time itself as
/// the increment.
const COURSE_CLOCK_FACTOR: u32 = 10;
/// A course engine aborts a search at this multiple of the time that it aims at.
const COURSE_OVERRUN: u32 = 3;

pub(super) struct Clock {
    limits: Limits,
    dialect: Dialect,
    margin: Duration,
    /// The side's moves in the opening, which count towards a period but earn no increment.
    book_moves: u32,
    /// Its moves since then.
    moves: u32,
    spent: Duration,
}

impl Clock {
    pub(super) fn new(limits: Limits, dialect: Dialect, margin: Duration) -> Self {
        Self { limits, dialect, margin, book_moves: 0, moves: 0, spent: Duration::ZERO }
    }

    pub(super) fn after_book(self, book_moves: u32) -> Self {
        Self { book_moves, ..self }
    }

    /// The longest that the next move may take, if there is a time limit. On a clock the margin
    /// counts once for the game, and not again for each move.
    pub(super) fn allowance(&self) -> Option<Duration> {
        let overrun = if self.dialect == Dialect::Course { COURSE_OVERRUN } else { 1 };
        let of_clock = self.granted().map(|time| (time + self.margin).saturating_sub(self.spent));
        let of_move = self.limits.move_time.map(|time| time * overrun + self.margin);
        of_clock.into_iter().chain(of_move).min()
    }

    pub(super) fn charge(&mut self, time: Duration) {
        self.spent += time;
        self.moves += 1;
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
        go.extend(self.period().map(|(_, to_go)| format!(" movestogo {to_go}")));
        go.extend(self.limits.move_time.map(|time| match self.dialect {
            Dialect::Full => format!(" movetime {}", time.as_millis()),
            Dialect::Course => {
                clock_words("", Reading { left: time * COURSE_CLOCK_FACTOR, increment: Some(time) })
            }
        }));
        go.extend(self.limits.depth.map(|depth| format!(" depth {depth}")));
        go.extend(self.limits.nodes.map(|nodes| format!(" nodes {nodes}")));
        go
    }

    fn period(&self) -> Option<(Duration, u32)> {
        self.limits.clock?.period_after(self.book_moves + self.moves)
    }

    /// All the time that it has been given so far, if it has a clock.
    fn granted(&self) -> Option<Duration> {
        let clock = self.limits.clock?;
        Some(self.period().map_or(clock.base + clock.increment * self.moves, |(time, _)| time))
    }

    fn reading(&self) -> Option<Reading> {
        let increment = self.limits.clock.filter(|it| !it.has_periods()).map(|it| it.increment);
        Some(Reading { left: self.granted()?.saturating_sub(self.spent), increment })
    }
}

/// A clock as it stands now.
#[derive(Clone, Copy)]
struct Reading {
    left: Duration,
    increment: Option<Duration>,
}

fn clock_words(side: &str, Reading { left, increment }: Reading) -> String {
    // Some engines take a time of 0 for no limit.
    let mut words = format!(" {side}time {}", left.as_millis().max(1));
    words.extend(increment.map(|time| format!(" {side}inc {}", time.as_millis())));
    words
}

#[cfg(test)]
mod tests {
    use leiserchess_support::time_control::TimeControl;

    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn fischer(dialect: Dialect) -> Clock {
        let clock = Some(TimeControl::new(ms(1000), ms(10)));
        Clock::new(Limits { clock, ..Limits::default() }, dialect, ms(100))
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
    fn a_period_counts_the_opening_and_its_time_is_carried_on() {
        let limits =
            Limits { clock: TimeControl::parse_periods("6/1:2/0.5").ok(), ..Limits::default() };
        let mut clock = Clock::new(limits, Dialect::Course, ms(100)).after_book(5);
        let other = fischer(Dialect::Full);
        for (go, allowed) in [("1000 movestogo 1", 1100), ("1200 movestogo 2", 1300)] {
            assert_eq!(clock.go(Color::White, &other), format!("go time {go}"));
            assert_eq!(clock.allowance(), Some(ms(allowed)));
            clock.charge(ms(300));
        }
        let go = "go time 1000 inc 10 wtime 900 btime 1000 binc 10";
        assert_eq!(other.go(Color::Black, &clock), go);
    }

    #[test]
    fn other_limits_are_put_in_the_words_of_each_dialect() {
        let asked = |limits, dialect| {
            let clock = Clock::new(limits, dialect, ms(100));
            (clock.go(Color::White, &fischer(Dialect::Full)), clock.allowance())
        };
        let timed = Limits { move_time: Some(ms(50)), ..Limits::default() };
        assert_eq!(asked(timed, Dialect::Full), ("go movetime 50".into(), Some(ms(150))));
        assert_eq!(asked(timed, Dialect::Course), ("go time 500 inc 50".into(), Some(ms(250))));
        let counted = Limits { depth: Some(4), nodes: Some(900), ..Limits::default() };
        assert_eq!(asked(counted, Dialect::Full), ("go depth 4 nodes 900".into(), None));
    }
}
