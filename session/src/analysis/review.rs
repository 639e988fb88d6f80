//! Reviewing: the analysis board stays on the main line, while the engine judges each of its moves.

use leiserchess_engine::Limits;
use leiserchess_engine::board::pgn::Record;
use leiserchess_engine::board::{Color, Game, Move};
use leiserchess_support::error::Error;

use super::annotation::without_review;
use super::board::AnalysisBoard;
use super::move_analysis::{Judgement, MoveAnalysis};
use super::opinions::MainMove;
use super::report::PlayerReport;
use super::retry::Retry;
use crate::analyst::Analyst;
use crate::command::Command;
use crate::describe;
use crate::engine_thread::{EngineThread, SearchHandle};
use crate::event::{Event, Reply, not_here};
use crate::geometry::SIDES;
use crate::ply::Ply;
use crate::record::{Humans, ending};
use crate::view::{Activity, LegalMove, ListedMove, Opinion, ReviewView, View};
use crate::words::spaced;

/// The depth to which a review searches, unless the user gives a limit.
pub const REVIEW_DEPTH: u32 = 6;

/// A review's own state. The games, the position in view and the opinions belong to the board.
pub(crate) struct Review {
    engine: EngineThread<Analyst>,
    limits: Limits,
    /// The running search, with the index of the move that it judges.
    search: Option<(usize, SearchHandle<MoveAnalysis>)>,
    /// The board's open game as a record. It can't change until the user leaves the review.
    record: Record,
    /// Whether the engine's choice is shown in place of the played move.
    shows_best: bool,
    retry: Option<Retry>,
    /// The game's number and the count of plies to come back to after a visit to the board.
    left_at: (usize, usize),
}

impl Review {
    pub(crate) fn new(
        board: &AnalysisBoard,
        analyst: Analyst,
        limits: Limits,
    ) -> Result<Self, Error> {
        let (engine, record) = (EngineThread::new(analyst)?, board.tree().moves().record());
        let (search, shows_best, retry, left_at) = Default::default();
        Ok(Self { engine, limits, search, record, shows_best, retry, left_at })
    }

    pub(crate) fn pause(&mut self, board: &AnalysisBoard) {
        (self.search, self.left_at) = (None, (board.tree().number, board.game().moves().len()));
    }

    pub(crate) fn resume(&mut self, board: &mut AnalysisBoard) {
        board.show(self.left_at.0, self.left_at.1);
        (self.record, self.shows_best, self.retry) = (board.tree().moves().record(), false, None);
    }

    pub(crate) fn execute(&mut self, command: Command, board: &mut AnalysisBoard) -> Reply {
        let plies = board.game().moves().len();
        let is_mistake = |main: &MainMove| main.judgement() >= Some(Judgement::Mistake);
        let line = &board.tree().main_line;
        let mut mistakes = (1..line.len() + 1).filter(|&after| is_mistake(&line[after - 1]));
        let no_mistake = "No further mistake has been found that way.";
        let target = match command {
            Command::Back => plies.saturating_sub(1),
            Command::Next => plies + 1,
            Command::Start => 0,
            Command::End => usize::MAX,
            Command::GoTo(plies) => plies,
            Command::NextMistake => mistakes.find(|&after| after > plies).ok_or(no_mistake)?,
            Command::PreviousMistake => mistakes.rfind(|&after| after < plies).ok_or(no_mistake)?,
            Command::ShowBest => {
                analysis_in_view(board).ok_or("First go to a move that has been judged.")?;
                (self.shows_best, self.retry) = (!self.shows_best, None);
                return Ok(Event::SILENT);
            }
            Command::Retry => {
                let index = plies.checked_sub(1).ok_or("First go to the move to try again.")?;
                let (before, number) =
                    (self.record.game_before(index), self.record.move_number(index).0);
                (self.shows_best, self.retry) = (false, Some(Retry::new(before, number)));
                return Ok(Event::SILENT);
            }
            Command::Move(text) if let Some(retry) = &mut self.retry => {
                retry.attempt(&text, |before, mv| judge(&self.engine, before, mv, self.limits))?;
                return Ok(Event::SILENT);
            }
            Command::SwitchGame { is_forward } => {
                board.open_neighbour(is_forward)?;
                (self.search, self.record) = (None, board.tree().moves().record());
                0
            }
            _ => return not_here(),
        };
        (self.shows_best, self.retry) = (false, None);
        board.update(|tree| tree.go_to_ply(target)).map(Event::Done)
    }

