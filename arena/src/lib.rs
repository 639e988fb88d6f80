//! Matches between Leiserchess engines, with a referee, Elo and the sequential probability ratio
//! test.
//!
//! [`Settings`] take the words of the `leiserchess match` command. A [`Match`] runs each engine as
//! a process that speaks the text protocol, and returns a [`Summary`]. Nothing is printed.
//!
//! ```no_run
//! use std::sync::atomic::AtomicBool;
//!
//! use leiserchess_arena::{Event, Match, Settings};
//!
//! let mut settings = Settings::new("leiserchess");
//! settings.add_engine(&["name=plain", "without=null-move"])?;
//! settings.add_engine(&["name=base"])?;
//! settings.set_for_each(&["nodes=5000"])?;
//! settings.set("sprt", "elo0=0 elo1=5")?;
//!
//! let summary = Match::new(&settings)?.run(&AtomicBool::new(false), |event| {
//!     match event {
//!         Event::Progress(so_far) => eprintln!("{}", so_far.score_line()),
//!         Event::Warning(text) | Event::Forfeit(text) => eprintln!("warning: {text}"),
//!         _ => {}
//!     }
//! })?;
//! println!("{summary}");
//! # Ok::<(), leiserchess_arena::Error>(())
//! ```
//!
//! The statistics also work on results from elsewhere: see [`Pairs`] and [`Sprt`].

#![forbid(unsafe_code)]

mod adjudication;
mod affinity;
mod edition_check;
mod error;
#[cfg(test)]
mod fuzz;
mod game;
mod handshake;
mod inputs;
mod openings;
#[doc(hidden)]
pub mod perft;
mod plan;
mod player;
mod process;
#[doc(hidden)]
pub mod rating;
mod referee;
mod schedule;
mod search_info;
mod settings;
mod stats;
mod store;
mod summary;
#[doc(hidden)]
pub mod timing;
mod tournament;

pub use error::Error;
pub use settings::Settings;
pub use settings::secrets::concealed;
pub use stats::{Elo, EloModel, Pairs, Sprt, Verdict};
pub use summary::Summary;
pub use tournament::{Event, Match};
