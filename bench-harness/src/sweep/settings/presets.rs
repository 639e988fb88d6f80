//! Ready-made settings.

use std::time::Duration;

use crate::input::lists::Parsed;
use crate::words::{listed, quoted};

pub(super) const ADVISE: &str = "advise";

/// A name, and the text of a TOML file of settings.
pub(super) type Preset = (&'static str, &'static str);

const PRESETS: [Preset; 4] = [
    ("quick", include_str!("../../../presets/quick.toml")),
    (ADVISE, include_str!("../../../presets/advise.toml")),
    ("thesis", include_str!("../../../presets/thesis.toml")),
    ("thesis-cilk", include_str!("../../../presets/thesis-cilk.toml")),
];

pub(super) fn find(name: &str) -> Parsed<Preset> {
    let found = PRESETS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let names = listed(PRESETS.map(|(name, _)| name));
    found.ok_or_else(|| format!("{} is unknown; there are {names}", quoted(name)))
}

/// The advice should come within five minutes. This leaves half a minute for setting up and for the
/// last block.
pub(super) const ADVISE_BUDGET: Duration = Duration::from_secs(270);

/// The sweep that [`ADVISE`] makes of one profile.
pub(super) struct AdvisePart {
    pub(super) profile: &'static str,
    /// The depth at which a search takes two cores a few dozen milliseconds.
    depth: u32,
    /// A further ply feeds this many times the workers. It is less than the growth of the tree, because
    /// more workers also need longer searches.
    workers_per_ply: u32,
    pub(super) precision: f64,
    /// Its share of the budget.
    pub(super) share: f64,
}

pub(super) const ADVISE_PARTS: [AdvisePart; 2] = [
    AdvisePart {
        profile: "classic",
        depth: 7,
        workers_per_ply: 3,
        precision: 0.03,
        share: 1.0 / 3.0,
    },
    AdvisePart {
        profile: "strong",
        depth: 11,
        workers_per_ply: 2,
        precision: 0.06,
        share: 2.0 / 3.0,
    },
];

impl AdvisePart {
    /// A simulation runs all its workers on one real thread, so it can afford only short searches.
    pub(super) fn depth_for(&self, workers: u32, is_simulated: bool) -> u32 {
        let pairs = (workers / 2).max(1);
        match is_simulated {
            true => self.depth - 1 + pairs.ilog(4),
            false => self.depth + pairs.ilog(self.workers_per_ply),
        }
    }
}
