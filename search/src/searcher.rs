//! The workers and the tables, kept from one search to the next.

use std::time::{Duration, Instant};

use leiserchess_tables::{Copies, Cpus, KillerTable, Locality, TranspositionTable};

use crate::config::Config;
use crate::error::Error;
use crate::game::{Game, GameResult, Move};
use crate::launch::Launch;
use crate::limits::{Control, Limits};
use crate::machine::threads::{Pool, PoolSpec};
use crate::report::{Iteration, Report, WorkSpan};
use crate::schedule::abort::AbortFlag;
use crate::schedule::policy::Policy;
use crate::schedule::work_span::SplitEverywhere;
use crate::score::Score;
use crate::shared::{Progress, Shared};
use crate::time_manager::TimeManager;
use crate::trace::Trace;
use crate::trace::recorder::Recorder;
use crate::tree::profile::Profile;
use crate::tree::tables::Tables;
use crate::tree::workers::Workers;

/// What to search, and when to stop. The results give their moves as `M`.
pub struct Request<'a, Position, M> {
    /// The position.
    pub root: &'a Position,
    /// The only root moves to search. If none of them is legal, all moves are searched.
    pub root_moves: &'a [Move],
    /// The keys of the game's earlier positions that can still recur.
    pub earlier_keys: &'a [u64],
    /// When to stop.
    pub limits: &'a Limits,
    /// Stops the search from another thread.
    pub control: &'a Control,
    /// Searches with one worker that splits wherever it may, to measure work and span.
    pub measure_span: bool,
    /// Turns a packed move into the game's own type.
    pub unpack: fn(Move) -> M,
    /// This is called on the searching thread as each depth ends. The workers don't wait for it.
    pub on_iteration: Option<OnIteration<'a, M>>,
}

type OnIteration<'a, M> = &'a mut dyn FnMut(&Iteration<M>);

/// Searches positions of any game. It owns the threads, the transposition table and the killers.
/// The caller owns the history tables, because their type depends on the profile.
pub struct Searcher {
    config: Config,
    cpus: Cpus,
    pool: Pool,
    transpositions: TranspositionTable,
    killers: Copies<KillerTable>,
    /// The trace of the last search, while searches are traced.
    trace: Option<Trace>,
}

impl Searcher {
    /// Starts the workers and allocates the tables.
    ///
    /// Workers may use the CPUs that the calling thread may. That thread is never pinned.
    pub fn new(config: Config) -> Result<Self, Error> {
        config.check()?;
        let (cpus, transpositions) =
            (Cpus::detect(), TranspositionTable::untouched(config.hash_mb)?);
        let pool = spawn(&config, &cpus)?;
        let killers = new_killers(&config, &pool);
        let mut searcher = Self { config, cpus, pool, transpositions, killers, trace: None };
        // Touch the memory now, so that the first search doesn't spend its time on page faults.
        searcher.clear_transpositions();
        Ok(searcher)
    }

    /// Changes the settings. On an error nothing changes.
    ///
    /// Returns whether the tables are now shared in a different way. If they are, the caller must
    /// get new history tables from [`Self::new_history`].
    pub fn configure(&mut self, config: Config) -> Result<bool, Error> {
        config.check()?;
        let is_resized = config.hash_mb != self.config.hash_mb;
        let resized =
            is_resized.then(|| TranspositionTable::untouched(config.hash_mb)).transpose()?;
        let threads = |of: &Config| (pool_spec(of), of.placement);
        if threads(&config) != threads(&self.config) {
            self.pool = spawn(&config, &self.cpus)?;
        }
        if let Some(transpositions) = resized {
            self.transpositions = transpositions;
            self.clear_transpositions();
        }
        let sharing = |of: &Config| {
            let is_pinned = of.workers > 1 && pool_spec(of).pinned;
            let simulated = of.simulate.as_ref().map(|it| it.topology(of.placement));
            let cores = (simulated, of.placement, is_pinned);
            (of.tables, of.copies(), of.killer_layout, of.workers, cores)
        };
        let is_reshared = sharing(&config) != sharing(&self.config);
        if is_reshared {
            self.killers = new_killers(&config, &self.pool);
        }
        self.config = config;
        Ok(is_reshared)
    }

    /// Empty history tables, as many as the settings need.
    pub fn new_history<H: Default + Send + Sync>(&self) -> Copies<H> {
        copies(&self.config, &self.pool, self.config.copies().history, &H::default)
    }

    /// Empties the transposition table and the killers.
    pub fn clear(&mut self) {
        self.clear_transpositions();
        self.killers.iter().for_each(KillerTable::clear);
    }

    /// Clears the table on all threads at once. That is quicker, and it spreads a new table over
    /// the threads' NUMA nodes.
    fn clear_transpositions(&mut self) {
        let pool = &self.pool;
        self.transpositions.clear_by(pool.len(), &|work| pool.run(work, &mut || ()));
    }

    /// Traces each search until [`Self::take_trace`] is called. If a search has more than
    /// `max_spans` spans, the shortest are left out.
    pub fn start_trace(&mut self, max_spans: usize) {
        self.trace = Some(Trace::new(self.config.clone(), max_spans));
    }

    /// Ends the tracing, and gives the last search's trace. It is empty if none was traced.
    pub fn take_trace(&mut self) -> Trace {
        self.trace.take().unwrap_or_else(|| Trace::new(self.config.clone(), 0))
    }

    fn recorder(&self, control: &Control) -> Recorder {
        let workers = self.config.workers;
        let for_trace = self.trace.as_ref().map(|trace| trace.recorder(workers));
        for_trace
            .or_else(|| control.monitor().map(|_| Recorder::new(workers, 0)))
            .unwrap_or_default()
    }

