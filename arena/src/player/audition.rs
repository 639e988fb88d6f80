//! Trying each engine once before any game, so that a mistake is an error and not a lost match.

use std::sync::atomic::AtomicBool;

use leiserchess_engine::board::kernel::excerpt;
use leiserchess_engine::board::{Color, Edition, Game, Move};

use super::{Player, Result, Trouble};
use crate::error::Error;
use crate::settings::words::nearest;
use crate::settings::{Dialect, EngineOption, Entrant, KEYS, Origin};

/// Returns warnings, which are incomplete if `halt` was set meanwhile.
pub(crate) fn audition(
    entrants: &[Entrant],
    edition: Edition,
    halt: &AtomicBool,
) -> crate::error::Result<Vec<String>> {
    let mut warnings = Vec::new();
    let mut missing: Vec<(&str, Error)> = Vec::new();
    for entrant in entrants {
        let name = &entrant.name;
        let player = match try_out(entrant, edition, halt) {
            Ok(player) => player,
            Err(Trouble::Halted) => return Ok(warnings),
            Err(Trouble::Fatal(error)) => return Err(error.of(name)),
            Err(Trouble::Fault(_, what)) => return Err(Error::input(format!("{name} {what}"))),
        };
        warnings.extend(player.warnings.iter().map(|warning| format!("{name}: {warning}")));
        for option in entrant.options.iter().filter(|option| !player.has(option)) {
            match option.origin {
                Origin::Own => return Err(player.lacks(option)),
                Origin::Shared => {
                    warnings.push(format!("{name} has no option `{}`", excerpt(&option.name)));
                    missing.push((&option.name, player.lacks(option)));
                }
                Origin::Implied => {}
            }
        }
    }
    let is_unknown_to_all = |name| missing.iter().filter(|m| m.0 == name).count() == entrants.len();
    match missing.iter().position(|(name, _)| is_unknown_to_all(*name)) {
        Some(first) => Err(missing.swap_remove(first).1),
        None => Ok(warnings),
    }
}

fn try_out<'a>(entrant: &'a Entrant, edition: Edition, halt: &'a AtomicBool) -> Result<Player<'a>> {
    let mut player = Player::start(entrant, halt)?;
    if player.dialect == Dialect::Course {
        player.check_course_limits().map_err(Trouble::Fatal)?;
        player.check_edition(edition)?;
    }
    Ok(player)
}

impl Player<'_> {
    fn has(&self, option: &EngineOption) -> bool {
        self.offers.iter().any(|offer| offer.is_for(option))
    }

    fn lacks(&self, option: &EngineOption) -> Error {
        let known = self.offers.iter().map(|offer| offer.name.as_str()).chain(KEYS);
        let (name, nearest) = (excerpt(&option.name), excerpt(nearest(&option.name, known)));
        Error::input(format!("there is no option `{name}`; the nearest is `{nearest}`"))
            .of(&self.entrant.name)
    }

    /// The course's engines ignore what they don't know, and would play at depth 1.
    fn check_course_limits(&mut self) -> crate::error::Result<()> {
        let pace = self.entrant.pace;
        if pace.nodes.is_some() || pace.words().len() > 1 {
            return Err(Error::input(format!(
                "the course's engines take one limit, which is tc, time or depth, not {}",
                pace.words().join(" ")
            )));
        }
        if pace.move_time.is_some() {
            let warning = "it knows no time a move, so it aims at that time and may take three \
                           times as long; a clock is fairer";
            self.warnings.push(warning.to_owned());
        }
        Ok(())
    }

    /// Each of the course's engines plays one edition and doesn't say which, but the pieces that it
    /// can move at the start tell.
    fn check_edition(&mut self, edition: Edition) -> Result<()> {
        let mut fitting = Edition::ALL.to_vec();
        self.process.send("position startpos\ngenerate");
        self.ask("isready", "readyok", |line| {
            for made in line.split_whitespace().filter_map(|word| word.parse::<Move>().ok()) {
                fitting.retain(|&edition| {
                    let piece = Game::new(edition.into()).board().piece_at(made.from());
                    piece.is_some_and(|piece| piece.color() == Color::White)
                });
            }
        })?;
        match fitting.first() {
            Some(other) if !fitting.contains(&edition) => {
                Err(Trouble::Fatal(Error::input(format!(
                    "it plays the {other} edition, and the match is of {edition}; use --rules {other}"
                ))))
            }
            _ => Ok(()),
        }
    }
}
