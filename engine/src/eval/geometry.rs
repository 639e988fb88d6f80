//! The parts of the evaluation that depend on squares alone, as tables.

use leiserchess_board::kernel::Bitboard;
use leiserchess_board::{Direction, Square};

use crate::options::ClassicWeights;

/// How much a side has of each of the six terms.
pub(super) type Amounts = [i32; 6];

/// All that follows from the two Kings' squares, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct KingPair {
    /// The rectangle that they span, border included.
    rectangle: Bitboard,
    /// The mover's King and the other.
    kings: [King; 2],
}

const _: () = assert!(size_of::<KingPair>() == 64);

#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
struct King {
    /// The King's square and its neighbours.
    surroundings: Bitboard,
    /// The rows of `RANK_HEAT` for the other King's square.
    heat: &'static [[u32; 256]; 8],
    /// The weighted term, for each way that the King may point.
    kface: [i16; 4],
    /// The weighted term.
    kaggressive: i16,
}

impl KingPair {
    pub(super) fn table(weights: &ClassicWeights) -> Box<[[Self; 64]; 64]> {
        let squares: Vec<Square> = Square::all().collect();
        let pair = |first, second| Self {
            rectangle: rectangle(first, second),
            kings: [King::new(first, second, weights), King::new(second, first, weights)],
        };
        let row = |first| std::array::from_fn(|second| pair(first, squares[second]));
        let rows: Vec<[Self; 64]> = Square::all().map(row).collect();
        rows.try_into().expect("there is a row for each square")
    }

    /// `side` indexes the Kings and their `beams`.
    #[inline(always)]
    pub(super) fn amounts(
        &self,
        side: usize,
        pawns: Bitboard,
        facing: usize,
        beams: [Bitboard; 2],
    ) -> Amounts {
        let king = &self.kings[side];
        [
            pawns.len() as i32,
            (pawns & self.rectangle).len() as i32,
            king.kface[facing].into(),
            king.kaggressive.into(),
            beam_heat(beams[side], king.heat),
            (king.surroundings & !beams[1 - side]).len() as i32,
        ]
    }
}

impl King {
    fn new(own: Square, enemy: Square, weights: &ClassicWeights) -> Self {
        let (file, rank) = (i32::from(own.file()), i32::from(own.rank()));
        let (east, north) = (i32::from(enemy.file()) - file, i32::from(enemy.rank()) - rank);
        let kface = Direction::ALL.map(|pointing| {
            let (step_east, step_north) = pointing.offset();
            let ahead = east * i32::from(step_east) + north * i32::from(step_north);
            (weights.kface * ahead / (east.abs() + north.abs()).max(1)) as i16
        });
        // On a shared file the King's back is to the west if it is the southern one, else the east.
        let faces_east = east > 0 || (east == 0 && north > 0);
        let files_behind = if faces_east { file + 1 } else { 8 - file };
        let room_behind = files_behind * if north >= 0 { rank + 1 } else { 8 - rank };
        let kaggressive = (weights.kaggressive * room_behind / 64) as i16;
        let rows = &RANK_HEAT[usize::from(enemy.file())][usize::from(7 - enemy.rank())..];
        let heat = rows.first_chunk().expect("every offset has seven more rows after it");
        Self { surroundings: Bitboard::of(own).grown(), heat, kface, kaggressive }
    }
}

fn rectangle(corner: Square, opposite: Square) -> Bitboard {
    let bits_between = |a: u8, b: u8| (u64::MAX << a.min(b)) & (u64::MAX >> (63 - a.max(b)));
    let files = bits_between(corner.file(), opposite.file()) * 0x0101_0101_0101_0101;
    let (low, high) = (corner.rank().min(opposite.rank()), corner.rank().max(opposite.rank()));
    Bitboard(files & bits_between(8 * low, 8 * high + 7))
}

/// Divisible by 1 to 8, so that sums of reciprocals are exact.
const UNIT: usize = 840;

/// What one rank of a beam adds to its heat, in 840ths: by the King's file, then by the rank's
/// offset from the King's plus 7, then by the rank's eight bits.
static RANK_HEAT: [[[u32; 256]; 15]; 8] = {
    let mut table = [[[0; 256]; 15]; 8];
    let mut index: usize = 0;
    while index < 8 * 15 * 256 {
        let (king_file, offset, bits) = (index / (15 * 256), index / 256 % 15, index % 256);
        if bits != 0 {
            let file = bits.trailing_zeros() as usize;
            let lowest = UNIT / (file.abs_diff(king_file) + 1) + UNIT / (offset.abs_diff(7) + 1);
            let rank = &mut table[king_file][offset];
            rank[bits] = rank[bits & (bits - 1)] + lowest as u32;
        }
        index += 1;
    }
    table
};

/// The sum over the beam of 1/(|Δfile| + 1) + 1/(|Δrank| + 1) from a King, rounded down.
#[inline(always)]
fn beam_heat(beam: Bitboard, ranks: &[[u32; 256]; 8]) -> i32 {
    let mut heat = 0;
    for (bits, table) in beam.0.to_le_bytes().into_iter().zip(ranks) {
        heat += table[usize::from(bits)];
    }
    (heat / UNIT as u32) as i32
}
