//! Identifies this build by what it does, so that unlike searches never share a folder.

use leiserchess_engine::board::Game;
use leiserchess_engine::{
    BENCH_DEPTH, Engine, Limits, Options, Pinning, Scheduler, TableConfig, bench,
};

use crate::error::Result;
use crate::store::manifest::Build;

const SIMULATED_DEPTH: u32 = 5;

/// `options` are those that all the samples of a sweep share.
pub(super) fn this_build(options: &Options) -> Result<Build> {
    let mut plain = Options::default();
    (plain.profile, plain.rules) = (options.profile, options.rules.edition.into());
    Ok(Build {
        version: env!("CARGO_PKG_VERSION").into(),
        commit: Some(env!("LEISERCHESS_COMMIT").to_owned()).filter(|commit| !commit.is_empty()),
        debug: cfg!(debug_assertions),
        signature: bench(&plain, BENCH_DEPTH)?.nodes,
        simulator_signature: options.simulate.map(|_| simulated_ticks(options)).transpose()?,
    })
}

/// The benchmark has one worker, and so cannot notice a change in scheduling or in its costs.
fn simulated_ticks(options: &Options) -> Result<u64> {
    let mut options = options.clone();
    (options.simulate, options.workers, options.pin) = (Some(3), 4, Pinning::Off);
    (options.tables, options.seed) = (TableConfig::all()[0], 0);
    let game = Game::new(options.rules);
    let mut ticks = 0;
    for scheduler in [Scheduler::Steal, Scheduler::LazySmp] {
        options.scheduler = scheduler;
        let report =
            Engine::new(options.clone())?.search(&game, &Limits::depth(SIMULATED_DEPTH))?;
        ticks += report.ticks.unwrap_or_default();
    }
    Ok(ticks)
}
