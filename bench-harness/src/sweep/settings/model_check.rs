//! The sweeps that set a simulated machine beside the real one.

use super::fields::Settings;
use super::presets::ADVISE_PARTS;
use crate::error::Result;
use crate::report::{PREDICTED_SPEED_UP, PREDICTED_TABLES};

impl Settings {
    /// The sweeps of `leiserchess calibrate --check`, each with a name for its folder. They time both
    /// profiles on the first `positions` of the corpus, on this many real `cores` and on as many
    /// simulated ones of `machine`. [`Report::predictions`](crate::Report::predictions) compares them.
    ///
    /// # Errors
    /// If the machine can't be read, or this build lacks a table that is needed.
    pub fn model_check(machine: &str, cores: u32, positions: u32) -> Result<Vec<(String, Self)>> {
        // Only the speed-up needs one-worker searches, which are slow, so it has a sweep of its own.
        // The seeds differ, so that a sample is paired only with those that were timed beside it.
        let questions = [
            ("tables", cores.to_string(), PREDICTED_TABLES.map(|it| it.0).join(","), "1"),
            ("speed-up", format!("1,{cores}"), PREDICTED_SPEED_UP.0.into(), "2"),
        ];
        let mut sweeps = Vec::new();
        for kind in ["real", "simulated"] {
            for part in &ADVISE_PARTS {
                for (question, workers, tables, seed) in &questions {
                    let mut settings = Self::default();
                    settings.set("positions", &format!("corpus:{positions}"))?;
                    settings.set("profile", part.profile)?.set_option("placement", "compact")?;
                    settings
                        .set("depth", &part.depth_for(cores, true).to_string())?
                        .set("seed", seed)?;
                    settings.set("workers", workers)?.set("tables", tables)?;
                    if kind == "simulated" {
                        settings.set("simulate", &cores.to_string())?;
                        settings.set_option("machine", machine)?;
                    }
                    sweeps.push((format!("{kind}-{}-{question}", part.profile), settings));
                }
            }
        }
        Ok(sweeps)
    }
}
