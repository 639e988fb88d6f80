//! `leiserchess solve`

mod answer;
mod upkeep;

use std::ffi::OsString;

use clap::builder::{OsStringValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use leiserchess_engine::Options;
use leiserchess_engine::board::Rules;
use leiserchess_engine::endgame::{Cache, Event, Material, Table};
use rayon::ThreadPool;

use super::perft::thread_pool;
use crate::arguments::{PositionArgs, RulesArgs, set_each, usable_cores};
use crate::failure::Failure;
use crate::output::exit_when_output_closes;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  leiserchess solve --fen \"ss7/8/8/8/8/8/8/7NN W\"")]
pub(crate) struct Args {
    /// Also give the result of every legal move
    #[arg(long, conflicts_with = "upkeep")]
    all_moves: bool,

    /// Folder that keeps the tables, or off [default: $LEISERCHESS_CACHE, or the user's cache folder]
    #[arg(long, value_name = "DIR|off", value_parser = OsStringValueParser::new().try_map(cache))]
    cache: Option<Cache>,

    /// Number of threads [default: the usable cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    workers: Option<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    upkeep: upkeep::Args,
}

fn cache(setting: OsString) -> Result<Cache, &'static str> {
    if setting.is_empty() { Err("give a folder, or off") } else { Ok(Cache::named(setting)) }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut options = Options::default();
    options.workers = usable_cores();
    set_each(&mut options, [("threads", &args.workers)])?;
    let options = args.rules.apply(options)?;
    let source = Source {
        rules: options.rules,
        cache: args.cache.unwrap_or_else(Cache::user),
        workers: options.workers,
    };
    exit_when_output_closes();
    if args.upkeep.is_wanted() {
        return args.upkeep.run(&source, args.json);
    }
    let game = args.position.game(&options)?;
    let answer = answer::Answer::find(&game, &source)?;
    match args.json {
        true => say!("{}", answer.as_json(args.all_moves)),
        false => answer.print(args.all_moves),
    }
}

/// Where tables come from.
struct Source {
    rules: Rules,
    cache: Cache,
    workers: usize,
}

impl Source {
    fn pool(&self) -> Result<ThreadPool, Failure> {
        thread_pool(self.workers).map_err(Failure::Other)
    }

    fn table(&self, material: Material) -> Result<Table, Failure> {
        if material == Material::Kings {
            return Ok(Table::load_or_build(self.rules, material, &self.cache, |_| {}));
        }
        let bar = Bar::new(format!("Solving the {} endgames", self.rules.edition));
        let on_event = |event| match event {
            Event::Progress(share) => bar.show(share),
            Event::Warning(text) => bar.0.suspend(|| note!("warning: {text}")),
            _ => {}
        };
        let pool = self.pool()?;
        Ok(pool.install(|| Table::load_or_build(self.rules, material, &self.cache, on_event)))
    }
}

/// A progress bar, which is drawn only on a terminal and is wiped when dropped.
struct Bar(ProgressBar);

impl Bar {
    const STEPS: u64 = 1000;

    fn new(title: String) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%")
            .expect("the template is valid");
        let bar = ProgressBar::new(Self::STEPS).with_style(style).with_message(title);
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    fn show(&self, share: f64) {
        self.0.set_position((share * Self::STEPS as f64) as u64);
    }
}
