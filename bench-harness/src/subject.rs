//! The interface between a sweep and the program that it times.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use leiserchess_engine::{Control, MAX_DEPTH, Pinning, Scheduler, TableChoice, TableConfig};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// A program whose searches a sweep can time. [`Sweep::of`](crate::Sweep::of) takes one.
///
/// A sweep makes several instances: one to plan with, and one for each thread that takes samples.
/// It calls [`configure`](Self::configure) on each before anything else, and again whenever a varied
/// option changes. Later releases may add methods, but only with defaults.
///
/// ```
/// use leiserchess_bench_harness::{Error, Measurement, Position, Report, Request};
/// use leiserchess_bench_harness::{Settings, Subject, Sweep};
///
/// /// Counts the nodes of a uniform tree. A position is its branching factor.
/// struct Uniform;
///
/// impl Subject for Uniform {
///     fn positions(&self, _selection: &str) -> Result<Vec<Position>, Error> {
///         Ok(vec![Position::new("narrow", "2"), Position::new("wide", "5")])
///     }
///
///     fn signature(&mut self, _simulated: bool) -> Result<u64, Error> {
///         Ok(1)
///     }
///
///     fn measure(&mut self, request: &Request) -> Result<Measurement, Error> {
///         let branching: u64 = request.position.parse().map_err(Error::input)?;
///         let (mut result, start) = (Measurement::default(), std::time::Instant::now());
///         result.nodes = (1..=request.depth).map(|ply| branching.pow(ply)).sum();
///         result.elapsed = start.elapsed();
///         result.ticks = request.simulate.map(|n| result.nodes / n.min(request.workers) as u64);
///         Ok(result)
///     }
/// }
///
/// let (folder, mut settings) = (tempfile::tempdir()?, Settings::default());
/// settings.set("workers", "1,4")?.set("simulate", "4")?.set("repeats", "1")?;
/// Sweep::of("uniform", &settings, || Uniform)?.run(&folder, |_| {})?;
/// assert!(Report::load(&[&folder])?.to_string().contains("with subject=uniform"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Subject {
    /// The positions that the setting `positions` selects, which is `start` by default. Their names
    /// must differ.
    fn positions(&self, selection: &str) -> Result<Vec<Position>>;

    /// A number that changes whenever the search does: the nodes of a fixed one-worker search, or
    /// if `simulated` the ticks of a fixed parallel one. Samples are pooled only if it is equal.
    fn signature(&mut self, simulated: bool) -> Result<u64>;

    /// Empties the tables, searches any previous positions, and then times the search of one more.
    fn measure(&mut self, request: &Request) -> Result<Measurement>;

    /// The greatest depth that the request's search finishes within so many `nodes`. The request's own
    /// depth means nothing here. By default it measures one depth after another.
    fn depth_within(&mut self, request: &Request, nodes: u64) -> Result<u32> {
        for depth in 1..=MAX_DEPTH {
            match self.measure(&Request { depth, ..request.clone() })?.nodes {
                ..=1 if depth > 1 => {
                    return Err(Error::input("--size needs an engine that counts its nodes"));
                }
                searched if searched > nodes || request.control.is_stopped() => {
                    return Ok(depth - 1);
                }
                _ => {}
            }
        }
        Ok(MAX_DEPTH)
    }

    /// Sets options by name, in order, and returns the values of all its options for the manifest.
    /// By default there are no options. [`Settings`](crate::Settings) admits only the names and
    /// values of the Leiserchess engine's, such as `hash` and `split_depth`.
    fn configure(&mut self, options: &[(String, String)]) -> Result<BTreeMap<String, String>> {
        match options {
            [] => Ok(BTreeMap::new()),
            [(name, _), ..] => Err(Error::input(format!("there is no option `{name}`"))),
        }
    }

    /// Fails if the request can't be searched. A sweep checks each configuration with the most
    /// workers before it writes anything, so that a refusal leaves no folder behind.
    fn check(&mut self, _request: &Request) -> Result<()> {
        Ok(())
    }

    /// Tables under which the request's search is provably the same, to the tick. A sweep searches
    /// once for all the requests that differ only in their tables and get the same answer here.
    fn equivalent_tables(&self, request: &Request) -> TableConfig {
        request.tables
    }

    /// Doubts about the options and positions that this instance was given, such as a line of a
    /// file that it skipped. A sweep asks once, after [`positions`](Self::positions).
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The names of the [`Measurement::counters`] to record. Each becomes a column of `runs.csv`,
    /// and so must be a new name of lower-case letters, digits and `_`.
    fn counter_names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A position that a [`Subject`] can search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Position {
    /// Its name in `runs.csv`.
    pub name: String,
    /// Its FEN, or whatever text the subject reads.
    pub fen: String,
    /// The part of the game that it is from, by which a report can be split.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<String>,
    /// The positions in which the same side moved before, oldest first, for warming the tables.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub previous: Vec<String>,
}

impl Position {
    /// A position with no phase and no past.
    pub fn new(name: impl Into<String>, fen: impl Into<String>) -> Self {
        Self { name: name.into(), fen: fen.into(), phase: None, previous: Vec::new() }
    }
}

/// One search that a [`Subject`] is asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The position's text, from [`Subject::positions`].
    pub position: &'a str,
    /// The positions to search first, in the same way but off the clock.
    pub previous: &'a [String],
    /// The depth to search to.
    pub depth: u32,
    /// The number of workers.
    pub workers: usize,
    /// The localities of the killer and history tables.
    pub tables: TableConfig,
    /// Whether the subject is to choose those itself, as it would for a user. `tables` is then the
    /// default.
    pub chooses_tables: bool,
    /// How the workers share the search.
    pub scheduler: Scheduler,
    /// On or off, never automatic.
    pub pin: Pinning,
    /// The seed of everything random in the search.
    pub seed: u64,
    /// The number of simulated cores, or `None` for real threads.
    pub simulate: Option<usize>,
    /// It is stopped when the sweep's budget runs out, and the measurement is then discarded.
    pub control: &'a Control,
    /// Set along with `control`, for searches in other processes.
    pub(crate) is_stopped: &'a AtomicBool,
}

impl Request<'_> {
    pub(crate) fn table_choice(&self) -> TableChoice {
        if self.chooses_tables { TableChoice::Auto } else { self.tables.into() }
    }
}

/// The result of one search. Start from the default, and set the fields that apply.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Measurement {
    /// The nodes searched by all workers.
    pub nodes: u64,
    /// The real time taken, also when simulated.
    pub elapsed: Duration,
    /// The virtual time in nanoseconds. It must be set if, and only if, the search was simulated.
    pub ticks: Option<u64>,
    /// Whether the workers really were pinned.
    pub pinned: bool,
    /// The score in centipawns.
    pub score: i32,
    /// The best move, in the game's notation.
    pub best_move: Option<String>,
    /// Further counts, under the names from [`Subject::counter_names`].
    pub counters: Vec<(String, u64)>,
    /// Problems that affect the sample. The sweep passes on each different one once.
    pub warnings: Vec<String>,
}
