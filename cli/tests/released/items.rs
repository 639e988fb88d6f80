//! Every documented item of the libraries. Nothing here runs: it stops compiling if an item goes
//! or its signature changes. An `impl Trait` argument is given as one type that fits it.

#![allow(dead_code, clippy::extra_unused_lifetimes, clippy::type_complexity)]

use std::ops::{Add, AddAssign, Neg, Not, Range, RangeInclusive, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::{error::Error as StdError, fmt::Debug, fmt::Display, hash::Hash, str::FromStr};
use std::{num::NonZeroU16, sync::atomic::AtomicBool, time::Duration};

trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}
trait Data: Clone + Debug + Eq + Auto {}
impl<T: Clone + Debug + Eq + Auto> Data for T {}

const fn any<T>() -> T {
    panic!("this is only compiled")
}

/// Checks each `Type: Traits { members }`.
macro_rules! types {
    ($($type:ty: $($trait:path),+ { $($members:tt)* })*) => {$(const _: () = {
        trait Check: $($trait +)+ Sized { fn check(); }
        impl<'a> Check for $type { fn check() { members!($($members)*); } }
    };)*};
}

/// Checks the fields, variants, constants and methods of `Self`. A list of variants must be
/// complete unless it ends in `else _`.
macro_rules! members {
    () => {};
    (fields $($name:tt: $type:ty),+; $($rest:tt)*) => {
        $(let Self { $name: _field, .. } = any(); let _: $type = _field;)+ members!($($rest)*);
    };
    (variants $($name:ident $(($($type:ty),+))?),+ $(else $others:tt)?; $($rest:tt)*) => {
        $(let _: Self = Self::$name $(($(any::<$type>()),+))?;)+
        let ($(Self::$name { .. })|+ $(| $others)?) = any::<Self>(); members!($($rest)*);
    };
    (const $name:ident($($argument:ty),*) -> $result:ty; $($rest:tt)*) => {
        const { if false { let _ = Self::$name($(any::<$argument>()),*); } }
        members!($name($($argument),*) -> $result; $($rest)*);
    };
    (const $name:ident: $type:ty; $($rest:tt)*) => {
        let _: $type = Self::$name; members!($($rest)*);
    };
    ($name:ident($($argument:ty)?) -> impl Iterator<Item = $item:ty>; $($rest:tt)*) => {
        let _: Option<$item> = Self::$name($(any::<$argument>())?).next(); members!($($rest)*);
    };
    ($name:ident($($argument:ty),*) $(-> $result:ty)?; $($rest:tt)*) => {
        let _: fn($($argument),*) $(-> $result)? = Self::$name; members!($($rest)*);
    };
}

mod board {
    use {super::*, leiserchess_board::*};

