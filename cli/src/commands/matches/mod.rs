//! `leiserchess match`

mod engines;
mod interrupt;
mod progress;

use std::env;
use std::path::PathBuf;

use leiserchess_arena::{Match, Settings};
use leiserchess_bench_harness::read_text;

use crate::arguments::name_and_value;
use crate::failure::Failure;
use crate::output::exit_when_output_closes;
use engines::Engines;
use interrupt::Interrupt;
use progress::LiveScore;

const LIMITS: &str = "Limits, for each engine that has none of its own (by default, --tc 10+0.1)";
const OPTIONS: &str = "Options, for each engine that has them";
const GAMES: &str = "Games";
const MACHINE: &str = "Machine";

const EXAMPLES: &str = "\
Examples:
  leiserchess match --engine depth=4 --engine depth=3 --games 20
  leiserchess match --engine --engine cmd=./rival --tc 4+0.04 --pgn games.pgn
  leiserchess match --engine lmr_r1=8 --engine --nodes 5000 --sprt elo0=0 elo1=5";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    engines: Engines,
    /// Words for every engine, which its own override
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    /// Add each game to this file; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,

    /// Edition of the game [default: 2013]
    #[arg(long, value_name = "YEAR", help_heading = GAMES)]
    rules: Option<String>,
    /// Games for each pairing, two for each opening [default: 100, or no limit with --sprt]
    #[arg(long, value_name = "N", help_heading = GAMES)]
    games: Option<String>,
    /// Play only the first engine against each other one, not all against all
    #[arg(long, help_heading = GAMES)]
    gauntlet: bool,
    /// Stop when a sequential test decides: elo0=0 elo1=5, and optionally alpha=0.05 beta=0.05
    /// model=normalized|logistic
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., help_heading = GAMES)]
    sprt: Vec<String>,
    /// A file with a line of moves for each opening [default: generated]
    #[arg(long, value_name = "FILE", help_heading = GAMES)]
    openings: Option<PathBuf>,
    /// Take the file's openings in random order
    #[arg(long, requires = "openings", help_heading = GAMES)]
    shuffle: bool,
    /// Length of the generated openings [default: 6]
    #[arg(long, value_name = "N", help_heading = GAMES)]
    opening_plies: Option<String>,
    /// Seed of the openings, and of each engine that has one [default: 6172]
    #[arg(long, value_name = "N", help_heading = GAMES)]
    seed: Option<String>,
    /// Draw a game after this many moves by each side [default: 400]
    #[arg(long, value_name = "N", help_heading = GAMES)]
    max_moves: Option<String>,
    /// End a game that both engines find lost: score=600 movecount=3
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., help_heading = GAMES)]
    resign: Vec<String>,
    /// Draw a game that both engines find even: score=10 movecount=8 movenumber=40
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., help_heading = GAMES)]
    draw: Vec<String>,

    /// Fischer clock: seconds for the game, plus seconds for each move
    #[arg(long, value_name = "BASE+INC", allow_hyphen_values = true, help_heading = LIMITS)]
    tc: Option<String>,
    /// Time for each move, such as 2s or 100ms
    #[arg(long, allow_hyphen_values = true, help_heading = LIMITS)]
    time: Option<String>,
    /// Depth of each search
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    depth: Option<String>,
    /// Nodes of each search
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    nodes: Option<String>,

    /// Number of workers [default: 1]
    #[arg(long, value_name = "N", help_heading = OPTIONS)]
    workers: Option<String>,
    /// Who shares the killer (K) and history (B) tables
    #[arg(long, value_name = "WK/WB", help_heading = OPTIONS)]
    tables: Option<String>,
    /// How workers share the search: steal, rayon or lazy-smp
    #[arg(long, value_name = "NAME", help_heading = OPTIONS)]
    scheduler: Option<String>,
    /// Evaluation and pruning
    #[arg(long, value_name = "NAME", help_heading = OPTIONS)]
    profile: Option<String>,
    /// Size of the transposition table
    #[arg(long, value_name = "MB", help_heading = OPTIONS)]
    hash: Option<String>,
    /// Run the workers on this many simulated cores, in virtual time
    #[arg(long, value_name = "CORES", help_heading = OPTIONS)]
    simulate: Option<String>,
    /// Set any option of the text protocol; may be repeated
    #[arg(long, value_name = "NAME=VALUE", help_heading = OPTIONS)]
    set: Vec<String>,

    /// Games to play at once [default: 1]
    #[arg(long, value_name = "N", help_heading = MACHINE)]
    concurrency: Option<String>,
    /// Give each game CPUs of its own [default: only with processor-local tables and several
    /// workers]
    #[arg(long, value_name = "on|off", help_heading = MACHINE)]
    pin: Option<String>,
    /// How far an engine may overstep its time before it loses [default: 100ms]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help_heading = MACHINE)]
    margin: Option<String>,
    /// How long an answer may take that no time limit governs [default: 60s]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help_heading = MACHINE)]
    timeout: Option<String>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let planned = Match::new(&args.settings()?)?;
    exit_when_output_closes();
    let interrupt = Interrupt::catch();
    let mut score = LiveScore::new(&planned);
    let summary = planned.run(&interrupt.has_come, move |event| score.show(event))?;
    if args.json { say!("{}", summary.to_json()) } else { say!("{summary}") }?;
    if !summary.is_finished() {
        let advice = if args.pgn.is_some() { " The same command resumes it." } else { "" };
        note!("\nThe match was interrupted.{advice}");
    }
    interrupt.pass_on();
    Ok(())
}

