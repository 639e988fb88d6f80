//! A parallel scout search for any two-player game, on real threads or on simulated cores.
//!
//! A [`Searcher`] owns the workers and the tables, and is given the rest through three interfaces:
//!
//! - a [`Game`] has the rules: positions, moves, keys and the end of the game;
//! - a [`Profile`] has the evaluation, the pruning and the move ordering;
//! - a scheduler, which [`SchedulerKind`] names, shares the tree among the workers.
//!
//! The folder `chess` of the repository is a whole example. The hooks change whenever that makes
//! the search faster, so only what `leiserchess-engine` re-exports is stable: depend on an exact
//! version.

mod bounds;
mod choice;
mod config;
mod counters;
mod error;
mod game;
mod launch;
mod limits;
mod machine;
pub mod random;
mod report;
mod schedule;
mod score;
mod searcher;
mod shared;
mod time_manager;
mod trace;
mod tree;

pub use bounds::{MAX_DEPTH, MAX_MOVES, MAX_PLY, MAX_WORKERS, max_rayon_threads};
pub use config::{Config, KillerLayout, Pinning, Placement};
pub use counters::Counters;
pub use error::{Error, OptionError};
pub use game::{Candidate, Game, GameResult, Move, Played};
pub use leiserchess_tables as tables;
pub use limits::{Clock, Control, Limits};
pub use machine::calibration;
pub use machine::description::Machine;
pub use machine::description::model::{Model, SIMULATOR_COSTS};
pub use machine::host::Touch;
pub use report::{Iteration, Line, Report, WorkSpan};
pub use schedule::abort::Aborted;
pub use schedule::interface::Splitting;
pub use schedule::registry::SchedulerKind;
pub use score::Score;
pub use searcher::{Request, Searcher};
pub use time_manager::RootPolicy;
pub use trace::Trace;
pub use tree::history::{ContinuationWrite, History, Tried};
pub use tree::node::{Hints, Kind, MoveResults, Node, Pv, Scout, Window};
pub use tree::ordering::{CELLS_TO_ORDER, HISTORY_BITS, HistoryScores, MovePicker, MoveSource};
pub use tree::profile::{Child, CurrentMove, NodeOf, Profile, Prologue};
pub use tree::quiescence::Quiescence;
pub use tree::tables::Guard;
pub use tree::walk::search;
pub use tree::worker::Worker;