    const _: usize = MAX_GAME_PLIES;
    const _: fn(&Position, u32) -> u64 = perft;
    const _: fn(&Position, u32) -> Vec<(Move, u64)> = perft_divide;
    types! {
        Board: Data, Copy, Hash, Display { mover(&Self) -> Color;
            piece_at(&Self, Square) -> Option<Piece>; king(&Self, Color) -> Option<Square>;
            beam(&Self, Color) -> Vec<Square>; target(&Self, Color) -> Option<Square>; }
        Edition: Data, Copy, Default, Hash, Display, FromStr<Err = UnknownEdition> { variants Y2013,
            Y2016, Y2018 else _; const ALL: &[Self]; start_fen(Self) -> &'static str;
            endgame_fen(Self) -> &'static str; pawns(Self) -> usize;
            suite(Self) -> &'static [(&'static str, &'static str)]; }
        UnknownEdition: Data, StdError {}
        FenError: Data, StdError {}
        Game: Data, From<Position> { new(Rules) -> Self;
            from_fen(Rules, &str) -> Result<Self, FenError>; start(&Self) -> &Position;
            moves(&Self) -> &[Move]; position(&Self) -> Option<&Position>; board(&Self) -> Board;
            fen(&Self) -> String; since_last_zap(&Self) -> &[Position];
            outcome(&Self) -> Option<Outcome>;
            play(&mut Self, Move) -> Result<Vec<Square>, IllegalMove>;
            play_text(&mut Self, &str) -> Result<(), MoveListError>; }
        MoveListError: Data, StdError {}
        Outcome: Data, Copy, Display { variants Won(Color), DrawnByRepetition, DrawnByMoveCount,
            DrawnByLength else _; result(Self) -> &'static str; }
        Move: Data, Copy, Hash, Display, FromStr<Err = NotationError> {
            step(Square, Square) -> Self; rotate(Square, Turn) -> Self;
            swap_and_turn(Square, Square, Turn) -> Option<Self>;
            swap_and_step(Square, Square, Square) -> Option<Self>; const from(Self) -> Square;
            const to(Self) -> Square; const swap_square(Self) -> Option<Square>;
            const turn(Self) -> Option<Turn>; with_victims(Self, &[Square]) -> String; }
        Turn: Data, Copy, Hash { variants Right, About, Left; const ALL: [Self; 3]; }
        NotationError: Data, StdError {}
        Color: Data, Copy, Hash, Not<Output = Color>, Display { variants White, Black; }
        Diagonal: Data, Copy, Hash { variants NorthWest, NorthEast, SouthEast, SouthWest;
            const ALL: [Self; 4]; }
        Piece: Data, Copy, Hash, Display { variants King(Color, Direction), Pawn(Color, Diagonal);
            const color(Self) -> Color; }
        Position: Data, Copy { from_fen(Rules, &str) -> Result<Self, FenError>;
            rules(&Self) -> Rules; board(&Self) -> Board; key(&Self) -> u64;
            legal_moves(&Self) -> Vec<Move>; check(&Self, Move) -> Result<(), IllegalMove>;
            pinned(&Self) -> Vec<Square>;
            shots(&Self, Move) -> Result<Vec<LaserShot>, IllegalMove>; }
        IllegalMove: Data, Copy, StdError { variants NoPiece(Square), OpponentsPiece(Square, Color),
            TooFar(Square, Square), PawnNullMove(Square), Pinned(Square), NoDoubleMoves, NoNullMove,
            BlockedByOwnPiece(Square), SwapUnfinished(Square), NoEnemyToSwap(Square),
            SecondStepBlocked(Square), KoUnchanged, KoUndo, GameOver(Color), GameTooLong else _; }
        Rules: Data, Copy, Hash, From<Edition>, Default { fields edition: Edition, ko: bool; }
        LaserShot: Data { fields board: Board, path: Vec<Square>, victim: Option<Square>; }
        Direction: Data, Copy, Hash { variants North, East, South, West; const ALL: [Self; 4];
            const offset(Self) -> (i8, i8); }
        Square: Data, Copy, Ord, Hash, Display { const new(u8, u8) -> Option<Self>;
            all() -> impl Iterator<Item = Self>; const file(Self) -> u8; const rank(Self) -> u8;
            const index(Self) -> usize; }
    }
}

mod pgn {
    use leiserchess_board::{Color, Edition, Game, IllegalMove, Move, Outcome, Rules, Square};
    use {super::*, leiserchess_board::pgn::*};

    types! {
        PgnError: Data, StdError { game(&Self) -> usize; line(&Self) -> usize;
            move_number(&Self) -> Option<(usize, Color)>; }
        Note: Data, Display { variants Comment(String), Glyph(u8), Variation(Variation) else _; }
        Variation: Data {}
        Reader<'a>: Debug, Iterator<Item = Result<Record, PgnError>>, Auto { new(&'a str) -> Self;
            default_rules(Self, Rules) -> Self; require_edition(Self, Edition) -> Self;
            span(&Self) -> Range<usize>; }
        GameResult: Data, Copy, Hash, From<Option<Outcome>>, Display { variants Won(Color), Drawn,
            Unfinished; }
        Record: Data, From<Game>, Display { game(&Self) -> &Game;
            tags(&Self) -> impl Iterator<Item = (&str, &str)>;
            tag(&'a Self, &str) -> Option<&'a str>; set_tag(&mut Self, &str, &str);
            result(&Self) -> GameResult; set_result(&mut Self, GameResult);
            play(&mut Self, Move) -> Result<Vec<Square>, IllegalMove>; truncate(&mut Self, usize);
            game_before(&Self, usize) -> Game; move_number(&Self, usize) -> (usize, Color);
            notes(&Self, usize) -> &[Note]; notes_mut(&mut Self, usize) -> &mut Vec<Note>;
            comment(&Self, usize) -> Option<&str>; set_comment(&mut Self, usize, &str);
            variation(&Self, usize, &[Move]) -> Variation; }
    }
}

mod tables {
    use {super::*, leiserchess_tables::*};

