//! The vector operations for any processor.

use std::iter::zip;
use std::ops::{BitAnd, BitOr};

use leiserchess_board::kernel::{Bitboard, Portable};

use super::{Block, ROW_ONE, Sets, Simd};

impl Simd for Portable {
    type Sets = Words;

    #[inline(always)]
    fn sets(self, sets: [Bitboard; 4]) -> Words {
        Words(sets)
    }

    #[inline]
    fn add(self, sum: &mut Block, row: &Block) {
        *sum = std::array::from_fn(|lane| sum[lane].wrapping_add(row[lane]));
    }

    #[inline]
    fn subtract(self, sum: &mut Block, row: &Block) {
        *sum = std::array::from_fn(|lane| sum[lane].wrapping_sub(row[lane]));
    }

    #[inline]
    fn weigh(self, sums: &[Block], outputs: &[Block]) -> i32 {
        zip(sums.as_flattened(), outputs.as_flattened()).fold(0, |total, (&sum, &output)| {
            let clipped = i32::from(sum).clamp(0, ROW_ONE);
            total.wrapping_add(clipped * clipped / (ROW_ONE / 4) * i32::from(output))
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Words([Bitboard; 4]);

impl Sets for Words {
    #[inline(always)]
    fn to_array(self) -> [Bitboard; 4] {
        self.0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(four!(lane => self.0[lane] & !other.0[lane]))
    }

    #[inline(always)]
    fn shifted(self, by: i32) -> Self {
        let words = four!(lane => self.0[lane].0);
        Self(four!(lane => Bitboard(if by > 0 { words[lane] << by } else { words[lane] >> -by })))
    }
}

impl BitAnd for Words {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(four!(lane => self.0[lane] & other.0[lane]))
    }
}

impl BitOr for Words {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(four!(lane => self.0[lane] | other.0[lane]))
    }
}
