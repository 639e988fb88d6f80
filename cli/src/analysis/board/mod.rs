//! The analysis board: games whose variations are edited, and the engine's lines for the position
//! in view. Its screen and its line mode both drive it.

mod command;
mod editor;
mod game_tree;
mod live;
mod saving;

use std::rc::Rc;

use leiserchess_engine::board::pgn::Record;
use leiserchess_engine::board::{Game, Move};
use leiserchess_engine::{Engine, Level, Limits, Options};

pub(crate) use command::Command;
pub(crate) use editor::Editor;
pub(crate) use game_tree::GameTree;
pub(crate) use live::LiveAnalysis;

use crate::failure::Failure;
use crate::game::clocks::Clocks;
use crate::game::opponent::{DEFAULT_LEVEL, Opponent};
use crate::game::pgn_file::{Games, Place};
use crate::game::session::{GameSession, Humans, new_record};
use saving::Destination;

/// A sentence for the user, which may be empty: what was done, or why nothing was.
pub(crate) type Reply = Result<String, String>;

pub(crate) struct AnalysisBoard {
    /// The games that have been opened, in the order of their numbers. Never empty.
    games: Vec<GameTree>,
    /// The file that the board began with. Each of its games is read when it is first opened.
    source: Option<Rc<Games>>,
    /// The index of the open game.
    open: usize,
    /// The open game, up to the position in view.
    game: Game,
    /// The game that `play` last sent here, and its number.
    in_play: Option<(Record, usize)>,
    destination: Destination,
    pub(crate) engine: LiveAnalysis,
    /// The options of the opponent in a game from here.
    options: Options,
    pub(crate) level: Level,
}

impl AnalysisBoard {
    /// A board with one game. The engine starts when first asked.
    pub(crate) fn new(tree: GameTree, options: Options, limits: Limits) -> Self {
        let (game, engine) = (tree.game(), LiveAnalysis::new(options.clone(), limits));
        let (destination, level, games) = (Destination::default(), DEFAULT_LEVEL, vec![tree]);
        Self {
            games,
            source: None,
            open: 0,
            game,
            in_play: None,
            destination,
            engine,
            options,
            level,
        }
    }

    /// A board with the games of a file, which `save` writes to. The first is open.
    pub(crate) fn of_file(games: Rc<Games>, options: Options, limits: Limits) -> Self {
        let destination = Destination::source(&games.file.path);
        let first = read_game(&games, &games.places[0], &destination);
        Self { source: Some(games), destination, ..Self::new(first, options, limits) }
    }

    /// The numbers of all games, opened or not. Some come twice.
    fn numbers(&self) -> impl Iterator<Item = usize> {
        let stored = self.source.iter().flat_map(|games| &games.places).map(|place| place.number);
        stored.chain(self.games.iter().map(|game| game.number))
    }

