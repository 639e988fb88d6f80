//! Sets of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::Square;

/// A set of squares, one bit for each. It iterates from `a0` upwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No squares.
    pub const EMPTY: Self = Self(0);
    pub(crate) const FILE_A: Self = Self(0x0101_0101_0101_0101);
    pub(crate) const FILE_H: Self = Self(Self::FILE_A.0 << 7);

    /// The set of one square.
    #[inline(always)]
    pub const fn of(square: Square) -> Self {
        Self(1 << square.index())
    }

    /// Every square if `condition` holds, and otherwise none: a mask to use in place of a branch.
    #[inline(always)]
    pub const fn all_if(condition: bool) -> Self {
        Self((condition as u64).wrapping_neg())
    }

    /// Whether the set has `square`.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// Whether the two sets share a square.
    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the set has no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The lowest square.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(self.only()) }
    }

    /// The square of a set that is known to have just one.
    #[inline(always)]
    pub const fn only(self) -> Square {
        Square::from_low_bits(self.0.trailing_zeros())
    }

    /// The set together with all its neighbours, diagonal ones included.
    #[inline(always)]
    pub const fn grown(self) -> Self {
        let wide = self.0 | (self.0 & !Self::FILE_H.0) << 1 | (self.0 & !Self::FILE_A.0) >> 1;
        Self(wide | wide << 8 | wide >> 8)
    }
}

/// The squares next to `square`, diagonally too.
#[inline(always)]
pub fn neighbours(square: Square) -> Bitboard {
    static NEIGHBOURS: [Bitboard; 64] = {
        let mut table = [Bitboard::EMPTY; 64];
        let mut index = 0;
        while index < 64 {
            table[index] = Bitboard(Bitboard(1 << index).grown().0 ^ 1 << index);
            index += 1;
        }
        table
    };
    NEIGHBOURS[square.index()]
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.first()?;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operator {
    ($Operator:ident::$operate:ident, $Assign:ident::$assign:ident) => {
        impl $Operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $operate(self, other: Self) -> Self {
                Self(self.0.$operate(other.0))
            }
        }

        impl $Assign for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