    const _: Seat = Seat { worker: 0, core: 0 };
    types! {
        Locality: Data, Copy, Ord, Hash { variants Global, Worker, Processor, Inherited, Off else _;
            const letter(Self) -> char; }
        TableConfig: Data, Copy, Ord, Hash, Default, Display, FromStr<Err = TableConfigError> {
            fields killers: Locality, history: Locality;
            new(Locality, Locality) -> Result<Self, TableConfigError>; all() -> Vec<Self>;
            locks_killers(Self) -> bool; locks_history(Self) -> bool;
            is_processor_local(Self) -> bool; }
        TableConfigError: Data, StdError {}
        Copies<String>: Debug, Auto { new(Locality, usize, usize) -> Self;
            get(&Self, Seat) -> &String; alike(&Self) -> Copies<u8>;
            iter(&Self) -> impl Iterator<Item = &String>; }
        Seat: Data, Copy { fields worker: usize, core: usize; }
        Cpus: Data { detect() -> Self; ids(&Self) -> &[usize]; current_slot(&Self) -> Option<usize>;
            pin_to_slot(&Self, usize) -> bool; }
        HistoryTable: Debug, Default, Auto { const MAX_SCORE: u32; score(&Self, usize) -> u32;
            record_best(&Self, usize); record_tried(&Self, usize); copy_from(&Self, &Self);
            clear(&Self); }
        KillerTable: Debug, Default, Auto { get(&Self, u8) -> [Option<NonZeroU16>; 2];
            record(&Self, u8, NonZeroU16); copy_from(&Self, &Self); clear(&Self); }
        AllocationError: Debug, StdError, Send, Sync, Unpin {}
        Bound: Data, Copy { variants Lower, Upper, Exact; }
        Entry: Data, Copy { fields score: i16, bound: Bound, depth: u8,
            best_move: Option<NonZeroU16>; const new(i16, Bound, u8, Option<NonZeroU16>) -> Self; }
        TranspositionTable: Debug, Auto { new(usize) -> Result<Self, AllocationError>;
            clear(&mut Self); next_generation(&mut Self); prefetch(&Self, u64);
            probe(&Self, u64) -> Option<Entry>; store(&Self, u64, Entry); }
    }
}

mod engine {
    use leiserchess_board::{Game, Move, Position, Rules};
    use {super::*, leiserchess_engine::*, leiserchess_tables::AllocationError};

