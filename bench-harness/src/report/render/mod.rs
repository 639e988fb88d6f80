//! Spells a document for each medium.

mod html;
mod markdown;
mod terminal;

pub(super) use self::html::html;
pub(super) use self::markdown::markdown;
pub use self::terminal::aligned;
pub(super) use self::terminal::terminal;
