//! The flags of the synthetic models. Their defaults and their checks are the library's.

use leiserchess_lookahead::{
    Granularity, Heuristic, Maximax, Maze, MazeSearch, RealValues, TwoValues,
};

use super::trimmed;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, next_help_heading = "Parameters")]
pub(super) struct TwoValuesArgs {
    /// Moves in each position
    #[arg(long, value_name = "N", default_value_t = TwoValues::default().branching)]
    branching: u32,

    /// Search to depths 0 to N
    #[arg(long, value_name = "N", default_value_t = TwoValues::default().depth)]
    depth: u32,

    /// Share of positions that the evaluation misjudges
    #[arg(long, value_name = "SHARE", default_value_t = TwoValues::default().static_error)]
    static_error: f64,

    /// Trees to sample at each depth; 0 for the recurrence alone
    #[arg(long, value_name = "N", default_value_t = TwoValues::default().trees)]
    trees: u64,
}

impl TwoValuesArgs {
    pub(super) fn study(self, seed: u64) -> TwoValues {
        let mut study = TwoValues::default();
        study.branching = self.branching;
        study.depth = self.depth;
        study.static_error = self.static_error;
        study.trees = self.trees;
        study.seed = seed;
        study
    }
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, next_help_heading = "Parameters")]
pub(super) struct RealValuesArgs {
    /// Moves in each position
    #[arg(long, value_name = "N", default_value_t = RealValues::default().branching)]
    branching: u32,

    /// Level of the leaves, and so the deepest search
    #[arg(long, value_name = "N", default_value_t = RealValues::default().height)]
    height: u32,

    /// Standard deviation of the noise; true values are from 0 to 1
    #[arg(long, value_name = "SD", default_value_t = RealValues::default().noise)]
    noise: f64,

    /// Share of positions misjudged as won or lost, in the variant that holds it fixed
    #[arg(long, value_name = "SHARE", default_value_t = RealValues::default().static_error)]
    static_error: f64,

    /// Trees to sample
    #[arg(long, value_name = "N", default_value_t = RealValues::default().trees)]
    trees: u64,

    /// Draws of noise for each tree and depth
    #[arg(long, value_name = "N", default_value_t = RealValues::default().draws)]
    draws: u32,
}

impl RealValuesArgs {
    pub(super) fn study(self, seed: u64) -> RealValues {
        let mut study = RealValues::default();
        study.branching = self.branching;
        study.height = self.height;
        study.noise = self.noise;
        study.static_error = self.static_error;
        study.trees = self.trees;
        study.draws = self.draws;
        study.seed = seed;
        study
    }
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, next_help_heading = "Parameters")]
pub(super) struct MaximaxArgs {
    /// Moves in each position
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        num_args = 1..,
        default_values_t = Maximax::default().branching,
        value_parser = trimmed::<u32>
    )]
    branching: Vec<u32>,

    /// How alike neighbouring leaves are, from 0 (independent) to 1 (sorted)
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        num_args = 1..,
        default_values_t = Maximax::default().similarity,
        value_parser = trimmed::<f64>
    )]
    similarity: Vec<f64>,

    /// Numbers of classes into which values are sorted; inf leaves them as they are
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        num_args = 1..,
        default_values_t = Maximax::default().granularity
    )]
    granularity: Vec<Granularity>,

    /// Level of the leaves
    #[arg(long, value_name = "N", default_value_t = Maximax::default().height)]
    height: u32,

    /// Depth of the search that is the yardstick
    #[arg(long, value_name = "DEPTH", default_value_t = Maximax::default().shallow)]
    shallow: u32,

    /// Depth of the search that is compared with it
    #[arg(long, value_name = "DEPTH", default_value_t = Maximax::default().deep)]
    deep: u32,

    /// Standard deviation of the noise; true values are from 0 to 1
    #[arg(long, value_name = "SD", default_value_t = Maximax::default().noise)]
    noise: f64,

    /// Add the noise before a value is first rounded to its class
    #[arg(long)]
    noise_first: bool,

    /// Trees to sample for each row
    #[arg(long, value_name = "N", default_value_t = Maximax::default().trees)]
    trees: u64,
}

impl MaximaxArgs {
    pub(super) fn study(self, seed: u64) -> Maximax {
        let mut study = Maximax::default();
        study.branching = self.branching;
        study.similarity = self.similarity;
        study.granularity = self.granularity;
        study.height = self.height;
        study.shallow = self.shallow;
        study.deep = self.deep;
        study.noise = self.noise;
        study.noise_first = self.noise_first;
        study.trees = self.trees;
        study.seed = seed;
        study
    }
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, next_help_heading = "Parameters")]
pub(super) struct MazeArgs {
    /// Cells along a side
    #[arg(long, value_name = "N", default_value_t = Maze::default().size)]
    size: u32,

    /// Which cells are judged: frontier (exactly that far away) or walk (turning back allowed)
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        num_args = 1..,
        default_values_t = Maze::default().search
    )]
    search: Vec<MazeSearch>,

    /// Which way the noise goes: balanced, optimistic or pessimistic
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        num_args = 1..,
        default_values_t = Maze::default().heuristic
    )]
    heuristic: Vec<Heuristic>,

    /// Numbers of classes into which values are sorted; inf leaves them as they are
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        num_args = 1..,
        default_values_t = Maze::default().granularity
    )]
    granularity: Vec<Granularity>,

    /// Depth of the search that is the yardstick
    #[arg(long, value_name = "DEPTH", default_value_t = Maze::default().shallow)]
    shallow: u32,

    /// Depth of the search that is compared with it
    #[arg(long, value_name = "DEPTH", default_value_t = Maze::default().deep)]
    deep: u32,

    /// Standard deviation of the noise, in steps
    #[arg(long, value_name = "SD", default_value_t = Maze::default().noise)]
    noise: f64,

    /// Mazes to sample
    #[arg(long, value_name = "N", default_value_t = Maze::default().mazes)]
    mazes: u64,
}

impl MazeArgs {
    pub(super) fn study(self, seed: u64) -> Maze {
        let mut study = Maze::default();
        study.size = self.size;
        study.search = self.search;
        study.heuristic = self.heuristic;
        study.granularity = self.granularity;
        study.shallow = self.shallow;
        study.deep = self.deep;
        study.noise = self.noise;
        study.mazes = self.mazes;
        study.seed = seed;
        study
    }
}
