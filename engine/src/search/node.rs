//! A node of the tree: its kind, what is fixed about it, and what its moves have yielded.

use arrayvec::ArrayVec;
use leiserchess_board::Move;
use leiserchess_board::kernel::{MAX_MOVES, PieceTo, State};

use crate::Score;
use crate::schedule::Flow;

/// A node's kind, as a type, so that the tests of it compile away.
pub(super) trait Kind {
    const VALUE: KindValue;
    const IS_ROOT: bool = matches!(Self::VALUE, KindValue::Root);
    const IS_PV: bool = !matches!(Self::VALUE, KindValue::Scout);
}

/// The same as a value, for a split point to carry.
#[derive(Clone, Copy)]
pub(super) enum KindValue {
    Root,
    Pv,
    Scout,
}

/// A PV node that uses no table and extends no move.
pub(super) enum Root {}
/// A node whose exact score is wanted.
pub(super) enum Pv {}
/// A node that is asked only whether it reaches beta.
pub(super) enum Scout {}

impl Kind for Root {
    const VALUE: KindValue = KindValue::Root;
}

impl Kind for Pv {
    const VALUE: KindValue = KindValue::Pv;
}

impl Kind for Scout {
    const VALUE: KindValue = KindValue::Scout;
}

/// Scores at or below `alpha`, or at or above `beta`, need only be bounds.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// The window of `margin` either side of `score`; the full one if that is a win or a loss.
    pub(super) fn around(score: Score, margin: i32) -> Self {
        let (alpha, beta) = (score - margin, score + margin);
        if alpha.is_decisive() || beta.is_decisive() { Self::FULL } else { Self { alpha, beta } }
    }

    /// The null window that asks whether the score reaches `beta`.
    #[inline(always)]
    pub(super) fn below(beta: Score) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// The same window, as the opponent sees it.
    #[inline(always)]
    pub(super) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A position at its place in the tree.
#[derive(Clone, Copy)]
pub(super) struct Node<'s> {
    pub(super) state: &'s State,
    /// The evaluation, with the bonus for having the move. The strong profile fills it in only once
    /// it needs it.
    pub(super) stand_pat: Score,
    pub(super) ply: u8,
    /// The plies left; 0 in quiescence.
    pub(super) depth: u8,
    pub(super) lineage: Lineage,
}

/// What the strong profile knows of the way to a node. The classic one leaves it empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Lineage {
    /// The last move, and the one before; `None` for a pass, and before the root.
    pub(super) arrivals: [Option<PieceTo>; 2],
    /// Stand pat one ply ago, and two.
    earlier_scores: [i16; 2],
    /// The move with which the opponent would zap the King, if the mover passed.
    pub(super) threat: Option<Move>,
    /// The plies added on the way.
    pub(super) extensions: u8,
}

impl Node<'_> {
    /// The node after the move that ends as `arrival`, not yet evaluated.
    #[inline(always)]
    pub(super) fn child<'s>(
        &self,
        state: &'s State,
        arrival: Option<PieceTo>,
        depth: u8,
    ) -> Node<'s> {
        let Lineage { arrivals, earlier_scores, extensions, .. } = self.lineage;
        let lineage = Lineage {
            arrivals: [arrival, arrivals[0]],
            earlier_scores: [self.stand_pat.0 as i16, earlier_scores[0]],
            threat: None,
            extensions,
        };
        Node { state, stand_pat: Score(0), ply: self.ply + 1, depth, lineage }
    }

    /// Whether the mover stands better than on its last turn.
    #[inline(always)]
    pub(super) fn is_improving(&self) -> bool {
        self.ply < 2 || self.stand_pat.0 > self.lineage.earlier_scores[1].into()
    }
}

/// A legal move as the ordering yields it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) made: Move,
    pub(super) landing: PieceTo,
}

pub(super) type Candidates = ArrayVec<Candidate, MAX_MOVES>;

/// The moves that the tables suggest for a node. None has been checked for legality.
#[derive(Clone, Copy, Default)]
pub(super) struct Hints {
    pub(super) table_move: Option<Move>,
    pub(super) killers: [Option<Move>; 2],
    // The rest are the strong profile's.
    /// What last refuted a move like the opponent's.
    pub(super) counter: Option<Move>,
    /// How many moves are worth trying.
    pub(super) quota: Option<u16>,
}

impl Hints {
    #[inline(always)]
    pub(super) fn is_killer(&self, made: Move) -> bool {
        (self.killers[0] == Some(made)) | (self.killers[1] == Some(made))
    }
}

/// The results of a node's moves so far.
#[derive(Clone)]
pub(super) struct Tally {
    /// Its alpha rises with the best score.
    pub(super) window: Window,
    pub(super) best_score: Score,
    /// Where in `tried` the best move is.
    pub(super) best_index: usize,
    pub(super) tried: Candidates,
}

impl Tally {
    #[inline(always)]
    pub(super) fn new(window: Window) -> Self {
        Self { window, best_score: -Score::INFINITE, best_index: 0, tried: Candidates::new() }
    }

    /// Returns whether the move is the best so far.
    #[inline(always)]
    pub(super) fn record(&mut self, candidate: Candidate, score: Score) -> bool {
        let leads = score > self.best_score;
        if leads {
            (self.best_score, self.best_index) = (score, self.tried.len());
            self.window.alpha = self.window.alpha.max(score);
        }
        self.tried.push(candidate);
        leads
    }

    #[inline(always)]
    pub(super) fn flow(&self) -> Flow {
        if self.best_score >= self.window.beta { Flow::Cutoff } else { Flow::Continue }
    }
}

/// A PV node's best line so far.
#[derive(Clone, Default)]
pub(super) struct Variation {
    pub(super) moves: Vec<Move>,
    /// Each move that has been the best, in order. The root reorders its moves by these.
    pub(super) leaders: Vec<Move>,
}

impl Variation {
    pub(super) fn clear(&mut self) {
        self.moves.clear();
        self.leaders.clear();
    }

    pub(super) fn lead(&mut self, first: Move, rest: &Self) {
        self.moves.clear();
        self.moves.push(first);
        self.moves.extend(&rest.moves);
        self.leaders.push(first);
    }
}
