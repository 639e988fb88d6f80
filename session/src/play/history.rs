//! Going back in a game: by undoing moves, or only by looking at earlier positions.

use std::time::Instant;

use leiserchess_engine::board::Game;

use super::game::GameInPlay;
use crate::ply::Ply;
use crate::record::{RESIGNATION, TIME_FORFEIT};
use crate::words::texts;

impl GameInPlay {
    /// Takes back a resignation, or a person's last move and any reply. Returns a message for the
    /// player, also if there is nothing to take back.
    pub(crate) fn undo(&mut self, now: Instant) -> String {
        let last_own = self.plies.iter().rposition(|ply| self.humans.play(ply.mover));
        let (kept, message) = match (self.record.tag("Termination"), last_own) {
            (Some(TIME_FORFEIT), _) => return "A loss on time can't be taken back.".to_owned(),
            (Some(RESIGNATION), _) => (self.plies.len(), "Took back the resignation.".to_owned()),
            (_, None) => return "There is no move of yours to take back.".to_owned(),
            (_, Some(index)) => {
                let moves: Vec<_> = self.plies[index..].iter().map(|p| p.mv.to_string()).collect();
                (index, format!("Took back {}.", moves.join(" and ")))
            }
        };
        self.undone.push(self.record.clone());
        self.record.truncate(kept);
        self.record_changed(now);
        message
    }

    /// Reverses the last `undo`, and returns a message for the player.
    pub(crate) fn redo(&mut self, now: Instant) -> String {
        let Some(record) = self.undone.pop() else {
            return "There is nothing to redo.".to_owned();
        };
        let moves = texts(&record.game().moves()[self.plies.len()..]).join(" and ");
        self.record = record;
        self.record_changed(now);
        match moves.as_str() {
            "" => "The resignation stands again.".to_owned(),
            _ => format!("Played {moves} again."),
        }
    }

    fn record_changed(&mut self, now: Instant) {
        self.pause(now);
        (self.plies, self.looking_at, self.info) = (Ply::all(self.game()), None, None);
        self.save();
    }

    /// The plies that lead to the position in view.
    pub(crate) fn plies_in_view(&self) -> &[Ply] {
        &self.plies[..self.looking_at.unwrap_or(self.plies.len())]
    }

    pub(crate) fn game_in_view(&self) -> Game {
        self.record.game_before(self.plies_in_view().len())
    }

    /// Shows the position after this many `plies`, or the present one if there are fewer.
    pub(super) fn look_at(&mut self, plies: usize) -> String {
        self.looking_at = Some(plies).filter(|&plies| plies < self.plies.len());
        String::new()
    }
}
