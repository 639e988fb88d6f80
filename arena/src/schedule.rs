//! Who plays whom, with which colour, in which order.

use std::fmt;

use leiserchess_engine::board::Color;

/// A round has one opening, which every pairing plays with both colours. More rounds only add
/// games at the end, so a match can be lengthened.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// Pairs of indices into the list of engines, the lower first.
    pub(crate) pairings: Vec<[usize; 2]>,
    pub(crate) rounds: u64,
}

/// One game of a schedule. It is displayed as its `Round` tag: `3.2` is the second game of the
/// third round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameId {
    /// The round, from 0.
    pub(crate) round: u64,
    /// An index into [`Schedule::pairings`].
    pub(crate) pairing: usize,
    /// The colour of the pairing's first engine.
    pub(crate) first_plays: Color,
}

impl Schedule {
    /// A round robin, or with `gauntlet` the first engine against each other one.
    pub(crate) fn new(engines: usize, gauntlet: bool, rounds: u64) -> Self {
        let firsts = 0..if gauntlet { 1 } else { engines };
        let pairings = firsts.flat_map(|first| (first + 1..engines).map(move |b| [first, b]));
        Self { pairings: pairings.collect(), rounds }
    }

    pub(crate) fn games(&self) -> u64 {
        self.rounds * self.games_per_round() as u64
    }

    fn games_per_round(&self) -> usize {
        2 * self.pairings.len()
    }

    pub(crate) fn game_ids(&self) -> impl Iterator<Item = GameId> + Send {
        let games = self.games_per_round();
        (0..self.rounds).flat_map(move |round| (0..games).map(move |game| GameId::new(round, game)))
    }

    /// The engines that play White and Black.
    pub(crate) fn sides(&self, id: GameId) -> [usize; 2] {
        let [first, second] = self.pairings[id.pairing];
        if id.first_plays == Color::White { [first, second] } else { [second, first] }
    }

    /// Reads a `Round` tag. The round may lie beyond the last.
    pub(crate) fn parse(&self, tag: &str) -> Option<GameId> {
        let (round, game) = tag.split_once('.')?;
        let (round, game) = (round.parse::<u64>().ok()?, game.parse::<usize>().ok()?);
        let game = game.checked_sub(1).filter(|&game| game < self.games_per_round())?;
        Some(GameId::new(round.checked_sub(1)?, game))
    }
}

impl GameId {
    fn new(round: u64, game: usize) -> Self {
        Self { round, pairing: game / 2, first_plays: [Color::White, Color::Black][game % 2] }
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.round + 1, 2 * self.pairing + self.first_plays as usize + 1)
    }
}

#[test]
fn every_pairing_plays_each_round_with_both_colours() {
    let games = |schedule: Schedule| -> Vec<String> {
        assert!(schedule.game_ids().all(|game| schedule.parse(&game.to_string()) == Some(game)));
        assert!(["0.1", "1.0", "1.7", "1", "?"].iter().all(|tag| schedule.parse(tag).is_none()));
        schedule.game_ids().map(|game| format!("{game} {:?}", schedule.sides(game))).collect()
    };
    let round_robin = games(Schedule::new(3, false, 1));
    assert_eq!(round_robin[2..], ["1.3 [0, 2]", "1.4 [2, 0]", "1.5 [1, 2]", "1.6 [2, 1]"]);
    let gauntlet = games(Schedule::new(3, true, 2));
    assert_eq!(
        gauntlet[3..],
        ["1.4 [2, 0]", "2.1 [0, 1]", "2.2 [1, 0]", "2.3 [0, 2]", "2.4 [2, 0]"]
    );
}
