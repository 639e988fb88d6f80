//! The parts of the evaluation that depend on squares alone, as tables.

use leiserchess_board::kernel::Bitboard;
use leiserchess_board::{Direction, Square};

use super::Weights;

/// What follows for a side from the squares of its King and the enemy King.
#[derive(Clone, Copy, Debug)]
pub(super) struct KingPair {
    /// The rectangle that they span, border included.
    pub(super) rectangle: Bitboard,
    /// The weighted term, for each way that the side's King may point.
    pub(super) kface: [i16; 4],
    /// The weighted term.
    pub(super) kaggressive: i16,
}

impl KingPair {
    pub(super) fn table(weights: &Weights) -> Box<[[Self; 64]; 64]> {
        let blank = Self { rectangle: Bitboard::EMPTY, kface: [0; 4], kaggressive: 0 };
        let mut table = vec![[blank; 64]; 64];
        for own in Square::all() {
            for enemy in Square::all().filter(|&enemy| enemy != own) {
                table[own.index()][enemy.index()] = Self::new(own, enemy, weights);
            }
        }
        table.try_into().expect("there is a row for each square")
    }

    fn new(own: Square, enemy: Square, weights: &Weights) -> Self {
        let (file, rank) = (i32::from(own.file()), i32::from(own.rank()));
        let (east, north) = (i32::from(enemy.file()) - file, i32::from(enemy.rank()) - rank);
        let kface = Direction::ALL.map(|pointing| {
            let (step_east, step_north) = pointing.offset();
            let ahead = east * i32::from(step_east) + north * i32::from(step_north);
            (weights.kface * ahead / (east.abs() + north.abs())) as i16
        });
        // On a shared file the King's back is to the west if it is the southern one, else the east.
        let faces_east = east > 0 || (east == 0 && north > 0);
        let files_behind = if faces_east { file + 1 } else { 8 - file };
        let room_behind = files_behind * if north >= 0 { rank + 1 } else { 8 - rank };
        let kaggressive = (weights.kaggressive * room_behind / 64) as i16;
        Self { rectangle: rectangle(own, enemy), kface, kaggressive }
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
static RANK_HEAT: [[[u16; 256]; 15]; 8] = {
    let mut table = [[[0; 256]; 15]; 8];
    let mut index: usize = 0;
    while index < 8 * 15 * 256 {
        let (king_file, offset, bits) = (index / (15 * 256), index / 256 % 15, index % 256);
        if bits != 0 {
            let file = bits.trailing_zeros() as usize;
            let lowest = UNIT / (file.abs_diff(king_file) + 1) + UNIT / (offset.abs_diff(7) + 1);
            let rank = &mut table[king_file][offset];
            rank[bits] = rank[bits & (bits - 1)] + lowest as u16;
        }
        index += 1;
    }
    table
};

/// The sum over the beam of 1/(|Δfile| + 1) + 1/(|Δrank| + 1) from `king`, rounded down.
#[inline(always)]
pub(super) fn beam_heat(beam: Bitboard, king: Square) -> i32 {
    let ranks = &RANK_HEAT[usize::from(king.file())][usize::from(7 - king.rank())..][..8];
    let mut heat = 0;
    for (rank, table) in ranks.iter().enumerate() {
        heat += u32::from(table[usize::from((beam.0 >> (8 * rank)) as u8)]);
    }
    (heat / UNIT as u32) as i32
}
