//! From a record to its tree.

use std::mem::take;

use super::{MoveTree, Node, NodeId};
use crate::pgn::error::Fault;
use crate::pgn::notes::{Note, Variation};
use crate::pgn::record::{GameResult, Record, move_number};
use crate::pgn::tokens::{Kind, Tokens};

/// A line whose `)` has not come yet.
struct OpenLine {
    /// The node that its next move is played from.
    at: NodeId,
    /// The notes so far, until its first move comes.
    preface: Option<Vec<Note>>,
}

impl MoveTree {
    /// The tree of `record`, and a warning for each variation that can't be played. Such a one
    /// stays a note on its move, and is written back as it was.
    pub fn new(record: &Record) -> (Self, Vec<String>) {
        let start = record.game_before(0);
        let root = Node { notes: record.preface.clone(), ..Node::new(None, 0, Ok(*start.start())) };
        let (tags, result) = (record.tags.clone(), record.result());
        let mut tree = Self { tags, result, ending: None, start, nodes: vec![root] };
        let (mut at, mut warnings) = (NodeId::ROOT, Vec::new());
        for (index, &mv) in record.game().moves().iter().enumerate() {
            at = tree.add(at, mv).expect("a record's moves are legal");
            for note in record.notes(index) {
                if let Note::Variation(variation) = note {
                    let Err(why) = tree.graft(at, variation) else { continue };
                    let played = record.numbered(index, mv, true);
                    warnings.push(format!("a variation of {played} stays text: {why}"));
                }
                tree.add_note(at, note.clone());
            }
        }
        tree.ending = (result != GameResult::Unfinished).then_some(at);
        (tree, warnings)
    }

    /// Adds `variation` in place of the move to `id`: all of it or, on an error, none of it.
    fn graft(&mut self, id: NodeId, variation: &Variation) -> Result<(), String> {
        let (count, parent) = (self.nodes.len(), self.parent(id).expect("a move has a parent"));
        self.add_lines(id, &variation.0).inspect_err(|_| {
            self.nodes.truncate(count);
            self.nodes[parent.0].children.retain(|child| child.0 < count);
        })
    }

    fn add_lines(&mut self, id: NodeId, text: &str) -> Result<(), String> {
        let (mut line, mut outer) = (OpenLine { at: id, preface: None }, Vec::new());
        for token in Tokens::new(text) {
            let note = match token.kind {
                Kind::Open | Kind::Close if line.preface.is_some() => {
                    return Err("a `(` is not followed by a move".to_owned());
                }
                Kind::Open => {
                    let at = self.parent(line.at).expect("the line has a move");
                    outer.push(line);
                    line = OpenLine { at, preface: Some(Vec::new()) };
                    continue;
                }
                Kind::Close => {
                    line = outer.pop().ok_or_else(|| Fault::Unopened(')').to_string())?;
                    continue;
                }
                Kind::Word(word) => {
                    line.at = self.add_word(line.at, word)?;
                    self.nodes[line.at.0].preface = take(&mut line.preface).unwrap_or_default();
                    continue;
                }
                Kind::MoveNumber(_) => continue,
                Kind::Tag(..) | Kind::Broken(_) => return Err("it is not movetext".to_owned()),
                Kind::Comment(text) => Note::Comment(text.to_owned()),
                Kind::Glyph(number) => Note::Glyph(number),
                // PGN has no result in a variation, and other readers end the game there.
                Kind::Result(result) => Note::Comment(result.to_string()),
            };
            line.preface.as_mut().unwrap_or(&mut self.nodes[line.at.0].notes).push(note);
        }
        Ok(())
    }

    fn add_word(&mut self, parent: NodeId, word: &str) -> Result<NodeId, String> {
        let (number, side) = move_number(&self.start, self.node(parent).plies);
        let refuse = |fault: Fault| format!("at move {number} of {side}, {fault}");
        let mv = word.parse().map_err(|why| refuse(Fault::Unreadable(why)))?;
        self.add(parent, mv).map_err(|why| refuse(Fault::Illegal(mv, why)))
    }
}
