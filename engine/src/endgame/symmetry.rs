//! The eight ways to turn and mirror the board, none of which changes the game.

/// A piece's facing and square, as `64 × facing + 8 × rank + file`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pose(pub(super) u8);

impl Pose {
    #[inline(always)]
    pub(super) const fn new(file: u8, rank: u8, facing: u8) -> Self {
        Self((facing % 4) << 6 | rank << 3 | file)
    }

    #[inline(always)]
    pub(super) const fn file(self) -> u8 {
        self.0 & 7
    }

    #[inline(always)]
    pub(super) const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }

    /// Quarter turns clockwise, from north for a King and from north-west for a Pawn.
    #[inline(always)]
    pub(super) const fn facing(self) -> u8 {
        self.0 >> 6
    }

    #[inline(always)]
    pub(super) const fn square_index(self) -> u8 {
        self.0 & 63
    }
}

/// A rotation by the quarter turns clockwise in bits 0–1, followed by a left-right mirror if bit 2
/// is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symmetry(u8);

static KING_IMAGES: [[Pose; 256]; 8] = images(4);
static PAWN_IMAGES: [[Pose; 256]; 8] = images(5);

/// Each pose under each symmetry. In a mirror, a facing and its image add up to `facing_sum`.
const fn images(facing_sum: u8) -> [[Pose; 256]; 8] {
    let mut images = [[Pose(0); 256]; 8];
    let mut cell = 0;
    while cell < 8 * 256 {
        let (symmetry, original) = (cell / 256, cell % 256);
        let (mut pose, mut turns) = (Pose(original as u8), symmetry % 4);
        while turns > 0 {
            pose = Pose::new(pose.rank(), 7 - pose.file(), pose.facing() + 1);
            turns -= 1;
        }
        if symmetry >= 4 {
            pose = Pose::new(7 - pose.file(), pose.rank(), facing_sum - pose.facing());
        }
        images[symmetry][original] = pose;
        cell += 1;
    }
    images
}

impl Symmetry {
    pub(super) const IDENTITY: Self = Self(0);

    /// The symmetry with this number, modulo 8.
    pub(super) const fn numbered(number: u8) -> Self {
        Self(number % 8)
    }

    /// The one symmetry that leaves this King pointing north on files `a` to `d`. As the board has
    /// no middle file, no position is its own image.
    #[inline(always)]
    pub(super) fn normalizing(king: Pose) -> Self {
        let turned = Self((4 - king.facing()) % 4);
        Self(turned.0 | turned.of_king(king).file() & 4)
    }

    #[inline(always)]
    pub(super) fn of_king(self, king: Pose) -> Pose {
        KING_IMAGES[usize::from(self.0 % 8)][usize::from(king.0)]
    }

    #[inline(always)]
    pub(super) fn of_pawn(self, pawn: Pose) -> Pose {
        PAWN_IMAGES[usize::from(self.0 % 8)][usize::from(pawn.0)]
    }
}
