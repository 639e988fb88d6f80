//! `leiserchess lookahead`

mod game;
mod models;

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use leiserchess_engine::Options;
use leiserchess_lookahead::{DEFAULT_SEED, Error, Findings, Study, check_folder};

use super::perft::thread_pool;
use crate::arguments::{set_each, usable_cores};
use crate::failure::Failure;
use crate::output::exit_when_output_closes;

const MEASURING: &str = "Measuring";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    study: Subcommand,

    #[command(flatten)]
    common: Common,
}

#[derive(clap::Subcommand)]
#[command(subcommand_help_heading = "Studies", subcommand_value_name = "STUDY")]
enum Subcommand {
    /// Beal's model, in which positions are won or lost: the error at the root, by depth
    TwoValues(models::TwoValuesArgs),
    /// Minimax over real values seen through noise: three kinds of error, by depth
    RealValues(models::RealValuesArgs),
    /// One-player trees: wrong moves by branching, similarity and granularity
    Maximax(models::MaximaxArgs),
    /// Random mazes: wrong steps by search, heuristic and granularity
    Maze(models::MazeArgs),
    /// Leiserchess: the nodes that minimax, alpha-beta and scout need for the same value
    Nodes(game::NodesArgs),
    /// Leiserchess: how often a search throws away a solved position's result, by depth
    Endgames(game::EndgamesArgs),
}

#[derive(clap::Args)]
#[command(next_help_heading = "Every study")]
struct Common {
    /// Also write the tables as CSV and JSON, and the plots as SVG, to this folder
    #[arg(long, value_name = "DIR", global = true)]
    out: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,

    /// Seed of everything random
    #[arg(
        long,
        value_name = "N",
        global = true,
        default_value_t = DEFAULT_SEED,
        allow_negative_numbers = true
    )]
    seed: u64,

    /// Number of threads, which changes no result [default: the usable cores]
    #[arg(long, value_name = "N", global = true, allow_negative_numbers = true)]
    workers: Option<String>,
}

pub(crate) fn run(Args { study, common }: Args) -> Result<(), Failure> {
    let seed = common.seed;
    match study {
        Subcommand::TwoValues(args) => common.conduct(&args.study(seed)),
        Subcommand::RealValues(args) => common.conduct(&args.study(seed)),
        Subcommand::Maximax(args) => common.conduct(&args.study(seed)),
        Subcommand::Maze(args) => common.conduct(&args.study(seed)),
        Subcommand::Nodes(args) => common.conduct(&args.study(seed)?),
        Subcommand::Endgames(args) => common.conduct_by(&args.study(seed), game::run_endgames),
    }
}

impl Common {
    fn conduct<S: Study + Sync>(&self, study: &S) -> Result<(), Failure> {
        self.conduct_by(study, |study| {
            let _spinner = spinner(MEASURING);
            study.run()
        })
    }

    /// Refuses what it can before `run` starts.
    fn conduct_by<S: Study + Sync>(
        &self,
        study: &S,
        run: impl FnOnce(&S) -> Result<Findings, Error> + Send,
    ) -> Result<(), Failure> {
        let mut options = Options::default();
        options.workers = usable_cores();
        set_each(&mut options, [("threads", &self.workers)])?;
        let pool = thread_pool(options.workers).map_err(Failure::Other)?;
        pool.install(|| study.check())?;
        match &self.out {
            Some(folder) => check_folder::<S>(folder)?,
            None => exit_when_output_closes(),
        }

        let findings = pool.install(|| run(study))?;
        // The files come first, so that `| head` does not cost them; nor does their failure cost
        // the table.
        let written = self.out.as_ref().map(|folder| findings.write(folder));
        let shown = if self.json { say!("{}", findings.to_json()) } else { say!("{findings}") };
        for path in written.transpose()?.unwrap_or_default() {
            note!("Wrote {}", path.display());
        }
        shown
    }
}

/// An item of a list, which may be typed with spaces after its commas.
fn trimmed<T: FromStr>(text: &str) -> Result<T, T::Err> {
    text.trim().parse()
}

/// It is drawn only on a terminal, and is wiped when dropped.
fn spinner(task: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})");
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    let spinner = spinner.with_message(task).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(120));
    spinner
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if error.is_bad_input() { Self::bad_input(error) } else { Self::Other(error.to_string()) }
    }
}
