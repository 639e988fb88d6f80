//! The numbers that steer the strong search. They are options so that `tune --spsa` can tune them.
//! Scores are in centipawns.

use leiserchess_board::Edition;

/// Where a volley can zap several Pawns, the network's errors are this many percent of those under the
/// 2013 rules.
const SWING_WITH_VOLLEYS: i32 = 185;

/// Defines the struct, and a macro that makes an option of each field.
macro_rules! margins {
    ($($name:ident = $default:literal in $range:expr, $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Margins {
            $(#[doc = $help] pub(crate) $name: i32,)*
        }

        impl Margins {
            pub(super) const TUNED: Self = Self { $($name: $default,)* };
        }

        macro_rules! margin_specs {
            () => { &[$(integer!(stringify!($name), $range, |o| o.pruning.margins.$name, $help),)*] };
        }

        pub(super) use margin_specs;
    };
}

margins! {
    aspiration = 11 in 1..=81, "Half the width of the first aspiration window";
    moves_to_go = 22 in 4..=64, "Number of moves among which the time on the clock is shared";
    reverse_futility = 43 in 0..=160, "Lead over beta, for each ply of depth, at which a node returns at once";
    improving = 23 in 0..=200, "How much less of a lead a node needs if its evaluation is improving";
    null_move = 296 in 100..=1100, "Reduction of the null move, in hundredths of a ply";
    null_move_growth = 29 in 0..=200, "What each ply of depth adds to that";
    delta = 318 in 0..=1200, "Most that a zap in quiescence is expected to gain for each Pawn";
    max_zaps = 3 in 1..=8, "Most zaps that a node tries in quiescence";
    surprise_limit = 317 in 0..=900, "Surprise beyond which moves are pruned, in hundredths of a nat";
    surprise_per_ply = 96 in 0..=400, "What each ply of depth adds to that";
    surprise_per_deficit = 36 in 0..=400, "What each Pawn below beta takes from that";
    surprise_when_falling = 61 in -200..=400, "What a falling evaluation takes from that";
    surprise_on_pv = 282 in 0..=1400, "What a PV node adds to that";
    surprise_under_threat = 114 in -200..=1200, "What a threat adds to that";
    history_weight = 29 in 0..=160, "Weight of the history beside the policy, in 256ths";
    history_bonus = 390 in 0..=1400, "History bonus for each ply of depth";
    history_penalty = 34 in 0..=300, "Penalty of the other moves, as a percentage of that";
    reduction_start = 173 in -200..=800, "Surprise from which a move is reduced, in hundredths of a nat";
    reduction_slope = 47 in -50..=190, "Reduction for each further nat, in hundredths of a ply";
    reduction_growth = 38 in -40..=140, "What the logarithm of the depth adds to that";
    reduction_on_pv = 72 in -200..=700, "How much less a PV node reduces";
    reduction_at_cut = 73 in -300..=600, "How much more an expected cut node reduces";
    reduction_for_zap = 39 in -400..=800, "How much less a zap is reduced";
    reduction_when_falling = 23 in -300..=500, "How much more a node reduces if its evaluation is falling";
    reduction_under_threat = 86 in -400..=800, "How much less a threatened node reduces";
    reduction_per_deficit = 69 in -200..=400, "How much more a node reduces for each Pawn below beta";
}

impl Margins {
    /// The margins with their centipawns scaled to the size of the edition's errors.
    pub(crate) fn under(self, edition: Edition) -> Self {
        let swing = if edition.rulebook().volleys { SWING_WITH_VOLLEYS } else { 100 };
        Self {
            aspiration: self.aspiration * swing / 100,
            reverse_futility: self.reverse_futility * swing / 100,
            improving: self.improving * swing / 100,
            surprise_per_deficit: self.surprise_per_deficit * 100 / swing,
            reduction_per_deficit: self.reduction_per_deficit * 100 / swing,
            ..self
        }
    }
}
