//! `leiserchess lookahead`

mod game;
mod models;
mod parameters;

use std::path::PathBuf;

use leiserchess_engine::endgame::{Cache, Event, Material, Table};
use leiserchess_lookahead::{Endgames, Error, Study, StudyResults, check_folder};

use crate::arguments::flags::with_help;
use crate::arguments::{JsonArg, SeedArg, ThreadArgs};
use crate::failure::Failure;
use crate::output::exit_when_output_closes;
use crate::{progress, threads};

const WORKERS_HELP: &str = "Number of threads, which changes no result [default: the usable cores]";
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
#[command(next_help_heading = "Every study", mut_args = |flag| flag.global(true))]
#[command(mut_args = with_help("workers", WORKERS_HELP))]
struct Common {
    /// Also write the tables as CSV and JSON, and the plots as SVG, to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: JsonArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub(crate) fn run(Args { study, common }: Args) -> Result<(), Failure> {
    let pool = threads::pool(common.threads.options()?.workers).map_err(Failure::Other)?;
    let seed = common.seed.seed;
    let findings = pool.install(|| match study {
        Subcommand::TwoValues(args) => common.check_and_run(&args.study(seed), measure),
        Subcommand::RealValues(args) => common.check_and_run(&args.study(seed), measure),
        Subcommand::Maximax(args) => common.check_and_run(&args.study(seed), measure),
        Subcommand::Maze(args) => common.check_and_run(&args.study(seed), measure),
        Subcommand::Nodes(args) => common.check_and_run(&args.study_of_position(seed)?, measure),
        Subcommand::Endgames(args) => {
            common.check_and_run(&args.study_of_edition(seed), measure_endgames)
        }
    })?;
    // Write the files before printing, as a closed pipe (`| head`) ends the command. If they can't
    // be written, the table is still printed.
    let written = common.out.as_ref().map(|folder| findings.write(folder));
    let shown =
        if common.output.json { say!("{}", findings.to_json()) } else { say!("{findings}") };
    for path in written.transpose()?.unwrap_or_default() {
        note!("Wrote {}", path.display());
    }
    shown
}

impl Common {
    /// Checks the parameters and the output folder first, as `run` may take long.
    fn check_and_run<S: Study>(
        &self,
        study: &S,
        run: fn(&S) -> Result<StudyResults, Error>,
    ) -> Result<StudyResults, Failure> {
        study.check()?;
        match &self.out {
            Some(folder) => check_folder::<S>(folder)?,
            None => exit_when_output_closes(),
        }
        Ok(run(study)?)
    }
}

fn measure(study: &impl Study) -> Result<StudyResults, Error> {
    let _spinner = progress::spinner(MEASURING);
    study.run()
}

fn measure_endgames(study: &Endgames) -> Result<StudyResults, Error> {
    let spinner = progress::spinner("Solving the endgame");
    let (rules, material) = (study.edition.into(), Material::KingsAndPawn);
    let table = Table::load_or_build(rules, material, &Cache::user(), |event| {
        if let Event::Warning(text) = event {
            progress::warn(&spinner, &text);
        }
    });
    spinner.set_message(MEASURING);
    study.run_with(&table)
}
