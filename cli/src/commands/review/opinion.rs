//! The engine's opinion of one move.

use leiserchess_engine::board::{Color, Game, Move, Outcome};
use leiserchess_engine::{Control, Engine, Error, Limits};

use crate::diagram::words::Standing;

#[derive(Clone)]
pub(super) struct Opinion {
    pub(super) depth: u32,
    /// How the game stands after the move.
    pub(super) played: Standing,
    /// How it would stand after the engine's choice.
    pub(super) best: Standing,
    /// The engine's choice and the play after it. Never empty.
    pub(super) line: Vec<Move>,
    pub(super) fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Fault {
    pub(super) const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub(super) fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub(super) fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// PGN's number for the symbol.
    pub(super) fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    fn of(mover: Color, best: Standing, played: Standing) -> Option<Self> {
        let sign = if mover == Color::White { 1.0 } else { -1.0 };
        let by_size = match sign * (advantage(best) - advantage(played)) {
            0.4.. => Some(Self::Blunder),
            0.2.. => Some(Self::Mistake),
            0.1.. => Some(Self::Inaccuracy),
            _ => None,
        };
        let wins = |standing, side| matches!(standing, Standing::Won(winner, _) if winner == side);
        let misses_win = wins(best, mover) && !wins(played, mover);
        let allows_loss = wins(played, !mover) && !wins(best, !mover);
        by_size.max((misses_win || allows_loss).then_some(Self::Mistake))
    }
}

/// From −1, a win for Black, to 1. It flattens out, as a Pawn matters less in a lopsided game.
pub(super) fn advantage(standing: Standing) -> f64 {
    match standing {
        Standing::Centipawns(score) => (f64::from(score) / 400.0).tanh(),
        Standing::Won(Color::White, _) => 1.0,
        Standing::Won(Color::Black, _) => -1.0,
    }
}

impl Opinion {
    /// Judges `made`, a legal move in the game's current position.
    pub(super) fn form(
        engine: &mut Engine,
        control: &Control,
        before: &Game,
        made: Move,
        limits: &Limits,
    ) -> Result<Self, Error> {
        // So that an opinion doesn't depend on which moves were judged before it.
        engine.clear();
        let (mover, report) =
            (before.board().mover(), engine.search_with(before, limits, control, |_| {})?);
        let line = report.lines.first().map_or_else(|| vec![made], |line| line.moves.clone());
        let mut after = before.clone();
        after.play(made).expect("a record's moves are legal");

        let best = Standing::of(report.score, mover);
        let played = match after.outcome() {
            Some(Outcome::Won(winner)) => Standing::Won(winner, 0),
            Some(_) => Standing::Centipawns(0),
            None if line[0] == made => match best {
                Standing::Won(winner, moves) if winner == mover => {
                    Standing::Won(winner, (moves - 1).max(1))
                }
                other => other,
            },
            None => {
                // One ply less, so that both moves are judged at the same horizon.
                let mut limits = *limits;
                limits.depth = Some(report.depth.saturating_sub(1).max(1));
                Standing::of(engine.search_with(&after, &limits, control, |_| {})?.score, !mover)
            }
        };
        let fault = Fault::of(mover, best, played).filter(|_| line[0] != made);
        Ok(Self { depth: report.depth, played, best, line, fault })
    }

    /// Such as `Blunder. d3R was better (+0.40).`
    pub(super) fn criticism(&self) -> Option<String> {
        Some(format!("{}. {} was better ({}).", self.fault?.name(), self.line[0], self.best))
    }
}

#[test]
fn a_fault_is_graded_by_what_it_throws_away() {
    use Standing::{Centipawns, Won};
    for (best, played, expected) in [
        (Centipawns(0), Centipawns(-30), None),
        (Centipawns(0), Centipawns(-50), Some(Fault::Inaccuracy)),
        (Centipawns(0), Centipawns(-100), Some(Fault::Mistake)),
        (Centipawns(0), Centipawns(-200), Some(Fault::Blunder)),
        (Centipawns(900), Centipawns(700), None),
        (Centipawns(0), Won(Color::Black, 3), Some(Fault::Blunder)),
        (Won(Color::White, 1), Centipawns(900), Some(Fault::Mistake)),
        (Won(Color::Black, 5), Won(Color::Black, 1), None),
    ] {
        assert_eq!(Fault::of(Color::White, best, played), expected, "{best} to {played}");
        assert_eq!(Fault::of(Color::Black, played, best), expected, "{played} to {best}");
    }
}
