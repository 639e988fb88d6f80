//! The engine: Leiserchess on the parallel search.

#[cfg(target_arch = "x86_64")]
use leiserchess_board::kernel::Avx2;
use leiserchess_board::kernel::{Cpu, Portable, Ruleset, State};
use leiserchess_board::{Game, Move, Outcome, Position, Rules, by_size, with_fastest_rules};
use leiserchess_search::{
    self as search, Control, Error, Limits, Request, Score, Searcher, Trace, WorkSpan,
};
use leiserchess_tables::Copies;

use crate::claims::{Claims, ClassicClaims, SolvedChild, TableLines};
use crate::draws::Past;
use crate::endgame::{Cache, Table, Verdict};
use crate::eval::Evaluator;
use crate::game::Leiserchess;
use crate::level::{Choice, Handicap};
use crate::options::{Options, Profile, Switches};
use crate::profiles::classic::{self, Classic};
use crate::profiles::strong::{self, StaticEval, Strong};

/// The progress of a running search, when a depth ends or finds a better move.
pub type Iteration = search::Iteration<Move>;
/// A root move with its score and the best play after it.
pub type Line = search::Line<Move>;
/// The result of a search.
pub type Report = search::Report<Move>;

/// Who is told of each depth, if anyone is.
type OnIteration<'a> = Option<&'a mut dyn FnMut(&Iteration)>;

/// Evaluates `$body` with `$cpu` bound to the best instruction set that `$options` allow, and `$state`
/// to that of `$position`. A processor without AVX2 is too rare for any edition to get a search of
/// its own there.
#[cfg(target_arch = "x86_64")]
macro_rules! with_compiled_search {
    ($options:expr, $position:expr, $cpu:ident, $state:ident => $body:expr) => {
        match Avx2::detect().filter(|_| $options.simd) {
            Some($cpu) => with_fastest_rules!($position, $state => $body),
            None => {
                let $cpu = Portable;
                with_fastest_rules!($position, $state => $body, [])
            }
        }
    };
}

/// Evaluates `$body` with `$cpu` bound to the only instruction set that there is code for, and
/// `$state` to that of `$position`.
#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_compiled_search {
    ($options:expr, $position:expr, $cpu:ident, $state:ident => $body:expr) => {{
        let $cpu = Portable;
        with_fastest_rules!($position, $state => $body)
    }};
}

/// A searcher of Leiserchess positions.
///
/// The tables last until [`Self::clear`], except that the classic profile empties its history
/// before each search. With one worker, or on simulated cores, the same calls give the same
/// results, unless real time or another thread ends a search.
pub struct Engine {
    options: Options,
    searcher: Searcher,
    history: History,
    evaluator: Evaluator,
    /// If there is one, it is for the rules of the last search or, before that, of the options.
    endgames: Option<Table>,
    /// The rules under which the tables were filled; `None` while they are empty.
    tables_rules: Option<Rules>,
}

/// The history tables of the profile in use.
enum History {
    Classic(Copies<classic::History>),
    Strong(Copies<strong::History>),
}

impl History {
    fn new(profile: Profile, searcher: &Searcher) -> Self {
        match profile {
            Profile::Classic => Self::Classic(searcher.new_history()),
            Profile::Strong => Self::Strong(searcher.new_history()),
        }
    }
}

impl Engine {
    /// Starts the workers and allocates the tables.
    ///
    /// Workers may use the CPUs that the calling thread may. That thread is never pinned.
    pub fn new(options: Options) -> Result<Self, Error> {
        options.check()?;
        let searcher = Searcher::new(options.config())?;
        let (history, evaluator) =
            (History::new(options.profile, &searcher), Evaluator::new(&options));
        let mut engine =
            Self { options, searcher, history, evaluator, endgames: None, tables_rules: None };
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
        let is_reshared = self.searcher.configure(options.config())?;
        let old = std::mem::replace(&mut self.options, options);
        let new = &self.options;
        if is_reshared || new.profile != old.profile {
            self.history = History::new(new.profile, &self.searcher);
        }
        let scoring =
            |of: &Options| (of.profile, of.level, of.weights, of.pruning, of.seed, of.endgames);
        if scoring(new) != scoring(&old) || new.evaluation != old.evaluation {
            self.evaluator = Evaluator::new(new);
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
            let _ = self.options.evaluation.weights(self.options.rules.edition);
        }
    }

    fn load_endgames(&mut self, rules: Rules) {
        let wanted = self.options.probes_endgames().then_some(rules);
        if self.endgames.as_ref().map(Table::rules) != wanted {
            self.endgames = wanted.map(|rules| Table::available(rules, &Cache::user()));
        }
    }

    /// Empties every table, as for a new game.
    pub fn clear(&mut self) {
        if self.tables_rules.take().is_some() {
            self.searcher.clear();
            if let History::Strong(history) = &self.history {
                history.iter().for_each(strong::History::clear);
            }
        }
    }

