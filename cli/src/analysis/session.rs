//! Games under review: which move is selected, and the analysis of each move so far.

use std::collections::HashMap;
use std::rc::Rc;

use leiserchess_engine::board::Game;
use leiserchess_engine::board::pgn::Record;
use leiserchess_engine::{Engine, Limits};

use super::move_analysis::{Judgement, MoveAnalysis};
use crate::failure::Failure;
use crate::game::engine_thread::{EngineThread, SearchHandle};
use crate::game::pgn_file::Games;
use crate::game::ply::Ply;
use crate::game::session::Humans;

pub(crate) struct AnalysedGame {
    /// Its place in the file, from 1.
    pub(crate) number: usize,
    pub(crate) record: Record,
    /// One entry for each move, `None` until the engine has analysed it.
    pub(crate) analyses: Vec<Option<MoveAnalysis>>,
}

impl AnalysedGame {
    fn read(games: &Games, index: usize) -> Self {
        let place = &games.places[index];
        let record = games.record(place);
        Self { number: place.number, analyses: vec![None; record.game().moves().len()], record }
    }

    /// How bad the move at `index` is, if it has been analysed and found bad.
    pub(crate) fn judgement(&self, index: usize) -> Option<Judgement> {
        self.analyses[index].as_ref()?.judgement
    }
}

pub(crate) struct AnalysisSession {
    games: Rc<Games>,
    /// The games that have been opened, by their index.
    opened: HashMap<usize, AnalysedGame>,
    /// The index of the open game.
    open: usize,
    /// Every ply of the open game.
    pub(crate) plies: Vec<Ply>,
    /// The open game, up to and including the selected move.
    pub(crate) game: Game,
    engine: EngineThread,
    limits: Limits,
    /// The running search, with the index of the move that it analyses.
    search: Option<(usize, SearchHandle<MoveAnalysis>)>,
}

impl AnalysisSession {
    /// Opens the last of `games` if `play` saved it, as that is the one just played, and otherwise the
    /// first.
    pub(crate) fn new(games: Rc<Games>, engine: Engine, limits: Limits) -> Result<Self, Failure> {
        let last = games.places.len() - 1;
        let open = if Humans::of(&games.record(&games.places[last])).is_some() { last } else { 0 };
        let first = AnalysedGame::read(&games, open);
        let (plies, game) = (Ply::all(first.record.game()), first.record.game_before(0));
        let (opened, engine) = (HashMap::from([(open, first)]), EngineThread::new(engine)?);
        Ok(Self { games, opened, open, plies, game, engine, limits, search: None })
    }

    pub(crate) fn open_game(&self) -> &AnalysedGame {
        &self.opened[&self.open]
    }

    pub(crate) fn game_count(&self) -> usize {
        self.games.places.len()
    }

    /// Whether a person played Black against a program in the open game.
    pub(crate) fn is_blacks_game(&self) -> bool {
        Humans::of(&self.open_game().record) == Some(Humans::Black)
    }

    /// The index of the selected move; `None` at the start position.
    pub(crate) fn current(&self) -> Option<usize> {
        self.game.moves().len().checked_sub(1)
    }

    /// The analysis of the selected move, once there is one.
    pub(crate) fn analysis(&self) -> Option<&MoveAnalysis> {
        self.open_game().analyses[self.current()?].as_ref()
    }

    /// The move that the engine would play in place of the selected one.
    pub(crate) fn best_ply(&self) -> Option<Ply> {
        let before = self.open_game().record.game_before(self.current()?);
        Ply::preview(&before, self.analysis()?.line[0]).ok()
    }

    /// The index of the nearest mistake or blunder after the selected move, or before it.
    pub(crate) fn find_mistake(&self, is_forward: bool) -> Option<usize> {
        let is_mistake = |&index: &_| self.open_game().judgement(index) >= Some(Judgement::Mistake);
        let mut mistakes = (0..self.plies.len()).filter(is_mistake);
        match is_forward {
            true => mistakes.find(|&index| Some(index) > self.current()),
            false => mistakes.rfind(|&index| Some(index) < self.current()),
        }
    }

    /// Selects the position after this many plies, or the last one.
    pub(crate) fn go_to(&mut self, plies: usize) {
        self.game = self.open_game().record.game_before(plies);
    }

    /// Opens the game that is `by` places on, wrapping around.
    pub(crate) fn switch_game(&mut self, by: isize) {
        self.open = (self.open as isize + by).rem_euclid(self.game_count() as isize) as usize;
        self.opened.entry(self.open).or_insert_with(|| AnalysedGame::read(&self.games, self.open));
        (self.plies, self.search) = (Ply::all(self.open_game().record.game()), None);
        self.go_to(0);
    }

    /// Stores the result of a finished search, and starts the next. It never waits.
    pub(crate) fn poll(&mut self) -> Result<(), Failure> {
        if let Some((index, search)) = &self.search {
            let Some(analysis) = search.poll()? else { return Ok(()) };
            self.opened.entry(self.open).and_modify(|game| game.analyses[*index] = Some(analysis));
        }
        self.search = self.analyse_next();
        Ok(())
    }

    /// Starts a search of the first move without an analysis, counting from the selected one.
    fn analyse_next(&self) -> Option<(usize, SearchHandle<MoveAnalysis>)> {
        let (open, from) = (self.open_game(), self.current().unwrap_or(0));
        let mut order = (from..self.plies.len()).chain(0..from);
        let index = order.find(|&index| open.analyses[index].is_none())?;
        let (before, mv, limits) =
            (open.record.game_before(index), self.plies[index].mv, self.limits);
        let search = self.engine.start(move |engine, control, send| {
            MoveAnalysis::search(engine, control, &before, mv, &limits).map(send)
        });
        Some((index, search))
    }
}
