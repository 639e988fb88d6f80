//! The exact result of one position.

use leiserchess_engine::board::{Game, Move, Outcome};
use leiserchess_engine::endgame::{self, Material, Verdict};
use leiserchess_session::score::verdict_in_words;
use serde_json::{Value, json};

use super::source::TableSource;
use crate::failure::Failure;
use crate::format::{spaced, texts};

pub(super) struct Solution<'a> {
    game: &'a Game,
    verdict: Verdict,
    /// The best line. It and `moves` are empty if the game is over.
    line: Vec<Move>,
    moves: Vec<(Move, Verdict)>,
}

impl<'a> Solution<'a> {
    pub(super) fn find(game: &'a Game, source: &TableSource) -> Result<Self, Failure> {
        let over = |verdict| Ok(Self { game, verdict, line: Vec::new(), moves: Vec::new() });
        let position = match (game.outcome(), game.position()) {
            (None, Some(position)) => position,
            (Some(Outcome::Won(winner)), _) if winner == game.board().mover() => {
                return over(Verdict::Win(0));
            }
            (Some(Outcome::Won(_)), _) => return over(Verdict::Loss(0)),
            _ => return over(Verdict::Draw),
        };
        let material = Material::of(position).map_err(|cause| {
            let example = source.rules.edition.endgame_fen();
            Failure::BadInput(format!("{cause}; try --fen \"{example}\", or the command `search`"))
        })?;
        let table = source.table(material)?;
        let solved = endgame::Solution::of(game, &table).ok_or_else(|| {
            Failure::Other("the table contradicts itself; check it with --verify".to_owned())
        })?;
        Ok(Self { game, verdict: solved.verdict, line: solved.line, moves: solved.moves })
    }

    /// After how many plies the best line draws the game, by repetition or by move count.
    fn drawn_after(&self) -> Option<usize> {
        let mut game = self.game.clone();
        self.line.iter().zip(1..).find_map(|(&best, plies)| {
            game.play(best).ok()?;
            game.outcome().filter(|outcome| !matches!(outcome, Outcome::Won(_))).map(|_| plies)
        })
    }

    pub(super) fn print(&self, all_moves: bool) -> Result<(), Failure> {
        if let Some(outcome) = self.game.outcome() {
            return say!("The game is over: {}, {outcome}.", outcome.result());
        }
        let mover = self.game.board().mover();
        if self.verdict == Verdict::Draw {
            say!("{mover} to move: draw. Neither side can force a King's zap.")?;
            let holding = self.moves.iter().filter(|(_, verdict)| *verdict == Verdict::Draw);
            let holding: Vec<Move> = holding.map(|&(legal, _)| legal).collect();
            say!("Drawing moves: {}", spaced(&holding))?;
        } else {
            say!("{mover} to move: {}.", verdict_in_words(self.verdict, mover))?;
            say!("Best line: {}", spaced(&self.line))?;
        }
        if all_moves {
            say!("")?;
            for &(legal, verdict) in &self.moves {
                say!("{:<6} {}", legal.to_string(), verdict_in_words(verdict, mover))?;
            }
        }
        Ok(())
    }

    pub(super) fn as_json(&self, all_moves: bool) -> Value {
        let mut object = json!({
            "mover": result(self.verdict),
            "plies": self.verdict.plies(),
            "bestmove": self.line.first().map(Move::to_string),
            "pv": texts(&self.line),
            "pv_drawn_after": self.drawn_after(),
            "fen": self.game.fen(),
            "fen_with_ko": self.game.fen_with_ko(),
            "rules": self.game.start().rules().edition.to_string(),
            "result": self.game.outcome().map_or("*", Outcome::result),
        });
        if all_moves {
            let entry = |&(legal, verdict): &(Move, Verdict)| {
                let (legal, plies) = (legal.to_string(), verdict.plies());
                json!({ "move": legal, "mover": result(verdict), "plies": plies })
            };
            object["moves"] = self.moves.iter().map(entry).collect();
        }
        object
    }
}

fn result(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win(_) => "win",
        Verdict::Loss(_) => "loss",
        Verdict::Draw => "draw",
    }
}
