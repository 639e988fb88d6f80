//! Options by name.

use std::ops::RangeInclusive;

use leiserchess_board::Edition;
use leiserchess_search::{
    KillerLayout, MAX_DEPTH, MAX_WORKERS, OptionError, Pinning, Placement, SchedulerKind,
};
use leiserchess_support::text::normalize;
use leiserchess_support::{suggest, switch};

use super::auto_tables::{AUTO, TableChoice};
use super::margins::margin_specs;
use super::techniques::Techniques;
use super::values::{Options, Profile, Switches};
use crate::level::Level;

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// A whole number in this range. The course's switches are such, from 0 to 1.
    Integer(RangeInclusive<i64>),
    /// `true` or `false`.
    Flag,
    /// One of these words.
    Choice(Vec<String>),
    /// Anything else.
    Text,
}

/// The description of one option.
#[derive(Debug)]
pub struct OptionSpec {
    name: &'static str,
    help: &'static str,
    kind: fn() -> OptionKind,
    get: fn(&Options) -> String,
    set: fn(&mut Options, &str) -> Result<(), OptionError>,
}

impl OptionSpec {
    /// Its name, in lower case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in one line.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// The values that it takes.
    pub fn kind(&self) -> OptionKind {
        (self.kind)()
    }
}

impl Options {
    /// Every option that has an effect.
    pub fn specs() -> &'static [OptionSpec] {
        SPECS
    }

    /// The options of the course's engines that are accepted, and have no effect.
    pub fn ignored_specs() -> &'static [OptionSpec] {
        IGNORED_SPECS
    }

    /// The strong search's margins. They are for tuning it, and may change in any release.
    pub fn margin_specs() -> &'static [OptionSpec] {
        MARGIN_SPECS
    }

    /// The option that [`Self::set`] knows by this name.
    pub fn spec(name: &str) -> Option<&'static OptionSpec> {
        find(name).ok()
    }

    /// Sets an option by its name, in any letter case. On an error nothing changes.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        (find(name)?.set)(self, value.trim())
    }

    /// An option's value, as [`Self::set`] takes it; `None` if there is no such option.
    pub fn get(&self, name: &str) -> Option<String> {
        find(name).ok().map(|spec| (spec.get)(self))
    }

    /// Refuses fields that are out of range, and options that don't go together.
    pub fn check(&self) -> Result<(), OptionError> {
        let mut trial = self.clone();
        // These were checked when they were set, and their files may have gone since.
        let mut specs =
            SPECS.iter().filter(|spec| ![BOOK, EVALUATION, MACHINE].contains(&spec.name));
        specs.try_for_each(|spec| (spec.set)(&mut trial, &(spec.get)(self)))?;
        self.config().check()
    }
}

fn find(typed: &str) -> Result<&'static OptionSpec, OptionError> {
    let name = normalize(typed);
    let name = if name == "workers" { "threads" } else { &name };
    let specs = || SPECS.iter().chain(IGNORED_SPECS).chain(MARGIN_SPECS);
    specs().find(|spec| spec.name == name).ok_or_else(|| {
        let names = specs().map(OptionSpec::name).chain(["workers"]);
        OptionError::because(suggest::unknown("option", typed.trim(), names))
    })
}

fn one_of(values: impl IntoIterator<Item: ToString>) -> OptionKind {
    OptionKind::Choice(values.into_iter().map(|value| value.to_string()).collect())
}

fn parse_integer(name: &str, text: &str, range: RangeInclusive<i64>) -> Result<i64, OptionError> {
    let name = if name == "threads" { "threads (the number of workers)" } else { name };
    let expected = || format!("a whole number from {} to {}", range.start(), range.end());
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| OptionError::value(name, &expected(), text))
}

fn parse_switch(name: &str, text: &str) -> Result<bool, OptionError> {
    switch::parse(text).ok_or_else(|| OptionError::value(name, "0 or 1 (or false or true)", text))
}

/// An option that is a number in a range that fits its field.
macro_rules! integer {
    ($name:expr, $range:expr, |$options:ident| $field:expr, $help:literal) => {
        OptionSpec {
            name: $name,
            help: $help,
            kind: || OptionKind::Integer($range),
            get: |$options| $field.to_string(),
            set: |$options, text| parse_integer($name, text, $range).map(|n| $field = n as _),
        }
    };
}

/// An option that is 0 or 1: a `bool` field, or one of the [`Switches`].
macro_rules! switch {
    ($name:literal, |$options:ident| $field:expr, $help:literal) => {
        switch!($name, |$options, on| $field, $field = on, $help)
    };
    ($name:literal, $flag:path, $help:literal) => {
        switch!(
            $name,
            |o, on| o.pruning.switches.contains($flag),
            o.pruning.switches.set($flag, on),
            $help
        )
    };
    ($name:literal, |$options:ident, $on:ident| $get:expr, $set:expr, $help:literal) => {
        OptionSpec {
            name: $name,
            help: $help,
            kind: || OptionKind::Integer(0..=1),
            get: |$options| u8::from($get).to_string(),
            set: |$options, text| parse_switch($name, text).map(|$on| $set),
        }
    };
}

