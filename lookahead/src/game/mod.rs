//! The studies of Leiserchess itself.

mod endgames;
mod evaluation;
mod nodes;
mod plain;
mod scout;
mod solved;

pub use endgames::Endgames;
pub use nodes::Nodes;
