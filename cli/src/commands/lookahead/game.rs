//! The flags of the studies of Leiserchess.

use leiserchess_lookahead::{Endgames, Nodes};

use super::parameters::parameters;
use crate::arguments::EditionArg;
use crate::failure::Failure;
use crate::game::position::replay;

parameters!(NodesArgs for Nodes with {
    #[command(flatten)]
    rules: EditionArg,
    /// Position to search, in quotes [default: the edition's benchmark positions]
    #[arg(long, value_name = "FEN")]
    fen: Option<String>,
    /// Moves to play from there, or from the start
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
} {
    /// Search to depths 1 to N
    depth: u32 as "N",
    /// Leave out plain minimax beyond this depth
    minimax_depth: u32 as "N",
});

impl NodesArgs {
    pub(super) fn study_of_position(&self, seed: u64) -> Result<Nodes, Failure> {
        let mut study = self.study(seed);
        study.edition = self.rules.edition;
        if self.fen.is_some() || self.moves.is_some() {
            let fen = self.fen.as_deref().unwrap_or(study.edition.start_fen());
            let game = replay(study.edition.into(), fen, self.moves.as_deref().unwrap_or(""))?;
            let over = || Failure::bad_input("the game is over: a King has been zapped");
            study.position = Some(*game.position().ok_or_else(over)?);
        }
        Ok(study)
    }
}

parameters!(EndgamesArgs for Endgames with {
    #[command(flatten)]
    rules: EditionArg,
} {
    /// Search to depths 1 to N
    depth: u32 as "N",
    /// Coarsened evaluations: the centipawns to whose multiples each is rounded
    rounding: Vec<u32>,
    /// Noisy evaluations: the standard deviation of each, in centipawns
    noise: Vec<u32>,
    /// Positions to sample for each scope
    positions: u64 as "N",
});

impl EndgamesArgs {
    pub(super) fn study_of_edition(&self, seed: u64) -> Endgames {
        let mut study = self.study(seed);
        study.edition = self.rules.edition;
        study
    }
}
