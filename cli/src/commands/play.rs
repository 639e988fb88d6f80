//! `leiserchess play`

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Instant;

use leiserchess_engine::board::pgn::Record;
use leiserchess_engine::{Level, Options};
use leiserchess_support::shell;

use super::analyse::{default_limits, print_unsaved, with_several_lines};
use crate::analysis::board::{AnalysisBoard, GameTree};
use crate::arguments::{EngineArgs, FlagValues, GameArgs, LimitArgs, with_limits_heading};
use crate::engine::{self, playing_options};
use crate::failure::Failure;
use crate::game::clocks::{Clocks, TimeControl};
use crate::game::opponent::{DEFAULT_LEVEL, Opponent, TOP_LEVEL};
use crate::game::pgn_file::PgnFile;
use crate::game::save_file::SaveFile;
use crate::game::session::{GameSession, Humans, TIME_CONTROL, ending, new_record};
use crate::game::setup::SavedSetup;
use crate::output::exit_when_output_closes;
use crate::screens::play::PlayScreen;
use crate::screens::theme::DisplayArgs;
use crate::screens::with_board::WithBoard;
use crate::screens::{line_mode, terminal};
use crate::threads::usable_cores;

#[derive(clap::Args)]
#[command(mut_args = with_limits_heading("Limits of each engine move (by default, the level's)"))]
pub(crate) struct Args {
    /// The sides that people play; the engine plays the rest [default: white]
    #[arg(long, value_name = "SIDES", ignore_case = true)]
    human: Option<Humans>,

    /// From 1, for a first game, to 8, full strength, or a half such as 3.5 [default: 2; 8 if a limit is given]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    level: Option<Level>,

    /// Give each side this time, and any increment, such as 5m+3s [default: no limit]
    #[arg(long, value_name = "TIME[+INC]", allow_hyphen_values = true)]
    clock: Option<TimeControl>,

    /// Save the game as PGN after every move, after any games that the file holds
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Go on with a saved game, and keep saving it there unless --save says otherwise
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    resume: Option<PathBuf>,

    /// Which game of that file to resume, from 1 [default: the last]
    #[arg(long, value_name = "N", requires = "resume")]
    game: Option<usize>,

    #[command(flatten)]
    start: GameArgs,

    #[command(flatten)]
    display: DisplayArgs,

    #[command(flatten)]
    limits: Option<LimitArgs>,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    flags: FlagValues,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let (mut session, mut board, warnings) = args.session()?;
    warnings.iter().for_each(|warning| note!("warning: {warning}"));
    // A resumed game's own file is left as it is until something happens.
    if args.resume.is_none() || args.save.is_some() {
        session.save();
    }
    let played = match args.display.theme() {
        None => {
            exit_when_output_closes();
            line_mode::play::run(&mut session, Some(&mut board))
        }
        Some(theme) => {
            let mut both = WithBoard::new(PlayScreen::new(session, Instant::now()), board);
            both.screen.warn(&warnings);
            let shown = terminal::run(&mut both, theme);
            (session, board) = (both.screen.session, both.analysis.into_board());
            shown.and_then(|()| print_summary(&session))
        }
    };
    let played = print_unsaved(&board).and(played);
    if session.save_error.is_some() {
        session.save();
    }
    if let Some(error) = &session.save_error {
        let record = session.record().to_string();
        return Err(Failure::Other(format!("{error}\nThis is the game:\n\n{}", record.trim_end())));
    }
    played
}

/// After the screen has closed, prints the game, or the command that resumes or reviews it.
fn print_summary(session: &GameSession) -> Result<(), Failure> {
    if session.plies().is_empty() {
        return Ok(());
    }
    match (&session.file, ending(session.record())) {
        (None, _) => say!("{}", session.record().to_string().trim_end()),
        (Some(_), _) if session.save_error.is_some() => Ok(()),
        (Some(file), Some(ending)) => {
            say!("{ending}\nTo go through the game: leiserchess review {}", naming_game(file))
        }
        (Some(file), None) => say!("To go on: leiserchess play --resume {}", naming_game(file)),
    }
}

