//! The moves that each round's games begin with.

mod book;
mod generator;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use leiserchess_engine::board::{Edition, Game, Move};

pub(crate) use book::Book;
pub(crate) use generator::Generator;

use leiserchess_support::error::Result;

/// The length of a generated opening, unless the settings give another.
pub(crate) const DEFAULT_OPENING_PLIES: usize = 6;

/// Where openings come from.
#[derive(Clone, Debug)]
pub(crate) enum OpeningSource {
    Generated { plies: usize },
    Book(Book),
}

impl OpeningSource {
    /// The number of plies in the longest opening.
    pub(crate) fn longest(&self) -> usize {
        match self {
            Self::Generated { plies } => *plies,
            Self::Book(book) => book.longest(),
        }
    }
}

/// Gives each round its opening.
pub(crate) struct Openings<'a> {
    edition: Edition,
    source: &'a OpeningSource,
    generator: Generator,
    generated: HashMap<u64, Vec<Move>>,
}

impl<'a> Openings<'a> {
    pub(crate) fn new(source: &'a OpeningSource, edition: Edition, seed: u64) -> Result<Self> {
        let generator = Generator::new(edition, source.longest(), seed)?;
        Ok(Self { edition, source, generator, generated: HashMap::new() })
    }

    /// Restores a round's opening from a stored game, so that it is not generated again.
    pub(crate) fn remember(&mut self, round: u64, moves: &[Move]) {
        self.generator.exclude(&replay(self.edition, moves));
        self.generated.insert(round, moves.to_vec());
    }

    pub(crate) fn of_round(&mut self, round: u64) -> Result<Game> {
        let moves = match (self.source, self.generated.entry(round)) {
            (OpeningSource::Book(book), _) => book.line(round),
            (_, Entry::Occupied(known)) => known.into_mut(),
            (_, Entry::Vacant(new)) => new.insert(self.generator.generate(round)?.moves().to_vec()),
        };
        Ok(replay(self.edition, moves))
    }
}

fn replay(edition: Edition, moves: &[Move]) -> Game {
    let mut game = Game::new(edition.into());
    for &mv in moves {
        game.play(mv).expect("the moves were legal the first time");
    }
    game
}
