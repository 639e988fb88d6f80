//! The interface between a sweep and the program that it times.

use std::collections::BTreeMap;
use std::time::Duration;

use leiserchess_engine::{Pinning, Scheduler, TableConfig};

use crate::error::{Error, Result};

/// A program whose searches a sweep can time. [`Sweep::of`](crate::Sweep::of) takes one.
///
/// A sweep makes several instances: one to plan with, and one for each thread that takes samples.
/// It calls [`configure`](Self::configure) on each before anything else. Later releases may add
/// methods, but only with defaults.
///
/// ```
/// use leiserchess_bench_harness::{Error, Measurement, Report, Request, Settings, Subject, Sweep};
///
/// /// Counts the nodes of a uniform tree. A position is its branching factor.
/// struct Uniform;
///
/// impl Subject for Uniform {
///     fn positions(&self, _selection: &str) -> Result<Vec<(String, String)>, Error> {
///         Ok(vec![("narrow".into(), "2".into()), ("wide".into(), "5".into())])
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
    /// The name and the text (a FEN, say) of each position that the setting `positions` selects.
    /// That setting is `start` by default. The names must differ.
    fn positions(&self, selection: &str) -> Result<Vec<(String, String)>>;

    /// A number that changes whenever the search does: the nodes of a fixed one-worker search, or
    /// if `simulated` the ticks of a fixed parallel one. Samples are pooled only if it is equal.
    fn signature(&mut self, simulated: bool) -> Result<u64>;

    /// Searches one position from empty tables. Setting up is not part of the time that it reports.
    fn measure(&mut self, request: &Request) -> Result<Measurement>;

    /// Sets options by name, in order, and returns the values of all its options for the manifest.
    /// By default there are no options. [`Settings`](crate::Settings) admits only the names and
    /// values of the Leiserchess engine's, such as `hash` and `split_depth`.
    fn configure(&mut self, options: &[(String, String)]) -> Result<BTreeMap<String, String>> {
        match options {
            [] => Ok(BTreeMap::new()),
            [(name, _), ..] => Err(Error::input(format!("there is no option `{name}`"))),
        }
    }

    /// Fails if the request can't be searched. A sweep checks each scheduler with the most workers
    /// before it writes anything, so that a refusal leaves no folder behind.
    fn check(&mut self, _request: &Request) -> Result<()> {
        Ok(())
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

/// One search that a [`Subject`] is asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The position's text, from [`Subject::positions`].
    pub position: &'a str,
    /// The depth to search to.
    pub depth: u32,
    /// The number of workers.
    pub workers: usize,
    /// The localities of the killer and history tables.
    pub tables: TableConfig,
    /// How the workers share the search.
    pub scheduler: Scheduler,
    /// On or off, never automatic.
    pub pin: Pinning,
    /// The seed of everything random in the search.
    pub seed: u64,
    /// The number of simulated cores, or `None` for real threads.
    pub simulate: Option<usize>,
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
