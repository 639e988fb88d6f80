//! The position that the search copies, and making a move on it.

use super::laser::Beam;
use super::move_parts::MoveParts;
use super::planes::Planes;
use super::zobrist;
use crate::bitboard::Bitboard;
use crate::{Color, Move, Piece, Square};

/// A board with both Kings, and its beams and hash key, which are updated incrementally.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The pieces.
    pub planes: Planes,
    /// The mover's beam.
    pub own_beam: Beam,
    /// The other side's beam.
    pub enemy_beam: Beam,
    /// The hash of `planes`.
    pub key: u64,
    /// The opponent's last move, if Ko applies and it zapped nothing.
    pub(crate) last_move: Option<Move>,
    pub(crate) ko: bool,
}

impl State {
    /// `planes` has one King a side.
    pub(crate) fn new(planes: Planes, last_move: Option<Move>, ko: bool) -> Self {
        // A FEN's last move counts only if it can have been a swap of the two sides' pieces.
        let swapped = |last: &Move| {
            let left_empty = last.swap_square().filter(|_| last.steps_twice());
            let is_refilled = left_empty.is_some_and(|square| planes.occupied().contains(square));
            ko && planes.enemy.contains(last.to()) && !is_refilled
        };
        Self {
            planes,
            own_beam: planes.beam_from(planes.own_king()),
            enemy_beam: planes.beam_from(planes.enemy_king()),
            key: zobrist::of_board(&planes),
            last_move: last_move.filter(swapped),
            ko,
        }
    }

    /// A position with no last move. The pieces stand on different squares, and each side has one
    /// King.
    #[inline]
    pub fn of_pieces(
        pieces: impl Iterator<Item = (Square, Piece)>,
        mover: Color,
        ko: bool,
    ) -> Self {
        let mut planes = Planes::empty(mover);
        pieces.for_each(|(square, piece)| planes.put(square, piece));
        Self::new(planes, None, ko)
    }

    /// The opponent's last move, if Ko may forbid undoing it: it zapped nothing, and left one of our
    /// pieces on its origin.
    #[inline(always)]
    pub(crate) fn last_swap(&self) -> Option<Move> {
        self.last_move.filter(|last| self.planes.own.contains(last.from()))
    }

    /// The position after a pass, with no move and no shot, as null-move pruning needs it.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self {
            planes: self.planes.passed(),
            own_beam: self.enemy_beam,
            enemy_beam: self.own_beam,
            key: self.key ^ zobrist::BLACK_TO_MOVE,
            last_move: None,
            ko: self.ko,
        }
    }

    /// The key after a move, supposing that it zaps nothing.
    #[inline(always)]
    pub fn key_after_quiet(&self, legal: Move) -> u64 {
        self.key_after(MoveParts::of(legal))
    }

    /// The key after a move, supposing that it zaps the beam's victim if it leaves the beam alone,
    /// and otherwise nothing.
    #[inline(always)]
    pub fn likely_key_after(&self, parts: MoveParts) -> u64 {
        let Beam { squares, victim } = self.own_beam;
        let zaps = !victim.is_empty() & !squares.meets(parts.squares());
        let removed = zobrist::of_piece(&self.planes, victim.only());
        self.key_after(parts) ^ (removed & Bitboard::all_if(zaps).0)
    }

    #[inline(always)]
    fn key_after(&self, parts: MoveParts) -> u64 {
        self.key ^ zobrist::BLACK_TO_MOVE ^ zobrist::of_move(&self.planes, parts)
    }

    /// The shot after the `null` move. It reuses the mover's beam.
    #[inline(always)]
    pub(crate) fn unmoved_shot(&self, null: Move) -> Shot {
        let (planes, beam, parts) = (self.planes, self.own_beam, MoveParts::single(null));
        Shot {
            planes,
            beam,
            changed: Bitboard::EMPTY,
            parts,
            removed_key: 0,
            gain: 0,
            zapped: false,
        }
    }

    /// Makes a move and traces the shot, but removes nothing yet.
    #[inline(always)]
    pub(crate) fn aim(&self, parts: MoveParts) -> Shot {
        let planes = self.planes.moved(parts);
        let changed = parts.squares();
        let beam = match changed.meets(self.own_beam.squares) {
            true => planes.beam_from(planes.own_king()),
            false => self.own_beam,
        };
        Shot { planes, beam, changed, parts, removed_key: 0, gain: 0, zapped: false }
    }
}

/// A half-made move: the piece has moved, and the laser is about to fire, or to fire again.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// The board, still with the same side to move.
    pub(crate) planes: Planes,
    /// The mover's beam on that board.
    pub(crate) beam: Beam,
    /// The squares that the move and its shots have changed.
    changed: Bitboard,
    parts: MoveParts,
    removed_key: u64,
    /// The opponent's Pawns removed so far, less the mover's own.
    pub(crate) gain: i8,
    zapped: bool,
}

impl Shot {
    #[inline(always)]
    pub(crate) fn aims_at_enemy_king(&self) -> bool {
        self.beam.victim.meets(self.planes.enemy & self.planes.kings)
    }

    /// The key after the move, if it zaps the beam's victim and nothing else. `before` is the position
    /// before the move.
    #[inline(always)]
    pub fn key_after_zap(&self, before: &State) -> Option<u64> {
        let victim = self.beam.victim.first()?;
        Some(before.key_after(self.parts) ^ zobrist::of_piece(&self.planes, victim))
    }

    /// Removes the beam's victim, which is a Pawn, and follows the beam anew.
    #[inline(always)]
    pub(crate) fn zap_pawn(&mut self) {
        let victim = self.beam.victim;
        self.gain += if victim.meets(self.planes.enemy) { 1 } else { -1 };
        self.zapped = true;
        self.changed |= victim;
        self.removed_key ^= zobrist::of_piece(&self.planes, victim.only());
        self.planes.remove(victim);
        self.beam = self.planes.beam_from(self.planes.own_king());
    }

    /// Removes the beam's victim, which is a King, and so ends the game.
    #[inline(always)]
    pub(crate) fn zap_king(mut self) -> Played {
        let mover_wins = self.beam.victim.meets(self.planes.enemy);
        self.planes.remove(self.beam.victim);
        Played::KingZapped { mover_wins, remains: self.planes.passed() }
    }

    /// Ends the move, and gives the position with the opponent to move. `before` is the position
    /// before the move.
    #[inline(always)]
    pub(crate) fn finish(self, before: &State) -> Played {
        let opponents_beam = match self.changed.meets(before.enemy_beam.squares) {
            true => self.planes.beam_from(self.planes.enemy_king()),
            false => before.enemy_beam,
        };
        let next = State {
            planes: self.planes.passed(),
            own_beam: opponents_beam,
            enemy_beam: self.beam,
            key: before.key_after(self.parts) ^ self.removed_key,
            last_move: (before.ko && !self.zapped).then_some(self.parts.mv),
            ko: before.ko,
        };
        Played::GoesOn { next, zapped: self.zapped, gain: self.gain }
    }
}

/// The result of making a move and firing the laser.
#[derive(Clone, Copy, Debug)]
pub enum Played {
    /// Both Kings stand.
    GoesOn {
        /// The position, with the opponent to move.
        next: State,
        /// Whether any Pawn was removed.
        zapped: bool,
        /// The opponent's Pawns removed, less the mover's own.
        gain: i8,
    },
    /// The game is over.
    KingZapped {
        /// Whether it was the opponent's King.
        mover_wins: bool,
        /// The board without that King.
        remains: Planes,
    },
}
