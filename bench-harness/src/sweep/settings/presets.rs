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
    /// The depth to search to on two cores.
    depth: u32,
    pub(super) precision: f64,
    /// Its share of the budget.
    pub(super) share: f64,
}

pub(super) const ADVISE_PARTS: [AdvisePart; 2] = [
    AdvisePart { profile: "classic", depth: 6, precision: 0.03, share: 1.0 / 3.0 },
    AdvisePart { profile: "strong", depth: 10, precision: 0.06, share: 2.0 / 3.0 },
];

impl AdvisePart {
    /// Four times the workers get one more ply, which is about four times the work.
    pub(super) fn depth_for(&self, workers: u32) -> u32 {
        self.depth + (workers / 2).max(1).ilog(4)
    }
}
