//! Distinct, undecided positions from self-play or from records, one from a game.
//!
//! The output is a row of numbered slots. A slot's position depends only on the seed, its number
//! and the positions before it, so the count and the number of threads change none.

mod sample;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use crate::{Engine, Limits, Options, Profile, Report};
use leiserchess_board::{Board, Edition, Game};
use leiserchess_support::random::{Random, Reduction};

pub use sample::{Phase, Sample};
use sample::{STRATA, Stratum};

use crate::self_play::{harmless_move, run_in_order};
use leiserchess_support::error::{Error, Result};

/// The largest score of an undecided position, in centipawns.
const MAX_IMBALANCE: u32 = 150;
/// The node limits of the searches that must all find a position undecided. The first rejects most
/// of the others cheaply.
const CHECK_NODES: [u64; 2] = [1_000, 20_000];

/// Self-play begins with this many random moves, and no position among them is taken.
const RANDOM_PLIES: usize = 6;
/// The node limit for a move of self-play. Better play seldom reaches an even endgame.
const MOVE_NODES: u64 = 100;
/// Self-play stops at a score beyond this, from which a game seldom becomes even again.
const RESIGN_SCORE: u32 = 700;
/// Self-play stops at this length, since longer games are mostly shuffling.
const MAX_PLIES: usize = 200;
/// How many positions of a self-play game are checked before another game is played.
const CHECKS_PER_GAME: usize = 4;
/// How many games are played for a slot before giving up. The rarest kind is an endgame, which
/// takes about 15 under the 2013 rules.
const GAMES_PER_SLOT: usize = 1_000;

/// A seeded sequence of positions.
pub struct Sampler {
    edition: Edition,
    seed: u64,
    source: Source,
}

enum Source {
    SelfPlay,
    /// One game for each slot.
    Records(Vec<Game>),
}

impl Sampler {
    /// Takes positions from games that it plays. The phases and the sides to move take turns.
    pub fn self_play(edition: Edition, seed: u64) -> Self {
        Self { edition, seed, source: Source::SelfPlay }
    }

    /// Takes positions from `games`, which must all be of this edition and have Ko. They are
    /// shuffled, and a game that is there twice counts once.
    pub fn records(edition: Edition, seed: u64, mut games: Vec<Game>) -> Self {
        let mut known = HashSet::new();
        games.retain(|game| known.insert((game.start().board(), game.moves().to_vec())));
        Random::new(seed).shuffle(&mut games);
        Self { edition, seed, source: Source::Records(games) }
    }

    /// The number of different records; `None` for self-play.
    pub fn games(&self) -> Option<usize> {
        match &self.source {
            Source::SelfPlay => None,
            Source::Records(games) => Some(games.len()),
        }
    }

    /// Passes the positions to `keep`, until it breaks or the records run out.
    pub fn run(
        &self,
        workers: NonZeroUsize,
        keep: &mut dyn FnMut(Sample) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut options = Options::default();
        (options.profile, options.hash_mb) = (Profile::Strong, 1);
        options.rules = self.edition.into();
        let slots = self.games().and_then(|games| games.try_into().ok()).unwrap_or(u32::MAX);
        let (mut engine, mut taken) = (Engine::new(options.clone())?, HashSet::new());
        // The threads don't know what earlier slots take. A slot that clashes is filled again.
        let fill = |engine: &mut Engine, slot| self.fill(engine, slot, &HashSet::new());
        run_in_order(&options, 0..slots, workers.get(), fill, |slot, mut sample| {
            if sample.as_ref().is_some_and(|sample| taken.contains(&sample.board())) {
                sample = self.fill(&mut engine, slot, &taken)?;
            }
            taken.extend(sample.as_ref().map(Sample::board));
            Ok(sample.map_or(ControlFlow::Continue(()), &mut *keep))
        })
    }

    /// The slot's position, which is not among those `taken`. A record may have none.
    fn fill(
        &self,
        engine: &mut Engine,
        slot: u32,
        taken: &HashSet<Board>,
    ) -> Result<Option<Sample>> {
        let mut random = Random::stream(self.seed, slot.into(), Reduction::Modulo);
        let wanted = STRATA[slot as usize % STRATA.len()];
        if let Source::Records(games) = &self.source {
            let mut samples = Sample::all_of(&games[slot as usize]);
            samples.retain(|sample| !taken.contains(&sample.board()));
            random.shuffle(&mut samples);
            samples.sort_by_cached_key(|sample| distance(sample.stratum(), wanted));
            return first_undecided(engine, samples);
        }
        for _ in 0..GAMES_PER_SLOT {
            let game = play(engine, wanted.0, &mut random)?;
            let mut samples = Sample::all_of(&game);
            samples.drain(..RANDOM_PLIES.min(samples.len()));
            samples.retain(|sample| sample.stratum() == wanted && !taken.contains(&sample.board()));
            random.shuffle(&mut samples);
            samples.truncate(CHECKS_PER_GAME);
            if let Some(sample) = first_undecided(engine, samples)? {
                return Ok(Some(sample));
            }
        }
        let phase = wanted.0;
        Err(Error::failure(format!(
            "{GAMES_PER_SLOT} games in a row had no new, undecided {phase}"
        )))
    }
}

/// Orders the strata for a record that may lack the `wanted` one: the nearest phase comes first,
/// and within a phase the wanted side.
fn distance((phase, mover): Stratum, wanted: Stratum) -> (u8, bool) {
    ((phase as u8).abs_diff(wanted.0 as u8), mover != wanted.1)
}

/// Plays a game until it is past the phase `last`, decided or too long.
fn play(engine: &mut Engine, last: Phase, random: &mut Random) -> Result<Game> {
    let mut game = Game::new(engine.options().rules);
    engine.clear();
    while let Some(position) = game.position()
        && game.outcome().is_none()
        && game.moves().len() < MAX_PLIES
        && Phase::of(position) <= last
    {
        let mv = if game.moves().len() < RANDOM_PLIES {
            harmless_move(position, random)
        } else {
            let report = engine.search(&game, &Limits::nodes(MOVE_NODES))?;
            report.best_move.filter(|_| imbalance(&report) <= RESIGN_SCORE)
        };
        let Some(mv) = mv else { break };
        game.play(mv).map_err(|why| Error::failure(why).context("the search's move"))?;
    }
    Ok(game)
}

fn first_undecided(engine: &mut Engine, samples: Vec<Sample>) -> Result<Option<Sample>> {
    for sample in samples {
        if is_undecided(engine, &sample.game())? {
            return Ok(Some(sample));
        }
    }
    Ok(None)
}

fn is_undecided(engine: &mut Engine, game: &Game) -> Result<bool> {
    engine.clear();
    for nodes in CHECK_NODES {
        if imbalance(&engine.search(game, &Limits::nodes(nodes))?) > MAX_IMBALANCE {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The size of the score. A forced win's is beyond every bound here.
fn imbalance(report: &Report) -> u32 {
    report.score.centipawns().unsigned_abs()
}
