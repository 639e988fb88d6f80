//! Setting up the engine for a command, and searching with it.

use leiserchess_engine::board::Game;
use leiserchess_engine::{Control, Engine, Error, Iteration, Limits, Options, Profile, Report};

use crate::failure::Failure;

/// The default options for playing and analysing. `bench` and `sweep` use the library's instead.
pub(crate) fn playing_options() -> Options {
    let mut options = Options::default();
    options.profile = Profile::Strong;
    options.set("endgames", "true").expect("it is an option");
    options
}

/// Creates an engine, and prints any warnings about its options.
pub(crate) fn start(options: Options) -> Result<Engine, Failure> {
    let engine = Engine::new(options)?;
    engine.warnings().iter().for_each(|warning| note!("warning: {warning}"));
    Ok(engine)
}

/// [`Engine::search_with`] for a dynamic callback, so that it is compiled once for all callers.
pub(crate) fn search(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    control: &Control,
    on_iteration: &mut dyn FnMut(&Iteration),
) -> Result<Report, Error> {
    engine.search_with(game, limits, control, on_iteration)
}
