//! The options' values and defaults.

use std::time::Duration;

use bitflags::bitflags;
use leiserchess_board::Rules;
use leiserchess_search::machine::Simulation;
use leiserchess_search::{
    Config, KillerLayout, Pinning, Placement, Quiescence, SchedulerKind as Scheduler, Score,
    Splitting,
};
use leiserchess_simulator::{Machine, NODES_PER_TURN};

use super::auto_tables::TableChoice;
use super::book_file::BookFile;
use super::evaluation::EvaluationSource;
use super::margins::Margins;
use super::techniques::Techniques;
use crate::level::Level;

leiserchess_search::choice! {
    /// An evaluation and a set of pruning rules.
    Profile as "profile" {
        /// Those of the 2013 course engine, which the experiment measures.
        Classic = "classic",
        /// A modern search on a learned evaluation, which plays far better.
        Strong = "strong",
    }
}

/// The settings of an [`Engine`](crate::Engine).
///
/// The main ones are fields. Every one, these too, can be [`set`](Self::set) by its name in the
/// text protocol; [`Options::specs`] lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The number of search threads; `threads` by name. The default is 1.
    pub workers: usize,
    /// Who shares the killer table, and who the history table. The default is `WK/GB`.
    pub tables: TableChoice,
    /// The evaluation and pruning. The default is the classic profile, whose results never change.
    pub profile: Profile,
    /// How well it plays. The default is full strength.
    pub level: Level,
    /// The rules for games that a front end sets up. A search follows those of its own game.
    pub rules: Rules,
    /// The transposition table's size in mebibytes; `hash` by name. It may be [`Self::AUTO_HASH`].
    pub hash_mb: usize,
    /// Whether each worker is tied to a CPU.
    pub pin: Pinning,
    /// Drives the root's shuffle, the choice of whom to steal from, noise, and simulated timing.
    pub seed: u64,
    /// How the workers share a search.
    pub scheduler: Scheduler,
    /// Runs the workers on this many simulated cores, in virtual time, in place of real threads.
    pub simulate: Option<usize>,
    /// The machine that those cores are part of.
    pub machine: Machine,
    /// How many root moves get an exact score and a line.
    pub multipv: usize,
    /// Whether a front end should name a move to ponder on.
    pub ponder: bool,
    pub(crate) placement: Placement,
    pub(crate) killer_layout: KillerLayout,
    pub(crate) own_book: bool,
    pub(crate) book: BookFile,
    pub(crate) endgames: bool,
    pub(crate) move_overhead_ms: u64,
    pub(crate) simd: bool,
    pub(crate) nodes_per_turn: u64,
    pub(crate) splitting: Splitting,
    pub(crate) pruning: Pruning,
    pub(crate) weights: ClassicWeights,
    pub(crate) evaluation: EvaluationSource,
    /// The values of [`Self::ignored_specs`], in their order.
    pub(crate) ignored: [i32; 5],
}

impl Default for Options {
    fn default() -> Self {
        let config = Config::default();
        Self {
            workers: config.workers,
            tables: config.tables.into(),
            profile: Profile::Classic,
            level: Level::FULL,
            rules: Rules::default(),
            hash_mb: config.hash_mb,
            pin: config.pin,
            seed: config.seed,
            scheduler: config.scheduler,
            simulate: None,
            machine: Machine::default(),
            placement: config.placement,
            killer_layout: config.killer_layout,
            multipv: config.multipv,
            ponder: false,
            own_book: false,
            book: BookFile::default(),
            endgames: false,
            move_overhead_ms: config.move_overhead.as_millis() as u64,
            simd: true,
            nodes_per_turn: NODES_PER_TURN,
            splitting: config.splitting,
            pruning: Pruning {
                switches: Switches::all(),
                techniques: Techniques::all(),
                margins: Margins::TUNED,
                quiescence: Quiescence::default(),
                futility_depth: 3,
                reduce_from: [5, 20],
                tempo: 3,
                draw: -7,
            },
            weights: ClassicWeights {
                pbetween: 3000,
                kface: 3000,
                kaggressive: 10_000,
                hattack: 200,
                mobility: 200,
                noise: 0,
            },
            evaluation: EvaluationSource::Learned,
            ignored: [0; 5],
        }
    }
}

impl Options {
    /// A `hash_mb` that grows with the workers; `auto` by name. Each worker gets 4 MB, but the table
    /// has at least 16 and at most 512.
    pub const AUTO_HASH: usize = 0;

    /// The options with which the program plays and analyses, unless the user says otherwise. `bench`
    /// and `sweep` start from the default ones instead.
    pub fn for_playing() -> Self {
        Self {
            profile: Profile::Strong,
            endgames: true,
            tables: TableChoice::Auto,
            hash_mb: Self::AUTO_HASH,
            ..Self::default()
        }
    }

    /// The options that the search itself reads.
    pub fn config(&self) -> Config {
        // A lower level must play alike on every machine, and empties its table for each move.
        let (workers, hash_mb) = match (self.level, self.hash_mb) {
            (Level::FULL, Self::AUTO_HASH) => (self.workers, 4 * self.workers.clamp(4, 128)),
            (Level::FULL, hash_mb) => (self.workers, hash_mb),
            _ => (1, 1),
        };
        let config = Config {
            workers,
            tables: Default::default(),
            hash_mb,
            use_transpositions: self.pruning.switches.contains(Switches::TRANSPOSITIONS),
            pin: self.pin,
            seed: self.seed,
            scheduler: self.scheduler,
            splitting: self.splitting,
            simulate: self.simulate.map(|cores| Simulation {
                nodes_per_turn: self.nodes_per_turn,
                ..self.machine.simulate(cores)
            }),
            placement: self.placement,
            killer_layout: self.killer_layout,
            multipv: self.multipv,
            move_overhead: Duration::from_millis(self.move_overhead_ms),
            detect_repetitions: self.pruning.switches.contains(Switches::DETECT_DRAWS),
            draw: Score::new(self.pruning.draw),
        };
        Config { tables: self.tables_for(&config), ..config }
    }

    /// Whether scores come from the classic evaluation, and not from a learned one.
    pub(crate) fn evaluates_classically(&self) -> bool {
        self.profile == Profile::Classic || self.evaluation == EvaluationSource::Classic
    }

    pub(crate) fn probes_endgames(&self) -> bool {
        self.endgames && self.profile == Profile::Strong && self.level == Level::FULL
    }
}

/// What one unit of each term of the classic evaluation is worth, in 10,000ths of a Pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClassicWeights {
    pub(crate) pbetween: i32,
    pub(crate) kface: i32,
    pub(crate) kaggressive: i32,
    pub(crate) hattack: i32,
    pub(crate) mobility: i32,
    pub(crate) noise: i32,
}

bitflags! {
    /// The parts of the search that can be switched off.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Switches: u8 {
        const TRANSPOSITIONS = 1;
        const MARGIN_PRUNING = 2;
        const DETECT_DRAWS = 4;
    }
}

/// The options that shape the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pruning {
    pub(crate) switches: Switches,
    pub(crate) techniques: Techniques,
    pub(crate) margins: Margins,
    pub(crate) quiescence: Quiescence,
    pub(crate) futility_depth: u8,
    /// The move numbers from which a move is reduced by one ply, and by two.
    pub(crate) reduce_from: [usize; 2],
    /// The bonus for having the move, in centipawns.
    pub(crate) tempo: i32,
    /// A repetition's score for the root's side.
    pub(crate) draw: i32,
}

impl Pruning {
    /// In `reduce_from`: never reduce, however many moves there are.
    pub(crate) const NEVER: usize = 100;
}
