//! The arguments of `go`. None is ever refused, as the caller waits for a move: what can't be used
//! is skipped or clamped, with a note.

use std::iter::{Copied, Peekable};
use std::ops::RangeInclusive;
use std::slice;
use std::time::Duration;

use leiserchess_engine::board::{Color, Game, Move};
use leiserchess_engine::{Clock, Control, Limits, MAX_DEPTH, Score};
use leiserchess_support::suggest;
use leiserchess_support::text::excerpt;

#[rustfmt::skip]
const KEYWORDS: [&str; 14] = [
    "depth", "nodes", "mate", "movetime", "time", "inc", "wtime", "btime", "winc", "binc",
    "movestogo", "searchmoves", "infinite", "ponder",
];
/// A line can hold half a million faults.
const MAX_NOTES: usize = 10;
/// The limits of a `go` that may have meant to give one, but gave none that can be used.
const FALLBACK_DEPTH: u32 = 8;
const FALLBACK_TIME: Duration = Duration::from_secs(1);
/// `mate` searches this much deeper than the mate is long, since reductions can hide it.
const MATE_EXTRA_PLIES: u32 = 2;
/// The time for a `mate` with no other limit. The depth of a long one would never be reached.
const MATE_TIME: Duration = Duration::from_secs(10);

type Words<'a> = Peekable<Copied<slice::Iter<'a, &'a str>>>;

/// A parsed `go`. It keeps both sides' clocks, as a queued `position` may change who is to move.
#[derive(Default)]
pub(super) struct Go {
    pub(super) control: Control,
    infinite: bool,
    limits: Limits,
    mover: SideClock,
    white: SideClock,
    black: SideClock,
    moves_to_go: Option<u32>,
    mate: Option<u32>,
    search_moves: Option<Vec<Move>>,
    notes: Vec<String>,
}

#[derive(Clone, Copy, Default)]
struct SideClock {
    remaining: Option<Duration>,
    increment: Option<Duration>,
}

/// What a `go` asks for in one position.
pub(super) struct Plan {
    pub(super) limits: Limits,
    pub(super) infinite: bool,
    /// The legal moves to choose among. If there are none, any move will do, also from the book.
    pub(super) moves: Vec<Move>,
    /// The most moves of a win that ends the search.
    pub(super) mate: Option<u32>,
    /// What is not done as it was asked.
    pub(super) notes: Vec<String>,
}

impl Plan {
    /// Whether `score` is the win that `mate` asks for.
    pub(super) fn is_mate(&self, score: Score) -> bool {
        let plies = score.plies_to_zap().filter(|_| score > Score::default());
        plies.zip(self.mate).is_some_and(|(plies, moves)| plies <= 2 * moves)
    }
}

impl Go {
    pub(super) fn parse(words: &[&str]) -> Self {
        let (mut go, mut words) = (Self::default(), words.iter().copied().peekable());
        let mut seen = Vec::new();
        while let Some(word) = words.next() {
            let Some(name) = keyword(word) else {
                go.note(|| format!("{} (skipped)", suggest::unknown("limit", word, KEYWORDS)));
                continue;
            };
            if seen.contains(&name) {
                go.note(|| format!("go has `{name}` twice, and the last counts"));
            } else {
                seen.push(name);
            }
            go.read(name, &mut words);
        }
        go
    }

    /// Notes that the end of the line was lost.
    pub(super) fn cut_short(mut self, why: &str) -> Self {
        self.notes.insert(0, format!("{why}, so the rest of this one is skipped"));
        self
    }

    /// Reads what follows the keyword `name`.
    fn read(&mut self, name: &str, words: &mut Words) {
        match name {
            "infinite" => self.infinite = true,
            "ponder" => self.control = Control::pondering(),
            "searchmoves" => self.read_moves(words),
            _ => self.read_number(name, words).unwrap_or_default(),
        }
    }

    /// `None` if there is no number, which leaves the limit as it was.
    fn read_number(&mut self, name: &str, words: &mut Words) -> Option<()> {
        let range = match name {
            "depth" => 1.0..=f64::from(MAX_DEPTH),
            "mate" => 1.0..=f64::from(MAX_DEPTH / 2),
            _ => 0.0..=f64::INFINITY,
        };
        let number = self.number(name, range, words)?;
        let time = Some(Duration::try_from_secs_f64(number / 1000.0).unwrap_or(Duration::MAX));
        match name {
            "depth" => self.limits.depth = Some(number as u32),
            "nodes" => self.limits.nodes = Some(number as u64),
            "mate" => self.mate = Some(number as u32),
            // Some interfaces send 0 for a clock that is never refilled.
            "movestogo" => self.moves_to_go = Some(number as u32).filter(|&moves| moves > 0),
            "movetime" => self.limits.time = time,
            "time" => self.mover.remaining = time,
            "inc" => self.mover.increment = time,
            "wtime" => self.white.remaining = time,
            "winc" => self.white.increment = time,
            "btime" => self.black.remaining = time,
            "binc" => self.black.increment = time,
            _ => unreachable!("every keyword is read"),
        }
        Some(())
    }

