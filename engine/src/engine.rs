//! The engine: workers and tables, kept from one search to the next.

use std::sync::{Arc, mpsc};
use std::time::Instant;

use leiserchess_board::{Game, Outcome, Rules};
use leiserchess_tables::{ContinuationTable, Cpus, HistoryTable, KillerTable, TranspositionTable};

use crate::endgame::{Cache, Table};
use crate::eval::Evaluator;
use crate::launch::{self, Launch, Plan};
use crate::schedule::Alarm;
use crate::search::{Search, Tables};
use crate::simulate::Layout;
use crate::threads::{Crew, Threads};
use crate::{
    Control, Error, Iteration, Limits, Line, Options, Profile, Report, Score, WorkSpan, book,
};

/// A searcher of Leiserchess positions.
///
/// The tables last until [`Self::clear`], except that the classic profile empties its history
/// before each search. With one worker, or on simulated cores, the same calls give the same
/// results, unless real time or another thread ends a search.
pub struct Engine {
    options: Options,
    cpus: Cpus,
    threads: Threads,
    /// Shared only while a search runs.
    tables: Arc<Tables>,
    /// The rules under which the tables were filled.
    tables_rules: Option<Rules>,
}

impl Engine {
    /// Starts the workers and allocates the tables.
    ///
    /// Workers may use the CPUs that the calling thread may. That thread is never pinned.
    pub fn new(options: Options) -> Result<Self, Error> {
        options.check()?;
        let cpus = Cpus::detect();
        let transpositions = TranspositionTable::new(options.hash_mb)?;
        let tables = Tables::new(&options, transpositions, cores(&options, &cpus));
        let threads = Threads::spawn(crew(&options), cpus.clone())?;
        let mut engine =
            Self { options, cpus, threads, tables: Arc::new(tables), tables_rules: None };
        engine.load_ahead();
        Ok(engine)
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options, and empties the tables that the change outdates. On an error nothing
    /// changes.
    pub fn configure(&mut self, options: Options) -> Result<(), Error> {
        options.check()?;
        let resized = options.hash_mb != self.options.hash_mb;
        let transpositions =
            resized.then(|| TranspositionTable::new(options.hash_mb)).transpose()?;
        if crew(&options) != crew(&self.options) {
            self.threads = Threads::spawn(crew(&options), self.cpus.clone())?;
        }

        let old = std::mem::replace(&mut self.options, options);
        let (new, tables) = (&self.options, exclusive(&mut self.tables));
        if let Some(transpositions) = transpositions {
            tables.transpositions = transpositions;
        }
        let sharing = |of: &Options| (of.profile, of.tables, of.workers, of.simulate);
        if sharing(new) != sharing(&old) {
            tables.share(new, cores(new, &self.cpus));
        }
        let scoring = |of: &Options| (of.profile, of.weights, of.pruning, of.seed, of.endgames);
        if scoring(new) != scoring(&old) || new.appraisal != old.appraisal {
            tables.evaluator = Evaluator::new(new);
            self.clear();
        }
        self.load_ahead();
        Ok(())
    }

    /// Loads now what the first search would otherwise load on its clock.
    fn load_ahead(&mut self) {
        self.load_endgames(self.options.rules);
        if self.options.profile == Profile::Strong {
            // A file for another edition is refused only by a search, as `rules` may yet change.
            let _ = self.options.appraisal.weights(self.options.rules.edition);
        }
    }

    fn load_endgames(&mut self, rules: Rules) {
        let wanted =
            (self.options.endgames && self.options.profile == Profile::Strong).then_some(rules);
        let loaded = &mut exclusive(&mut self.tables).endgames;
        if loaded.as_ref().map(Table::rules) != wanted {
            *loaded = wanted.map(|rules| Table::available(rules, &Cache::user()));
        }
    }

    /// Empties every table, as for a new game.
    pub fn clear(&mut self) {
        if self.tables_rules.take().is_some() {
            let tables = exclusive(&mut self.tables);
            tables.transpositions.clear();
            tables.killers.iter().for_each(KillerTable::clear);
            tables.continuations.iter().for_each(ContinuationTable::clear);
        }
    }

    /// Whether each worker is tied to a CPU, real or simulated.
    pub fn is_pinned(&self) -> bool {
        self.threads.is_pinned()
            || (self.options.simulate.is_some() && self.options.wants_pinning())
    }

    /// The ways in which this machine keeps the engine from doing as its options say.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.options.wants_pinning() && !self.is_pinned() {
            warnings.push("the system would not pin the workers, so they run unpinned".to_owned());
        }
        let floats =
            self.options.workers > 1 && !self.is_pinned() && self.options.simulate.is_none();
        if floats && self.options.tables.is_processor_local() && self.cpus.current_slot().is_none()
        {
            let warning = "the system doesn't tell a worker its CPU, so processor-local tables \
                           are shared round-robin";
            warnings.push(warning.to_owned());
        }
        warnings
    }

    /// The instruction set that the search uses: `avx2` or `portable`.
    pub fn instruction_set(&self) -> &'static str {
        launch::instruction_set(&self.options)
    }

    /// Searches the game's current position.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Result<Report, Error> {
        self.search_with(game, limits, &Control::default(), |_| {})
    }

    /// Like [`Self::search`], but `control` can stop it, and `on_iteration` is called on this
    /// thread as each depth ends. The workers don't wait for it. A move from the book has depth 0.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_iteration: impl FnMut(&Iteration),
    ) -> Result<Report, Error> {
        limits.check()?;
        if let Some(line) = self.book_line(game, limits) {
            let report = Report::of(0, vec![line]);
            let (lines, elapsed) = (report.lines.clone(), report.elapsed);
            on_iteration(&Iteration { depth: 0, complete: true, lines, nodes: 0, elapsed });
            return Ok(report);
        }
        Ok(self.run(game, limits, control, Plan::of(&self.options), on_iteration)?.0)
    }

    /// Searches with one worker, splitting wherever the options would let several split, and
    /// measures the tree. Moves that follow a cutoff are not part of it.
    pub fn work_and_span(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Result<(Report, WorkSpan), Error> {
        self.run(game, limits, &Control::default(), Plan::MeasureSpan, |_| {})
    }

    fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        plan: Plan,
        mut on_iteration: impl FnMut(&Iteration),
    ) -> Result<(Report, WorkSpan), Error> {
        limits.check()?;
        let Some((root, earlier)) = game.since_last_zap().split_last() else {
            let mover_won = game.outcome() == Some(Outcome::Won(game.board().mover()));
            let report = Report { score: Score::of_king_zap(mover_won, 0), ..Report::default() };
            return Ok((report, WorkSpan::default()));
        };
        self.prepare_tables(root.rules());

        let started = Instant::now();
        let search =
            Search::new(&self.options, Arc::clone(&self.tables), root, earlier, limits, control)?;
        let (listener, iterations) = mpsc::channel();
        search.findings().listener = Some(listener);
        let launch = Arc::new(Launch::new(search, plan));
        let listen = || {
            let _guard = StopOnExit(&launch.search.alarm);
            iterations.iter().for_each(|iteration| on_iteration(&iteration));
        };
        let mut ticks = None;
        match self.options.simulate {
            Some(cores) => {
                ticks = Some(launch.simulated(self.layout(cores), &self.threads, listen)?);
            }
            None => launch.on_threads(&self.threads, listen),
        }
        let (report, tree) = launch.search.conclude()?;
        Ok((Report { elapsed: started.elapsed(), ticks, ..report }, tree))
    }

    /// The book is for playing: a search without a limit, or for several lines, is analysis.
    fn book_line(&self, game: &Game, limits: &Limits) -> Option<Line> {
        let plays =
            self.options.own_book && self.options.multipv == 1 && *limits != Limits::default();
        book::choose(game.position().filter(|_| plays)?, self.options.seed)
    }

    fn prepare_tables(&mut self, rules: Rules) {
        if self.tables_rules != Some(rules) {
            self.clear();
        }
        self.tables_rules = Some(rules);
        self.load_endgames(rules);
        let tables = exclusive(&mut self.tables);
        tables.transpositions.next_generation();
        tables.history.iter().for_each(HistoryTable::clear);
    }

    fn layout(&self, cores: usize) -> Layout {
        let Options { workers, seed, nodes_per_turn, .. } = self.options;
        Layout { cores, workers, pinned: self.is_pinned(), seed, nodes_per_turn }
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("options", &self.options).finish_non_exhaustive()
    }
}

/// A simulation runs on one real thread.
fn crew(options: &Options) -> Crew {
    let forks = Plan::of(options) == Plan::ForkJoin;
    match options.simulate {
        Some(_) => Crew { count: 1, pinned: false, forks },
        None => Crew { count: options.workers, pinned: options.wants_pinning(), forks },
    }
}

/// How many cores the workers run on, real or simulated.
fn cores(options: &Options, cpus: &Cpus) -> usize {
    options.simulate.unwrap_or(cpus.ids().len())
}

fn exclusive(tables: &mut Arc<Tables>) -> &mut Tables {
    Arc::get_mut(tables).expect("every worker lets go of the tables before a search returns")
}

/// Keeps a panic in the caller's callback from waiting on a search that has no limit.
struct StopOnExit<'a>(&'a Alarm);

impl Drop for StopOnExit<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}
