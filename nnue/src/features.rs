//! The features of a position. Stored weights depend on their numbers and their meaning, so any
//! change here or in `attacks` needs a new version of the weights' format.

use arrayvec::ArrayVec;
use leiserchess_board::kernel::{Beam, Bitboard, Cpu, MAX_PAWNS, Planes, State, neighbours};
use leiserchess_board::{Edition, Square};

use super::attacks::{Attacks, trace_attacks};
use super::frame::Frame;
use super::simd::with_simd;

const PAWN_BY_SQUARE: usize = 0;
const PAWN_BY_OFFSET: usize = PAWN_BY_SQUARE + 8 * 64;
const FIRST_GROUP: usize = PAWN_BY_OFFSET + 8 * Frame::OFFSETS;

/// The size of each group of which a view has just one feature, in the order of [`Side::situation`].
const GROUPS: [usize; 19] = [
    Frame::HOMES,       // The King's square
    4 * 64,             // The enemy King's square
    4 * Frame::OFFSETS, // The enemy King's offset
    8 * 8,              // Material
    256,                // Lit neighbours
    256,                // Escape squares
    256,                // Neighbours in reach of a Pawn's move
    5 * 9,              // Threats to the King
    5 * 4 * 4,          // The beam's end and mirrors
    24,                 // The beam's length
    32,                 // The size of the reach
    4 * 4,              // Threatened and lit Pawns
    3 * 4 * 3,          // Crossings
    4 * 3 * 3,          // Crossings within a Pawn's step
    16,                 // Reach around the King
    16,                 // Rays near enemy Pawns
    8 * 3,              // Later crossings
    4 * 8,              // The rays' mirrors and length
    4 * 6,              // Pawns around the King
];

/// Each group's first feature, and then the end of the last.
const STARTS: [usize; GROUPS.len() + 1] = {
    let (mut starts, mut group) = ([FIRST_GROUP; GROUPS.len() + 1], 0);
    while group < GROUPS.len() {
        starts[group + 1] = starts[group] + GROUPS[group];
        group += 1;
    }
    starts
};

/// How many features there are.
pub(crate) const FEATURES: usize = STARTS[GROUPS.len()];

/// The features that one side sees.
pub(crate) type View = ArrayVec<u16, { 4 * MAX_PAWNS as usize + GROUPS.len() }>;

/// The mover's view and the other side's, for fitting weights.
pub(crate) fn views(cpu: impl Cpu, edition: Edition, state: &State) -> [View; 2] {
    cpu.call(
        #[inline(always)]
        || {
            let attacks = with_simd!(cpu, simd => trace_attacks(simd, edition, state));
            let mut views = [View::new(), View::new()];
            for (role, view) in views.iter_mut().enumerate() {
                let side = Side::of(state, role);
                for pawn in side.planes.occupied() & !side.planes.kings {
                    let [by_square, by_offset] = pawn_features(side.frame, &side.planes, pawn);
                    view.push(by_square as u16);
                    view.push(by_offset as u16);
                }
                side.situation(&attacks[role], &attacks[1 - role], |it| view.push(it as u16));
            }
            views
        },
    )
}

/// A Pawn by its owner and facing, with its square and with its offset from the King.
#[inline(always)]
pub(crate) fn pawn_features(frame: Frame, planes: &Planes, pawn: Square) -> [usize; 2] {
    let kind =
        4 * usize::from(planes.enemy.contains(pawn)) + frame.pawn_facing(planes.facing(pawn));
    [PAWN_BY_SQUARE + 8 * frame.square(pawn) + kind, PAWN_BY_OFFSET + 8 * frame.offset(pawn) + kind]
}

/// A position as one side sees it, whether or not that side is to move.
pub(crate) struct Side {
    pub(crate) planes: Planes,
    pub(crate) frame: Frame,
    beam: Beam,
    enemy_beam: Beam,
}

