//! The handshake with each engine before the first game, so that a wrong setting is an error and
//! not a lost match.

use std::sync::atomic::AtomicBool;

use leiserchess_engine::board::{Color, Edition, Game, Move};
use leiserchess_support::text::excerpt;

use crate::error::{Error, Result};
use crate::player::{self, Player, PlayerError};
use crate::settings::words::nearest;
use crate::settings::{Dialect, EngineConfig, EngineOption, KEYS, Origin};

/// Starts each engine once and checks its options. Returns warnings, which are incomplete if `stop`
/// was set meanwhile.
pub(crate) fn handshake(
    engines: &[EngineConfig],
    edition: Edition,
    stop: &AtomicBool,
) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    let mut missing: Vec<(&str, Error)> = Vec::new();
    for config in engines {
        let name = &config.name;
        let player = match start_and_check(config, edition, stop) {
            Ok(player) => player,
            Err(PlayerError::Stopped) => return Ok(warnings),
            Err(PlayerError::Fatal(error)) => return Err(error.context(name)),
            Err(PlayerError::Forfeit(_, what)) => {
                return Err(Error::input(format!("{name} {what}")));
            }
        };
        warnings.extend(player.warnings.iter().map(|warning| format!("{name}: {warning}")));
        for option in config.options.iter().filter(|option| player.advertised(option).is_none()) {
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
    let is_unknown_to_all = |name| missing.iter().filter(|m| m.0 == name).count() == engines.len();
    match missing.iter().position(|(name, _)| is_unknown_to_all(*name)) {
        Some(first) => Err(missing.swap_remove(first).1),
        None => Ok(warnings),
    }
}

fn start_and_check<'a>(
    config: &'a EngineConfig,
    edition: Edition,
    stop: &'a AtomicBool,
) -> player::Result<Player<'a>> {
    let mut player = Player::start(config, stop)?;
    if player.dialect == Dialect::Course {
        player.check_course_limits().map_err(PlayerError::Fatal)?;
        player.check_edition(edition)?;
    }
    Ok(player)
}

impl Player<'_> {
    fn lacks(&self, option: &EngineOption) -> Error {
        let known = self.options.iter().map(|advertised| advertised.name.as_str()).chain(KEYS);
        let (name, nearest) = (excerpt(&option.name), excerpt(nearest(&option.name, known)));
        Error::input(format!("there is no option `{name}`; the nearest is `{nearest}`"))
            .context(&self.config.name)
    }

    /// Refuses the limits that a course engine would ignore, and then play at depth 1.
    fn check_course_limits(&mut self) -> Result<()> {
        let time_control = self.config.time_control;
        if time_control.nodes.is_some() || time_control.words().len() > 1 {
            return Err(Error::input(format!(
                "the course's engines take one limit, which is tc, time or depth, not {}",
                time_control.words().join(" ")
            )));
        }
        if time_control.move_time.is_some() {
            let warning = "it knows no time a move, so it aims at that time and may take three \
                           times as long; a clock is fairer";
            self.warnings.push(warning.to_owned());
        }
        Ok(())
    }

    /// Refuses a course engine of another edition. It doesn't say which it plays, so that is
    /// inferred from the squares that its first moves start from.
    fn check_edition(&mut self, edition: Edition) -> player::Result<()> {
        let mut fitting = Edition::ALL.to_vec();
        self.process.send("position startpos\ngenerate");
        self.ask("isready", "readyok", |line| {
            for mv in line.split_whitespace().filter_map(|word| word.parse::<Move>().ok()) {
                fitting.retain(|&edition| {
                    let piece = Game::new(edition.into()).board().piece_at(mv.from());
                    piece.is_some_and(|piece| piece.color() == Color::White)
                });
            }
        })?;
        match fitting.first() {
            Some(other) if !fitting.contains(&edition) => {
                Err(PlayerError::Fatal(Error::input(format!(
                    "it plays the {other} edition, and the match is of {edition}; use --rules {other}"
                ))))
            }
            _ => Ok(()),
        }
    }
}