    fn number(&mut self, name: &str, range: RangeInclusive<f64>, words: &mut Words) -> Option<f64> {
        let Some(word) = words.next_if(|word| keyword(word).is_none()) else {
            self.note(|| format!("go {name} needs a number (skipped)"));
            return None;
        };
        let Some(number) = word.parse::<f64>().ok().filter(|number| number.is_finite()) else {
            self.note(|| format!("go {name} needs a number, not `{}` (skipped)", excerpt(word)));
            return None;
        };
        let clamped = number.clamp(*range.start(), *range.end());
        if clamped != number {
            self.note(|| format!("go {name} {} is out of range: using {clamped}", excerpt(word)));
        }
        Some(clamped)
    }

    fn read_moves(&mut self, words: &mut Words) {
        let mut moves = Vec::new();
        while let Some(word) = words.next_if(|word| keyword(word).is_none()) {
            for text in word.split(',').filter(|text| !text.is_empty()) {
                match text.parse() {
                    Ok(mv) => moves.push(mv),
                    Err(_) => {
                        let unknown = || suggest::unknown("move or limit", text, KEYWORDS);
                        self.note(|| format!("{} (skipped)", unknown()));
                    }
                }
            }
        }
        self.search_moves = Some(moves);
    }

    fn note(&mut self, text: impl FnOnce() -> String) {
        if self.notes.len() < MAX_NOTES {
            self.notes.push(text());
        }
    }

    pub(super) fn plan(&self, game: &Game) -> Plan {
        let mut notes = self.notes.clone();
        let limits = self.limits(game.board().mover(), &mut notes);
        let moves = self.root_moves(game, &mut notes);
        Plan { limits, infinite: self.infinite, moves, mate: self.mate, notes }
    }

    fn limits(&self, mover: Color, notes: &mut Vec<String>) -> Limits {
        let (own, other) = match mover {
            Color::White => (self.white, self.black),
            Color::Black => (self.black, self.white),
        };
        let increment = self.mover.increment.or(own.increment);
        let clock = |remaining| {
            let mut clock = Clock::new(remaining, increment.unwrap_or_default());
            clock.moves_to_go = self.moves_to_go;
            clock
        };
        let mut limits = self.limits;
        limits.clock = self.mover.remaining.or(own.remaining).map(clock);
        if let Some(moves) = self.mate {
            if limits == Limits::default() && !self.infinite {
                limits.time = Some(MATE_TIME);
            }
            let depth = 2 * moves + MATE_EXTRA_PLIES;
            limits.depth = Some(depth.min(limits.depth.unwrap_or(MAX_DEPTH)));
        }
        if limits != Limits::default() || self.infinite {
            return limits;
        }
        let has_part_of_a_clock =
            increment.or(other.increment).is_some() || self.moves_to_go.is_some();
        if other.remaining.is_some() {
            notes.push(format!("go has no time for {mover}, who is to move: using {}'s", !mover));
            limits.clock = other.remaining.map(clock);
        } else if has_part_of_a_clock || !self.notes.is_empty() {
            (limits.depth, limits.time) = (Some(FALLBACK_DEPTH), Some(FALLBACK_TIME));
            notes.push(format!(
                "go has no limit that can be used: stopping at depth {FALLBACK_DEPTH} or after \
                 {FALLBACK_TIME:?}"
            ));
        }
        limits
    }

    fn root_moves(&self, game: &Game, notes: &mut Vec<String>) -> Vec<Move> {
        let Some(position) = game.position() else { return Vec::new() };
        let mut moves = Vec::new();
        for &mv in self.search_moves.iter().flatten() {
            match position.check(mv) {
                Ok(()) if !moves.contains(&mv) => moves.push(mv),
                Err(why) if notes.len() < MAX_NOTES => {
                    notes.push(format!("searchmoves has the illegal {mv} (skipped): {why}"));
                }
                _ => {}
            }
        }
        if moves.is_empty() && self.search_moves.is_some() {
            notes.push("searchmoves has no legal move, so all are searched".to_owned());
        }
        // Naming every move keeps the book from answering in place of the search for a mate.
        if moves.is_empty() && self.mate.is_some() { position.legal_moves() } else { moves }
    }
}

fn keyword(word: &str) -> Option<&'static str> {
    KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))
}