    pub(crate) fn tree(&self) -> &GameTree {
        &self.games[self.open]
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn has_other_games(&self) -> bool {
        self.numbers().any(|number| number != self.tree().number)
    }

    /// Whose move it is or how the game has ended, as a sentence.
    pub(crate) fn status(&self) -> String {
        match self.game.outcome() {
            Some(outcome) => format!("{}, {outcome}.", outcome.result()),
            None => format!("{} to move.", self.game.board().mover()),
        }
    }

    pub(crate) fn poll_engine(&mut self) -> Result<(), Failure> {
        self.engine.poll(&self.game)
    }

    pub(crate) fn wait_for_engine(&mut self) -> Result<(), Failure> {
        self.engine.finish(&self.game)
    }

    /// Walks or edits the open game. Then the engine turns to the new position, and with `--save`,
    /// a change is saved.
    pub(crate) fn update(&mut self, change: impl FnOnce(&mut GameTree) -> Reply) -> Reply {
        let reply = change(&mut self.games[self.open]);
        let game = self.tree().game();
        if game != self.game {
            self.game = game;
            self.engine.stop();
        }
        self.autosave();
        reply
    }

    pub(crate) fn play(&mut self, mv: Move) -> Reply {
        self.update(|tree| tree.play(mv))
    }

    fn open_at(&mut self, index: usize) -> Reply {
        self.open = index;
        self.update(|_| Ok(String::new()))
    }

    fn open_next(&mut self) -> Reply {
        let open = self.tree().number;
        let others = self.numbers().filter(|&number| number != open);
        let next = others.min_by_key(|&number| (number < open, number));
        self.open_number(next.ok_or("There is no other game.")?)
    }

    fn open_number(&mut self, number: usize) -> Reply {
        let index = self.games.binary_search_by_key(&number, |game| game.number).or_else(|index| {
            let stored = self.source.as_ref().and_then(|games| Some((games, games.place(number)?)));
            let (games, place) =
                stored.ok_or(format!("There is no game {number} on the board."))?;
            self.games.insert(index, read_game(games, place, &self.destination));
            Ok::<_, String>(index)
        });
        self.open_at(index?)
    }

    /// Opens the game with this number, after so many `plies` of its main line.
    pub(crate) fn show(&mut self, number: usize, plies: usize) {
        if self.open_number(number).is_ok() {
            let _ = self.update(|tree| tree.go_to_ply(plies));
        }
    }

    /// Shows a game that is being played. Of its earlier states, those with edits stay.
    pub(crate) fn show_game_in_play(&mut self, record: &Record, plies: usize) {
        if self.in_play.as_ref().is_none_or(|(known, _)| known != record) {
            self.games.retain(GameTree::is_edited);
            self.in_play = Some((record.clone(), self.next_number()));
            self.games.push(GameTree::new(self.next_number(), record));
        }
        self.show(self.in_play.as_ref().map_or(0, |&(_, number)| number), plies);
    }

    fn next_number(&self) -> usize {
        self.numbers().max().map_or(1, |last| last + 1)
    }

    /// Opens a new game at `start`. The open one stays, unless there is nothing in it to keep.
    pub(crate) fn set_up(&mut self, start: Game) -> Reply {
        let left = self.tree().number;
        if self.tree().is_blank() {
            self.in_play.take_if(|(_, number)| *number == left);
            self.games[self.open] = GameTree::set_up(left, start);
            return self.update(|_| Ok("This position begins a new game.".to_owned()));
        }
        self.games.push(GameTree::set_up(self.next_number(), start));
        self.open_at(self.games.len() - 1)?;
        Ok(format!("This position begins a new game. Type `game {left}` for the one before."))
    }

    /// A game from the position in view, in which a person has the move against the engine.
    /// `level` is as typed, and may be empty.
    pub(crate) fn play_from_here(&mut self, level: &str) -> Result<GameSession, String> {
        if let Some(outcome) = self.game.outcome() {
            return Err(format!("The game is over here: {outcome}."));
        }
        if !level.is_empty() {
            self.level = level.parse().map_err(|why| format!("{why}."))?;
        }
        self.engine.stop();
        let mut options = self.options.clone();
        options.multipv = 1;
        let engine = Engine::new(options).map_err(Failure::from);
        let opponent = engine.and_then(|engine| Opponent::new(engine, self.level, None, vec![]));
        let opponent = opponent.map_err(|failure| format!("{}.", in_words(failure)))?;
        let humans = Humans::only(self.game.board().mover());
        Ok(GameSession::new(
            new_record(self.game.clone()),
            humans,
            opponent,
            Clocks::new(None),
            None,
        ))
    }

    /// Adds the moves of a game from [`Self::play_from_here`], and goes to its end.
    pub(crate) fn add_played(&mut self, played: &GameSession) -> Reply {
        self.update(|tree| tree.add_line(played.game().moves()))
    }
}

fn read_game(games: &Games, place: &Place, destination: &Destination) -> GameTree {
    let mut tree = GameTree::new(place.number, &games.record(place));
    tree.in_file = destination.is_source.then(|| games.file.saved(place));
    tree
}

/// The message of a failure that need not end the program.
fn in_words(failure: Failure) -> String {
    match failure {
        Failure::BadInput(message) | Failure::Other(message) => message,
        Failure::OutputClosed => "the output is closed".to_owned(),
    }
}
