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
//! The same holds for the three squares of a double move.

use super::cpu::{Cpu, Lethal};
use super::move_parts::Turns;
use super::planes::Planes;
use super::state::State;
use crate::Square;
use crate::bitboard::{Bitboard, neighbours};

/// Narrows down the moves that zap one of some victims, none of which the beam is on now.
pub(crate) struct ZapMap<'a> {
    planes: &'a Planes,
    victims: Bitboard,
    beam: Bitboard,
    lethal: Lethal,
    lethal_any: Bitboard,
}

impl<'a> ZapMap<'a> {
    #[inline(always)]
    pub(crate) fn new(cpu: impl Cpu, state: &'a State, victims: Bitboard) -> Self {
        let [lethal, _] = cpu.trace_back(&state.planes, [victims, Bitboard::EMPTY]);
        Self::traced(state, victims, lethal)
    }

    /// The map from a trace that was made already.
    #[inline(always)]
    pub(crate) fn traced(state: &'a State, victims: Bitboard, lethal: Lethal) -> Self {
        let lethal_any = lethal[0] | lethal[1] | lethal[2] | lethal[3];
        Self { planes: &state.planes, victims, beam: state.own_beam.squares, lethal, lethal_any }
    }

    /// The map for a volley, whose shots now touch the `lit` squares. Any Pawn may be gone by the
    /// time of a later shot, so its trace goes through every piece as well as off each mirror.
    ///
    /// It is `None` if that trace reaches the mover's King as it stands. A move may then clear the
    /// way for a shot that meets none of the squares that the move changed.
    #[inline(always)]
    pub(crate) fn of_volley(
        cpu: impl Cpu,
        state: &'a State,
        victims: Bitboard,
        lit: Bitboard,
    ) -> Option<Self> {
        let (planes, none) = (&state.planes, Bitboard::EMPTY);
        let [lethal, _] = cpu.trace_back_to(planes, [victims, none], none);
        let map = Self { beam: lit, ..Self::traced(state, victims, lethal) };
        let king = planes.own_king();
        (!map.lethal_places(king).contains(king)).then_some(map)
    }

    /// A map of every move that changes one of the `squares`.
    #[inline(always)]
    pub(crate) fn of_moves_on(planes: &'a Planes, squares: Bitboard) -> Self {
        let all = !Bitboard::EMPTY;
        Self { planes, victims: all, beam: squares, lethal: [all; 4], lethal_any: all }
    }

    /// The beam's squares. A move that zaps must change one of them.
    #[inline(always)]
    pub(crate) fn beam(&self) -> Bitboard {
        self.beam
    }

    /// Whether a beam that leaves `square`, one way or another, zaps a victim.
    #[inline(always)]
    fn is_lethal(&self, square: Square) -> bool {
        self.lethal_any.contains(square)
    }

    /// The mover's pieces that can meet the module's two conditions in one step or turn.
    #[inline(always)]
    pub(crate) fn movers(&self) -> Bitboard {
        let (beam, useful) = (self.beam, self.lethal_any | self.victims);
        self.planes.own
            & ((beam & useful).grown() | (beam & useful.grown()) | (useful & beam.grown()))
    }

    #[inline(always)]
    pub(crate) fn turns_that_may_zap(&self, square: Square) -> Turns {
        self.lethal_turns(square, square, self.beam)
    }

    #[inline(always)]
    pub(crate) fn steps_that_may_zap(&self, from: Square) -> Bitboard {
        let changes_beam = self.beam | Bitboard::all_if(self.beam.contains(from));
        let leaves_origin = Bitboard::all_if(self.is_lethal(from));
        neighbours(from) & changes_beam & (self.lethal_places(from) | leaves_origin | self.victims)
    }

    /// The turns and steps that may zap once the piece on `from` has swapped with that on `via`.
    #[inline(always)]
    pub(crate) fn follow_ups_that_may_zap(&self, from: Square, via: Square) -> (Turns, Bitboard) {
        let swap_changes_beam = self.beam.meets(Bitboard::of(from) | Bitboard::of(via));
        // The displaced piece may be the victim, or the last mirror.
        let by_displaced = self.victims.contains(via) | self.lethal_places(via).contains(from);
        let turns = match swap_changes_beam & by_displaced {
            true => Turns::ALL,
            false => self.lethal_turns(from, via, Bitboard::all_if(swap_changes_beam)),
        };
        let changes_beam = self.beam | Bitboard::all_if(swap_changes_beam);
        let leaves_swap = Bitboard::all_if(by_displaced | self.is_lethal(via));
        (turns, neighbours(via) & changes_beam & (self.lethal_places(from) | leaves_swap))
    }

    /// The squares from which the piece on `square`, without turning, could send the beam to a
    /// victim.
    #[inline(always)]
    fn lethal_places(&self, square: Square) -> Bitboard {
        let facing = self.planes.facing(square);
        let is_pawn = Bitboard::all_if(!self.planes.kings.contains(square));
        // A Pawn with facing `f` can also send the beam off with heading `f - 1`.
        self.lethal[facing] | (self.lethal[(facing + 3) % 4] & is_pawn)
    }

    /// The turns after which the piece on `square` could send the beam from `place` to a victim.
    /// There are none unless `place` is among the `lit` squares.
    #[inline(always)]
    fn lethal_turns(&self, square: Square, place: Square, lit: Bitboard) -> Turns {
        let is_lethal = |heading: usize| u32::from((self.lethal[heading] & lit).contains(place));
        let headings = is_lethal(0) | is_lethal(1) << 1 | is_lethal(2) << 2 | is_lethal(3) << 3;
        let twice = headings * 0x11;
        let is_pawn = !self.planes.kings.contains(square);
        let facings = twice | if is_pawn { twice << 1 } else { 0 };
        Turns::from_bits(facings >> self.planes.facing(square))
    }
}
