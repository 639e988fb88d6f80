//! The flags of `match` whose values go to the arena's `Settings` as text.

use clap::{Arg, ArgAction};

use crate::arguments::flags::{self, extend_help, number, text, under};

const ENGINE_HELP: &str = "\
An engine; give two or more. Its words may be:
  name=NAME       what it is called in the results
  cmd=PROGRAM     the program to run [default: this one]
  arg=WORD, args=\"WORD…\", dir=FOLDER, env.NAME=VALUE
                  how to start it
  tc=, time=, depth=, nodes=
                  its limits, in place of those for all engines
  periods=40/60   a clock of 60 seconds for every 40 moves
  family=NAME     members of a family never meet
  workers=, margin=, timeout=
                  as the flags of those names
  restart=on|off  a new process for each game [default: if it knows no ucinewgame]
  dialect=full|course
                  how much of the protocol it knows [default: found out]
  NAME=VALUE      any option that it advertises, such as tables=GK/GB";

/// The flags that set the match setting of the same name.
pub(super) const MATCH_SETTINGS: &str =
    "rules games gauntlet sprt shuffle opening-plies seed max-moves resign draw concurrency pin";

/// The flags that stand for `--each NAME=VALUE`.
pub(super) const ENGINE_SETTINGS: &str =
    "tc time depth nodes margin timeout workers profile tables scheduler hash simulate";

/// A flag that takes several `KEY=VALUE` words.
fn words(name: &'static str, help: &str) -> Arg {
    text(name, "KEY=VALUE", help).num_args(1..).action(ArgAction::Append)
}

/// A flag that takes no value, and reads as `on`.
fn switch(name: &'static str, help: &'static str) -> Arg {
    let flag = Arg::new(name).long(name).help(help).action(ArgAction::Set);
    flag.num_args(0).default_missing_value("on")
}

/// A flag that takes a time. It accepts a negative one, so that the error can say what is valid.
fn time(name: &'static str, help: &str) -> Arg {
    text(name, "TIME", help).allow_hyphen_values(true)
}

pub(super) fn engines() -> [Arg; 2] {
    let engine = words("engine", "An engine; give two or more. Without cmd= it is this program");
    let each = words("each", "Words for every engine, which its own override");
    [engine.num_args(0..).long_help(ENGINE_HELP), each]
}

pub(super) fn games() -> Vec<Arg> {
    let games =
        "Games for each pairing, two for each opening [default: 100, or no limit with --sprt]";
    let gauntlet = "Play only the first engine against each other one, not all against all";
    let sprt = "Stop when a sequential test decides: elo0=ELO elo1=ELO, and optionally alpha=, \
                beta= and model=normalized|logistic [default: alpha=0.05 beta=0.05 \
                model=normalized]";
    let openings = "A file with a line of moves for each opening [default: generated]";
    let resign = "End a game that both engines find lost by score=CENTIPAWNS, for movecount= moves \
                  each, from move movenumber= on [default: movecount=3 movenumber=0]";
    let draw = "Draw a game that both engines find within score=CENTIPAWNS of even, for movecount= \
                moves each, from move movenumber= on [default: movecount=8 movenumber=40]";
    let all = vec![
        flags::rules(),
        number("games", games),
        switch("gauntlet", gauntlet),
        words("sprt", sprt),
        text("openings", "FILE", openings).value_parser(clap::value_parser!(std::path::PathBuf)),
        switch("shuffle", "Take the file's openings in random order").requires("openings"),
        number("opening-plies", "Length of the generated openings [default: 6]"),
        number("seed", "Seed of the openings, and of each engine that has one [default: 6172]"),
        number("max-moves", "Draw a game after this many moves by each side [default: 400]"),
        words("resign", resign),
        words("draw", draw),
    ];
    under("Games", all)
}

pub(super) fn limits() -> Vec<Arg> {
    let clock = time("tc", "Fischer clock: seconds for the game, plus seconds for each move");
    let all = vec![
        clock.value_name("BASE+INC"),
        time("time", "Time for each move, such as 2s or 100ms"),
        number("depth", "Depth of each search"),
        number("nodes", "Nodes of each search"),
    ];
    under("Limits, for each engine that has none of its own (by default, --tc 10+0.1)", all)
}

pub(super) fn options() -> Vec<Arg> {
    let all = vec![
        extend_help(flags::workers(), " [default: 1]"),
        flags::tables(),
        flags::scheduler(),
        flags::profile(),
        flags::hash(),
        flags::simulate(),
        flags::set(),
    ];
    under("Options, for each engine that has them", all)
}

pub(super) fn machine() -> Vec<Arg> {
    let pin = "Give each game CPUs of its own [default: only with processor-local tables and \
               several workers]";
    let all = vec![
        number("concurrency", "Games to play at once [default: 1]"),
        text("pin", "on|off", pin),
        time("margin", "How far an engine may overstep its time before it loses [default: 100ms]"),
        time(
            "timeout",
            "How long an answer may take that no time limit governs [default: 60s, but 1h for a search with --config]",
        ),
    ];
    under("Machine", all)
}