    const _: (u32, u32, usize) = (BENCH_DEPTH, MAX_DEPTH, MAX_WORKERS);
    const _: fn(&Options, u32) -> Result<Bench, Error> = bench;
    const _: fn(leiserchess_engine::board::Game) -> Game = |same| same;
    const _: fn(Cpus) -> leiserchess_tables::Cpus = |same| same;
    const _: fn(Locality) -> leiserchess_tables::Locality = |same| same;
    const _: fn(TableConfig) -> leiserchess_tables::TableConfig = |same| same;
    types! {
        Bench: Data, Copy, Default { fields nodes: u64, elapsed: Duration; }
        Counters: Data, Copy, Default, AddAssign { fields splits: u64, steals: u64, aborts: u64,
            wasted_nodes: u64, idle_ns: u64, tt_probes: u64, tt_hits: u64, tt_cutoffs: u64,
            cutoffs: u64, first_move_cutoffs: u64, table_move_cutoffs: u64, killer_cutoffs: u64,
            locks: u64, lock_waits: u64, lock_wait_ns: u64;
            entries(&Self) -> impl Iterator<Item = (&'static str, u64)>; }
        Engine: Debug, Send, Sync, Unpin { new(Options) -> Result<Self, Error>;
            options(&Self) -> &Options; configure(&mut Self, Options) -> Result<(), Error>;
            clear(&mut Self); is_pinned(&Self) -> bool; warnings(&Self) -> Vec<String>;
            instruction_set(&Self) -> &'static str;
            search(&mut Self, &Game, &Limits) -> Result<Report, Error>;
            search_with(&mut Self, &Game, &Limits, &Control, Box<dyn FnMut(&Iteration)>)
            -> Result<Report, Error>;
            work_and_span(&mut Self, &Game, &Limits) -> Result<(Report, WorkSpan), Error>; }
        Error: Debug, StdError, From<OptionError>, From<AllocationError>, Send, Sync, Unpin {
            variants Options(OptionError), Hash(AllocationError), Depth(u32), Workers(String),
            WorkerPanicked(String) else _; is_bad_input(&Self) -> bool; }
        Evaluation: Data { fields score: Score, terms: Vec<Term>;
            classic(&Position, &Options) -> Self; }
        Term: Data, Copy { fields name: &'static str, white: i32, black: i32; }
        Clock: Data, Copy { fields remaining: Duration, increment: Duration,
            moves_to_go: Option<u32>; new(Duration, Duration) -> Self; }
        Control: Clone, Debug, Default, Auto { pondering() -> Self; ponder_hit(&Self); stop(&Self);
            is_stopped(&Self) -> bool; is_pondering(&Self) -> bool; }
        Limits: Data, Copy, Default { fields depth: Option<u32>, nodes: Option<u64>,
            time: Option<Duration>, clock: Option<Clock>; depth(u32) -> Self; nodes(u64) -> Self;
            time(Duration) -> Self; clock(Clock) -> Self; check(&Self) -> Result<(), Error>; }
        OptionError: Data, StdError {}
        OptionKind: Data { variants Integer(RangeInclusive<i64>), Flag, Choice(Vec<String>),
            Text else _; }
        OptionSpec: Debug, Auto { name(&Self) -> &'static str; help(&Self) -> &'static str;
            kind(&Self) -> OptionKind; }
        Options: Data, Default { fields workers: usize, tables: TableConfig, profile: Profile,
            rules: Rules, hash_mb: usize, pin: Pinning, seed: u64, scheduler: Scheduler,
            simulate: Option<usize>, multipv: usize, ponder: bool; specs() -> &'static [OptionSpec];
            set(&mut Self, &str, &str) -> Result<(), OptionError>;
            get(&Self, &str) -> Option<String>; check(&Self) -> Result<(), OptionError>; }
        Pinning: Data, Copy, Ord, Hash, Display, FromStr<Err = OptionError> { variants Auto, On,
            Off else _; const ALL: &[Self]; }
        Profile: Data, Copy, Ord, Hash, Display, FromStr<Err = OptionError> { variants Classic,
            Strong else _; const ALL: &[Self]; }
        Scheduler: Data, Copy, Ord, Hash, Display, FromStr<Err = OptionError> { variants Steal,
            Rayon, LazySmp else _; const ALL: &[Self]; }
        Iteration: Data { fields depth: u32, complete: bool, lines: Vec<Line>, nodes: u64,
            elapsed: Duration; }
        Line: Data { fields score: Score, moves: Vec<Move>; }
        Report: Data, Default { fields best_move: Option<Move>, score: Score, depth: u32,
            lines: Vec<Line>, nodes: u64, elapsed: Duration, ticks: Option<u64>,
            counters: Counters; }
        WorkSpan: Data, Copy, Default { fields work: u64, span: u64, burdened_span: u64;
            parallelism(&Self) -> f64; burdened_parallelism(&Self) -> f64; }
        Score: Data, Copy, Default, Ord, Hash, Neg<Output = Score>, Add<i32, Output = Score>,
            Sub<i32, Output = Score>, Display { const centipawns(Self) -> i32;
            const plies_to_zap(Self) -> Option<u32>; }
    }
}

mod endgame {
    use leiserchess_board::{Move, Position, Rules};
    use {super::*, leiserchess_engine::endgame::*};

    types! {
        Cache: Data { user() -> Self; at(String) -> Self; off() -> Self;
            folder(&Self) -> Option<&Path>; }
        Material: Data, Copy, Ord, Hash { variants Kings, KingsAndPawn else _;
            of(&Position) -> Result<Self, TooManyPieces>; const pieces(Self) -> u32; }
        TooManyPieces: Data, StdError {}
        Event: Clone, Debug, PartialEq, Auto { variants Progress(f64), Warning(String) else _; }
        Table: Clone, Debug, Auto {
            load_or_build(Rules, Material, &Cache, Box<dyn FnMut(Event) + Send>) -> Self;
            available(Rules, &Cache) -> Self; rules(&Self) -> Rules; material(&Self) -> Material;
            probe(&Self, &Position) -> Option<Verdict>;
            moves(&Self, &Position) -> Option<Vec<(Move, Verdict)>>;
            best_line(&Self, &Position) -> Option<Vec<Move>>; }
        Verdict: Data, Copy, Hash, Ord, Display { variants Win(u32), Loss(u32), Draw;
            const plies(Self) -> Option<u32>; }
    }
}

mod bench_harness {
    use {super::*, leiserchess_bench_harness::*};

    const _: fn(Event) -> Option<(usize, usize, Option<Duration>)> = |event| match event {
        Event::Progress { done, total, time_left, .. } => Some((done, total, time_left)),
        _ => None,
    };
    types! {
        Error: Debug, StdError, From<leiserchess_engine::Error>, Auto {
            is_bad_input(&Self) -> bool; }
        Report: Display, Debug, Unpin, UnwindSafe, RefUnwindSafe {
            load(&[String]) -> Result<Self, Error>;
            write(&Self, String) -> Result<PathBuf, Error>; }
        Event: Clone, Debug, PartialEq, Auto { variants Warning(String) else _; }
        Settings: Clone, Debug, Default, Auto { from_file(String) -> Result<Self, Error>;
            set(&'a mut Self, &str, &str) -> Result<&'a mut Self, Error>;
            set_option(&'a mut Self, &str, &str) -> Result<&'a mut Self, Error>; }
        Sweep: Debug, Display, Auto { new(&Settings) -> Result<Self, Error>;
            samples(&Self) -> usize;
            run(&Self, String, Box<dyn FnMut(Event) + Send>) -> Result<(), Error>; }
    }
}

mod arena {
    use {super::*, leiserchess_arena::*};

    const _: Pairs = Pairs([0; 5]);
    types! {
        Error: Debug, StdError, From<leiserchess_engine::Error>, Auto {
            is_bad_input(&Self) -> bool; }
        Settings: Clone, Debug, Auto { fields pgn: Option<PathBuf>; new(String) -> Self;
            add_engine(&mut Self, &[String]) -> Result<(), Error>;
            set_for_each(&mut Self, &[String]) -> Result<(), Error>;
            set_openings(&mut Self, String, &'a str);
            set(&mut Self, &str, &str) -> Result<(), Error>; }
        Elo: Copy, Debug, PartialEq, Auto { fields estimate: f64, low: f64, high: f64,
            normalized: Option<f64>, superiority: f64, clean_sweep: bool; }
        EloModel: Data, Copy, Display { variants Logistic, Normalized else _; }
        Pairs: Data, Copy, Default { fields 0: [u32; 5]; count(&Self) -> u64;
            elo(&Self) -> Option<Elo>; }
        Sprt: Copy, Debug, PartialEq, Display, Auto {
            new(EloModel, f64, f64) -> Result<Self, Error>;
            with_error_rates(Self, f64, f64) -> Result<Self, Error>; bounds(&Self) -> (f64, f64);
            llr(&Self, &Pairs) -> f64; llr_of_games(&Self, u32, u32, u32) -> f64;
            verdict(&Self, &Pairs) -> Option<Verdict>; }
        Verdict: Data, Copy { variants H0, H1; }
        Summary: Display, Clone, Debug, Auto { to_json(&Self) -> String;
            score_line(&Self) -> String; games(&Self) -> u64; planned_games(&Self) -> Option<u64>;
            is_finished(&Self) -> bool; verdict(&Self) -> Option<Verdict>;
            pairs(&Self, usize) -> Pairs; }
        Event<'a>: Copy, Debug, Auto { variants Begun(&'a Summary), Progress(&'a Summary),
            Forfeit(&'a str), Warning(&'a str) else _; }
        Match: Debug, Display, Auto {
            run(&Self, &AtomicBool, Box<dyn FnMut(Event)>) -> Result<Summary, Error>;
            new(&Settings) -> Result<Self, Error>; }
    }
}

mod lookahead {
    use leiserchess_engine::{board::Edition, board::Position, endgame::Table};
    use {super::*, leiserchess_lookahead::*};

    const _: u64 = DEFAULT_SEED;
    const _: fn(String) -> Result<(), Error> = check_folder::<Own>;

    struct Own;
    #[rustfmt::skip]
    impl Study for Own {
        const NAME: &'static str = "own";
        fn check(&self) -> Result<(), Error> { any() }
        fn run(&self) -> Result<Findings, Error> { any() }
    }
    types! {
        Error: Debug, StdError, Auto { is_bad_input(&Self) -> bool; }
        Findings: Clone, Debug, Display, Auto { write(&Self, String) -> Result<Vec<PathBuf>, Error>;
            to_json(&Self) -> String; to_csv(&Self, &str) -> Option<String>; }
        Endgames: Clone, Debug, PartialEq, Default, Study, Auto { fields edition: Edition,
            depth: u32, rounding: Vec<u32>, noise: Vec<u32>, positions: u64, seed: u64;
            run_with(&Self, &Table) -> Result<Findings, Error>; }
        Nodes: Clone, Debug, PartialEq, Default, Study, Auto { fields edition: Edition,
            position: Option<Position>, depth: u32, minimax_depth: u32, seed: u64; }
        Granularity: Data, Copy, Hash, Display, FromStr<Err = Error> { variants Classes(u32),
            Infinite; }
        Heuristic: Data, Copy, Hash, Display, FromStr<Err = Error> { variants Balanced, Optimistic,
            Pessimistic else _; }
        Maximax: Clone, Debug, PartialEq, Default, Study, Auto { fields branching: Vec<u32>,
            similarity: Vec<f64>, granularity: Vec<Granularity>, height: u32, shallow: u32,
            deep: u32, noise: f64, noise_first: bool, trees: u64, seed: u64; }
        Maze: Clone, Debug, PartialEq, Default, Study, Auto { fields size: u32,
            search: Vec<MazeSearch>, heuristic: Vec<Heuristic>, granularity: Vec<Granularity>,
            shallow: u32, deep: u32, noise: f64, mazes: u64, seed: u64; }
        MazeSearch: Data, Copy, Hash, Display, FromStr<Err = Error> { variants Frontier,
            Walk else _; }
        RealValues: Clone, Debug, PartialEq, Default, Study, Auto { fields branching: u32,
            height: u32, noise: f64, static_error: f64, trees: u64, draws: u32, seed: u64; }
        TwoValues: Clone, Debug, PartialEq, Default, Study, Auto { fields branching: u32,
            depth: u32, static_error: f64, trees: u64, seed: u64; }
    }
}

mod tree {
    use {super::*, leiserchess_lookahead::tree::*};

    fn searches<T: GameTree, C: ChanceTree>() {
        let _: [fn(&T, &T::Node, u32) -> Outcome; 3] = [minimax, alpha_beta, scout];
        let _: fn(&C, &C::Node, u32) -> Outcome = expectimax;
        let _: fn(&C, &C::Node) -> f64 = C::weight;
    }

    struct Own;
    #[rustfmt::skip]
    impl GameTree for Own {
        type Node = ();
        fn player(&self, _: &()) -> Player { any() }
        fn children(&self, _: &()) -> impl Iterator<Item = ()> { std::iter::empty() }
        fn value(&self, _: &()) -> f64 { any() }
    }
    #[rustfmt::skip]
    impl ChanceTree for Own { fn is_chance(&self, _: &()) -> bool { any() } }
    types! {
        Player: Data, Copy, Hash, Not<Output = Player> { variants Max, Min; }
        Outcome: Copy, Debug, PartialEq, Auto { fields value: f64, best: Option<usize>,
            nodes: u64; }
    }
}
