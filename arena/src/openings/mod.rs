//! The moves that each round's games begin with.

mod book;
mod generator;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use leiserchess_engine::board::{Edition, Game, Move};

pub(crate) use book::Book;
pub(crate) use generator::Generator;

use crate::error::Result;

/// Where openings come from.
#[derive(Clone, Debug)]
pub(crate) enum OpeningSource {
    Generated { plies: usize },
    Book(Book),
}

pub(crate) struct Openings<'a> {
    edition: Edition,
    supply: Supply<'a>,
}

enum Supply<'a> {
    Generated { generator: Box<Generator>, by_round: HashMap<u64, Vec<Move>> },
    Book(&'a Book),
}

impl<'a> Openings<'a> {
    pub(crate) fn new(source: &'a OpeningSource, edition: Edition, seed: u64) -> Result<Self> {
        let supply = match source {
            OpeningSource::Book(book) => Supply::Book(book),
            &OpeningSource::Generated { plies } => Supply::Generated {
                generator: Box::new(Generator::new(edition, plies, seed)?),
                by_round: HashMap::new(),
            },
        };
        Ok(Self { edition, supply })
    }

    /// Restores a round's opening from a stored game, so that it is not generated again.
    pub(crate) fn remember(&mut self, round: u64, moves: &[Move]) {
        if let Supply::Generated { generator, by_round } = &mut self.supply {
            generator.exclude(&replay(self.edition, moves));
            by_round.insert(round, moves.to_vec());
        }
    }

    pub(crate) fn of_round(&mut self, round: u64) -> Result<Game> {
        let moves = match &mut self.supply {
            Supply::Book(book) => book.line(round),
            Supply::Generated { generator, by_round } => match by_round.entry(round) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(generator.generate(round)?.moves().to_vec()),
            },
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