    /// Whether each worker is tied to a CPU, real or simulated.
    pub fn is_pinned(&self) -> bool {
        self.searcher.is_pinned()
    }

    /// The options that have no effect, and the ways in which this machine keeps the engine from
    /// doing as the others say.
    pub fn warnings(&self) -> Vec<String> {
        [self.options.warnings(), self.searcher.warnings()].concat()
    }

    /// The instruction set that the search uses: `avx2` or `portable`.
    pub fn instruction_set(&self) -> &'static str {
        #[cfg(target_arch = "x86_64")]
        if self.options.simd && Avx2::detect().is_some() {
            return Avx2::NAME;
        }
        Portable::NAME
    }

    /// Searches the game's current position.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Result<Report, Error> {
        self.search_under(game, limits, &Control::default())
    }

    /// Like [`Self::search`], but `control` can stop it. No time goes into reporting the depths, so
    /// this is the one to measure.
    pub fn search_under(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Result<Report, Error> {
        self.choose(game, &[], limits, control, None)
    }

    /// Like [`Self::search_under`], but `on_iteration` is called on this thread as each depth ends.
    /// The workers don't wait for it. A move from the book has depth 0.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_iteration: impl FnMut(&Iteration),
    ) -> Result<Report, Error> {
        self.search_among(game, &[], limits, control, on_iteration)
    }

    /// Like [`Self::search_with`], but it chooses among the legal ones of `moves`, and not from the
    /// book. If there are none, it chooses among all moves.
    pub fn search_among(
        &mut self,
        game: &Game,
        moves: &[Move],
        limits: &Limits,
        control: &Control,
        mut on_iteration: impl FnMut(&Iteration),
    ) -> Result<Report, Error> {
        self.choose(game, moves, limits, control, Some(&mut on_iteration))
    }

    /// Chooses a move from the book, or by a search at the level's strength.
    fn choose(
        &mut self,
        game: &Game,
        moves: &[Move],
        limits: &Limits,
        control: &Control,
        on_iteration: OnIteration,
    ) -> Result<Report, Error> {
        limits.check()?;
        if let Some(line) = self.book_line(game, limits)?.filter(|_| moves.is_empty()) {
            on_iteration.into_iter().for_each(|tell| tell(&Iteration::instant(line.clone())));
            return Ok(Report::of(0, vec![line]));
        }
        match self.options.level.handicap() {
            Some(handicap) => {
                self.run_held_back(handicap, game, moves, limits, control, on_iteration)
            }
            None => Ok(self.run(game, moves, limits, control, false, on_iteration)?.0),
        }
    }

    /// Searches with one worker, splitting wherever the options would let several split, and
    /// measures the tree. Moves that follow a cutoff are not part of it.
    pub fn work_and_span(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Result<(Report, WorkSpan), Error> {
        self.work_and_span_with(game, limits, &Control::default())
    }

    /// Like [`Self::work_and_span`], but `control` can stop it.
    pub fn work_and_span_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Result<(Report, WorkSpan), Error> {
        limits.check()?;
        self.run(game, &[], limits, control, true, None)
    }

    /// The score of a game that has been won, for the side that would move next.
    pub fn final_score(game: &Game) -> Score {
        let has_won = game.outcome() == Some(Outcome::Won(game.board().mover()));
        if has_won { Score::win(0) } else { -Score::win(0) }
    }

    /// Traces each search until [`Self::take_trace`].
    pub fn start_trace(&mut self) {
        self.searcher.start_trace(Trace::MAX_SPANS);
    }

    /// Ends the tracing, and gives the last search's trace. A move from the book leaves none.
    pub fn take_trace(&mut self) -> Trace {
        self.searcher.take_trace()
    }

    /// The book is for playing: a search without a limit, or for several lines, is analysis.
    fn book_line(&self, game: &Game, limits: &Limits) -> Result<Option<Line>, Error> {
        let Options { level, multipv, seed, .. } = self.options;
        let plays = level.knows_book() && multipv == 1 && *limits != Limits::default();
        let Some(position) = game.position().filter(|_| plays) else { return Ok(None) };
        let book = self.options.book_for(position.rules().edition)?;
        Ok(book.and_then(|book| book.choose(position, seed)))
    }

    /// A search below full strength.
    fn run_held_back(
        &mut self,
        handicap: Handicap,
        game: &Game,
        moves: &[Move],
        limits: &Limits,
        control: &Control,
        on_iteration: OnIteration,
    ) -> Result<Report, Error> {
        let moves = match handicap.choose(game, moves, &self.evaluator, self.options.seed) {
            Choice::Search(moves) => moves,
            Choice::Static(mut lines) => {
                let mut iteration = Iteration::instant(lines[0].clone());
                (iteration.depth, iteration.nodes) = (1, lines.len() as u64);
                lines.truncate(self.options.multipv);
                iteration.lines = lines;
                on_iteration.into_iter().for_each(|tell| tell(&iteration));
                let mut report = Report::of(iteration.depth, iteration.lines);
                (report.nodes, report.ticks) = (iteration.nodes, self.options.simulate.map(|_| 0));
                return Ok(report);
            }
        };
        let mut limits = *limits;
        limits.nodes = Some(handicap.nodes.min(limits.nodes.unwrap_or(u64::MAX)));
        // Pondering would lift that limit.
        let control = if control.is_pondering() { &Control::default() } else { control };
        self.clear();
        Ok(self.run(game, &moves, &limits, control, false, on_iteration)?.0)
    }

    fn run(
        &mut self,
        game: &Game,
        moves: &[Move],
        limits: &Limits,
        control: &Control,
        measure_span: bool,
        on_iteration: OnIteration,
    ) -> Result<(Report, WorkSpan), Error> {
        let Some((root, earlier)) = game.since_last_zap().split_last() else {
            let mut report = Report::default();
            report.score = Self::final_score(game);
            return Ok((report, WorkSpan::default()));
        };
        let rules = root.rules();
        if self.tables_rules != Some(rules) {
            self.clear();
        }
        self.tables_rules = Some(rules);
        self.load_endgames(rules);

        let recent = game.since_last_zap();
        let past = if self.sees_draws() { Past::of(recent) } else { Past::NONE };
        let (mut claims, children) = self.claims(recent, moves, limits, control);
        if self.sees_draws() && game.outcome().is_some() {
            claims = Claims::Drawn;
        }
        let mut tell = on_iteration.map(|tell| {
            |iteration: &Iteration| {
                let mut iteration = iteration.clone();
                claims.settle(&mut iteration.lines);
                tell(&iteration);
            }
        });
        let on_iteration = tell.as_mut().map(|tell| tell as _);
        // The search takes any repetition for a draw, but a solved child knows better.
        let decided = children.iter().flatten().filter(|(_, verdict)| *verdict != Verdict::Draw);
        let is_open =
            |key: &u64| decided.clone().all(|(child, _)| by_size!(child, it => it.key) != *key);
        let earlier_keys = &Vec::from_iter(earlier.iter().map(Position::key).filter(is_open));
        let root_moves = &Vec::from_iter(moves.iter().map(|mv| mv.pack()));
        let (mut report, tree) = with_compiled_search!(self.options, root, cpu, root => {
            let unpack = Move::unpack;
            let request = Request {
                root, root_moves, earlier_keys, limits, control, measure_span, unpack, on_iteration,
            };
            self.run_profile(Leiserchess::new(cpu), (past, children.as_deref()), request)
        })?;
        claims.settle(&mut report.lines);
        report.score = report.lines.first().map_or(report.score, |best| best.score);
        Ok((report, tree))
    }

    fn sees_draws(&self) -> bool {
        self.options.pruning.switches.contains(Switches::DETECT_DRAWS)
    }

    /// What makes a search's claims true, and the root's children if the root lies in a table.
    fn claims(
        &self,
        recent: &[Position],
        moves: &[Move],
        limits: &Limits,
        control: &Control,
    ) -> (Claims, Option<Vec<SolvedChild>>) {
        match self.endgames.clone() {
            Some(table) if self.sees_draws() => {
                let mut lines = TableLines::new(recent, table, limits, control);
                let children = lines.solve_children();
                (Claims::Completed(Box::new(lines)), children)
            }
            Some(table) => {
                let root = recent[recent.len() - 1].without_counts();
                (
                    Claims::Completed(Box::new(TableLines::new(&[root], table, limits, control))),
                    None,
                )
            }
            None if self.options.profile == Profile::Classic && self.sees_draws() => (
                Claims::Checked(Box::new(ClassicClaims::new(recent, moves.is_empty(), limits))),
                None,
            ),
            None => (Claims::AsFound, None),
        }
    }

    fn run_profile<R: Ruleset, C: Cpu>(
        &mut self,
        game: Leiserchess<R, C>,
        (past, children): (Past, Option<&[SolvedChild]>),
        request: Request<State<R>, Move>,
    ) -> Result<(Report, WorkSpan), Error> {
        let (pruning, evaluator) = (self.options.pruning, &self.evaluator);
        match &self.history {
            History::Classic(history) => {
                history.iter().for_each(classic::History::clear);
                self.searcher.search(&Classic { game, pruning, evaluator }, history, request)
            }
            // Its tests are in `tests/`, and compiling it once more would take minutes.
            History::Strong(_) if cfg!(test) => unreachable!("no unit test searches with it"),
            History::Strong(history) => {
                let edition = request.root.rules().edition;
                let weights = self.options.evaluation.weights(edition)?;
                let endgames = (self.endgames.as_ref(), children);
                let eval =
                    StaticEval::new(weights.as_deref(), (evaluator, pruning.tempo), endgames);
                self.searcher.search(
                    &Strong {
                        game,
                        techniques: pruning.techniques,
                        margins: pruning.margins.under(edition),
                        past,
                        eval,
                    },
                    history,
                    request,
                )
            }
        }
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("options", &self.options).finish_non_exhaustive()
    }
}
