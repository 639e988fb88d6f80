//! The engine's opinions of the moves of a game's main line. A review fills them in.

use leiserchess_engine::board::Move;
use leiserchess_engine::board::pgn::{MoveTree, NodeId};

use super::move_analysis::{Judgement, MoveAnalysis};

/// A move of the main line, and its analysis once there is one.
pub(crate) struct MainMove {
    pub(super) id: NodeId,
    pub(super) mv: Move,
    pub(super) analysis: Option<MoveAnalysis>,
}

impl MainMove {
    pub(super) fn judgement(&self) -> Option<Judgement> {
        self.analysis.as_ref()?.judgement
    }
}

/// Makes `known` the main line of `tree`. Moves keep their analyses up to the first that differs.
pub(super) fn follow_main_line(known: &mut Vec<MainMove>, tree: &MoveTree) {
    let line = tree.line(NodeId::ROOT).filter_map(|id| Some((id, tree.last_move(id)?.1)));
    let line = Vec::from_iter(line);
    let same = known.iter().zip(&line).take_while(|(old, new)| (old.id, old.mv) == **new).count();
    known.truncate(same);
    known.extend(line[same..].iter().map(|&(id, mv)| MainMove { id, mv, analysis: None }));
}
