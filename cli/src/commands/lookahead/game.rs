//! The flags of the studies of Leiserchess.

use leiserchess_engine::board::Edition;
use leiserchess_engine::endgame::{Cache, Event, Material, Table};
use leiserchess_lookahead::{Endgames, Error, Findings, Nodes};

use super::{MEASURING, spinner, trimmed};
use crate::arguments::replay;
use crate::failure::Failure;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, next_help_heading = "Parameters")]
pub(super) struct NodesArgs {
    /// Edition of the game
    #[arg(long = "rules", value_name = "YEAR", default_value_t = Nodes::default().edition)]
    edition: Edition,

    /// Position to search, in quotes [default: the edition's benchmark positions]
    #[arg(long, value_name = "FEN")]
    fen: Option<String>,

    /// Moves to play from there, or from the start
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,

    /// Search to depths 1 to N
    #[arg(long, value_name = "N", default_value_t = Nodes::default().depth)]
    depth: u32,

    /// Leave out plain minimax beyond this depth
    #[arg(long, value_name = "N", default_value_t = Nodes::default().minimax_depth)]
    minimax_depth: u32,
}

impl NodesArgs {
    pub(super) fn study(self, seed: u64) -> Result<Nodes, Failure> {
        let mut study = Nodes::default();
        if self.fen.is_some() || self.moves.is_some() {
            let fen = self.fen.as_deref().unwrap_or(self.edition.start_fen());
            let game = replay(self.edition.into(), fen, self.moves.as_deref().unwrap_or(""))?;
            let over = || Failure::bad_input("the game is over: a King has been zapped");
            study.position = Some(*game.position().ok_or_else(over)?);
        }
        study.edition = self.edition;
        study.depth = self.depth;
        study.minimax_depth = self.minimax_depth;
        study.seed = seed;
        Ok(study)
    }
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, next_help_heading = "Parameters")]
pub(super) struct EndgamesArgs {
    /// Edition of the game
    #[arg(long = "rules", value_name = "YEAR", default_value_t = Endgames::default().edition)]
    edition: Edition,

    /// Search to depths 1 to N
    #[arg(long, value_name = "N", default_value_t = Endgames::default().depth)]
    depth: u32,

    /// Coarsened evaluations: the centipawns to whose multiples each is rounded
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        num_args = 1..,
        default_values_t = Endgames::default().rounding,
        value_parser = trimmed::<u32>
    )]
    rounding: Vec<u32>,

    /// Noisy evaluations: the standard deviation of each, in centipawns
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        num_args = 1..,
        default_values_t = Endgames::default().noise,
        value_parser = trimmed::<u32>
    )]
    noise: Vec<u32>,

    /// Positions to sample for each scope
    #[arg(long, value_name = "N", default_value_t = Endgames::default().positions)]
    positions: u64,
}

impl EndgamesArgs {
    pub(super) fn study(self, seed: u64) -> Endgames {
        let mut study = Endgames::default();
        study.edition = self.edition;
        study.depth = self.depth;
        study.rounding = self.rounding;
        study.noise = self.noise;
        study.positions = self.positions;
        study.seed = seed;
        study
    }
}

pub(super) fn run_endgames(study: &Endgames) -> Result<Findings, Error> {
    let solving = spinner("Solving the endgame");
    let (rules, material) = (study.edition.into(), Material::KingsAndPawn);
    let table = Table::load_or_build(rules, material, &Cache::user(), |event| {
        if let Event::Warning(text) = event {
            solving.suspend(|| note!("warning: {text}"));
        }
    });
    solving.set_message(MEASURING);
    study.run_with(&table)
}
