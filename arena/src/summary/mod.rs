//! The results of a match, as far as it has got.

mod json;
mod tally;
mod text;

use std::collections::HashMap;
use std::fmt;

use leiserchess_engine::board::pgn::GameResult;
use leiserchess_engine::board::{Color, Edition};

use tally::{Effort, Tally};

use crate::digest::Digest;
use crate::referee::Termination;
use crate::stats::{Pairs, Sprt, Verdict};
use crate::tournament::{Fixture, Match, Played, Schedule};

/// The results of a match, those of earlier runs included. It is displayed as a report for people.
///
/// Engines are numbered from 0, in the order in which they were added.
#[derive(Clone, Debug)]
pub struct Summary {
    edition: Edition,
    seed: u64,
    concurrency: usize,
    pub(crate) pinned: bool,
    sprt: Option<Sprt>,
    schedule: Schedule,
    planned_games: Option<u64>,
    engines: Vec<Contestant>,
    /// One for each pairing, from its first engine's side.
    tallies: Vec<Tally>,
    /// By round and pairing, the half points of a game whose twin has not ended.
    unpaired: HashMap<(u64, usize), usize>,
    /// From White's side.
    colours: Tally,
    plies: u64,
    /// In the order of [`Termination::ALL`].
    terminations: [u64; Termination::ALL.len()],
    forfeits: Vec<Forfeit>,
    /// The first game with each hash of the moves.
    originals: HashMap<u64, Fixture>,
    /// Each with the game that it repeats.
    duplicates: Vec<(Fixture, Fixture)>,
}

#[derive(Clone, Debug)]
struct Contestant {
    name: String,
    program: String,
    settings: Vec<String>,
    effort: Effort,
}

/// A game that an engine lost by misbehaving.
#[derive(Clone, Debug)]
pub(crate) struct Forfeit {
    fixture: Fixture,
    engine: String,
    termination: Termination,
    reason: String,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} forfeits game {}: {}", self.engine, self.fixture, self.reason)
    }
}

impl Summary {
    pub(crate) fn new(planned: &Match) -> Self {
        let engines = planned.entrants.iter().map(|entrant| Contestant {
            name: entrant.name.clone(),
            program: entrant.program.path.display().to_string(),
            settings: entrant.words(),
            effort: Effort::default(),
        });
        Self {
            edition: planned.edition,
            seed: planned.seed,
            concurrency: planned.concurrency,
            pinned: !planned.cpu_sets.is_empty(),
            sprt: planned.sprt,
            schedule: planned.schedule.clone(),
            planned_games: planned.planned_games(),
            engines: engines.collect(),
            tallies: vec![Tally::default(); planned.schedule.pairings.len()],
            unpaired: HashMap::new(),
            colours: Tally::default(),
            plies: 0,
            terminations: Default::default(),
            forfeits: Vec::new(),
            originals: HashMap::new(),
            duplicates: Vec::new(),
        }
    }

    /// Counts a game, and returns its forfeit if it had one.
    pub(crate) fn add(&mut self, played: &Played) -> Option<&Forfeit> {
        let Played { fixture, sheet, ending } = played;
        let sides = self.schedule.sides(*fixture);
        self.add_result(*fixture, ending.result);
        self.plies += sheet.game.moves().len() as u64;
        self.terminations[ending.termination as usize] += 1;
        for (thought, ply) in sheet.thoughts.iter().zip(sheet.opening().len()..) {
            self.engines[sides[ply % 2]].effort.add(thought);
        }
        if let (GameResult::Won(winner), true) = (ending.result, ending.termination.is_forfeit()) {
            self.forfeits.push(Forfeit {
                fixture: *fixture,
                engine: self.engines[sides[!winner as usize]].name.clone(),
                termination: ending.termination,
                reason: ending.reason.clone(),
            });
            return self.forfeits.last();
        }
        let mut digest = Digest::new();
        digest.add_line(sheet.game.moves());
        let original = *self.originals.entry(digest.value()).or_insert(*fixture);
        self.duplicates.extend((original != *fixture).then_some((*fixture, original)));
        None
    }

    fn add_result(&mut self, fixture: Fixture, result: GameResult) {
        let half_points = |side| match result {
            GameResult::Won(winner) => 2 * usize::from(winner == side),
            _ => 1,
        };
        self.colours.games[half_points(Color::White)] += 1;
        let (tally, gained) =
            (&mut self.tallies[fixture.pairing], half_points(fixture.first_plays));
        tally.games[gained] += 1;
        let pair = (fixture.round, fixture.pairing);
        match self.unpaired.remove(&pair) {
            Some(twin) => tally.pairs.0[twin + gained] += 1,
            None => drop(self.unpaired.insert(pair, gained)),
        }
    }

    /// The games that have ended.
    pub fn games(&self) -> u64 {
        self.colours.count()
    }

    /// The most games that the match can have; `None` if only an SPRT's verdict ends it.
    pub fn planned_games(&self) -> Option<u64> {
        self.planned_games
    }

    /// Whether every game has been played, or the SPRT has decided.
    pub fn is_finished(&self) -> bool {
        self.games() == self.schedule.games() || self.verdict().is_some()
    }

    /// What the SPRT, if there is one, has decided about the first engine's lead.
    pub fn verdict(&self) -> Option<Verdict> {
        self.sprt?.verdict(&self.tallies[0].pairs)
    }

    /// How an engine has done in its complete pairs of games, against all its opponents.
    pub fn pairs(&self, engine: usize) -> Pairs {
        self.overall(engine).pairs
    }

    fn overall(&self, engine: usize) -> Tally {
        let own_view = |(pairing, tally): (&[usize; 2], &Tally)| match *pairing {
            [first, _] if first == engine => *tally,
            [_, second] if second == engine => tally.reversed(),
            _ => Tally::default(),
        };
        let views = self.schedule.pairings.iter().zip(&self.tallies).map(own_view);
        views.fold(Tally::default(), |sum, tally| sum + tally)
    }

    /// Each pairing's names and results.
    fn encounters(&self) -> impl Iterator<Item = ([&str; 2], &Tally)> {
        let names = |pairing: &[usize; 2]| pairing.map(|engine| self.engines[engine].name.as_str());
        self.schedule.pairings.iter().map(names).zip(&self.tallies)
    }

    fn forfeits_of(&self, engine: &Contestant) -> usize {
        self.forfeits.iter().filter(|forfeit| forfeit.engine == engine.name).count()
    }
}
