//! A position of an unfinished game.

use std::fmt;

use crate::mechanics::{Played, Ruleset, State};
use crate::{
    Board, Edition, FenError, IllegalMove, LaserShot, Move, MoveCounts, Rules, Square, fen, shots,
};

/// A board with both Kings, its rules, its move counts, and the last move where Ko needs it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub(crate) state: State,
    pub(crate) edition: Edition,
    pub(crate) counts: MoveCounts,
}

impl Position {
    /// Reads a FEN: the ranks from 7 down, the side to move, and optionally the last move.
    ///
    /// Quotes, comments and stray white space are ignored. A FEN with more Pawns than the edition
    /// has is refused, as is a last move of a kind that it lacks.
    ///
    /// Chess's trailing fields may follow. Its two move counts are honoured.
    pub fn from_fen(rules: Rules, text: &str) -> Result<Self, FenError> {
        let fen::Fen { planes, last_move, counts } =
            fen::parse(text, rules.edition).map_err(FenError)?;
        Ok(Self { state: State::new(planes, last_move, rules.ko), edition: rules.edition, counts })
    }

    /// The plies that have been played, in all and since the last zap.
    pub fn counts(&self) -> MoveCounts {
        self.counts
    }

    /// The same position, as the first of a game.
    #[must_use]
    pub fn without_counts(self) -> Self {
        Self { counts: MoveCounts::default(), ..self }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        Rules { edition: self.edition, ko: self.state.ko }
    }

    /// The pieces and the side to move.
    pub fn board(&self) -> Board {
        Board(self.state.planes)
    }

    /// The FEN, with `last_move` as its third field.
    pub(crate) fn fen_after(&self, last_move: Option<Move>) -> String {
        match last_move {
            Some(last) => format!("{} {last}", self.board()),
            None => self.board().to_string(),
        }
    }

    /// The FEN, with the last move where Ko may forbid undoing it.
    pub(crate) fn fen_with_ko(&self) -> String {
        self.fen_after(self.state.last_swap())
    }

    /// A FEN that reads back as this position: with the last move where Ko may forbid undoing it,
    /// and with the move counts unless both are zero.
    pub fn full_fen(&self) -> String {
        self.fen_with_ko() + &self.count_fields()
    }

    /// The end of a FEN that has the move counts. It is empty if both are zero.
    pub(crate) fn count_fields(&self) -> String {
        if self.counts == MoveCounts::default() {
            return String::new();
        }
        let number = self.counts.move_number(self.state.planes.mover);
        format!(" - - {} {number}", self.counts.without_zap)
    }

    /// A 64-bit hash of the board. Its values may change from one release to the next.
    pub fn key(&self) -> u64 {
        self.state.key
    }

    /// Every legal move. There is always at least one.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        with_edition!(self.edition, R => R::legal_moves(&self.state, |legal, _| moves.push(legal)));
        moves
    }

    /// Says which rule `candidate` breaks, if any.
    pub fn check(&self, candidate: Move) -> Result<(), IllegalMove> {
        with_edition!(self.edition, R => R::check(&self.state, candidate))
    }

    /// The mover's Pawns that may not move, as the opponent's beam touches them. Only the 2016
    /// edition has any.
    pub fn pinned(&self) -> Vec<Square> {
        with_edition!(self.edition, R => R::pinned(&self.state)).collect()
    }

    /// The shots that `candidate` would fire, in order. There is one, unless the edition fires
    /// again after a Pawn falls; then the last is the one that misses or zaps a King.
    pub fn shots(&self, candidate: Move) -> Result<Vec<LaserShot>, IllegalMove> {
        self.check(candidate)?;
        Ok(with_edition!(self.edition, R => shots::of_move::<R>(&self.state, candidate)))
    }

    /// Plays a move that is known to be legal, and lists the squares that its shots cleared.
    pub(crate) fn play(&self, legal: Move) -> (Played, Vec<Square>) {
        let mut victims = Vec::new();
        let on_zap = |square| victims.push(square);
        let played = with_edition!(self.edition, R => R::fire(&self.state, R::aim(&self.state, legal), on_zap));
        (played, victims)
    }

    /// The position as the search stores it.
    pub fn state(&self) -> &State {
        &self.state
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.board(), self.edition)
    }
}
