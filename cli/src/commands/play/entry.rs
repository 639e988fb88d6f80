//! A move that is being entered.
//!
//! Typing, clicking and the arrow keys all build the move's text, a part at a time: a square, or a
//! turn's letter. What may come next is read off the legal moves, so no edition is special.

use leiserchess_engine::board::{Move, Square};

use crate::diagram::ply::squares_named;

/// Longer than any move or command.
const LONGEST: usize = 12;

#[derive(Default)]
pub(super) struct Entry {
    /// ASCII, in lower case.
    text: String,
    legal: Vec<(String, Move)>,
}

pub(super) enum Picked {
    Accepted,
    /// The last part of a whole move was picked again.
    Confirmed(Move),
    Refused,
}

impl Entry {
    /// Keeps the text, which may have been typed ahead.
    pub(super) fn allow(&mut self, legal: &[Move]) {
        self.legal = legal.iter().map(|&made| (made.to_string().to_lowercase(), made)).collect();
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn set(&mut self, text: &str) {
        self.text = text.to_lowercase();
    }

    pub(super) fn push(&mut self, key: char) {
        if key.is_ascii_alphanumeric() && self.text.len() < LONGEST {
            self.text.push(key.to_ascii_lowercase());
        }
    }

    pub(super) fn pop(&mut self) {
        self.text.pop();
    }

    /// The legal move that the text is.
    pub(super) fn whole(&self) -> Option<Move> {
        self.legal.iter().find(|(text, _)| *text == self.text).map(|&(_, made)| made)
    }

    /// The squares that are settled. A whole move's last part is not, as another can replace it.
    pub(super) fn stem(&self) -> &str {
        let length = match self.whole() {
            Some(_) => (self.text.len() - 1) / 2 * 2,
            None => self.text.len() / 2 * 2,
        };
        if self.begins_move(&self.text[..length]) { &self.text[..length] } else { "" }
    }

    pub(super) fn back_to_stem(&mut self) {
        self.text.truncate(self.stem().len());
    }

    /// Whether `part` may follow the stem.
    pub(super) fn offers(&self, part: &str) -> bool {
        !self.stem().is_empty() && self.begins_move(&format!("{}{part}", self.stem()))
    }

    /// The other squares that may follow the stem.
    pub(super) fn targets(&self) -> Vec<Square> {
        let settled = squares_named(self.stem());
        Square::all().filter(|at| !settled.contains(at) && self.offers(&at.to_string())).collect()
    }

    /// Adds `part`, in place of as few earlier ones as will make it fit. Picking a settled square
    /// again goes back to it, or if it is the last, lets go of it.
    pub(super) fn pick(&mut self, part: &str) -> Picked {
        let stem = self.stem().to_owned();
        if let Some(made) = self.whole().filter(|_| self.text[stem.len()..] == *part) {
            return Picked::Confirmed(made);
        }
        let lengths = (0..stem.len() + 1).step_by(2);
        if let Some(at) = lengths.clone().find(|&at| stem[at..].starts_with(part)) {
            let is_last = self.text.len() == at + part.len();
            self.text.truncate(if is_last { at } else { at + part.len() });
            return Picked::Accepted;
        }
        let mut trials = lengths.rev().map(|length| format!("{}{part}", &stem[..length]));
        let Some(text) = trials.find(|text| self.begins_move(text)) else { return Picked::Refused };
        self.text = text;
        Picked::Accepted
    }

    pub(super) fn begins_move(&self, start: &str) -> bool {
        self.legal.iter().any(|(text, _)| text.starts_with(start))
    }
}
