//! What every edition is built from: the board as bitboards, the laser, and making a move.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod cpu;
mod laser;
mod move_parts;
mod planes;
mod ruleset;
mod state;
mod zap_map;
mod zobrist;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
pub use cpu::{Cpu, Lethal, Portable};
pub use laser::Beam;
pub(crate) use laser::walk_beam;
pub use move_parts::MoveParts;
pub(crate) use move_parts::Turns;
pub use planes::{PieceTo, Planes};
pub use ruleset::{Ruleset, WinOrThreat};
pub use state::{Played, Shot, State};
pub(crate) use zap_map::ZapMap;
