//! Who does the thinking: our engine, or another program.

use std::sync::Arc;

use leiserchess_engine::board::{Edition, Game, Move};
use leiserchess_engine::{Clock, Control, Engine, Iteration, Limits, Options, Report, WinModel};
use leiserchess_support::error::Error;

/// Another program, which thinks in place of our engine.
pub trait Guest: Send + Sync {
    /// Its name as a player.
    fn name(&self) -> &str;

    /// Its move in `game`, within its own limits. It must return soon after `control` is stopped.
    fn choose(&self, game: &Game, clock: Option<Clock>, control: &Control) -> Result<Move, Error>;

    /// Like [`Engine::search_with`], for a game that is not won.
    fn search(
        &self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_iteration: &mut dyn FnMut(&Iteration),
    ) -> Result<Report, Error>;

    /// The limits that the user gave it, apart from a clock.
    fn limits(&self) -> Limits;

    /// Makes its next search start from empty tables.
    fn clear(&self);
}

/// What searches positions for a review or an analysis.
pub enum Analyst {
    /// Our engine.
    Own(Box<Engine>),
    /// Another program.
    Guest(Arc<dyn Guest>),
}

impl From<Engine> for Analyst {
    fn from(engine: Engine) -> Self {
        Self::Own(Box::new(engine))
    }
}

impl Analyst {
    /// The `guest` if there is one, and otherwise our engine with these `options`.
    pub fn new(options: &Options, guest: Option<Arc<dyn Guest>>) -> Result<Self, Error> {
        Ok(match guest {
            Some(guest) => Self::Guest(guest),
            None => Engine::new(options.clone())?.into(),
        })
    }

    /// Our engine, if that is who thinks.
    pub fn engine(&self) -> Option<&Engine> {
        match self {
            Self::Own(engine) => Some(engine),
            Self::Guest(_) => None,
        }
    }

    /// The other program, if that is who thinks.
    pub fn guest(&self) -> Option<&Arc<dyn Guest>> {
        match self {
            Self::Own(_) => None,
            Self::Guest(guest) => Some(guest),
        }
    }

    /// See [`Engine::warnings`].
    pub fn warnings(&self) -> Vec<String> {
        self.engine().map(Engine::warnings).unwrap_or_default()
    }

    /// What turns its scores into chances of winning.
    pub fn model(&self, edition: Edition) -> WinModel {
        win_model(self.engine().map(Engine::options), edition)
    }

    /// See [`Engine::clear`].
    pub fn clear(&mut self) {
        match self {
            Self::Own(engine) => engine.clear(),
            Self::Guest(guest) => guest.clear(),
        }
    }

    /// See [`Engine::search_with`].
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_iteration: impl FnMut(&Iteration),
    ) -> Result<Report, Error> {
        match self {
            Self::Own(engine) => Ok(engine.search_with(game, limits, control, on_iteration)?),
            Self::Guest(_) if game.position().is_none() => {
                let mut report = Report::default();
                report.score = Engine::final_score(game);
                Ok(report)
            }
            Self::Guest(guest) => guest.search(game, limits, control, &mut on_iteration),
        }
    }
}

/// The model for our engine with these `options`. Without any it is for another program, whose scores
/// are taken to be on the course's scale, as those of the default options are.
pub(crate) fn win_model(options: Option<&Options>, edition: Edition) -> WinModel {
    WinModel::of(options.unwrap_or(&Options::default()), edition)
}