impl Args {
    fn settings(&self) -> Result<Settings, Failure> {
        let own_program = env::current_exe()
            .map_err(|cause| Failure::Other(format!("cannot find this program: {cause}")))?;
        let mut settings = Settings::new(own_program);
        settings.pgn.clone_from(&self.pgn);
        if let Some(file) = &self.openings {
            settings.set_openings(file, read_text(file)?);
        }
        let switch = |is_on: bool| is_on.then(|| "on".to_owned());
        let (gauntlet, shuffle) = (switch(self.gauntlet), switch(self.shuffle));
        let flags = [
            ("rules", self.rules.as_slice()),
            ("games", self.games.as_slice()),
            ("gauntlet", gauntlet.as_slice()),
            ("sprt", &self.sprt),
            ("shuffle", shuffle.as_slice()),
            ("opening-plies", self.opening_plies.as_slice()),
            ("seed", self.seed.as_slice()),
            ("max-moves", self.max_moves.as_slice()),
            ("resign", &self.resign),
            ("draw", &self.draw),
            ("concurrency", self.concurrency.as_slice()),
            ("pin", self.pin.as_slice()),
        ];
        for (name, values) in flags.into_iter().filter(|(_, values)| !values.is_empty()) {
            settings.set(name, &values.join(" "))?;
        }
        settings.set_for_each(&self.shared_words()?)?;
        self.engines.0.iter().try_for_each(|words| settings.add_engine(words))?;
        Ok(settings)
    }

    fn shared_words(&self) -> Result<Vec<String>, Failure> {
        let flags = [
            ("tc", &self.tc),
            ("time", &self.time),
            ("depth", &self.depth),
            ("nodes", &self.nodes),
            ("margin", &self.margin),
            ("timeout", &self.timeout),
            ("workers", &self.workers),
            ("profile", &self.profile),
            ("tables", &self.tables),
            ("scheduler", &self.scheduler),
            ("hash", &self.hash),
            ("simulate", &self.simulate),
        ];
        let given =
            flags.iter().filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?)));
        let mut words: Vec<String> = given.chain(self.each.iter().cloned()).collect();
        for setting in &self.set {
            let (name, value) = name_and_value(setting)?;
            words.push(format!("option.{name}={value}"));
        }
        Ok(words)
    }
}

impl From<leiserchess_arena::Error> for Failure {
    fn from(error: leiserchess_arena::Error) -> Self {
        if error.is_bad_input() { Self::bad_input(error) } else { Self::Other(error.to_string()) }
    }
}
