//! One game between two running engines, judged by our own rules.

mod adjudication;
mod clock;
mod ending;

use leiserchess_engine::board::kernel::excerpt;
use leiserchess_engine::board::{Color, Game, Move};

pub(crate) use adjudication::{Adjudication, Streak};
use clock::Clock;
pub(crate) use ending::{Ending, Termination};

use crate::player::{Player, Thought, Trouble};

/// A game from the start position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scoresheet {
    pub(crate) game: Game,
    /// One for each move after the opening.
    pub(crate) thoughts: Vec<Thought>,
}

impl Scoresheet {
    pub(crate) fn opening(&self) -> &[Move] {
        let moves = self.game.moves();
        &moves[..moves.len() - self.thoughts.len()]
    }

    /// Plays on to the end, or until one side is in trouble. `players` are White and Black.
    pub(crate) fn play(
        &mut self,
        players: &mut [Player; 2],
        adjudication: &Adjudication,
    ) -> Result<Ending, (Color, Trouble)> {
        let mut clocks =
            players.each_ref().map(|p| Clock::new(p.entrant.pace, p.dialect, p.entrant.margin));
        // A simulated engine's time is virtual, and can't be held against real time.
        let is_timed = players.each_ref().map(|player| !player.entrant.is_simulated());
        loop {
            let judged = || adjudication.judge(self.game.moves().len(), &self.thoughts);
            if let Some(ending) = self.game.outcome().map(Ending::from).or_else(judged) {
                return Ok(ending);
            }
            let side = self.game.board().mover();
            let (own, other) = (side as usize, !side as usize);
            let go = clocks[own].go(side, &clocks[other]);
            let player = &mut players[own];
            let allowed = clocks[own].allowance().filter(|_| is_timed[own]);
            let thought = (player.set_position(self.game.moves()))
                .and_then(|()| player.search(&go, allowed))
                .and_then(|(text, thought)| self.make(&text).map(|()| thought))
                .map_err(|trouble| (side, trouble))?;
            clocks[own].charge(thought.time);
            self.thoughts.push(thought);
        }
    }

    fn make(&mut self, text: &str) -> Result<(), Trouble> {
        let illegal = |why: &str| {
            let what = format!("makes an illegal move, `{}`: {why}", excerpt(text));
            Trouble::Fault(Termination::IllegalMove, what)
        };
        let made = text.parse().map_err(|_| illegal("that is not how a move is written"))?;
        self.game.play(made).map(drop).map_err(|why| illegal(&why.to_string()))
    }
}
