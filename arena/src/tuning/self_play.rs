//! Playing a round's games. Each depends only on the seed, the round and its own number.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use leiserchess_engine::board::kernel::{Played, Portable, Ruleset};
use leiserchess_engine::board::{Game, Move, Position, with_edition};
use leiserchess_engine::{Engine, Limits, Options};

use super::record::{Ply, Record};
use crate::error::{Error, Result};
use crate::random::Random;

const OPENING_PLIES: Range<usize> = 2..9;
/// One move in this many is random. A search mostly scores positions that good play never reaches.
const RANDOM_MOVE_INTERVAL: usize = 14;
/// A game that is still going by now is mostly shuffling, and is given up.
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
        mut keep: impl FnMut(&Record) -> Result<()>,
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
                    .map_err(|cause| Error::failure(cause).of("cannot start a worker"))?;
            }
            drop(sender);
            let mut early = BTreeMap::new();
            for (number, record) in finished {
                early.insert(number, record?);
                while let Some(record) = early.remove(&due) {
                    keep(&record)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }

    fn play(&self, engine: &mut Engine, number: u32) -> Result<Record> {
        let mut random = Random::new(self.seed, u64::from(self.round) << 32 | u64::from(number));
        let opening = OPENING_PLIES.start + random.below(OPENING_PLIES.len());
        let (mut game, mut plies) = (Game::new(self.options.rules), Vec::new());
        engine.clear();
        while let Some(position) = game.position()
            && game.outcome().is_none()
            && plies.len() < MAX_PLIES
        {
            let in_opening = plies.len() < opening;
            let wanders = in_opening || random.below(RANDOM_MOVE_INTERVAL) == 0;
            let drawn = wanders.then(|| harmless_move(position, &mut random)).flatten();
            let ply = match drawn {
                Some(made) if in_opening => Ply { made, score: None, is_random: true },
                _ => self.search(engine, &game, drawn)?,
            };
            game.play(ply.made).map_err(|why| Error::failure(why).of("the search's move"))?;
            plies.push(ply);
        }
        Ok(Record(plies))
    }

    /// Scores the position, and chooses the `drawn` move if there is one and the game is open.
    fn search(&self, engine: &mut Engine, game: &Game, drawn: Option<Move>) -> Result<Ply> {
        let report = engine.search(game, &Limits::nodes(self.nodes))?;
        let drawn = drawn.filter(|_| report.score.plies_to_zap().is_none());
        let made = drawn.or(report.best_move).expect("both Kings stand, so there is a move");
        Ok(Ply { made, score: Some(report.score.centipawns() as i16), is_random: drawn.is_some() })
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
