//! Attack maps: where each side's beam is, where it could be after one move, and how a beam could
//! reach its King.
//!
//! Four bundles of beams are traced at once, one in each lane of a vector, and without a branch.
//! What a move could do is estimated: the square that the piece leaves is taken to stay occupied.

use leiserchess_board::Edition;
use leiserchess_board::kernel::{Bitboard, State};

use super::simd::{Sets, Simd};

const FILE_A: Bitboard = Bitboard(0x0101_0101_0101_0101);
const FILE_H: Bitboard = Bitboard(FILE_A.0 << 7);

/// The straight stretches for which a King's four rays are followed.
const RAY_STRETCHES: usize = 5;
/// The same for a beam that a move has sent another way, from that place on.
const DIVERTED_STRETCHES: usize = 3;

/// The squares that one side attacks, or could.
#[derive(Clone, Copy)]
pub(crate) struct Attacks {
    /// The King's four rays. A beam can be run backwards, so these are also the ways to the King.
    pub(crate) rays: Bitboard,
    /// What the beam could touch after a step or a turn of the King.
    pub(crate) by_king: Bitboard,
    /// What it could touch after a Pawn's move.
    pub(crate) by_pawn: Bitboard,
    /// The Pawns, of either side, whose backs it could strike after any move.
    pub(crate) backs: Bitboard,
}

/// The mover's attacks, and the other side's.
#[inline(always)]
pub(crate) fn trace_attacks(simd: impl Simd, edition: Edition, state: &State) -> [Attacks; 2] {
    Tracer::new(simd, edition, state).trace_attacks()
}

/// Sets of squares for each heading, or for each facing.
type Headed<L> = [L; 4];

/// Lanes 0 and 2 are the mover's, and lanes 1 and 3 the other side's.
struct Tracer<'a, S: Simd> {
    simd: S,
    edition: Edition,
    state: &'a State,
    /// The Pawns of each facing.
    mirrors: Headed<S::Sets>,
    /// The squares that a beam with each heading crosses. A volley crosses the Pawns that it zaps.
    open: Headed<S::Sets>,
}

impl<'a, S: Simd> Tracer<'a, S> {
    #[inline(always)]
    fn new(simd: S, edition: Edition, state: &'a State) -> Self {
        let planes = &state.planes;
        let mirrors = four!(facing => simd.sets([planes.pieces_facing(facing) & !planes.kings; 4]));
        let empty = simd.sets([!planes.occupied(); 4]);
        let volleys = simd.sets([Bitboard::all_if(edition == Edition::Y2016); 4]);
        let open = four!(way => empty | (backs(&mirrors, way) & volleys));
        Self { simd, edition, state, mirrors, open }
    }

    #[inline(always)]
    fn trace_attacks(&self) -> [Attacks; 2] {
        let (planes, none) = (&self.state.planes, Bitboard::EMPTY);
        let sides = self.simd.sets([planes.own, planes.enemy, planes.own, planes.enemy]);
        let kings = sides & self.all(planes.kings);
        let lasers = four!(way => kings & self.all(planes.pieces_facing(way)));
        let last_two = self.simd.sets([none, none, !none, !none]);

        // The first two lanes have the beams as they are, and the last two all four rays.
        let now = self.trace(four!(way => lasers[way] | (kings & last_two)), RAY_STRETCHES);
        // The first two lanes have the moves of Pawns, and the last two the steps of Kings.
        let diverted = self.diversions(&now);
        let starts = four!(way => diverted[way] | (self.grown(lasers[way]) & last_two));
        let next = self.trace(starts, DIVERTED_STRETCHES);

        let struck =
            union(four!(way => (now[way] | next[way]) & backs(&self.mirrors, way))).to_array();
        let (now, next) = (union(now).to_array(), union(next).to_array());
        let attacks = |side: usize| Attacks {
            rays: now[side + 2],
            by_king: now[side + 2] | next[side + 2],
            by_pawn: next[side],
            backs: struck[side] | struck[side + 2],
        };
        [attacks(0), attacks(1)]
    }

