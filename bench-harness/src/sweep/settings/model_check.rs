//! The sweeps that set a simulated machine beside the real one.

use super::fields::Settings;
use super::presets::ADVISE_PARTS;
use crate::error::Result;
use crate::report::{PREDICTED_SPEED_UP, PREDICTED_TABLES};

/// A block takes under a second, so the transfer times that were measured before it are still fresh.
const POSITIONS_PER_BLOCK: u32 = 10;

impl Settings {
    /// The real sweeps of `leiserchess calibrate --check`, each with a name. They time both profiles on
    /// this many `cores`, and each takes a block of the first `positions` of the corpus.
    /// [`Report::predictions`](crate::Report::predictions) compares them with their simulations.
    ///
    /// # Errors
    /// If this build lacks a table that is needed.
    pub fn model_check(cores: u32, positions: u32) -> Result<Vec<(String, Self)>> {
        // Only the speed-up needs one-worker searches, which are slow, so it has sweeps of its own.
        // The seeds differ, so that a sample is paired only with those that were timed beside it.
        let questions = [
            ("tables", cores.to_string(), PREDICTED_TABLES.map(|it| it.0).join(","), "1"),
            ("speed-up", format!("1,{cores}"), PREDICTED_SPEED_UP.0.into(), "2"),
        ];
        let (mut sweeps, blocks) = (Vec::new(), positions.div_ceil(POSITIONS_PER_BLOCK));
        for block in 1..=blocks {
            for part in &ADVISE_PARTS {
                for (question, workers, tables, seed) in &questions {
                    let mut settings = Self::default();
                    settings.set("positions", &format!("corpus:{positions}"))?;
                    settings.set("shard", &format!("{block}/{blocks}"))?.set("seed", seed)?;
                    settings.set("profile", part.profile)?.set_option("placement", "compact")?;
                    settings.set("depth", &part.depth_for(cores, true).to_string())?;
                    settings.set("workers", workers)?.set("tables", tables)?;
                    sweeps.push((format!("{}-{question}-{block}", part.profile), settings));
                }
            }
        }
        Ok(sweeps)
    }
}