/// The arguments that name the saved game. A file's last game is the default.
fn naming_game(file: &SaveFile) -> String {
    let number = file.saved.as_ref().map(|saved| saved.number);
    let flag = number
        .filter(|&number| Some(number) != file.count())
        .map(|number| format!(" --game {number}"));
    shell::argument(&file.name) + &flag.unwrap_or_default()
}

/// The game to play, its file, and any warnings from reading that.
type Start = (Record, Option<SaveFile>, Vec<String>);

impl Args {
    /// The options before any flag or record has changed them.
    fn default_options(&self) -> Result<Options, Failure> {
        let mut options = playing_options();
        options.set("ownbook", "true").map_err(Failure::bad_input)?;
        options.workers = usable_cores();
        // On the full screen the seed is random, for varied openings. Scripts get repeatable games.
        if self.display.theme().is_some() {
            options.seed = RandomState::new().hash_one(());
        }
        Ok(options)
    }

    fn apply_flags(&self, before: Options) -> Result<Options, Failure> {
        let workers = before.workers;
        let mut options = self.engine.apply(before)?;
        if self.flags.given("workers simulate").is_empty() {
            options.workers = workers;
        }
        self.start.rules.apply(options)
    }

    /// The session, its analysis board and its warnings. A flag overrides what a resumed record says.
    pub(crate) fn session(&self) -> Result<(GameSession, AnalysisBoard, Vec<String>), Failure> {
        let defaults = self.default_options()?;
        let limits = self.limits.as_ref().map(LimitArgs::limits).transpose()?;
        let (record, file, mut warnings) = self.start(&self.apply_flags(defaults.clone())?)?;

        let (mut saved, mut options) = (SavedSetup::new(&record), defaults.clone());
        saved.restore_options(&mut options);
        let options = self.apply_flags(options)?;
        let chosen = saved.options_to_keep(&options, &defaults);
        let level = self.start.rules.sets("level").then_some(options.level).or(self.level);
        let (level, limits) = match (level, limits) {
            (None, None) => (saved.level(), saved.limits()),
            given => given,
        };
        let level = level.unwrap_or(if limits.is_some() { TOP_LEVEL } else { DEFAULT_LEVEL });
        let saved_clock = record.tag(TIME_CONTROL).and_then(TimeControl::from_tag);
        let clocks = match self.clock {
            None => Clocks::resumed(saved.time_control(), &record),
            same if same == saved_clock => Clocks::resumed(same, &record),
            other => Clocks::new(other),
        };
        warnings.extend(saved.warnings);

        let humans = self.human.or(Humans::of(&record)).unwrap_or(Humans::White);
        let (tree, lines) = (GameTree::new(1, &record), with_several_lines(options.clone()));
        let mut board = AnalysisBoard::new(tree, lines, default_limits(&self.display));
        board.level = level;
        let opponent = Opponent::new(engine::start(options)?, level, limits, chosen)?;
        Ok((GameSession::new(record, humans, opponent, clocks, file), board, warnings))
    }

    fn start(&self, options: &Options) -> Result<Start, Failure> {
        let open = |path: &PathBuf| SaveFile::open(path, options.rules);
        let Some(source) = &self.resume else {
            let record = new_record(self.start.game(options)?);
            return Ok((record, self.save.as_ref().map(open).transpose()?, Vec::new()));
        };
        let games = PgnFile::read(source, options.rules, self.start.rules.names_edition())?;
        let game = games.game(self.game.unwrap_or_else(|| games.count()))?;
        let record = game.record.map_err(Failure::BadInput)?;
        let mut file = open(self.save.as_ref().unwrap_or(source))?;
        file.saved = file.is(source).then(|| games.saved(&game.place));
        Ok((record, Some(file), game.warnings))
    }
}
