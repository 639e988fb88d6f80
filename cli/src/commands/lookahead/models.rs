//! The flags of the synthetic models.

use leiserchess_lookahead::{
    Granularity, Heuristic, Maximax, Maze, MazeSearch, RealValues, TwoValues,
};

use super::parameters::parameters;

parameters!(TwoValuesArgs for TwoValues {
    /// Moves in each position
    branching: u32 as "N",
    /// Search to depths 0 to N
    depth: u32 as "N",
    /// Share of positions that the evaluation misjudges
    static_error: f64 as "SHARE",
    /// Trees to sample at each depth; 0 for the recurrence alone
    trees: u64 as "N",
});

parameters!(RealValuesArgs for RealValues {
    /// Moves in each position
    branching: u32 as "N",
    /// Level of the leaves, and so the deepest search
    height: u32 as "N",
    /// Standard deviation of the noise; true values are from 0 to 1
    noise: f64 as "SD",
    /// Share of positions misjudged as won or lost, in the variant that holds it fixed
    static_error: f64 as "SHARE",
    /// Trees to sample
    trees: u64 as "N",
    /// Draws of noise for each tree and depth
    draws: u32 as "N",
});

parameters!(MaximaxArgs for Maximax {
    /// Moves in each position
    branching: Vec<u32>,
    /// How alike neighbouring leaves are, from 0 (independent) to 1 (sorted)
    similarity: Vec<f64>,
    /// Numbers of classes into which values are sorted; inf leaves them as they are
    granularity: Vec<Granularity>,
    /// Level of the leaves
    height: u32 as "N",
    /// Depth of the search that is the yardstick
    shallow: u32 as "DEPTH",
    /// Depth of the search that is compared with it
    deep: u32 as "DEPTH",
    /// Standard deviation of the noise; true values are from 0 to 1
    noise: f64 as "SD",
    /// Add the noise before a value is first rounded to its class
    noise_first: bool,
    /// Trees to sample for each row
    trees: u64 as "N",
});

parameters!(MazeArgs for Maze {
    /// Cells along a side
    size: u32 as "N",
    /// Which cells are judged: frontier (exactly that far away) or walk (turning back allowed)
    search: Vec<MazeSearch>,
    /// Which way the noise goes: balanced, optimistic or pessimistic
    heuristic: Vec<Heuristic>,
    /// Numbers of classes into which values are sorted; inf leaves them as they are
    granularity: Vec<Granularity>,
    /// Depth of the search that is the yardstick
    shallow: u32 as "DEPTH",
    /// Depth of the search that is compared with it
    deep: u32 as "DEPTH",
    /// Standard deviation of the noise, in steps
    noise: f64 as "SD",
    /// Mazes to sample
    mazes: u64 as "N",
});
