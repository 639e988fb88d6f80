//! The engine as an opponent, at a chosen level, and as a giver of hints.

use std::fmt;
use std::time::Duration;

use leiserchess_engine::board::kernel::scramble;
use leiserchess_engine::board::{Game, Move};
use leiserchess_engine::{Clock, Iteration, Limits, Options};

use super::thinker::{Job, Thinker};
use crate::diagram::ply::Ply;
use crate::diagram::words::Standing;
use crate::failure::Failure;
use crate::output::spaced;

/// How a level holds the engine back.
#[derive(Clone, Copy)]
struct Handicap {
    depth: Option<u32>,
    /// In the evaluation, in 10,000ths of a Pawn.
    noise: u32,
    /// The percentage of moves that are made without a thought. Even depth 1 sees every threat to
    /// its King, so without these a beginner would never win.
    careless: u64,
}

const LEVELS: [Handicap; 8] = [
    Handicap { depth: Some(1), noise: 10_000, careless: 80 },
    Handicap { depth: Some(1), noise: 10_000, careless: 45 },
    Handicap { depth: Some(1), noise: 10_000, careless: 15 },
    Handicap { depth: Some(2), noise: 6_000, careless: 0 },
    Handicap { depth: Some(3), noise: 2_500, careless: 0 },
    Handicap { depth: Some(4), noise: 500, careless: 0 },
    Handicap { depth: Some(6), noise: 0, careless: 0 },
    Handicap { depth: None, noise: 0, careless: 0 },
];
pub(super) const TOP_LEVEL: u8 = LEVELS.len() as u8;
pub(super) const DEFAULT_LEVEL: u8 = 2;

/// The longest thought when there is no clock and no limit of the user's.
const MOVE_TIME: Duration = Duration::from_secs(3);
const HINT_TIME: Duration = Duration::from_secs(1);
const HINT_DEPTH: u32 = 6;

pub(super) enum News {
    Progress(Thought),
    /// The last news.
    Chosen(Move),
}

/// It is displayed on one line.
pub(super) enum Thought {
    /// The engine's view after a depth, or the book's at depth 0.
    Searched {
        depth: u32,
        standing: Standing,
        line: Vec<Move>,
    },
    Careless,
}

impl fmt::Display for Thought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Searched { depth: 0, standing, .. } => {
                write!(f, "from the opening book, {standing}")
            }
            Self::Searched { depth, standing, line } => {
                write!(f, "depth {depth}, {standing}, line {}", spaced(line))
            }
            Self::Careless => f.write_str("moved without thinking, as the low levels may"),
        }
    }
}

pub(super) struct Opponent {
    thinker: Thinker,
    /// The user's, without any handicap.
    options: Options,
    /// From 1 to [`TOP_LEVEL`].
    pub(super) level: u8,
    /// The user's, which replace the level's.
    pub(super) limits: Option<Limits>,
}

impl Opponent {
    pub(super) fn new(
        options: Options,
        level: u8,
        limits: Option<Limits>,
    ) -> Result<Self, Failure> {
        Ok(Self { thinker: Thinker::new(options.clone())?, options, level, limits })
    }

    /// Makes the next game differ from the last.
    pub(super) fn reseed(&mut self) {
        self.options.seed = self.options.seed.wrapping_add(1);
    }

    pub(super) fn choose(&self, game: &Game, clock: Option<Clock>) -> Result<Job<News>, Failure> {
        let handicap = LEVELS[usize::from(self.level - 1)];
        if let Some(made) = self.careless_move(game, handicap.careless) {
            return Ok(self.thinker.start(move |_, _, tell| {
                tell(News::Progress(Thought::Careless));
                tell(News::Chosen(made));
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

    pub(super) fn hint(&self, game: &Game) -> Job<News> {
        self.search(game, self.options.clone(), limits(Some(HINT_DEPTH), Some(HINT_TIME)))
    }

    /// Any move that zaps none of the mover's own pieces, `percent` times in a hundred.
    fn careless_move(&self, game: &Game, percent: u64) -> Option<Move> {
        let position = game.position()?;
        let dice =
            scramble(scramble(self.options.seed) ^ position.key() ^ game.moves().len() as u64);
        if dice % 100 >= percent {
            return None;
        }
        let is_harmless =
            |ply: Ply| ply.victims().iter().all(|(_, piece)| piece.color() != ply.mover);
        let mut moves = position.legal_moves();
        moves.retain(|&made| Ply::preview(game, made).is_ok_and(is_harmless));
        moves.get((dice / 100).checked_rem(moves.len() as u64)? as usize).copied()
    }

    fn search(&self, game: &Game, options: Options, limits: Limits) -> Job<News> {
        let game = game.clone();
        self.thinker.start(move |engine, control, tell| {
            engine.configure(options)?;
            let report = engine.search_with(&game, &limits, control, |iteration: &Iteration| {
                let Some(best) = iteration.lines.first() else { return };
                let (depth, standing) =
                    (iteration.depth, Standing::of(best.score, game.board().mover()));
                tell(News::Progress(Thought::Searched {
                    depth,
                    standing,
                    line: best.moves.clone(),
                }));
                // Nobody wants to wait out the time when the end is in sight.
                let is_decided = best.score.plies_to_zap().is_some_and(|plies| plies <= depth);
                if is_decided && limits.depth.is_none() {
                    control.stop();
                }
            })?;
            report.best_move.into_iter().for_each(|best| tell(News::Chosen(best)));
            Ok(())
        })
    }
}

fn limits(depth: Option<u32>, time: Option<Duration>) -> Limits {
    let mut limits = Limits::default();
    (limits.depth, limits.time) = (depth, time);
    limits
}
