//! `--engine`: another program that thinks in place of our engine.

use std::sync::Arc;

use leiserchess_arena::{Settings, SparringEngine};
use leiserchess_engine::board::{Edition, Game, Move};
use leiserchess_engine::{Clock, Control, Iteration, Limits, Report};
use leiserchess_session::Guest;
use leiserchess_support::error::Error;
use leiserchess_support::time_control::TimeControl;

use crate::arguments::FlagValues;
use crate::engine::own_program;
use crate::failure::Failure;

/// The flags that set up only our own engine.
const OWN_FLAGS: &str = "workers scheduler pin simulate machine tables profile hash seed set";

#[derive(clap::Args)]
pub(crate) struct GuestArg {
    /// Let another program think, in the words of `match`, such as cmd=./yours depth=5
    #[arg(long = "engine", id = "engine", value_name = "KEY=VALUE", num_args = 1..)]
    words: Option<Vec<String>>,

    #[command(flatten)]
    flags: FlagValues,
}

type Invited = Option<Arc<dyn Guest>>;

impl GuestArg {
    /// The program as an opponent. It has the `limits`, unless its words give others.
    pub(crate) fn opponent(&self, edition: Edition, limits: Limits) -> Result<Invited, Failure> {
        Ok(self.start(edition, limits)?.map(Program::invited))
    }

    /// The program for analysing, and the limits of its searches: those of its words, or else `limits`.
    pub(crate) fn analyst(
        &self,
        edition: Edition,
        limits: Limits,
    ) -> Result<(Invited, Limits), Failure> {
        let Some(engine) = self.start(edition, limits)? else { return Ok((None, limits)) };
        for (flag, _) in self.flags.given(OWN_FLAGS) {
            note!("warning: --{flag} has no effect on {}; give it words instead", engine.name());
        }
        let own = engine.limits();
        if own == Limits::default() && own != limits {
            return Err(Failure::bad_input(
                "a clock is only for games; give depth=, time= or nodes=",
            ));
        }
        Ok((Some(Program::invited(engine)), own))
    }

    fn start(&self, edition: Edition, limits: Limits) -> Result<Option<SparringEngine>, Failure> {
        let Some(words) = &self.words else { return Ok(None) };
        let mut settings = Settings::new(own_program()?);
        settings.games.rules = Some(edition);
        let shared = [
            ("depth", limits.depth.map(|depth| depth.to_string())),
            ("nodes", limits.nodes.map(|nodes| nodes.to_string())),
            ("time", limits.time.map(|time| format!("{}s", time.as_secs_f64()))),
        ];
        for (key, value) in shared {
            value.map_or(Ok(()), |value| settings.set(key, &value))?;
        }
        settings.add_engine(words)?;
        let (engine, warnings) = SparringEngine::start(&settings)?;
        warnings.iter().for_each(|warning| note!("warning: {warning}"));
        Ok(Some(engine))
    }
}

/// The user's engine, as a session's guest.
struct Program(SparringEngine);

impl Program {
    fn invited(engine: SparringEngine) -> Arc<dyn Guest> {
        Arc::new(Self(engine))
    }
}

impl Guest for Program {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn choose(&self, game: &Game, clock: Option<Clock>, control: &Control) -> Result<Move, Error> {
        let left = clock.map(|clock| TimeControl::new(clock.remaining, clock.increment));
        self.0.choose(game, left, control)
    }

    fn search(
        &self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_iteration: &mut dyn FnMut(&Iteration),
    ) -> Result<Report, Error> {
        self.0.search(game, limits, control, on_iteration)
    }

    fn limits(&self) -> Limits {
        self.0.limits()
    }

    fn clear(&self) {
        self.0.clear();
    }
}