    /// In the first two lanes, the squares from which a Pawn's move could send the `beams` off.
    #[inline(always)]
    fn diversions(&self, beams: &Headed<S::Sets>) -> Headed<S::Sets> {
        let (State { planes, own_beam, enemy_beam, .. }, none) = (self.state, Bitboard::EMPTY);
        let pins = Bitboard::all_if(self.edition == Edition::Y2016);
        let own = planes.own & !planes.kings & !(enemy_beam.squares & pins);
        let enemy = planes.enemy & !planes.kings & !(own_beam.squares & pins);
        let pawns = self.simd.sets([own, enemy, none, none]);
        let mut arrivals = four!(facing => self.grown(pawns & self.mirrors[facing]));
        if self.edition == Edition::Y2018 {
            // After a swap with an enemy, a Pawn turns or steps again.
            let swaps = union(arrivals) & self.simd.sets([planes.enemy, planes.own, none, none]);
            arrivals =
                four!(facing => arrivals[facing] | swaps | self.grown(arrivals[facing] & swaps));
        }
        // A Pawn that is in the beam can also turn, or leave.
        let turned = reflected(beams, &four!(facing => arrivals[facing] | pawns));
        four!(way => turned[way] | (beams[way] & pawns))
    }

    /// The squares that are entered with each heading by the beams that leave `starts`.
    #[inline(always)]
    fn trace(&self, mut starts: Headed<S::Sets>, stretches: usize) -> Headed<S::Sets> {
        let mut lit = [self.all(Bitboard::EMPTY); 4];
        for _ in 0..stretches {
            let reached = four!(way => self.slide(starts[way], way));
            lit = four!(way => lit[way] | reached[way]);
            starts = reflected(&reached, &self.mirrors);
        }
        lit
    }

    /// A Kogge-Stone fill from `starts`, up to and including the first piece that stops it.
    #[inline(always)]
    fn slide(&self, starts: S::Sets, way: usize) -> S::Sets {
        let step = [8, 1, -8, -1][way];
        let wrapped = self.all([Bitboard::EMPTY, FILE_A, Bitboard::EMPTY, FILE_H][way]);
        let open_1 = self.open[way].without(wrapped);
        let open_2 = open_1 & open_1.shifted(step);
        let open_4 = open_2 & open_2.shifted(2 * step);
        let filled = starts | (open_1 & starts.shifted(step));
        let filled = filled | (open_2 & filled.shifted(2 * step));
        let filled = filled | (open_4 & filled.shifted(4 * step));
        filled.shifted(step).without(wrapped)
    }

    #[inline(always)]
    fn grown(&self, sets: S::Sets) -> S::Sets {
        let east = sets.without(self.all(FILE_H)).shifted(1);
        let wide = sets | east | sets.without(self.all(FILE_A)).shifted(-1);
        wide | wide.shifted(8) | wide.shifted(-8)
    }

    #[inline(always)]
    fn all(&self, set: Bitboard) -> S::Sets {
        self.simd.sets([set; 4])
    }
}

#[inline(always)]
fn union<L: Sets>(sets: Headed<L>) -> L {
    sets[0] | sets[1] | sets[2] | sets[3]
}

/// The `mirrors` that have their backs to a beam with this heading.
#[inline(always)]
fn backs<L: Sets>(mirrors: &Headed<L>, way: usize) -> L {
    mirrors[way] | mirrors[(way + 1) % 4]
}

/// The `mirrors` that send one of the `arriving` beams off with each heading.
#[inline(always)]
fn reflected<L: Sets>(arriving: &Headed<L>, mirrors: &Headed<L>) -> Headed<L> {
    four!(way => {
        let (right, left) = ((way + 1) % 4, (way + 3) % 4);
        (arriving[right] & mirrors[way]) | (arriving[left] & mirrors[right])
    })
}
