//! What a manifest of the Leiserchess engine means where it lacks a value.
//!
//! Never change an entry, whatever becomes of the defaults: stored sweeps ran with these.

/// The options of a sweep that doesn't record them. A new option gets an entry here, with the value
/// that searches as the engine did without it.
pub(crate) const OPTIONS: &[(&str, &str)] = &[
    ("detect_draws", "1"),
    ("draw", "-7"),
    ("endgames", "false"),
    ("evaluation", "learned"),
    ("fut_depth", "3"),
    ("hash", "16"),
    ("hattack", "200"),
    ("hmb", "3"),
    ("kaggressive", "10000"),
    ("kface", "3000"),
    ("lmr_r1", "5"),
    ("lmr_r2", "20"),
    ("mobility", "200"),
    ("move_overhead", "10"),
    ("multipv", "1"),
    ("ownbook", "false"),
    ("pbetween", "3000"),
    ("ponder", "false"),
    ("profile", "classic"),
    ("randomize", "0"),
    ("rules", "2013"),
    ("simd", "1"),
    ("simulate_turn", "64"),
    ("split_depth", "2"),
    ("split_helpers", "1024"),
    ("split_hold", "1"),
    ("split_pv", "1"),
    ("split_siblings", "1"),
    ("use_ko", "1"),
    ("use_nmm", "1"),
    ("use_tt", "1"),
    ("without", "none"),
];

/// The simulator's costs, and the ticks of its probes, in a sweep that doesn't record them.
pub(super) const SIMULATOR_COSTS: &[(&str, u64)] = &[
    ("jitter", 64),
    ("spin", 100_000),
    ("signal_to_spinner", 60),
    ("signal_to_parked", 4_800),
    ("unpark", 1_600),
    ("time_slice", 3_000_000),
    ("context_switch", 1_600),
    ("lock", 5),
    ("lock_transfer", 60),
    ("locked_cell", 2),
    ("node", 100),
    ("split", 700),
    ("task", 35),
    ("steal", 500),
    ("bytes_copied_per_tick", 16),
    ("probe_spinning", 5_824_188),
    ("probe_locks", 4_135_149),
    ("probe_inheritance", 3_167_792),
    ("probe_crowding", 6_331_035),
];
