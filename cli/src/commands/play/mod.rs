//! `leiserchess play`

mod app;
mod clocks;
mod controls;
mod entry;
pub(super) mod files;
mod lines;
mod opponent;
pub(super) mod session;
#[cfg(test)]
mod tests;
pub(super) mod thinker;
mod view;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Instant;

use leiserchess_engine::board::Game;
use leiserchess_engine::board::pgn::Record;
use leiserchess_engine::{Limits, Options};

use self::clocks::{Clocks, TimeControl};
use self::files::SaveFile;
use self::opponent::{DEFAULT_LEVEL, Opponent, TOP_LEVEL};
use self::session::{Humans, Session, ending, new_record};
use crate::arguments::{LimitArgs, PositionArgs, RulesArgs, SearchArgs, WorkerArgs, strongest};
use crate::diagram::ply::Ply;
use crate::diagram::screen::{self, DisplayArgs};
use crate::failure::Failure;
use crate::output::grouped;

#[derive(clap::Args)]
#[command(mut_args = with_limits_heading("Limits of each engine move (by default, the level's)"))]
pub(crate) struct Args {
    /// The sides that people play; the engine plays the rest [default: white]
    #[arg(long, value_name = "SIDES", ignore_case = true)]
    human: Option<Humans>,

    /// From 1, for a first game, to 8, full strength [default: 2; 8 if a limit is given]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(TOP_LEVEL)))]
    level: Option<u8>,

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
    rules: RulesArgs,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    display: DisplayArgs,

    #[command(flatten)]
    limits: Option<LimitArgs>,

    #[command(flatten)]
    workers: WorkerArgs,

    #[command(flatten)]
    search: SearchArgs,
}

/// The shared heading of the limits names a default that doesn't hold in every command.
pub(super) fn with_limits_heading(heading: &'static str) -> impl FnMut(clap::Arg) -> clap::Arg {
    move |arg| match arg.get_help_heading().is_some_and(|old| old.starts_with("Limits")) {
        true => arg.help_heading(heading),
        false => arg,
    }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut session = args.session()?;
    // A resumed game's own file is left as it is until something happens.
    if args.resume.is_none() || args.save.is_some() {
        session.save();
    }
    let played = match args.display.look() {
        None => lines::run(&mut session),
        Some(look) => screen::run(&mut app::App::new(&mut session, Instant::now()), look)
            .and_then(|()| say_farewell(&session)),
    };
    if session.save_error.is_some() {
        session.save();
    }
    if let Some(error) = &session.save_error {
        let record = session.record().to_string();
        return Err(Failure::Other(format!("{error}\nThis is the game:\n\n{}", record.trim_end())));
    }
    played
}

/// The screen is gone, so this leaves what is needed to come back to the game.
fn say_farewell(session: &Session) -> Result<(), Failure> {
    if session.plies().is_empty() {
        return Ok(());
    }
    match (&session.file, ending(session.record())) {
        (None, _) => say!("{}", session.record().to_string().trim_end()),
        (Some(_), _) if session.save_error.is_some() => Ok(()),
        (Some(file), Some(ending)) => {
            say!("{ending}\nTo go through the game: leiserchess review {}", file.name.display())
        }
        (Some(file), None) => say!("To go on: leiserchess play --resume {}", file.name.display()),
    }
}

impl Args {
    fn options(&self) -> Result<Options, Failure> {
        let mut options = strongest();
        options.set("ownbook", "true").map_err(Failure::bad_input)?;
        // A person wants a new opening each time, and a script the same game.
        if self.display.look().is_some() {
            options.seed = RandomState::new().hash_one(());
        }
        self.rules.apply(self.workers.apply(self.search.apply(options)?)?)
    }

    fn session(&self) -> Result<Session, Failure> {
        let options = self.options()?;
        let limits = self.limits.as_ref().map(LimitArgs::limits).transpose()?;
        let (record, file) = self.record_and_file(&options)?;

        // Only a record that was saved here says how it was being played.
        let humans = Humans::of(&record);
        let saved = |tag| record.tag(tag).filter(|_| humans.is_some());
        let level = saved("Level").and_then(|level| level.parse().ok());
        let level = level.filter(|level| (1..=TOP_LEVEL).contains(level));
        let level = self.level.or(limits.map(|_| TOP_LEVEL)).or(level).unwrap_or(DEFAULT_LEVEL);
        let clocks = match self.clock {
            Some(control) => Clocks::new(Some(control)),
            None => Clocks::resumed(saved("TimeControl").and_then(TimeControl::from_tag), &record),
        };
        let humans = self.human.or(humans).unwrap_or(Humans::White);
        Ok(Session::new(record, humans, Opponent::new(options, level, limits)?, clocks, file))
    }

    fn record_and_file(&self, options: &Options) -> Result<(Record, Option<SaveFile>), Failure> {
        let open = |path: &PathBuf| SaveFile::open(path, options.rules);
        let Some(source) = &self.resume else {
            let record = new_record(self.position.game(options)?);
            return Ok((record, self.save.as_ref().map(open).transpose()?));
        };
        let mut games = files::read(source, options.rules, self.rules.names_edition(), self.game)?;
        let game = games.pop().expect("a file is read only if it has a game");
        let record = game.record.map_err(Failure::BadInput)?;
        let mut file = open(self.save.as_ref().unwrap_or(source))?;
        file.replace_next(file.is(source).then_some(game.text));
        Ok((record, Some(file)))
    }
}

/// A person's move, or a sentence on what is wrong with it.
fn read_move(game: &Game, text: &str) -> Result<Ply, String> {
    // People write `d3 d4` and `d3-d4` too.
    let joined = text.replace([' ', '-'], "").parse().ok();
    let made = joined.map_or_else(|| text.trim().parse(), Ok).map_err(|why| format!("{why}."))?;
    Ply::preview(game, made).map_err(|why| format!("{made} is illegal: {why}."))
}

/// What a move would do, in a sentence or two.
fn forecast(game: &Game, ply: &Ply) -> String {
    let victims = ply.victims_in_words().unwrap_or_else(|| "nothing".to_owned());
    let mut after = game.clone();
    let goes_on = after.play(ply.made).is_ok() && after.outcome().is_none();
    let is_exposed = goes_on && after.board().target(!ply.mover) == after.board().king(ply.mover);
    let loses_piece = ply.victims().iter().any(|(_, piece)| piece.color() == ply.mover);
    let warning = match (is_exposed, loses_piece) {
        (true, _) => " It leaves your King in the enemy's beam!",
        (false, true) => " You would lose a piece!",
        (false, false) => "",
    };
    format!("{} would zap {victims}.{warning}", ply.made)
}

/// Such as `depth 6` or `2s`.
pub(super) fn limits_in_words(limits: &Limits) -> String {
    let depth = limits.depth.map(|depth| format!("depth {depth}"));
    let time = limits.time.map(|time| humantime::format_duration(time).to_string());
    let nodes = limits.nodes.map(|nodes| format!("{} nodes", grouped(nodes)));
    [depth, time, nodes].into_iter().flatten().collect::<Vec<_>>().join(", ")
}
