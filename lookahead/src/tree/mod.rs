//! The textbook searches, over any tree. They are written to be read, not to be fast.
//!
//! ```
//! use leiserchess_lookahead::tree::{GameTree, Player, alpha_beta, minimax};
//!
//! /// The players take one or two sticks in turn, and whoever takes the last wins.
//! struct Nim;
//!
//! impl GameTree for Nim {
//!     type Node = (u32, Player);
//!
//!     fn player(&self, &(_, player): &Self::Node) -> Player {
//!         player
//!     }
//!
//!     fn children(&self, &(sticks, player): &Self::Node) -> impl Iterator<Item = Self::Node> {
//!         (1..=sticks.min(2)).map(move |taken| (sticks - taken, !player))
//!     }
//!
//!     fn value(&self, node: &Self::Node) -> f64 {
//!         match node {
//!             (0, Player::Min) => 1.0,
//!             (0, Player::Max) => -1.0,
//!             _ => 0.0,
//!         }
//!     }
//! }
//!
//! let root = (8, Player::Max);
//! let (plain, pruned) = (minimax(&Nim, &root, 8), alpha_beta(&Nim, &root, 8));
//! assert_eq!((plain.value, plain.best), (1.0, Some(1)));
//! assert_eq!((pruned.value, pruned.best), (1.0, Some(1)));
//! assert!(pruned.nodes < plain.nodes);
//! ```

mod game_tree;
mod minimax;
mod pruning;

pub use game_tree::{ChanceTree, GameTree, Player};
/// Another name for [`MinimaxResult`].
pub use minimax::MinimaxResult as Outcome;
pub use minimax::{MinimaxResult, expectimax, minimax};
pub use pruning::{alpha_beta, scout};
