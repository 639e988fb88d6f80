//! The moves that only Ko forbids, and whether an engine has played one.

use leiserchess_engine::board::{Game, IllegalMove, Move};

use super::answer::Answer;

pub(super) struct BannedMove {
    pub(super) mv: Move,
    pub(super) why: IllegalMove,
    /// The opponent's turns after the move. Any engine that has played it lists them.
    replies: Vec<Move>,
}

impl BannedMove {
    /// Those of the game's last position that an engine can know of. It is not told a FEN's last move.
    pub(super) fn all_in(game: &Game) -> Vec<Self> {
        let Some(now) = game.position().filter(|now| now.rules().ko) else { return Vec::new() };
        let mut rules = now.rules();
        rules.ko = false;
        let free = Game::from_fen(rules, &game.fen()).expect("a position's FEN is valid");
        let ban = |mv| {
            let why = now.check(mv).err()?;
            let mut after = free.clone();
            after
                .play(mv)
                .ok()
                .filter(|_| why != IllegalMove::KoUndo || !game.moves().is_empty())?;
            let mut replies = after.position()?.legal_moves();
            replies.retain(|reply| reply.turn().is_some());
            Some(Self { mv, why, replies })
        };
        free.start().legal_moves().into_iter().filter_map(ban).collect()
    }

    /// Whether `answer` shows that the engine played the move without a word. An engine may take a
    /// pass from its opponent, as the 2013 referee lets one stand, if it warns of it.
    pub(super) fn was_played(&self, answer: &Answer) -> bool {
        let listed = Vec::from_iter(answer.moves.iter().filter_map(|word| word.parse().ok()));
        answer.objection.is_none()
            && !(answer.has_warning && self.why == IllegalMove::KoUnchanged)
            && self.replies.iter().all(|reply| listed.contains(reply))
    }
}
