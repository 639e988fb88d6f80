//! The pieces and the side to move.

use std::fmt;

use crate::bitboard::Bitboard;
use crate::mechanics::{Planes, walk_beam};
use crate::{Color, Piece, Square, fen};

/// What a FEN says: the pieces and the side to move. It is displayed as that FEN.
///
/// The last board of a won game has only one King.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Planes);

impl Board {
    /// The side to move.
    pub fn mover(&self) -> Color {
        self.0.mover
    }

    /// The piece on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.0.piece_at(square)
    }

    /// Where `color`'s King stands, unless it has been zapped.
    pub fn king(&self, color: Color) -> Option<Square> {
        (self.0.kings & self.0.side(color)).next()
    }

    /// The squares that `color`'s laser would touch if it fired now, in order from its King to
    /// the edge or the piece that stops it. A square that is crossed twice is listed twice.
    pub fn beam(&self, color: Color) -> Vec<Square> {
        self.king(color).map_or_else(Vec::new, |king| walk_beam(&self.0, king))
    }

    /// The piece that `color`'s laser would zap if it fired now.
    pub fn target(&self, color: Color) -> Option<Square> {
        self.king(color).map_or(Bitboard::EMPTY, |king| self.0.beam_from(king).victim).next()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&fen::write_fen(&self.0))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
