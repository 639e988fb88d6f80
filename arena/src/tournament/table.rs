//! A place where one game is played after another, and the engines that sit there.

use std::sync::atomic::AtomicBool;

use leiserchess_engine::board::{Color, Game};

use crate::error::Result;
use crate::player::{Player, Trouble};
use crate::referee::{Adjudication, Ending, Scoresheet};
use crate::settings::Entrant;

pub(crate) struct Table<'a> {
    adjudication: Adjudication,
    halt: &'a AtomicBool,
    /// The engines of the last game that can play another.
    seated: Vec<Player<'a>>,
}

impl<'a> Table<'a> {
    pub(crate) fn new(adjudication: Adjudication, halt: &'a AtomicBool) -> Self {
        Self { adjudication, halt, seated: Vec::new() }
    }

    /// Plays White against Black from `opening`. There is no game if `halt` was set meanwhile.
    pub(crate) fn play(
        &mut self,
        sides: [&'a Entrant; 2],
        opening: Game,
    ) -> Result<Option<(Scoresheet, Ending)>> {
        let mut sheet = Scoresheet { game: opening, thoughts: Vec::new() };
        let ending = match self.seat_and_play(sides, &mut sheet) {
            Ok(ending) => ending,
            Err((_, Trouble::Halted)) => return Ok(None),
            Err((side, Trouble::Fatal(error))) => return Err(error.of(&sides[side as usize].name)),
            Err((side, Trouble::Fault(termination, what))) => {
                self.seated.retain(|player| player.entrant.name != sides[side as usize].name);
                Ending::loss(side, termination, &what)
            }
        };
        Ok(Some((sheet, ending)))
    }

    fn seat_and_play(
        &mut self,
        [white, black]: [&'a Entrant; 2],
        sheet: &mut Scoresheet,
    ) -> std::result::Result<Ending, (Color, Trouble)> {
        self.seated.retain(|player| [&white.name, &black.name].contains(&&player.entrant.name));
        let mut players = [
            self.seat(white).map_err(|trouble| (Color::White, trouble))?,
            self.seat(black).map_err(|trouble| (Color::Black, trouble))?,
        ];
        let ending = sheet.play(&mut players, &self.adjudication);
        self.seated.extend(players.into_iter().filter(Player::is_reusable));
        ending
    }

    fn seat(&mut self, entrant: &'a Entrant) -> std::result::Result<Player<'a>, Trouble> {
        match self.seated.iter().position(|player| player.entrant.name == entrant.name) {
            Some(place) => {
                let mut player = self.seated.swap_remove(place);
                player.new_game().map(|()| player)
            }
            None => Player::start(entrant, self.halt),
        }
    }
}
