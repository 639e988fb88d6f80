//! Files of positions, as people type them, a spreadsheet saves them or a test suite lists them.
//!
//! Each line is a row of a table or a line of EPD, and [`PositionFile`] reads both.

mod epd;
mod fields;
mod position;
mod reader;
mod table;

pub use self::position::FilePosition;
pub use self::reader::{PositionFile, PositionFileError};
pub use self::table::PHASES;
