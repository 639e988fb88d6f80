//! From a tree to its record.

use std::mem::take;

use super::{MoveTree, NodeId};
use crate::pgn::notes::{Note, Variation};
use crate::pgn::record::Record;

/// A part of a tree, as PGN lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A variation begins.
    Open,
    /// The move to this node.
    Move(NodeId),
    /// A variation ends.
    Close,
}

impl MoveTree {
    /// Every move in PGN's order: a move, then the variations in its place, then the next move.
    pub fn steps(&self) -> Vec<Step> {
        enum Task {
            List(Step),
            GoOnFrom(NodeId),
        }
        let (mut steps, mut tasks) = (Vec::new(), vec![Task::GoOnFrom(NodeId::ROOT)]);
        while let Some(task) = tasks.pop() {
            match task {
                Task::List(step) => steps.push(step),
                Task::GoOnFrom(id) => {
                    let Some((&main, others)) = self.children(id).split_first() else { continue };
                    steps.push(Step::Move(main));
                    tasks.push(Task::GoOnFrom(main));
                    for &other in others.iter().rev() {
                        tasks.extend([Task::List(Step::Close), Task::GoOnFrom(other)]);
                        tasks.extend([Step::Move(other), Step::Open].map(Task::List));
                    }
                }
            }
        }
        steps
    }

    /// The main line as a record, with the other lines as its variations.
    pub fn record(&self) -> Record {
        let end = self.line(NodeId::ROOT).last().expect("a line has its first node");
        let mut record = Record::with_tags(self.game(end), self.tags.clone());
        record.set_result(self.result);
        // One list before the first move, and one after each.
        let mut notes = vec![self.node(NodeId::ROOT).notes.clone()];
        let mut variation = VariationText::default();
        for step in self.steps() {
            let latest = notes.last_mut().expect("it begins with one");
            match step {
                Step::Move(id) if variation.depth == 0 => {
                    latest.extend_from_slice(&self.node(id).preface);
                    notes.push(self.node(id).notes.clone());
                }
                Step::Move(id) => {
                    let node = self.node(id);
                    node.preface.iter().for_each(|note| variation.note(note));
                    let (_, mv) = node.source.expect("the root is no step");
                    let is_interrupted = take(&mut variation.is_interrupted);
                    variation.word(&record.numbered(node.plies - 1, mv, is_interrupted));
                    node.notes.iter().for_each(|note| variation.note(note));
                }
                Step::Open => variation.open(),
                Step::Close => latest.extend(variation.close().map(Note::Variation)),
            }
        }
        record.set_notes(notes);
        record
    }
}

/// The text of a variation of the main line, with those inside it.
#[derive(Default)]
struct VariationText {
    text: String,
    depth: usize,
    /// Whether a move of Black's needs its number.
    is_interrupted: bool,
}

impl VariationText {
    fn word(&mut self, word: &str) {
        if !self.text.is_empty() && !self.text.ends_with('(') {
            self.text.push(' ');
        }
        self.text += word;
    }

    fn note(&mut self, note: &Note) {
        self.word(&note.to_string());
        self.is_interrupted |= !matches!(note, Note::Glyph(_));
    }

    fn open(&mut self) {
        self.word("(");
        (self.depth, self.is_interrupted) = (self.depth + 1, true);
    }

    /// Gives the whole variation, once the outermost is closed.
    fn close(&mut self) -> Option<Variation> {
        self.text.push(')');
        (self.depth, self.is_interrupted) = (self.depth - 1, true);
        (self.depth == 0).then(|| Variation(take(&mut self.text)))
    }
}
