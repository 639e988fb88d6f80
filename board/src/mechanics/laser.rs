//! Following a beam.

use std::hint::select_unpredictable;

use super::planes::Planes;
use crate::bitboard::Bitboard;
use crate::{Direction, Square};

/// Where a laser would go if it fired now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    /// The King's square, those crossed, and the one on which the beam stops.
    pub squares: Bitboard,
    /// The piece that it would zap; empty if it leaves the board.
    pub victim: Bitboard,
}

/// For each square and heading, the squares from the next one to the edge.
static RAYS: [[Bitboard; 4]; 64] = {
    let mut rays = [[Bitboard::EMPTY; 4]; 64];
    let mut index = 0;
    while index < 64 {
        let (file, rank) = (Bitboard::FILE_A.0 << (index % 8), 0xff_u64 << (index / 8 * 8));
        let (above, below) = (!1_u64 << index, (1_u64 << index) - 1);
        let [north, east, south, west] = [file & above, rank & above, file & below, rank & below];
        rays[index] = [Bitboard(north), Bitboard(east), Bitboard(south), Bitboard(west)];
        index += 1;
    }
    rays
};

impl Planes {
    /// The beam of the King on `king`. It always ends, as a path through mirrors can be run
    /// backwards, and so can't join a loop.
    #[inline(always)]
    pub fn beam_from(&self, king: Square) -> Beam {
        let occupied = self.occupied();
        let mut squares = Bitboard::of(king);
        let (mut at, mut heading) = (king, self.facing(king));
        loop {
            let ray = RAYS[at.index()][heading];
            let blockers = (ray & occupied).0;
            if blockers == 0 {
                return Beam { squares: squares | ray, victim: Bitboard::EMPTY };
            }
            // Find the nearest blocker. Turning leading zeros into an index only after the select
            // keeps LLVM from using BSR, which is slow on AMD.
            let ascends = heading < 2;
            let zeros =
                select_unpredictable(ascends, blockers.trailing_zeros(), blockers.leading_zeros());
            let nearest = zeros ^ (heading as u32 >> 1).wrapping_neg();
            at = Square::from_low_bits(nearest);
            squares |= ray ^ RAYS[at.index()][heading];
            if self.stops(heading, at) {
                return Beam { squares, victim: Bitboard::of(at) };
            }
            heading = self.reflect(heading, at);
        }
    }

    /// Whether the piece on `square` stops a beam with this heading: a King does, and a Pawn's back.
    #[inline(always)]
    fn stops(&self, heading: usize, square: Square) -> bool {
        let bit = |plane: Bitboard| (plane.0 >> square.index()) as usize;
        // The high bit of the facing less the heading. The mirror meets the beam if that is 2 or 3.
        let is_mirror = bit(self.high) ^ heading >> 1 ^ (!bit(self.low) & heading);
        is_mirror & !bit(self.kings) & 1 == 0
    }

    /// The heading with which a beam leaves the mirror on `pawn`. Only its slant matters.
    #[inline(always)]
    fn reflect(&self, heading: usize, pawn: Square) -> usize {
        heading ^ 1 ^ (2 * usize::from(self.low.contains(pawn)))
    }
}

/// The squares of a beam in order, for drawing it.
pub(crate) fn walk_beam(planes: &Planes, king: Square) -> Vec<Square> {
    let mut path = vec![king];
    let (mut at, mut heading) = (king, planes.facing(king));
    while let Some(next) = step(at, Direction::ALL[heading]) {
        path.push(next);
        at = next;
        if planes.occupied().contains(at) {
            if planes.stops(heading, at) {
                break;
            }
            heading = planes.reflect(heading, at);
        }
    }
    path
}

fn step(from: Square, direction: Direction) -> Option<Square> {
    let (files, ranks) = direction.offset();
    Square::new(from.file().checked_add_signed(files)?, from.rank().checked_add_signed(ranks)?)
}
