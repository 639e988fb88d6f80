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

/// The heading with which a beam leaves a Pawn, or `None` if it strikes the Pawn's back.
#[inline(always)]
fn reflect(heading: usize, facing: usize) -> Option<usize> {
    // The beam arrives on side `heading + 2`, and leaves by the mirror's other side.
    let relative = facing.wrapping_sub(heading);
    (relative & 2 != 0).then_some((heading + 1 + 2 * (relative & 1)) & 3)
}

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
            match reflect(heading, self.facing(at)) {
                Some(onward) if !self.kings.contains(at) => heading = onward,
                _ => return Beam { squares, victim: Bitboard::of(at) },
            }
        }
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
            match reflect(heading, planes.facing(at)) {
                Some(onward) if !planes.kings.contains(at) => heading = onward,
                _ => break,
            }
        }
    }
    path
}

fn step(from: Square, direction: Direction) -> Option<Square> {
    let (files, ranks) = direction.offset();
    Square::new(from.file().checked_add_signed(files)?, from.rank().checked_add_signed(ranks)?)
}
