//! The interactive interfaces: three full screens, what they are drawn with, and line mode.

pub(crate) mod analysis;
mod board;
mod board_layout;
mod canvas;
pub(crate) mod line_mode;
mod move_input;
mod move_list;
pub(crate) mod play;
pub(crate) mod review;
mod rules;
mod screen;
mod square;
pub(crate) mod terminal;
#[cfg(test)]
mod testing;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod text_field;
pub(crate) mod theme;
pub(crate) mod with_board;
