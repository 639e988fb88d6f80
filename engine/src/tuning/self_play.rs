//! Playing a round's games. Each depends only on the seed, the round and its own number.

use std::ops::{ControlFlow, Range};

use crate::{Engine, Limits, Options};
use leiserchess_board::{Game, Move};
use leiserchess_support::random::{Random, Reduction};

use crate::self_play::{harmless_move, run_in_order};
use leiserchess_nnue::fit::{Ply, SelfPlayGame};
use leiserchess_support::error::{Error, Result};

const OPENING_PLIES: Range<usize> = 2..9;
/// One move in this many is random, because a search mostly evaluates positions that good play
/// never reaches.
const RANDOM_MOVE_INTERVAL: usize = 14;
/// Games stop at this length, since longer ones are mostly shuffling.
const MAX_PLIES: usize = 240;
/// A game is decided when both sides see a lead this large. The rest of it would teach little.
const DECISIVE_LEAD: i16 = 700;
/// One game in this many is played out all the same, so that the network learns to finish a win.
const PLAY_OUT_INTERVAL: u32 = 4;

/// What the games are played for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To visit many kinds of position.
    Positions,
    /// To see who wins. No move after the opening is random, and no game is cut short.
    Results,
}

pub(super) struct SelfPlay {
    pub(super) options: Options,
    pub(super) nodes: u64,
    pub(super) seed: u64,
    pub(super) round: u32,
    pub(super) purpose: Purpose,
}

impl SelfPlay {
    /// Passes the games to `keep` in order, however many workers play them.
    pub(super) fn run(
        &self,
        numbers: impl Iterator<Item = u32> + Send,
        workers: usize,
        mut keep: impl FnMut(u32, &SelfPlayGame) -> Result<()>,
    ) -> Result<()> {
        let play = |engine: &mut Engine, number| self.play(engine, number);
        let keep = |number, game| keep(number, &game).map(ControlFlow::Continue);
        run_in_order(&self.options, numbers, workers, play, keep)
    }

    fn play(&self, engine: &mut Engine, number: u32) -> Result<SelfPlayGame> {
        let stream = u64::from(self.round) << 32 | u64::from(number);
        let mut random = Random::stream(self.seed, stream, Reduction::Modulo);
        let opening = OPENING_PLIES.start + random.below(OPENING_PLIES.len());
        let (mut game, mut plies) = (Game::new(self.options.rules), Vec::new());
        let explores = self.purpose == Purpose::Positions;
        engine.clear();
        while let Some(position) = game.position()
            && game.outcome().is_none()
            && !(explores && has_taught_enough(&plies, number))
        {
            let in_opening = plies.len() < opening;
            let is_random = in_opening || (explores && random.below(RANDOM_MOVE_INTERVAL) == 0);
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

    /// A depth that is cut short is wasted, so games for positions finish the depths that they begin.
    fn limits(&self) -> Limits {
        let mut limits = Limits::nodes(self.nodes);
        if self.purpose == Purpose::Positions {
            (limits.soft_nodes, limits.nodes) =
                (Some(self.nodes / 3 * 2), Some(self.nodes.saturating_mul(3)));
        }
        limits
    }

    /// Scores the position. The move is `random_move`, unless there is none or the search sees a
    /// forced win or loss.
    fn search(&self, engine: &mut Engine, game: &Game, random_move: Option<Move>) -> Result<Ply> {
        let report = engine.search(game, &self.limits())?;
        let random_move = random_move.filter(|_| report.score.plies_to_zap().is_none());
        let mv = random_move.or(report.best_move).expect("both Kings stand, so there is a move");
        let score = Some(report.score.centipawns() as i16);
        Ok(Ply { mv, score, is_random: random_move.is_some() })
    }
}

fn has_taught_enough(plies: &[Ply], number: u32) -> bool {
    let is_decided = match plies {
        [.., Ply { score: Some(theirs), .. }, Ply { score: Some(ours), .. }] => {
            *ours.max(theirs) >= DECISIVE_LEAD && *ours.min(theirs) <= -DECISIVE_LEAD
        }
        _ => false,
    };
    plies.len() >= MAX_PLIES || is_decided && !number.is_multiple_of(PLAY_OUT_INTERVAL)
}

#[test]
fn most_games_stop_when_both_sides_agree_on_the_winner() {
    let stops = |line, number| has_taught_enough(&SelfPlayGame::parse(line).unwrap().0, number);
    assert!(stops("h0U:900 b4a4:-700", 1) && stops("h0U:-900 b4a4:700", 1));
    assert!(!stops("h0U:900 b4a4:-700", PLAY_OUT_INTERVAL));
    assert!(!stops("h0U:900 b4a4:900", 1) && !stops("h0U:900 b4a4:-699", 1));
}