    /// Whether each worker is tied to a CPU, real or simulated.
    pub fn is_pinned(&self) -> bool {
        self.pool.is_pinned() || (self.config.simulate.is_some() && self.config.wants_pinning())
    }

    /// A warning for each setting that this machine can't carry out.
    pub fn warnings(&self) -> Vec<String> {
        let (config, mut warnings) = (&self.config, Vec::new());
        if config.wants_pinning() && !self.is_pinned() {
            warnings.push("the system would not pin the workers, so they run unpinned".to_owned());
        }
        let may_migrate = config.workers > 1 && !self.is_pinned() && config.simulate.is_none();
        if may_migrate && config.copies().is_processor_local() && self.cpus.current_slot().is_none()
        {
            let warning = "the system doesn't tell a worker its CPU, so processor-local tables \
                           are shared round-robin";
            warnings.push(warning.to_owned());
        }
        warnings
    }

    fn policy<P: Profile>(&self) -> Policy {
        let Config { workers, splitting, .. } = self.config;
        let cores = self.config.simulated_cores().unwrap_or(self.pool.cores());
        Policy { workers, cores, splitting, node_weight: P::NODE_WEIGHT }
    }

    /// Searches with clones of `profile`, whose `history` comes from [`Self::new_history`]. The work
    /// and span are those of the nodes that were not abandoned.
    pub fn search<P: Profile, M: Copy>(
        &mut self,
        profile: &P,
        history: &Copies<P::History>,
        request: Request<<P::Game as Game>::Position, M>,
    ) -> Result<(Report<M>, WorkSpan), Error> {
        let Request {
            root, root_moves, earlier_keys, limits, control, unpack, on_iteration, ..
        } = request;
        let config = &self.config;
        limits.check()?;
        if let Some(result) = P::Game::result_if_no_move(root) {
            let score = match result {
                GameResult::Win => Score::win(0),
                GameResult::Loss => -Score::win(0),
                GameResult::Draw => config.draw,
            };
            return Ok((Report { score, ..Report::default() }, WorkSpan::default()));
        }
        self.transpositions.next_generation();
        let (started, policy) = (Instant::now(), profile.root_policy());
        let time_manager = TimeManager::new(limits, control, config.move_overhead, policy);
        let abort = AbortFlag::new(config.workers, self.policy::<P>().group_size());
        let recorder = self.recorder(control);
        let shared = Shared::new(config.clone(), policy, time_manager, recorder, abort);
        let _followed = control.monitor().map(|monitor| monitor.follow(&shared.recorder));
        let tables = Tables::new(config.copies(), &self.transpositions, &self.killers, history);
        // Work and span are measured under a scheduler of their own, so the tables need no
        // preparation for the configured one.
        let tables = if request.measure_span { tables } else { tables.on(config) };
        let workers = Workers::new(&shared, tables, profile, root, root_moves, earlier_keys);
        let scheduler = match request.measure_span {
            true => Box::new(SplitEverywhere),
            false => config.scheduler.build(self.policy::<P>(), config.seed, (&self.pool, started)),
        };

        let launch = Launch { shared: &shared, search: &workers, scheduler: &*scheduler };
        let mut tell = on_iteration.map(|tell| {
            |iteration: Iteration<Move>| {
                tell(&Iteration {
                    hashfull: self.transpositions.hashfull(),
                    ..iteration.map(unpack)
                });
            }
        });
        let simulated = launch.run(&self.pool, started, tell.as_mut().map(|tell| tell as _))?;

        let (nodes, mut counters) = workers.into_totals();
        let Progress { depth, lines, tree, .. } = std::mem::take(&mut *shared.progress());
        counters += scheduler.finish(&shared.recorder);
        let (ticks, transfers) = simulated.unzip();
        counters += transfers.unwrap_or_default();
        counters.wasted_nodes = nodes - tree.work;
        let elapsed = started.elapsed();
        if let Some(trace) = &mut self.trace {
            let end = ticks.map_or(elapsed, Duration::from_nanos);
            trace.fill(config.clone(), shared.recorder, end, counters);
        }
        let report = Report::of(depth, lines.into_iter().map(|line| line.map(unpack)).collect());
        Ok((Report { nodes, counters, ticks, elapsed, ..report }, tree))
    }
}

/// A simulation runs on one real thread.
fn pool_spec(config: &Config) -> PoolSpec {
    let forks = config.workers > 1 && config.scheduler.uses_rayon_pool();
    match config.simulate {
        Some(_) => PoolSpec { count: 1, pinned: false, forks },
        None => PoolSpec { count: config.workers, pinned: config.wants_pinning(), forks },
    }
}

fn spawn(config: &Config, cpus: &Cpus) -> Result<Pool, Error> {
    Pool::spawn(pool_spec(config), cpus.arranged(config.placement.arrange()))
}

fn new_killers(config: &Config, pool: &Pool) -> Copies<KillerTable> {
    copies(config, pool, config.copies().killers, &|| config.killer_layout.table())
}

/// Copies of a table for the cores that the workers run on, real or simulated.
fn copies<T: Send + Sync>(
    config: &Config,
    pool: &Pool,
    locality: Locality,
    make: &(dyn Fn() -> T + Sync),
) -> Copies<T> {
    let simulated = config.simulate.as_ref().map(|it| it.topology(config.placement));
    let topology = simulated.as_ref().unwrap_or(pool.topology());
    Copies::on(topology, locality, config.workers, make, &|work| pool.run(work, &mut || ()))
}
