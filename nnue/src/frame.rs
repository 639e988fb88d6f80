//! The board as a King sees it: turned so that it faces north, and mirrored so that it stands in
//! the western half. Positions that differ only by a symmetry of the board then look the same.

use leiserchess_board::Square;
use leiserchess_board::kernel::{Bitboard, Planes};

/// One of the board's eight symmetries, as look-up tables.
pub(crate) struct Symmetry {
    squares: [u8; 64],
    king_facings: [u8; 4],
    pawn_facings: [u8; 4],
    /// From a 3 × 3 block of squares, rank by rank, to the eight around its centre.
    rings: [u8; 512],
}

/// By the quarter turns anticlockwise, and then whether files are mirrored afterwards.
static SYMMETRIES: [[Symmetry; 2]; 4] = {
    const fn both(turns: usize) -> [Symmetry; 2] {
        [Symmetry::new(turns, false), Symmetry::new(turns, true)]
    }
    [both(0), both(1), both(2), both(3)]
};

impl Symmetry {
    const fn new(turns: usize, mirrors: bool) -> Self {
        let mut symmetry =
            Self { squares: [0; 64], king_facings: [0; 4], pawn_facings: [0; 4], rings: [0; 512] };
        let mut index = 0;
        while index < 512 {
            if index < 4 {
                let turned = (index + 4 - turns) as u8 % 4;
                symmetry.king_facings[index] = if mirrors { (4 - turned) % 4 } else { turned };
                symmetry.pawn_facings[index] = turned ^ mirrors as u8;
            }
            if index < 64 {
                symmetry.squares[index] = image(index, 8, turns, mirrors) as u8;
            }
            if index > 0 {
                let place = image(index.trailing_zeros() as usize, 3, turns, mirrors);
                let bit = [1, 2, 4, 8, 0, 16, 32, 64, 128][place];
                symmetry.rings[index] = symmetry.rings[index & (index - 1)] | bit;
            }
            index += 1;
        }
        symmetry
    }
}

/// Where a cell of a square grid with this `side` goes.
const fn image(cell: usize, side: usize, mut turns: usize, mirrors: bool) -> usize {
    let (mut file, mut rank) = (cell % side, cell / side);
    while turns > 0 {
        (file, rank) = (side - 1 - rank, file);
        turns -= 1;
    }
    rank * side + if mirrors { side - 1 - file } else { file }
}

/// A King's frame.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    symmetry: &'static Symmetry,
    king: Square,
}

impl Frame {
    /// How many squares a King can have in its own frame.
    pub(crate) const HOMES: usize = 4 * 8;
    /// How many offsets from the King there are: 11 files by 15 ranks.
    pub(crate) const OFFSETS: usize = 11 * 15;

    #[inline(always)]
    pub(crate) fn of(planes: &Planes, king: Square) -> Self {
        let turned = &SYMMETRIES[planes.facing(king)];
        let is_east = turned[0].squares[king.index()] & 4 != 0;
        Self { symmetry: &turned[usize::from(is_east)], king }
    }

    /// The King's square, below [`Self::HOMES`].
    #[inline(always)]
    pub(crate) fn home(self) -> usize {
        let square = self.square(self.king);
        square / 8 * 4 + square % 4
    }

    #[inline(always)]
    pub(crate) fn square(self, square: Square) -> usize {
        usize::from(self.symmetry.squares[square.index()])
    }

    /// Where `square` is from the King, below [`Self::OFFSETS`].
    #[inline(always)]
    pub(crate) fn offset(self, square: Square) -> usize {
        let widened = |square: usize| square + square / 8 * 3;
        widened(self.square(square)) + (7 * 11 + 3 - widened(self.square(self.king)))
    }

    #[inline(always)]
    pub(crate) fn king_facing(self, facing: usize) -> usize {
        usize::from(self.symmetry.king_facings[facing])
    }

    #[inline(always)]
    pub(crate) fn pawn_facing(self, facing: usize) -> usize {
        usize::from(self.symmetry.pawn_facings[facing])
    }

    /// A bit for each of `squares`, which are all next to the King.
    #[inline(always)]
    pub(crate) fn ring(self, squares: Bitboard) -> usize {
        let block = squares.0.rotate_right((self.king.index() as u32).wrapping_sub(9)) as usize;
        usize::from(self.symmetry.rings[block & 7 | block >> 5 & 0o70 | block >> 10 & 0o700])
    }
}
