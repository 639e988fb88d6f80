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
    /// For each heading, the victims that a beam with that heading would zap.
    pub(super) weak: [Bitboard; 4],
    /// The Pawns of each facing.
    pub(super) pawns: [Bitboard; 4],
}

impl Optics {
    #[inline(always)]
    pub(super) fn of(planes: &Planes, victims: Bitboard) -> Self {
        let pawns = [0, 1, 2, 3].map(|facing| planes.pawns_facing(facing));
        let weak_to =
            |heading: usize| victims & (pawns[heading] | pawns[(heading + 1) % 4] | planes.kings);
        Self { empty: !planes.occupied(), weak: [0, 1, 2, 3].map(weak_to), pawns }
    }
}

/// Narrows down the moves that zap one of some victims, none of which the beam is on now.
pub(crate) struct ZapMap<'a> {
    planes: &'a Planes,
    victims: Bitboard,
    beam: Bitboard,
    /// For each heading, the squares from which a beam leaving that way zaps a victim.
    lethal: [Bitboard; 4],
    lethal_any: Bitboard,
}

impl<'a> ZapMap<'a> {
    #[inline(always)]
    pub(crate) fn new(cpu: impl Cpu, state: &'a State, victims: Bitboard) -> Self {
        let lethal = cpu.trace_back(&Optics::of(&state.planes, victims));
        let lethal_any = lethal[0] | lethal[1] | lethal[2] | lethal[3];
        Self { planes: &state.planes, victims, beam: state.own_beam.squares, lethal, lethal_any }
    }

    /// The pieces that can meet both conditions in one move.
    #[inline(always)]
    pub(crate) fn movers(&self) -> Bitboard {
        let (beam, useful) = (self.beam, self.lethal_any | self.victims);
        self.planes.own
            & ((beam & useful).grown() | (beam & useful.grown()) | (useful & beam.grown()))
    }

    /// The turns that may zap, as bit `n` for `n` quarter turns.
    #[inline(always)]
    pub(crate) fn turns_that_may_zap(&self, square: Square) -> u32 {
        let on_beam =
            |heading: usize| u32::from((self.lethal[heading] & self.beam).contains(square));
        let headings = on_beam(0) | on_beam(1) << 1 | on_beam(2) << 2 | on_beam(3) << 3;
        let twice = headings * 0x11;
        let is_pawn = !self.planes.kings.contains(square);
        // A Pawn with facing `f` can also send the beam off with heading `f - 1`.
        let facings = twice | if is_pawn { twice << 1 } else { 0 };
        facings >> self.planes.facing(square) & 0b1110
    }

    #[inline(always)]
    pub(crate) fn steps_that_may_zap(&self, from: Square) -> Bitboard {
        let facing = self.planes.facing(from);
        let is_pawn = Bitboard::all_if(!self.planes.kings.contains(from));
        let changes_beam = self.beam | Bitboard::all_if(self.beam.contains(from));
        let leaves_target = self.lethal[facing] | (self.lethal[(facing + 3) % 4] & is_pawn);
        let leaves_origin = Bitboard::all_if(self.lethal_any.contains(from));
        neighbours(from) & changes_beam & (leaves_target | leaves_origin | self.victims)
    }
}
