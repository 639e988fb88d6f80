//! `leiserchess match`

mod flags;
mod live_score;

use std::env;
use std::path::PathBuf;

use leiserchess_arena::{Match, Settings};
use leiserchess_support::text;

use self::live_score::LiveScore;
use crate::arguments::flags::with_help;
use crate::arguments::{FlagValues, JsonArg};
use crate::failure::Failure;
use crate::interrupt::Interrupt;
use crate::output::exit_when_output_closes;

const EXAMPLES: &str = "\
Examples:
  leiserchess match --engine depth=4 --engine depth=3 --games 20
  leiserchess match --engine --engine cmd=./rival --tc 4+0.04 --pgn games.pgn
  leiserchess match --engine without=null-move --engine --nodes 5000 --sprt elo0=0 elo1=5
  leiserchess match --config basic.txt";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
#[command(args = flags::games(), args = flags::limits())]
#[command(args = flags::options(), args = flags::machine())]
#[command(mut_args = with_help("json", "Print the results as one JSON object"))]
pub(crate) struct Args {
    #[command(flatten)]
    engines: Engines,
    /// Take engines and settings from a configuration file of the course's referee
    ///
    /// Other flags override the file, except for a player's own limits and options, and --engine
    /// adds a player. Without --pgn, the games of NAME.txt go to NAME.pgn, or to NAME.match.pgn if
    /// the referee has written to the former.
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Add each game to this file; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    output: JsonArg,
    #[command(flatten)]
    values: FlagValues,
}

/// Declares `--engine` and `--each`. As a field of its own, it puts them first in the help.
#[derive(clap::Args)]
#[command(args = flags::engines())]
struct Engines {}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let settings = args.settings()?;
    let planned = Match::new(&settings)?;
    exit_when_output_closes();
    let interrupt = Interrupt::default();
    // Without handlers the match can still run, and a signal ends it at once.
    let _ = interrupt.catch(false);
    let mut score = LiveScore::new(&planned);
    let summary = planned.run(&interrupt.is_caught, move |event| score.show(event))?;
    if args.output.json { say!("{}", summary.to_json()) } else { say!("{summary}") }?;
    if !summary.is_finished() {
        let advice = if settings.pgn.is_some() { " The same command resumes it." } else { "" };
        note!("\nThe match was interrupted.{advice}");
    }
    interrupt.reraise();
    Ok(())
}

impl Args {
    fn settings(&self) -> Result<Settings, Failure> {
        let own_program = env::current_exe()
            .map_err(|cause| Failure::Other(format!("cannot find this program: {cause}")))?;
        let mut settings = Settings::new(own_program);
        settings.pgn.clone_from(&self.pgn);
        if let Some(file) = self.values.0.get_one::<PathBuf>("openings") {
            settings.set_openings(file, text::read(file)?);
        }
        for (name, values) in self.values.given(flags::MATCH_SETTINGS) {
            settings.set(name, &values.join(" "))?;
        }
        settings.set_for_each(&self.shared_words()?)?;
        self.config.iter().try_for_each(|file| settings.add_config(file))?;
        for words in self.values.0.get_occurrences::<String>("engine").into_iter().flatten() {
            settings.add_engine(&Vec::from_iter(words))?;
        }
        Ok(settings)
    }

    /// The `KEY=VALUE` words that apply to every engine.
    fn shared_words(&self) -> Result<Vec<String>, Failure> {
        let given = self.values.given(flags::ENGINE_SETTINGS).into_iter();
        let mut words: Vec<_> = given.map(|(key, value)| format!("{key}={}", value[0])).collect();
        words.extend(self.values.all("each").into_iter().map(str::to_owned));
        for assignment in self.values.assignments() {
            let (name, value) = assignment?;
            words.push(format!("option.{name}={value}"));
        }
        Ok(words)
    }
}