    /// Stores the result of a finished search, and starts the next. It never waits.
    pub(crate) fn poll(&mut self, board: &mut AnalysisBoard) -> Result<(), Error> {
        self.retry.iter_mut().try_for_each(Retry::poll)?;
        // A search that fails is dropped, so that the next poll begins it again.
        if let Some((index, search)) = self.search.take() {
            let Some(analysis) = search.poll()? else {
                self.search = Some((index, search));
                return Ok(());
            };
            board.tree_mut().main_line[index].analysis = Some(analysis);
        }
        self.search = self.judge_next(board);
        Ok(())
    }

    /// Starts a search of the first move without an opinion, counting from the one in view.
    fn judge_next(&self, board: &AnalysisBoard) -> Option<(usize, SearchHandle<MoveAnalysis>)> {
        let (line, from) = (&board.tree().main_line, board.game().moves().len().saturating_sub(1));
        let mut order = (from..line.len()).chain(0..from);
        let index = order.find(|&index| line[index].analysis.is_none())?;
        Some((
            index,
            judge(&self.engine, self.record.game_before(index), line[index].mv, self.limits),
        ))
    }

    pub(crate) fn view(&self, board: &AnalysisBoard) -> View {
        let (record, tree, plies) = (&self.record, board.tree(), board.game().moves().len());
        let notes = plies.checked_sub(1).into_iter().flat_map(|index| record.notes(index));
        let review = ReviewView {
            game_number: tree.number,
            has_other_games: board.has_other_games(),
            players: SIDES.map(|side| record.tag(&side.to_string()).unwrap_or("?").to_owned()),
            result: record.result().to_string(),
            ending: ending(record).filter(|_| plies == tree.main_line.len()),
            notes: notes.filter_map(|note| describe::note(&without_review(note)?)).collect(),
            opinion: opinion(board),
            alternative: self.alternative(board),
            reports: SIDES.map(|side| self.report(board, side)),
            retry: self.retry.as_ref().map(Retry::stage),
        };
        let moves = tree.main_line.iter().zip(1..).map(|(main, after)| {
            let judgement = main.judgement();
            let label = tree.ply(main.id).map(|ply| ply.label()).unwrap_or_default()
                + judgement.map_or("", Judgement::symbol);
            let chance = main.analysis.as_ref().map(|it| it.played.chance(it.model));
            let plain =
                ListedMove::new(after, record.move_number(after - 1), label, after == plies);
            ListedMove { judgement, chance, ..plain }
        });
        let activity = Activity::Review(Box::new(review));
        let position = match &self.retry {
            Some(retry) => retry.position_view(activity),
            None => board.position_view(activity),
        };
        View {
            is_blacks_game: Humans::of(record) == Some(Humans::Black),
            moves: moves.collect(),
            ..position
        }
    }

    fn report(&self, board: &AnalysisBoard, side: Color) -> PlayerReport {
        let moves = board.tree().main_line.iter().enumerate();
        let own = moves.filter(|&(index, _)| self.record.move_number(index).1 == side);
        PlayerReport::of(side, &Vec::from_iter(own.filter_map(|(_, main)| main.analysis.as_ref())))
    }

    fn alternative(&self, board: &AnalysisBoard) -> Option<LegalMove> {
        let best = analysis_in_view(board).filter(|_| self.shows_best)?.line[0];
        let before = self.record.game_before(board.game().moves().len() - 1);
        let ply = Ply::preview(&before, best).ok()?;
        let effects = ply.effects(["shoves", "removes", "zaps"]);
        let effects = effects.as_deref().unwrap_or("zaps nothing");
        let words = format!("The board shows the engine's {best}, which {effects}.");
        Some(LegalMove::new(&ply, words))
    }
}

/// Starts the analysis of `mv`, which is legal after `before`.
fn judge(
    engine: &EngineThread<Analyst>,
    before: Game,
    mv: Move,
    limits: Limits,
) -> SearchHandle<MoveAnalysis> {
    engine.start(move |analyst, control, send| {
        MoveAnalysis::search(analyst, control, &before, mv, &limits).map(send)
    })
}

/// The analysis of the move that led to the position in view, once there is one.
fn analysis_in_view(board: &AnalysisBoard) -> Option<&MoveAnalysis> {
    board.tree().main_line.get(board.game().moves().len().checked_sub(1)?)?.analysis.as_ref()
}

fn opinion(board: &AnalysisBoard) -> Option<Opinion> {
    let analysis = analysis_in_view(board)?;
    let best = analysis.line[0];
    let comment = match analysis.advice() {
        Some(advice) => advice,
        None if board.game().moves().last() == Some(&best) => "The engine's choice too.".to_owned(),
        None => format!("The engine would play {best} ({}).", analysis.best),
    };
    Some(Opinion {
        score: analysis.played.with_chance(analysis.model),
        judgement: analysis.judgement,
        chances: analysis.chances(!board.game().board().mover()),
        best_move: best,
        comment,
        best_line: format!("Best at depth {}: {}", analysis.depth, spaced(&analysis.line)),
    })
}
