//! Playing a round's games. Each depends only on the seed, the round and its own number.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use leiserchess_engine::board::kernel::{Played, Portable, Ruleset};
use leiserchess_engine::board::{Game, Move, Position, with_edition};
use leiserchess_engine::{Engine, Limits, Options};
use leiserchess_support::random::{Random, Reduction};

use super::game::{Ply, SelfPlayGame};
use crate::error::{Error, Result};

const OPENING_PLIES: Range<usize> = 2..9;
/// One move in this many is random, because a search mostly evaluates positions that good play
/// never reaches.
const RANDOM_MOVE_INTERVAL: usize = 14;
/// Games stop at this length, since longer ones are mostly shuffling.
const MAX_PLIES: usize = 240;

pub(super) struct SelfPlay {
    pub(super) options: Options,
    pub(super) nodes: u64,
    pub(super) seed: u64,
    pub(super) round: u32,
}

impl SelfPlay {
    /// Passes the games to `keep` in order, however many workers play them.
    pub(super) fn run(
        &self,
        numbers: Range<u32>,
        workers: usize,
        mut keep: impl FnMut(&SelfPlayGame) -> Result<()>,
    ) -> Result<()> {
        let (mut due, workers) = (numbers.start, workers.min(numbers.len()));
        let unplayed = Mutex::new(numbers);
        let take = || unplayed.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            for _ in 0..workers {
                let mut engine = Engine::new(self.options.clone())?;
                let sender = sender.clone();
                let work = move || {
                    while let Some(number) = take()
                        && sender.send((number, self.play(&mut engine, number))).is_ok()
                    {
                    }
                };
                thread::Builder::new()
                    .spawn_scoped(scope, work)
                    .map_err(|cause| Error::failure(cause).context("cannot start a worker"))?;
            }
            drop(sender);
            let mut early = BTreeMap::new();
            for (number, game) in finished {
                early.insert(number, game?);
                while let Some(game) = early.remove(&due) {
                    keep(&game)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }

    fn play(&self, engine: &mut Engine, number: u32) -> Result<SelfPlayGame> {
        let stream = u64::from(self.round) << 32 | u64::from(number);
        let mut random = Random::stream(self.seed, stream, Reduction::Modulo);
        let opening = OPENING_PLIES.start + random.below(OPENING_PLIES.len());
        let (mut game, mut plies) = (Game::new(self.options.rules), Vec::new());
        engine.clear();
        while let Some(position) = game.position()
            && game.outcome().is_none()
            && plies.len() < MAX_PLIES
        {
            let in_opening = plies.len() < opening;
            let is_random = in_opening || random.below(RANDOM_MOVE_INTERVAL) == 0;
            let random_move = is_random.then(|| harmless_move(position, &mut random)).flatten();
            let ply = match random_move {
                Some(mv) if in_opening => Ply { mv, score: None, is_random: true },
                _ => self.search(engine, &game, random_move)?,
            };
            game.play(ply.mv).map_err(|why| Error::failure(why).context("the search's move"))?;
            plies.push(ply);
        }
        Ok(SelfPlayGame(plies))
    }

    /// Scores the position. The move is `random_move`, unless there is none or the search sees a
    /// forced win or loss.
    fn search(&self, engine: &mut Engine, game: &Game, random_move: Option<Move>) -> Result<Ply> {
        let report = engine.search(game, &Limits::nodes(self.nodes))?;
        let random_move = random_move.filter(|_| report.score.plies_to_zap().is_none());
        let mv = random_move.or(report.best_move).expect("both Kings stand, so there is a move");
        let score = Some(report.score.centipawns() as i16);
        Ok(Ply { mv, score, is_random: random_move.is_some() })
    }
}

/// A random move that zaps nothing and doesn't lose the King at once.
fn harmless_move(position: &Position, random: &mut Random) -> Option<Move> {
    let is_harmless = |&candidate: &Move| {
        with_edition!(position.rules().edition, R => match R::play(position.state(), candidate) {
            Played::GoesOn { next, zapped: false, .. } => R::winning_move(Portable, &next).is_none(),
            _ => false,
        })
    };
    let mut moves = position.legal_moves();
    std::iter::from_fn(|| random.take(&mut moves)).find(is_harmless)
}
