//! The bitboard machinery under the public types, shared with the engine crate.
//!
//! Nothing here is part of the stable interface: it changes whenever that makes the search faster.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bitboard;
mod cpu;
mod laser;
mod motion;
mod planes;
mod ruleset;
mod state;
mod zap_map;
mod zobrist;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
pub use bitboard::{Bitboard, neighbours};
pub use cpu::{Cpu, Portable};
pub use laser::Beam;
pub(crate) use laser::walk_beam;
pub use motion::Motion;
pub(crate) use motion::Turns;
pub use planes::{PieceTo, Planes};
pub use ruleset::{Played, Ruleset};
pub use state::{Shot, State};
pub(crate) use zap_map::ZapMap;
pub use zobrist::scramble;

pub use crate::editions::rulesets::*;
pub use crate::editions::{MAX_MOVES, MAX_PAWNS};
pub use crate::text::excerpt;
