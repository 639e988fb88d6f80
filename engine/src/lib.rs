//! A parallel alpha-beta search for Leiserchess.
//!
//! An [`Engine`] owns the worker threads and the tables, as its [`Options`] describe them. It
//! searches the current position of a [`Game`](board::Game) within [`Limits`], and prints nothing.
//!
//! ```
//! use leiserchess_engine::board::{Game, Rules};
//! use leiserchess_engine::{Engine, Limits, Options};
//!
//! let mut options = Options::default();
//! options.workers = 2;
//! options.tables = "GK/PB".parse()?;
//!
//! let game = Game::new(Rules::default());
//! let report = Engine::new(options)?.search(&game, &Limits::depth(4))?;
//! assert_eq!(report.depth, 4);
//! assert!(game.start().check(report.best_move.unwrap()).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Engine::search_with`] also reports each depth as it ends, and takes a [`Control`] with which
//! another thread can stop the search.

mod bench;
pub mod book;
mod calibration;
mod claims;
mod draws;
pub mod endgame;
mod engine;
mod eval;
mod game;
mod level;
mod options;
pub mod positions;
mod profiles;
mod self_play;
pub mod tuning;
mod win_model;

pub use bench::{BENCH_DEPTH, Bench, bench};
pub use calibration::{Calibration, calibrate, calibrate_transfers, calibrated_cores};
pub use engine::{Engine, Iteration, Line, Report};
pub use eval::Evaluator;
pub use eval::{Evaluation, Term};
pub use leiserchess_board as board;
pub use leiserchess_nnue as nnue;
pub use leiserchess_search::{
    Clock, Control, Counters, Error, Limits, MAX_DEPTH, MAX_WORKERS, OptionError, Pinning,
    SchedulerKind as Scheduler, Score, WorkSpan,
};
pub use leiserchess_search::{Monitor, Occupation, Trace, WorkerStatus, max_rayon_threads};
pub use leiserchess_simulator::{Machine, SIMULATOR_COSTS};
pub use leiserchess_tables::{Bound, Cpus, Locality, Place, TableConfig, Topology};
pub use level::Level;
pub use options::{OptionKind, OptionSpec, Options, Profile, TableChoice};
pub use win_model::{Wdl, WinModel};
