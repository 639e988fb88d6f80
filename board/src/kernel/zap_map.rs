//! Finding the moves that zap an enemy piece, without trying every move.
//!
//! A step or a turn changes two squares at most. If the mover's beam is not on an enemy now and is
//! afterwards, then:
//!
//! 1. The old beam touches one of the two squares, or it would not have changed.
//! 2. The victim stands on one of them; or else the new beam leaves one of them for a last time,
//!    and from there runs to the victim just as it would on the old board.
//!
//! Tracing backwards from the enemy's weak sides gives all the squares that can serve in (2).

use super::{Bitboard, Cpu, Planes, State, neighbours};
use crate::Square;

/// Where a backward trace starts, and what steers it.
pub struct Optics {
    pub(super) empty: Bitboard,
    /// For each heading, the enemy pieces that a beam with that heading would zap.
    pub(super) weak: [Bitboard; 4],
    /// The Pawns of each facing.
    pub(super) pawns: [Bitboard; 4],
}

impl Optics {
    #[inline(always)]
    pub(super) fn of(planes: &Planes) -> Self {
        let pawns = [0, 1, 2, 3].map(|facing| planes.pawns_facing(facing));
        let weak_to = |heading: usize| {
            planes.enemy & (pawns[heading] | pawns[(heading + 1) % 4] | planes.kings)
        };
        Self { empty: !planes.occupied(), weak: [0, 1, 2, 3].map(weak_to), pawns }
    }
}

/// Narrows down the zapping moves of a position whose mover's beam is not on an enemy.
pub(crate) struct ZapMap<'a> {
    planes: &'a Planes,
    beam: Bitboard,
    /// For each heading, the squares from which a beam leaving that way zaps an enemy.
    lethal: [Bitboard; 4],
    lethal_any: Bitboard,
}

impl<'a> ZapMap<'a> {
    #[inline(always)]
    pub(crate) fn new(cpu: impl Cpu, state: &'a State) -> Self {
        let lethal = cpu.trace_back(&Optics::of(&state.planes));
        let lethal_any = lethal[0] | lethal[1] | lethal[2] | lethal[3];
        Self { planes: &state.planes, beam: state.own_beam.squares, lethal, lethal_any }
    }

    /// The pieces that can touch the beam.
    #[inline(always)]
    pub(crate) fn movers(&self) -> Bitboard {
        self.planes.own & self.beam.grown()
    }

    #[inline(always)]
    pub(crate) fn turn_may_zap(&self, square: Square) -> bool {
        (self.beam & self.lethal_any).contains(square)
    }

    #[inline(always)]
    pub(crate) fn steps_that_may_zap(&self, from: Square) -> Bitboard {
        let facing = self.planes.facing(from);
        let is_pawn = Bitboard::all_if(!self.planes.kings.contains(from));
        let changes_beam = self.beam | Bitboard::all_if(self.beam.contains(from));
        let leaves_target = self.lethal[facing] | (self.lethal[(facing + 3) % 4] & is_pawn);
        let leaves_origin = Bitboard::all_if(self.lethal_any.contains(from));
        neighbours(from) & changes_beam & (leaves_target | leaves_origin | self.planes.enemy)
    }
}
