//! Rating a position's moves without playing them.

use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, Grid, PieceTo, Ruleset, State};

use crate::layers::{Layers, ONE, UNITS, narrow};
use crate::move_features::MoveFeatures;
use crate::simd::{Rows, with_simd};

/// How likely each move of one position is to be the best.
pub struct Policy<'w, G: Grid> {
    layers: &'w Layers<i16>,
    context: [i16; UNITS],
    features: MoveFeatures<G>,
    /// For the square of each piece that may move, the part of the logit that all its moves share.
    by_origin: [i16; 100],
}

impl<'w, G: Grid> Policy<'w, G> {
    #[inline(always)]
    pub(crate) fn new(
        simd: impl Rows,
        layers: &'w Layers<i16>,
        units: [i32; UNITS],
        features: MoveFeatures<G>,
        state: &State<impl Ruleset<Grid = G>>,
    ) -> Self {
        let mut policy = Self { layers, context: [0; _], features, by_origin: [0; _] };
        for unit in 0..UNITS {
            policy.context[unit] = units[unit] as i16;
        }
        for from in state.movers() {
            let features = policy.features.of_origin(from);
            policy.by_origin[G::bit(from)] = policy.weigh(simd, &features) as i16;
        }
        policy
    }

    /// The log odds that a legal move is the best, in [`ONE`]ths. They are below 2²² in size.
    #[inline(always)]
    pub fn logit(&self, cpu: impl Cpu, legal: Move, piece_to: PieceTo) -> i32 {
        let features = self.features.of_move(legal, piece_to);
        let shared = self.by_origin[G::bit(G::fields(legal).0)];
        with_simd!(cpu, simd => self.weigh(simd, &features)) + i32::from(shared)
    }

    #[inline(always)]
    fn weigh(&self, simd: impl Rows, features: &[usize]) -> i32 {
        let mut sum = [0; UNITS];
        for &feature in features {
            simd.add(&mut sum, &self.layers.narrow[narrow::FIRST_FEATURE + feature].0);
        }
        simd.total(simd.dot(&[[&sum, &self.context]])) >> ONE.ilog2()
    }
}
