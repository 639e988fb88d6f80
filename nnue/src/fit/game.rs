//! A game of self-play, and the line of text that stores it.

use std::fmt;

use leiserchess_board::Move;
use leiserchess_support::text::excerpt;

/// A move, and the score of the position before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// The move.
    pub mv: Move,
    /// The score for the mover. The opening's positions are not searched, and have none.
    pub score: Option<i16>,
    /// Whether the move was random, and not the search's choice.
    pub is_random: bool,
}

/// A game from the edition's start. It is written as `h0g1? a7L?-12 d3e4:40`: a `?` marks a random
/// move and a `:` the search's own, and the score follows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SelfPlayGame(pub Vec<Ply>);

impl fmt::Display for SelfPlayGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Ply { mv, score, is_random }) in self.0.iter().enumerate() {
            let gap = if index == 0 { "" } else { " " };
            write!(f, "{gap}{mv}{}", if *is_random { '?' } else { ':' })?;
            score.map_or(Ok(()), |score| write!(f, "{score}"))?;
        }
        Ok(())
    }
}

impl SelfPlayGame {
    /// Checks the form of a line, but not that its moves are legal.
    pub fn parse(line: &str) -> Result<Self, String> {
        let ply = |word| {
            parse_ply(word).ok_or_else(|| format!("`{}` is no move with a score", excerpt(word)))
        };
        let plies = line.split_ascii_whitespace().map(ply).collect::<Result<Vec<_>, _>>()?;
        if plies.is_empty() { Err("there is no game".to_owned()) } else { Ok(Self(plies)) }
    }
}

fn parse_ply(word: &str) -> Option<Ply> {
    let (mv, score) = word.split_once([':', '?'])?;
    let is_random = word[mv.len()..].starts_with('?');
    let score = if score.is_empty() && is_random { None } else { Some(score.parse().ok()?) };
    Some(Ply { mv: mv.parse().ok()?, score, is_random })
}
