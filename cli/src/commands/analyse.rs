//! `leiserchess analyse`

use std::path::PathBuf;
use std::rc::Rc;

use leiserchess_engine::{Level, Limits, Options};

use crate::analysis::board::{AnalysisBoard, GameTree, LiveAnalysis};
use crate::arguments::{EngineArgs, GameArgs, LimitArgs, with_limits_heading};
use crate::engine::{self, playing_options};
use crate::failure::Failure;
use crate::game::opponent::DEFAULT_LEVEL;
use crate::game::pgn_file::{Faults, Games, PgnFile};
use crate::output::exit_when_output_closes;
use crate::screens::analysis::AnalysisScreen;
use crate::screens::theme::DisplayArgs;
use crate::screens::{line_mode, terminal};

/// Line mode waits for the engine, so there it needs a limit.
const LINE_MODE_DEPTH: u32 = 6;

#[derive(clap::Args)]
#[command(mut_args = with_limits_heading(
    "Limits of each search (by default, none; in line mode, depth 6)"
))]
pub(crate) struct Args {
    /// A PGN file of one game or many; it changes only when you save
    #[arg(conflicts_with_all = ["fen", "moves"])]
    file: Option<PathBuf>,

    /// Take only this game of the file, from 1
    #[arg(long, value_name = "N", requires = "file")]
    game: Option<usize>,

    /// Save the analysis as PGN after every change, and keep any other games that the file holds
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// The engine's level, from 1 to 8, when you play from a position; it analyses at full strength
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LEVEL, allow_negative_numbers = true)]
    level: Level,

    #[command(flatten)]
    start: GameArgs,

    #[command(flatten)]
    display: DisplayArgs,

    #[command(flatten)]
    limits: Option<LimitArgs>,

    #[command(flatten)]
    engine: EngineArgs,
}

/// A broken game doesn't keep the others from being analysed, but fails the command at the end.
pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let (mut board, faults) = args.board()?;
    faults.warnings().iter().for_each(|warning| note!("warning: {warning}"));
    let shown = match args.display.theme() {
        None => {
            exit_when_output_closes();
            line_mode::analysis::run(&mut board)
        }
        Some(theme) => {
            let mut screen = AnalysisScreen::new(board);
            screen.warn(&[faults.warnings(), faults.errors()].concat());
            let shown = terminal::run(&mut screen, theme);
            board = screen.into_board();
            shown
        }
    };
    print_unsaved(&board).and(shown).and(faults.fail_on_errors())
}

/// The limits of the board's searches, if the user gave none.
pub(super) fn default_limits(display: &DisplayArgs) -> Limits {
    display.theme().map_or(Limits::depth(LINE_MODE_DEPTH), |_| Limits::default())
}

/// The options of a command that leads to the board, with the board's number of lines.
pub(super) fn with_several_lines(mut options: Options) -> Options {
    options.multipv = options.multipv.max(LiveAnalysis::LINES);
    options
}

/// Prints the games that no file holds as they now are, so that leaving never loses them.
pub(super) fn print_unsaved(board: &AnalysisBoard) -> Result<(), Failure> {
    for game in board.unsaved() {
        say!("\n{}", game.moves().record().to_string().trim_end())?;
    }
    let error = board.save_error().filter(|_| board.unsaved().next().is_some());
    error.map_or(Ok(()), |error| Err(Failure::Other(error.to_owned())))
}

impl Args {
    /// The board, and what is wrong with the games of its file.
    pub(crate) fn board(&self) -> Result<(AnalysisBoard, Faults), Failure> {
        let (rules, defaults) = (&self.start.rules, with_several_lines(playing_options()));
        let options = rules.apply(self.engine.apply(defaults)?)?;
        let limits = self.limits.as_ref().map(LimitArgs::limits).transpose()?;
        let limits = limits.unwrap_or_else(|| default_limits(&self.display));
        let level = if rules.sets("level") { options.level } else { self.level };
        let (mut board, faults) = match &self.file {
            Some(path) => {
                let file = PgnFile::read(path, options.rules, rules.names_edition())?;
                let (games, faults) =
                    Games::list(file, self.game, GameTree::unplayable_variations)?;
                (AnalysisBoard::of_file(Rc::new(games), options, limits), faults)
            }
            None => {
                let tree = GameTree::of_game(1, self.start.game(&options)?);
                (AnalysisBoard::new(tree, options, limits), Faults::default())
            }
        };
        board.level = level;
        self.save.iter().try_for_each(|path| board.keep_saving(path))?;
        board.engine.start_with(engine::start)?;
        Ok((board, faults))
    }
}
