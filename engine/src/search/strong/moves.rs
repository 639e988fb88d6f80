//! The order of a node's moves: the table's move, the killers, the counter-move, and then by merit.

use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, Played, Ruleset, State};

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

/// A node's moves, without those after which its threat still zaps the King.
pub(super) struct Parries<'s, R> {
    picker: Picker<'s, R, 4>,
    state: &'s State,
    threat: Option<Move>,
}

impl<'s, R: Ruleset> Parries<'s, R> {
    #[inline(always)]
    pub(super) fn new(node: &Node<'s>, hints: &Hints) -> Self {
        let Hints { table_move, killers: [newer, older], counter, .. } = *hints;
        let picker = Picker::new(node.state, [table_move, newer, older, counter]);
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
