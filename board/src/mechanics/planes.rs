//! The board as five bitboards.

use super::move_parts::MoveParts;
use crate::bitboard::Bitboard;
use crate::{Color, Diagonal, Direction, Piece, Square};

/// The pieces, from the mover's point of view. Every plane is clear on empty squares.
///
/// A *facing* counts quarter turns clockwise from north for a King and from north-west for a
/// Pawn, so a Pawn with facing `f` has its mirror on sides `f` and `f − 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Planes {
    /// The mover's pieces.
    pub own: Bitboard,
    /// The other side's pieces.
    pub enemy: Bitboard,
    /// Both sides' Kings.
    pub kings: Bitboard,
    /// The low bit of each piece's facing.
    pub(crate) low: Bitboard,
    /// The high bit of each piece's facing.
    pub(crate) high: Bitboard,
    /// The side to move.
    pub mover: Color,
}

impl Planes {
    pub(crate) fn empty(mover: Color) -> Self {
        let none = Bitboard::EMPTY;
        Self { own: none, enemy: none, kings: none, low: none, high: none, mover }
    }

    /// Puts a piece on an empty square.
    pub(crate) fn put(&mut self, square: Square, piece: Piece) {
        let here_if = |condition| Bitboard::of(square) & Bitboard::all_if(condition);
        self.own |= here_if(piece.color() == self.mover);
        self.enemy |= here_if(piece.color() != self.mover);
        self.kings |= here_if(matches!(piece, Piece::King(..)));
        self.low |= here_if(piece.facing() & 1 != 0);
        self.high |= here_if(piece.facing() & 2 != 0);
    }

    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.own.contains(square) { self.mover } else { !self.mover };
        let facing = self.facing(square);
        self.occupied().contains(square).then(|| match self.kings.contains(square) {
            true => Piece::King(color, Direction::ALL[facing]),
            false => Piece::Pawn(color, Diagonal::ALL[facing]),
        })
    }

    pub(crate) fn side(&self, color: Color) -> Bitboard {
        if color == self.mover { self.own } else { self.enemy }
    }

    /// Every piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.own | self.enemy
    }

    /// The mover's King.
    #[inline(always)]
    pub fn own_king(&self) -> Square {
        (self.own & self.kings).only()
    }

    /// The other side's King.
    #[inline(always)]
    pub fn enemy_king(&self) -> Square {
        (self.enemy & self.kings).only()
    }

    /// The facing of the piece on `square`.
    #[inline(always)]
    pub fn facing(&self, square: Square) -> usize {
        usize::from(self.low.contains(square)) + 2 * usize::from(self.high.contains(square))
    }

    /// The pieces of either side that have this facing, taken modulo 4.
    #[inline(always)]
    pub fn pieces_facing(&self, facing: usize) -> Bitboard {
        let differs = (self.low ^ Bitboard::all_if(facing & 1 != 0))
            | (self.high ^ Bitboard::all_if(facing & 2 != 0));
        self.occupied() & !differs
    }

    /// The Pawns of either side that have this facing, taken modulo 4.
    #[inline(always)]
    pub(crate) fn pawns_facing(&self, facing: usize) -> Bitboard {
        self.pieces_facing(facing) & !self.kings
    }

    /// The squares whose contents differ from those of `other`, which has the same side to move.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Bitboard {
        let pieces =
            (self.own ^ other.own) | (self.enemy ^ other.enemy) | (self.kings ^ other.kings);
        pieces | (self.low ^ other.low) | (self.high ^ other.high)
    }

    /// The mover's pieces that have the kind and facing of the one on `square`.
    #[inline(always)]
    pub(crate) fn own_pieces_like(&self, square: Square) -> Bitboard {
        let differs = |plane: Bitboard| plane ^ Bitboard::all_if(plane.contains(square));
        self.own & !(differs(self.kings) | differs(self.low) | differs(self.high))
    }

    /// The index of the mover's piece on `square`, as it stands.
    #[inline(always)]
    pub(crate) fn piece_to_in_place(&self, square: Square) -> PieceTo {
        let piece = (self.mover as usize) << 1 | usize::from(self.kings.contains(square));
        PieceTo((piece << 8 | self.facing(square) << 6 | square.index()) as u16)
    }

    /// The board after the move and before the shot, with the same side to move.
    #[inline(always)]
    pub(crate) fn moved(&self, parts: MoveParts) -> Self {
        let MoveParts { from, via, to, .. } = parts;
        let exchange = |plane: Bitboard, first: Square, second: Square| {
            let both = Bitboard::of(first) | Bitboard::of(second);
            plane ^ (both & Bitboard::all_if(plane.contains(first) != plane.contains(second)))
        };
        let swapped = |plane| exchange(exchange(plane, from, via), via, to);
        // Adds the quarter turns to the two-bit facing on `to`.
        let turns = parts.quarter_turns as u64;
        let add_low = Bitboard((turns & 1) << to.index());
        let add_high = Bitboard((turns >> 1) << to.index());
        let low = swapped(self.low);
        Self {
            own: swapped(self.own),
            enemy: swapped(self.enemy),
            kings: swapped(self.kings),
            low: low ^ add_low,
            high: swapped(self.high) ^ add_high ^ (low & add_low),
            mover: self.mover,
        }
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, squares: Bitboard) {
        self.own &= !squares;
        self.enemy &= !squares;
        self.kings &= !squares;
        self.low &= !squares;
        self.high &= !squares;
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { own: self.enemy, enemy: self.own, mover: !self.mover, ..*self }
    }
}

/// A move's piece-to index, for history tables: the colour, kind, facing and square of the piece
/// after the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// The number of distinct indices.
    pub const COUNT: usize = 1024;

    /// The number of distinct indices if facings are ignored.
    pub const PLACES: usize = Self::COUNT / 4;

    /// The inverse of [`Self::index`].
    #[inline(always)]
    pub const fn from_index(index: u16) -> Self {
        Self(index)
    }

    /// The index without the facing, below [`Self::PLACES`].
    #[inline(always)]
    pub const fn place(self) -> usize {
        self.index() >> 8 << 6 | self.index() & 0x3f
    }

    /// The index, below [`Self::COUNT`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline(always)]
    pub(crate) const fn moved(self, to: Square) -> Self {
        Self(self.0 & !0x3f | to.index() as u16)
    }

    #[inline(always)]
    pub(crate) const fn turned(self, quarter_turns: usize) -> Self {
        Self(self.0 & !0xc0 | (self.0 + ((quarter_turns as u16) << 6)) & 0xc0)
    }
}
