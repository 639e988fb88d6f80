//! Which edition a refused line of moves belongs to.

use std::fmt;

use crate::{Edition, Game, Move, Rules};

/// A 10x10 line is refused within this many plies, as its pieces start on other squares. A later
/// square off the board is a typing error.
const TEN_BY_TEN_PLIES: usize = 4;

/// The edition that a line of moves fits. It is displayed as advice to put after an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditionHint {
    /// Every move is legal in this edition.
    Fits(Edition),
    /// The moves need a board of 10x10 squares.
    TenByTen,
}

impl EditionHint {
    /// The hint for `words`, which could not all be played after the moves of `game`.
    pub fn of(game: &Game, words: &[&str]) -> Option<Self> {
        let tried = game.start().rules();
        let is_usual_start = game.start() == Game::new(tried).start();
        let legal_plies = |edition| {
            let rules = Rules { edition, ..tried };
            let mut other = match is_usual_start {
                true => Game::new(rules),
                false => game.start_under(rules).ok()?,
            };
            let later = words.iter().map_while(|word| word.parse::<Move>().ok());
            let moves = game.moves().iter().copied().chain(later);
            Some(moves.take_while(|&mv| other.play(mv).is_ok()).count())
        };
        let fits = |&edition: &Edition| {
            edition != tried.edition
                && legal_plies(edition) == Some(game.moves().len() + words.len())
        };
        Edition::ALL.iter().copied().find(fits).map(Self::Fits).or_else(|| {
            let fails_early = is_usual_start && legal_plies(tried.edition)? < TEN_BY_TEN_PLIES;
            (fails_early && needs_ten_by_ten(words)).then_some(Self::TenByTen)
        })
    }
}

impl fmt::Display for EditionHint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fits(edition) => write!(f, "the moves fit the {edition} rules"),
            Self::TenByTen => f.write_str(
                "the moves belong to a 10x10 edition, and only 8x8 editions are played here",
            ),
        }
    }
}

/// Whether all the words are written as moves on the squares a0-j9, and some leave a0-h7.
fn needs_ten_by_ten(words: &[&str]) -> bool {
    let is_square = |text: &[u8]| matches!(text, [b'a'..=b'j', b'0'..=b'9']);
    let is_move = |word: &&str| {
        let word = word.to_ascii_lowercase();
        let mv = word.split('x').next().unwrap_or_default();
        let squares = mv.strip_suffix(['r', 'u', 'l']).unwrap_or(mv);
        mv.len() > 2 && squares.as_bytes().chunks(2).all(is_square)
    };
    words.iter().all(is_move) && words.iter().any(|w| w.contains(['i', 'j', 'I', 'J', '8', '9']))
}
