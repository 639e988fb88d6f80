//! The engine as an opponent at a chosen level, and as the source of hints.

use std::fmt;
use std::time::Duration;

use leiserchess_engine::board::{Game, Move};
use leiserchess_engine::{Clock, Engine, Limits, Options};
use leiserchess_support::random::scramble;

use super::engine_thread::{EngineThread, SearchHandle};
use super::ply::Ply;
use super::score::WhiteScore;
use crate::failure::Failure;
use crate::format::spaced;

/// How a level weakens the engine.
#[derive(Clone, Copy)]
struct Handicap {
    depth: Option<u32>,
    /// Random noise added to the evaluation, in 10,000ths of a Pawn.
    noise: u32,
    /// The percentage of moves that are random. Even depth 1 sees every threat to its King, so
    /// without these a beginner would never win.
    random_percent: u64,
}

const LEVELS: [Handicap; 8] = [
    Handicap { depth: Some(1), noise: 10_000, random_percent: 80 },
    Handicap { depth: Some(1), noise: 10_000, random_percent: 45 },
    Handicap { depth: Some(1), noise: 10_000, random_percent: 15 },
    Handicap { depth: Some(2), noise: 6_000, random_percent: 0 },
    Handicap { depth: Some(3), noise: 2_500, random_percent: 0 },
    Handicap { depth: Some(4), noise: 500, random_percent: 0 },
    Handicap { depth: Some(6), noise: 0, random_percent: 0 },
    Handicap { depth: None, noise: 0, random_percent: 0 },
];
pub(crate) const TOP_LEVEL: u8 = LEVELS.len() as u8;
pub(crate) const DEFAULT_LEVEL: u8 = 2;

/// The most time for a move, if the user gave neither a clock nor a limit.
const MOVE_TIME: Duration = Duration::from_secs(3);
const HINT_TIME: Duration = Duration::from_secs(1);
const HINT_DEPTH: u32 = 6;

/// A running search for the engine's move, or for a hint.
pub(crate) type MoveSearch = SearchHandle<SearchEvent>;

pub(crate) enum SearchEvent {
    Info(SearchInfo),
    /// The last event of a search.
    BestMove(Move),
}

/// How the engine came to its move, which is displayed as one line.
pub(crate) enum SearchInfo {
    /// The result of one iteration. Depth 0 means a book move.
    Searched { depth: u32, score: WhiteScore, line: Vec<Move> },
    /// A move that a low level picks without a search.
    Random,
}

impl fmt::Display for SearchInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Searched { depth: 0, score, .. } => {
                write!(f, "from the opening book, {score}")
            }
            Self::Searched { depth, score, line } => {
                write!(f, "depth {depth}, {score}, line {}", spaced(line))
            }
            Self::Random => f.write_str("moved without thinking, as the low levels may"),
        }
    }
}

pub(crate) struct Opponent {
    engine: EngineThread,
    /// The user's options, without the level's handicap.
    options: Options,
    /// From 1 to [`TOP_LEVEL`].
    pub(crate) level: u8,
    /// The user's limits, which replace the level's.
    pub(crate) limits: Option<Limits>,
    /// The names of the options that a record must keep.
    chosen: Vec<&'static str>,
}

impl Opponent {
    pub(crate) fn new(
        engine: Engine,
        level: u8,
        limits: Option<Limits>,
        chosen: Vec<&'static str>,
    ) -> Result<Self, Failure> {
        let options = engine.options().clone();
        Ok(Self { engine: EngineThread::new(engine)?, options, level, limits, chosen })
    }

    /// The names and values of the options that the user chose.
    pub(crate) fn chosen_options(&self) -> impl Iterator<Item = (&str, String)> {
        self.chosen.iter().filter_map(|&name| Some((name, self.options.get(name)?)))
    }

    /// Makes the next game differ from the last.
    pub(crate) fn reseed(&mut self) {
        self.options.seed = self.options.seed.wrapping_add(1);
    }

    pub(crate) fn choose(&self, game: &Game, clock: Option<Clock>) -> Result<MoveSearch, Failure> {
        let handicap = LEVELS[usize::from(self.level - 1)];
        if let Some(mv) = self.random_move(game, handicap.random_percent) {
            return Ok(self.engine.start(move |_, _, send| {
                send(SearchEvent::Info(SearchInfo::Random));
                send(SearchEvent::BestMove(mv));
                Ok(())
            }));
        }
        let mut options = self.options.clone();
        if handicap.noise > 0 {
            options.set("randomize", &handicap.noise.to_string()).map_err(Failure::bad_input)?;
        }
        let time = clock.is_none().then_some(MOVE_TIME);
        let mut limits = self.limits.unwrap_or(limits(handicap.depth, time));
        limits.clock = clock;
        Ok(self.search(game, options, limits))
    }

    pub(crate) fn hint(&self, game: &Game) -> MoveSearch {
        self.search(game, self.options.clone(), limits(Some(HINT_DEPTH), Some(HINT_TIME)))
    }

    /// With a chance of `percent` in 100, a random move that zaps none of the mover's own pieces.
    fn random_move(&self, game: &Game, percent: u64) -> Option<Move> {
        let position = game.position()?;
        let random =
            scramble(scramble(self.options.seed) ^ position.key() ^ game.moves().len() as u64);
        if random % 100 >= percent {
            return None;
        }

        let mut moves = position.legal_moves();
        moves.retain(|&mv| Ply::preview(game, mv).is_ok_and(|ply| !ply.zaps_own_piece()));
        moves.get((random / 100).checked_rem(moves.len() as u64)? as usize).copied()
    }

    fn search(&self, game: &Game, options: Options, limits: Limits) -> MoveSearch {
        let game = game.clone();
        self.engine.start(move |engine, control, send| {
            engine.configure(options)?;
            let report = engine.search_with(&game, &limits, control, |iteration| {
                let Some(best) = iteration.lines.first() else { return };
                let (depth, line) = (iteration.depth, best.moves.clone());
                let score = WhiteScore::of(best.score, game.board().mover());
                send(SearchEvent::Info(SearchInfo::Searched { depth, score, line }));
                // Once a forced win or loss is proven, searching on would only keep the player waiting.
                let is_decided = best.score.plies_to_zap().is_some_and(|plies| plies <= depth);
                if is_decided && limits.depth.is_none() {
                    control.stop();
                }
            })?;
            report.best_move.into_iter().for_each(|best| send(SearchEvent::BestMove(best)));
            Ok(())
        })
    }
}

fn limits(depth: Option<u32>, time: Option<Duration>) -> Limits {
    let mut limits = Limits::default();
    (limits.depth, limits.time) = (depth, time);
    limits
}
