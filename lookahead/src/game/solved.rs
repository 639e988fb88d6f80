//! Random positions of two Kings and a Pawn, with the solved value of each move.

use leiserchess_engine::Evaluator;
use leiserchess_engine::board::kernel::{Played, Ruleset};
use leiserchess_engine::board::{Move, Position, Rules};
use leiserchess_engine::endgame::{Table, Verdict};
use rand::RngExt;

use crate::error::{Error, Result};
use crate::sampling::{Generator, Moments, std_dev};

/// The most random positions to try for one sample. A rarer kind would take too long.
const MOST_ATTEMPTS: u32 = 100_000;
/// The positions from which one clustering factor is found.
const CLUSTERING_POSITIONS: usize = 1000;

/// Every placement of the three pieces is equally likely, with the Pawn on either side. White
/// moves, which loses nothing, as the rules treat the colours alike.
pub(super) fn random_position(rules: Rules, random: &mut Generator) -> Position {
    const KINGS: [[&str; 4]; 2] = [["NN", "EE", "SS", "WW"], ["nn", "ee", "ss", "ww"]];
    const PAWNS: [[&str; 4]; 2] = [["NW", "NE", "SE", "SW"], ["nw", "ne", "se", "sw"]];
    let mut squares = [None; 64];
    for facings in [KINGS[0], KINGS[1], PAWNS[usize::from(random.random::<bool>())]] {
        let mut choices = std::iter::repeat_with(|| random.random_range(0..squares.len()));
        let square = choices.find(|&square| squares[square].is_none()).expect("it never ends");
        squares[square] = Some(facings[random.random_range(0..facings.len())]);
    }
    let mut fen = String::new();
    for rank in squares.chunks(8) {
        for run in rank.chunk_by(|a, b| a.or(*b).is_none()) {
            match run[0] {
                Some(piece) => fen += piece,
                None => fen.push(char::from(b'0' + run.len() as u8)),
            }
        }
        fen.push('/');
    }
    fen.replace_range(fen.len() - 1.., " W");
    Position::from_fen(rules, &fen).expect("two Kings and a Pawn make a valid position")
}

/// 1 for a win, 0 for a draw and −1 for a loss.
fn result(verdict: Verdict) -> i8 {
    verdict.cmp(&Verdict::Draw) as i8
}

fn moves(table: &Table, position: &Position) -> Vec<(Move, Verdict)> {
    table.moves(position).expect("the table was checked to be one of three pieces")
}

/// Which decisions a search is tested on. In both, some move throws the result away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DecisionKind {
    /// Among all the legal moves, unless one zaps the enemy King at once.
    Critical,
    /// Among the moves whose results no search up to this depth can prove, if the position is not
    /// won within it. The search sees no win or loss there, so its evaluation decides.
    Quiet(u32),
}

/// A position, and the moves to choose from, each with whether it throws the result away.
pub(super) struct Decision {
    pub(super) position: Position,
    pub(super) moves: Vec<(Move, bool)>,
    /// The random positions that were tried to find this one.
    pub(super) attempts: u32,
}

impl DecisionKind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Critical => "critical",
            Self::Quiet(_) => "quiet",
        }
    }

    pub(super) fn draw(self, table: &Table, random: &mut Generator) -> Result<Decision> {
        let attempt = |attempts| {
            let position = random_position(table.rules(), random);
            Some(Decision { position, moves: self.candidates(&moves(table, &position))?, attempts })
        };
        (1..=MOST_ATTEMPTS).find_map(attempt).ok_or_else(|| {
            let name = self.name();
            Error::input(format!(
                "fewer than one position in {MOST_ATTEMPTS} is {name}; lower the depth"
            ))
        })
    }

    /// `moves` has the best first.
    fn candidates(self, moves: &[(Move, Verdict)]) -> Option<Vec<(Move, bool)>> {
        let (wins_within, losses_within) = match self {
            Self::Critical => (1, 0),
            Self::Quiet(depth) => (depth, depth),
        };
        let best = moves[0].1;
        if best >= Verdict::Win(wins_within) {
            return None;
        }
        let open =
            moves.iter().filter(|(_, v)| !matches!(*v, Verdict::Loss(n) if n <= losses_within));
        let open: Vec<_> = open.map(|&(legal, v)| (legal, result(v) < result(best))).collect();
        open.iter().any(|&(_, throws_away)| throws_away).then_some(open)
    }
}

/// Adds one clustering factor each for the true result and for the evaluation: the mean deviation
/// among a position's moves, over the deviation among all positions' moves, valued for the mover.
pub(super) fn add_clustering<R: Ruleset>(
    table: &Table,
    evaluator: &Evaluator,
    random: &mut Generator,
    moments: &mut [Moments],
) {
    let mut groups = [const { Vec::new() }; 2];
    for _ in 0..CLUSTERING_POSITIONS {
        let position = random_position(table.rules(), random);
        let moves = moves(table, &position);
        let evaluate = |&(legal, _): &(Move, Verdict)| match R::play(position.state(), legal) {
            Played::GoesOn { next, .. } => Some(-f64::from(evaluator.evaluate(&next).centipawns())),
            Played::KingZapped { .. } => None,
        };
        groups[0].push(Vec::from_iter(moves.iter().map(|&(_, v)| f64::from(result(v)))));
        groups[1].push(Vec::from_iter(moves.iter().filter_map(evaluate)));
    }
    for (mut groups, moments) in groups.into_iter().zip(moments) {
        groups.retain(|siblings| !siblings.is_empty());
        let among_siblings: f64 = groups.iter().map(|g| std_dev(g.iter().copied())).sum();
        let overall = std_dev(groups.iter().flatten().copied());
        moments.add(among_siblings / groups.len() as f64 / overall);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::{Draw, Loss, Win};

    fn wrong(kind: DecisionKind, verdicts: &[Verdict]) -> Option<Vec<bool>> {
        let any: Move = "a0a1".parse().unwrap();
        let moves: Vec<_> = verdicts.iter().map(|&verdict| (any, verdict)).collect();
        kind.candidates(&moves).map(|open| open.into_iter().map(|(_, wrong)| wrong).collect())
    }

    #[test]
    fn a_critical_position_has_a_result_to_lose_and_no_zap_at_hand() {
        let wrong = |verdicts| wrong(DecisionKind::Critical, verdicts);
        assert_eq!(wrong(&[Win(3), Win(9), Draw, Loss(1)]), Some(vec![false, false, true, true]));
        assert_eq!(wrong(&[Draw, Loss(2)]), Some(vec![false, true]));
        assert_eq!(wrong(&[Win(1), Loss(2)]), None);
        assert_eq!(wrong(&[Win(3), Win(5)]), None);
        assert_eq!(wrong(&[Loss(8), Loss(2)]), None);
    }

    #[test]
    fn a_quiet_choice_has_nothing_that_the_search_could_prove() {
        let wrong = |verdicts| wrong(DecisionKind::Quiet(4), verdicts);
        assert_eq!(wrong(&[Win(5), Loss(6), Loss(4)]), Some(vec![false, true]));
        assert_eq!(wrong(&[Win(3), Loss(6)]), None);
        assert_eq!(wrong(&[Draw, Loss(4)]), None);
    }
}