impl Side {
    /// The `role` is 0 for the mover, and 1 for the other side.
    #[inline(always)]
    pub(crate) fn of(state: &State, role: usize) -> Self {
        let (planes, beam, enemy_beam) = match role {
            0 => (state.planes, state.own_beam, state.enemy_beam),
            _ => (state.planes.passed(), state.enemy_beam, state.own_beam),
        };
        Self { planes, frame: Frame::of(&planes, planes.own_king()), beam, enemy_beam }
    }

    /// Visits every feature but the Pawns' own. `docs/evaluation.md` has them as a table.
    #[inline(always)]
    pub(crate) fn situation(&self, own: &Attacks, enemy: &Attacks, mut visit: impl FnMut(usize)) {
        let Self { planes, frame, beam, enemy_beam } = self;
        let (king, rival) = (planes.own & planes.kings, planes.enemy_king());
        let (pawns, enemy_pawns) = (planes.own & !planes.kings, planes.enemy & !planes.kings);
        let rival_facing = frame.king_facing(planes.facing(rival));
        let (ring, zone) = (neighbours(king.only()), neighbours(king.only()).grown());
        let (lit, reach) = (enemy_beam.squares, enemy_beam.squares | enemy.by_king | enemy.by_pawn);
        let safe = ring & !reach;
        // Where one Pawn could turn the enemy beam onto the King, now or after one more move.
        let (crossings, later_crossings) =
            (own.rays & lit & !planes.kings, own.rays & enemy.by_pawn);
        let (near_own, near_enemy) = (pawns.grown(), enemy_pawns.grown());

        let values: [usize; GROUPS.len()] = [
            frame.home(),
            4 * frame.square(rival) + rival_facing,
            4 * frame.offset(rival) + rival_facing,
            8 * count(pawns, 8) + count(enemy_pawns, 8),
            frame.ring(ring & lit),
            frame.ring(safe),
            frame.ring(ring & enemy.by_pawn),
            9 * self.threat(enemy) + count(safe, 9),
            16 * self.target()
                + 4 * count(beam.squares & pawns, 4)
                + count(beam.squares & enemy_pawns, 4),
            count(beam.squares, 24),
            count(own.by_pawn | own.by_king, 64) / 2,
            4 * count(pawns & enemy.backs, 4) + count(pawns & lit, 4),
            12 * count(crossings, 3)
                + 3 * count(crossings & near_enemy.grown(), 4)
                + count(crossings & near_own, 3),
            9 * count(later_crossings & near_enemy, 4)
                + 3 * count(crossings & near_enemy, 3)
                + count(ring & pawns & lit, 3),
            count(zone & reach, 16),
            count(own.rays & near_enemy, 16),
            3 * count(later_crossings, 8) + count(zone & enemy_pawns & lit, 3),
            8 * count(own.rays & enemy_pawns, 4) + count(own.rays & !beam.squares, 32) / 4,
            6 * count(zone & enemy_pawns, 4) + count(zone & pawns, 6),
        ];
        for group in 0..GROUPS.len() {
            debug_assert!(values[group] < GROUPS[group]);
            visit(STARTS[group] + values[group]);
        }
    }

    /// How the enemy could zap the King: not at all, by its King, by a Pawn, by both, or by any move.
    #[inline(always)]
    fn threat(&self, enemy: &Attacks) -> usize {
        let is_in =
            |squares: Bitboard| usize::from(squares.meets(self.planes.own & self.planes.kings));
        (is_in(enemy.by_king) + 2 * is_in(enemy.by_pawn)).max(4 * is_in(self.enemy_beam.victim))
    }

    /// What the beam ends on: the edge, an own Pawn, an enemy Pawn, the own King or the enemy King.
    #[inline(always)]
    fn target(&self) -> usize {
        let is_in = |squares: Bitboard| usize::from(self.beam.victim.meets(squares));
        is_in(self.planes.own) + 2 * (is_in(self.planes.enemy) + is_in(self.planes.kings))
    }
}

/// How many `squares` there are, kept below `bound`.
#[inline(always)]
fn count(squares: Bitboard, bound: usize) -> usize {
    (squares.len() as usize).min(bound - 1)
}
