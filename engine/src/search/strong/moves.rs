//! The order of a node's moves: the table's move, the best zaps, the killers, the counter-move, and
//! then by merit.

use arrayvec::ArrayVec;
use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, MAX_MOVES, Played, Ruleset, State};

use super::Strong;
use super::history::CELLS_A_MOVE;
use crate::search::Searcher;
use crate::search::node::{Candidate, Hints, Node};
use crate::search::ordering::{Merits, MoveSource, Picker};

/// A move that zaps the enemy King. One copy of this serves all callers.
#[inline(always)]
pub(super) fn win<R: Ruleset>(cpu: impl Cpu, state: &State) -> Option<Move> {
    cpu.call(
        #[inline(always)]
        || R::likely_win(cpu, state),
    )
}

/// The moves that may gain Pawns. When the beam is on a victim already, that is nearly all.
pub(super) struct Zaps {
    /// Each move's bits, below its merit once it has been ranked.
    moves: ArrayVec<u64, MAX_MOVES>,
}

impl Zaps {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { moves: ArrayVec::new() }
    }

    /// The best move left that does gain Pawns, with the position after it and its gain.
    #[inline(always)]
    pub(super) fn next<R: Ruleset>(&mut self, state: &State) -> Option<(Move, State, i8)> {
        loop {
            let (index, _) = self.moves.iter().enumerate().max_by_key(|&(_, &rank)| rank)?;
            let made = Self::unpack(self.moves.swap_remove(index));
            let shot = R::aim(state, made);
            if R::may_gain(&shot)
                && let Played::GoesOn { next, gain: gain @ 1.., .. } = R::fire(state, shot, |_| {})
            {
                return Some((made, next, gain));
            }
        }
    }

    #[inline(always)]
    fn unpack(rank: u64) -> Move {
        Move::unpack((rank as u16).try_into().expect("a move's bits are never zero"))
    }
}

impl<R: Ruleset, C: Cpu> Searcher<'_, R, C, Strong> {
    /// Fills `zaps` with the node's.
    #[inline(always)]
    pub(super) fn gather_zaps(&mut self, node: &Node, zaps: &mut Zaps) {
        R::likely_zaps(
            self.cpu,
            node.state,
            #[inline(always)]
            |made| zaps.moves.push(made.pack().get().into()),
        );
        if zaps.moves.len() > 1 {
            let experience = self.experience(node, zaps.moves.len() * CELLS_A_MOVE);
            for rank in &mut zaps.moves {
                let made = Zaps::unpack(*rank);
                let candidate = Candidate { made, landing: R::landing(node.state, made) };
                *rank |= u64::from(experience.of(candidate)) << u16::BITS;
            }
        }
    }
}

/// A node's moves, without those after which its threat still zaps the King.
pub(super) struct Parries<'s, R> {
    picker: Picker<'s, R, 6>,
    state: &'s State,
    threat: Option<Move>,
}

impl<'s, R: Ruleset> Parries<'s, R> {
    #[inline(always)]
    pub(super) fn new(node: &Node<'s>, hints: &Hints) -> Self {
        let Hints { table_move, zaps: [best, second], killers: [newer, older], counter, .. } =
            *hints;
        let picker = Picker::new(node.state, [table_move, best, second, newer, older, counter]);
        Self { picker, state: node.state, threat: node.lineage.threat }
    }

    #[inline(always)]
    fn parries(&self, made: Move) -> bool {
        let Some(threat) = self.threat else { return true };
        match R::play(self.state, made) {
            Played::GoesOn { next, .. } => !R::wins(&next, threat),
            Played::KingZapped { mover_wins, .. } => mover_wins,
        }
    }
}

impl<R: Ruleset> MoveSource for Parries<'_, R> {
    #[inline(always)]
    fn next<M: Merits>(&mut self, mut merits: impl FnMut() -> M) -> Option<Candidate> {
        loop {
            let candidate = self.picker.next(&mut merits)?;
            if self.parries(candidate.made) {
                return Some(candidate);
            }
        }
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<Move> {
        self.picker.upcoming()
    }
}
