//! The studies of Leiserchess itself.

mod endgames;
mod judge;
mod nodes;
mod plain;
mod solved;
mod tabled;

pub use endgames::Endgames;
pub use nodes::Nodes;
