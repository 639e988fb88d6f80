//! Helpers for positions, squares and directions.

use leiserchess_engine::board::{Color, Diagonal, Direction, Game, Rules, Square};

use crate::failure::Failure;
use crate::format::texts;

pub(crate) const SIDES: [Color; 2] = [Color::White, Color::Black];

/// The game that starts from `fen` and goes on with `moves`.
pub(crate) fn replay(rules: Rules, fen: &str, moves: &str) -> Result<Game, Failure> {
    let mut game = Game::from_fen(rules, fen).map_err(Failure::bad_input)?;
    game.play_text(moves).map_err(Failure::bad_input)?;
    Ok(game)
}

/// The legal moves as text, in ASCII order.
pub(crate) fn legal_moves(game: &Game) -> Vec<String> {
    let mut moves = game.position().map_or_else(Vec::new, |now| texts(&now.legal_moves()));
    moves.sort_unstable();
    moves
}

/// The squares that a move's text names, in order. The text may be unfinished.
pub(crate) fn squares_named(text: &str) -> Vec<Square> {
    let square =
        |&[file, rank]: &[u8; 2]| Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'0'));
    text.as_bytes().as_chunks().0.iter().map_while(square).collect()
}

/// The two sides of a Pawn that reflect: north or south, then east or west.
pub(crate) fn mirror_sides(facing: Diagonal) -> [Direction; 2] {
    match facing {
        Diagonal::NorthWest => [Direction::North, Direction::West],
        Diagonal::NorthEast => [Direction::North, Direction::East],
        Diagonal::SouthEast => [Direction::South, Direction::East],
        Diagonal::SouthWest => [Direction::South, Direction::West],
    }
}

pub(crate) fn opposite(direction: Direction) -> Direction {
    Direction::ALL[(direction as usize + 2) % 4]
}

pub(crate) fn neighbour(square: Square, direction: Direction) -> Option<Square> {
    let (files, ranks) = direction.offset();
    Square::new(square.file().checked_add_signed(files)?, square.rank().checked_add_signed(ranks)?)
}