/// An option that is `true` or `false`.
macro_rules! flag {
    ($name:literal, |$options:ident| $field:expr, $help:literal) => {
        OptionSpec {
            name: $name,
            help: $help,
            kind: || OptionKind::Flag,
            get: |$options| $field.to_string(),
            set: |$options, text| parse_switch($name, text).map(|on| $field = on),
        }
    };
}

/// An option whose field parses itself.
macro_rules! parsed {
    ($name:expr, $kind:expr, |$options:ident| $field:expr, $help:literal) => {
        OptionSpec {
            name: $name,
            help: $help,
            kind: || $kind,
            get: |$options| $field.to_string(),
            set: |$options, text| text.parse().map(|v| $field = v).map_err(OptionError::because),
        }
    };
}

const BOOK: &str = "book";
const EVALUATION: &str = "evaluation";
const MACHINE: &str = "machine";
const WORKERS: i64 = MAX_WORKERS as i64;
const HASH_MB: RangeInclusive<i64> = 1..=1 << 24;
const MOVES: i64 = 256;
/// The highest move number that any of the course's engines takes.
const LAST_MOVE: i64 = 1024;
const PAWN: i64 = 10_000;

#[rustfmt::skip]
static SPECS: &[OptionSpec] = &[
    integer!("threads", 1..=WORKERS, |o| o.workers, "Number of workers"),
    parsed!("tables", one_of(TableChoice::all()), |o| o.tables, "Who shares the killer and history tables"),
    parsed!("profile", one_of(Profile::ALL), |o| o.profile, "Evaluation and pruning"),
    parsed!("level", one_of(Level::all()), |o| o.level, "Playing strength, from 1 for a beginner to 8 for full"),
    parsed!("rules", one_of(Edition::ALL), |o| o.rules.edition, "Edition of the game"),
    OptionSpec {
        name: "hash",
        help: "Size of the transposition table in MB, or auto to let it grow with the workers",
        kind: || OptionKind::Integer(HASH_MB),
        get: |o| if o.hash_mb == Options::AUTO_HASH { AUTO.into() } else { o.hash_mb.to_string() },
        set: |o, text| match text.eq_ignore_ascii_case(AUTO) {
            true => Ok(Options::AUTO_HASH),
            false => parse_integer("hash", text, HASH_MB).map(|size| size as usize),
        }.map(|size| o.hash_mb = size),
    },
    parsed!("pin", one_of(Pinning::ALL), |o| o.pin, "Tie each worker to a CPU"),
    parsed!("placement", one_of(Placement::ALL), |o| o.placement, "Order in which workers are given CPUs"),
    parsed!("killer_layout", one_of(KillerLayout::ALL), |o| o.killer_layout, "Sixteen plies' killers to a cache line, or one"),
    OptionSpec {
        name: "seed",
        help: "Seed of everything random",
        kind: || OptionKind::Text,
        get: |o| o.seed.to_string(),
        set: |o, text| text.parse().map(|seed| o.seed = seed).map_err(|_| {
            OptionError::value("seed", &format!("a whole number from 0 to {}", u64::MAX), text)
        }),
    },
    parsed!("scheduler", one_of(SchedulerKind::ALL), |o| o.scheduler, "How workers share a search"),
    OptionSpec {
        name: "simulate",
        help: "Number of simulated cores; 0 for real threads",
        kind: || OptionKind::Integer(0..=WORKERS),
        get: |o| o.simulate.unwrap_or(0).to_string(),
        set: |o, text| parse_integer("simulate", text, 0..=WORKERS)
            .map(|cores| o.simulate = (cores > 0).then_some(cores as usize)),
    },
    parsed!(MACHINE, OptionKind::Text, |o| o.machine, "Machine to simulate: a preset or a file"),
    integer!("simulate_turn", 1..=1 << 16, |o| o.nodes_per_turn, "Nodes after which a simulated worker gives way"),
    integer!("multipv", 1..=MOVES, |o| o.multipv, "Number of best moves to score and show"),
    flag!("ponder", |o| o.ponder, "Name the expected reply along with the best move"),
    flag!("endgames", |o| o.endgames, "Let the strong profile probe the endgame tables in the cache"),
    flag!("ownbook", |o| o.own_book, "Play from the built-in opening book, without a search"),
    parsed!(BOOK, OptionKind::Text, |o| o.book, "A file with an opening book to play from, or none"),
    integer!("move_overhead", 0..=60_000, |o| o.move_overhead_ms, "Milliseconds of the clock kept back for each move"),
    switch!("simd", |o| o.simd, "Use AVX2, BMI and POPCNT where the processor has them"),

    integer!("split_depth", 1..=MAX_DEPTH as i64, |o| o.splitting.min_depth, "Least remaining depth at which a node splits"),
    integer!("split_siblings", 1..=MOVES, |o| o.splitting.siblings, "Moves that a node searches alone before it splits"),
    integer!("split_helpers", 1..=WORKERS, |o| o.splitting.helpers, "Most workers that join one split point"),
    switch!("split_pv", |o| o.splitting.at_pv, "Split at PV nodes and the root too"),
    switch!("split_hold", |o| o.splitting.holds, "Hold a split point's moves back while one looks like an improvement"),
    switch!("split_speculation", |o| o.splitting.speculation, "Share doubtful and small work only while a core is idle"),
    switch!("split_restart", |o| o.splitting.restarts, "Begin a PV node's running moves again when alpha rises"),
    switch!("split_halving", |o| o.splitting.halving, "Let cilk halve a node's moves, and not spawn them one by one"),
    switch!("split_killer", |o| o.splitting.finder_writes_killer, "Let the worker that finds a split point's cutoff write the killer"),
    switch!("split_quiescence", |o| o.pruning.quiescence.splits, "Split at the scout nodes of quiescence too"),
    switch!("quiescence_tables", |o| o.pruning.quiescence.uses_tables, "Let quiescence use the transposition table, and order its moves"),

    parsed!(EVALUATION, OptionKind::Text, |o| o.evaluation, "The strong profile's evaluation: learned, classic, or a file of weights"),
    OptionSpec {
        name: "without",
        help: "Techniques that the strong search leaves out, such as null-move,reductions",
        kind: || OptionKind::Text,
        get: |o| o.pruning.techniques.missing(),
        set: |o, text| Techniques::without(text).map(|kept| o.pruning.techniques = kept),
    },

    switch!("use_ko", |o| o.rules.ko, "Apply the Ko rule"),
    switch!("use_tt", Switches::TRANSPOSITIONS, "Use the transposition table"),
    switch!("use_nmm", Switches::MARGIN_PRUNING, "Prune nodes that stand far above beta"),
    switch!("detect_draws", Switches::DETECT_DRAWS, "Score a repeated position as a draw"),
    integer!("fut_depth", 0..=5, |o| o.pruning.futility_depth, "Greatest depth of futility pruning"),
    integer!("lmr_r1", 1..=LAST_MOVE, |o| o.pruning.reduce_from[0], "Move number from which to reduce by 1; 100 for never"),
    integer!("lmr_r2", 1..=LAST_MOVE, |o| o.pruning.reduce_from[1], "Move number from which to reduce by 2; 100 for never"),
    integer!("hmb", 0..=100, |o| o.pruning.tempo, "Bonus for having the move, in centipawns"),
    integer!("draw", -100..=100, |o| o.pruning.draw, "Score of a repetition for the root's side, in centipawns"),

    integer!("pbetween", -PAWN..=PAWN, |o| o.weights.pbetween, "Weight of a Pawn between the Kings"),
    integer!("kface", 0..=PAWN, |o| o.weights.kface, "Weight of the King facing the enemy King"),
    integer!("kaggressive", 0..=3 * PAWN, |o| o.weights.kaggressive, "Weight of the room behind the King"),
    integer!("hattack", 0..=PAWN, |o| o.weights.hattack, "Weight of the beam's nearness to the enemy King"),
    integer!("mobility", 0..=PAWN, |o| o.weights.mobility, "Weight of a safe square around the King"),
    integer!("randomize", 0..=PAWN, |o| o.weights.noise, "Greatest noise in the evaluation, in 10,000ths of a Pawn"),
];

static MARGIN_SPECS: &[OptionSpec] = margin_specs!();

#[rustfmt::skip]
static IGNORED_SPECS: &[OptionSpec] = &[
    integer!("pawnpin", 0..=PAWN, |o| o.ignored[0], "No effect: a weight of the 2016 course engine"),
    integer!("pcentral", -PAWN..=PAWN, |o| o.ignored[1], "No effect: a weight of the 2016 and 2018 course engines"),
    integer!("lcoverage", 0..=PAWN, |o| o.ignored[2], "No effect: a weight of the 2018 course engine"),
    integer!("reset_rng", 0..=1, |o| o.ignored[3], "No effect: every search starts from `seed`"),
    integer!("trace_moves", 0..=1, |o| o.ignored[4], "No effect: a debugging aid of the course's engines"),
];
