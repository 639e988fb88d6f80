//! Making a difference simpler, for as long as the engine still goes wrong in the same way.

use std::time::{Duration, Instant};

use leiserchess_engine::board::{Board, Game, Move, Square};

use super::client::Client;
use super::difference::{Difference, Fault};
use leiserchess_support::error::Result;

/// Shrinking stops after this long. Only an engine that hangs, or that is slow to start again after
/// a crash, needs so much.
pub(super) const PATIENCE: Duration = Duration::from_secs(15);

pub(super) struct Shrinker<'a, 'c> {
    start: &'a dyn Fn() -> Result<Client<'c>>,
    /// It is replaced whenever it has failed to answer.
    client: Option<Client<'c>>,
    deadline: Instant,
}

impl<'a, 'c> Shrinker<'a, 'c> {
    pub(super) fn new(start: &'a dyn Fn() -> Result<Client<'c>>) -> Self {
        Self { start, client: None, deadline: Instant::now() + PATIENCE }
    }

    /// Leaves out moves, but none of the first `kept`.
    pub(super) fn shorten(&mut self, found: &mut Difference, kept: usize) -> Result<()> {
        let start = *found.game.start();
        leave_out_pairs(found.game.moves().to_vec(), kept, |moves| {
            let line = replayed(Game::from(start), moves);
            let shorter = self.first_alike(found, line.into_iter())?;
            Ok(shorter.map(|shorter| *found = shorter).is_some())
        })
    }

    /// The same fault at most two moves from a FEN with as few pieces as possible, if there is one.
    pub(super) fn simplify(&mut self, found: &Difference) -> Result<Option<Difference>> {
        let moves = found.game.moves();
        let from_fen = |first: usize| {
            set_up(found, found.game.positions().get(first)?.board(), &moves[first..])
        };
        let late_starts = (moves.len().saturating_sub(2)..=moves.len()).rev().filter_map(from_fen);
        let Some(mut simplest) = self.first_alike(found, late_starts)? else { return Ok(None) };
        loop {
            let (board, moves) = (simplest.game.start().board(), simplest.game.moves());
            let without = |(square, _)| set_up(found, without_piece(&board, square), moves);
            match self.first_alike(found, board.pieces().filter_map(without))? {
                Some(simpler) => simplest = simpler,
                None => return Ok(Some(simplest)),
            }
        }
    }

    fn first_alike(
        &mut self,
        model: &Difference,
        lines: impl Iterator<Item = Game>,
    ) -> Result<Option<Difference>> {
        for line in lines {
            if Instant::now() > self.deadline {
                break;
            }
            // A line that is wrong before its last move, or a misread FEN, would be another fault.
            if let Some(found) = self.check(&line)?.filter(|found| found.is_like(model))
                && self.is_right_before(&found)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn is_right_before(&mut self, found: &Difference) -> Result<bool> {
        let Some((_, earlier)) = found.game.moves().split_last() else {
            return Ok(matches!(found.fault, Fault::Moves { .. } | Fault::Ko(..)));
        };
        let before = replayed(Game::from(*found.game.start()), earlier).expect("they are legal");
        let fault = self.check(&before)?.map(|it| it.fault);
        Ok(!matches!(fault, Some(Fault::Board(_) | Fault::Failure(_))))
    }

    fn check(&mut self, line: &Game) -> Result<Option<Difference>> {
        let mut client = self.client.take().map_or_else(self.start, Ok)?;
        let found = client.check(std::slice::from_ref(line), true);
        let has_failed = matches!(found, Some(Difference { fault: Fault::Failure(_), .. }));
        self.client = (!has_failed).then_some(client);
        Ok(found)
    }
}

/// Leaves out pairs of `moves`, one by each side, for as long as `accepts` takes what is left. The first
/// `kept` moves stay.
pub(super) fn leave_out_pairs<M: Clone, E>(
    mut moves: Vec<M>,
    kept: usize,
    mut accepts: impl FnMut(&[M]) -> std::result::Result<bool, E>,
) -> std::result::Result<(), E> {
    let mut length = usize::MAX;
    while moves.len() < length {
        length = moves.len();
        for later in (kept..length).rev() {
            let partners = if later < moves.len() { kept..later } else { 0..0 };
            for earlier in partners.rev().step_by(2) {
                let rest =
                    [&moves[..earlier], &moves[earlier + 1..later], &moves[later + 1..]].concat();
                if accepts(&rest)? {
                    moves = rest;
                    break;
                }
            }
        }
    }
    Ok(())
}

/// A game from `board` under the rules of the difference, if the board and the moves are legal.
fn set_up(found: &Difference, board: Board, moves: &[Move]) -> Option<Game> {
    replayed(Game::from_fen(found.game.start().rules(), &board.to_string()).ok()?, moves)
}

fn replayed(mut game: Game, moves: &[Move]) -> Option<Game> {
    moves.iter().all(|&mv| game.play(mv).is_ok()).then_some(game)
}

fn without_piece(board: &Board, square: Square) -> Board {
    Board::new(board.side(), board.pieces().filter(|it| it.0 != square), board.mover())
}
