//! Shortening the line to a difference, when only the referee knows which lines are legal.

use std::time::Instant;

use leiserchess_engine::board::pgn::GameResult;
use leiserchess_support::error::Result;

use super::Pair;
use crate::perft::shrink::{PATIENCE, leave_out_pairs};
use crate::player::{self, Player, PlayerError};

impl<'a> Pair<'a> {
    /// Replaces the difference with one of the same kind after fewer moves. `start` starts the engine.
    pub(super) fn shorten(&mut self, start: &dyn Fn() -> Result<Player<'a>>) -> Result<()> {
        let Some(mut found) = self.result.difference.take() else { return Ok(()) };
        let deadline = Instant::now() + PATIENCE;
        let outcome = leave_out_pairs(found.0.clone(), 0, |line| {
            let alike = match Instant::now() < deadline {
                true => self.difference_at(line, start)?.filter(|it| kind(&it.1) == kind(&found.1)),
                false => None,
            };
            Ok(alike.map(|shorter| found = shorter).is_some())
        });
        self.result.difference = Some(found);
        outcome
    }

    /// It is `None` if the line is illegal too.
    fn difference_at(
        &mut self,
        line: &[String],
        start: &dyn Fn() -> Result<Player<'a>>,
    ) -> Result<Option<(Vec<String>, String)>> {
        let Some(result) = self.result_of(line).map_err(PlayerError::of_referee)? else {
            return Ok(None);
        };
        if std::mem::take(&mut self.has_failed) {
            self.engine = start()?;
        }
        match self.compare(line, result != GameResult::Unfinished) {
            Err(Some(error)) => Err(error.of_referee()),
            _ => Ok(self.result.difference.take()),
        }
    }

    /// The state of the game after the line, if that is legal.
    fn result_of(&mut self, line: &[String]) -> player::Result<Option<GameResult>> {
        self.referee.set_position(&[])?;
        let mut result = GameResult::Unfinished;
        for mv in line {
            match self.referee.play(mv)?.filter(|_| result == GameResult::Unfinished) {
                Some(ruling) => result = ruling.result,
                None => return Ok(None),
            }
        }
        Ok(Some(result))
    }
}

/// The first two words of what goes wrong, such as `lacks legal`.
fn kind(what: &str) -> Vec<&str> {
    what.split(' ').take(2).collect()
}
