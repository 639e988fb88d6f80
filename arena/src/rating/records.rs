//! What a rating needs of each game record.
//!
//! The PGN reader gets only the tags. With the moves it would be too slow for large files, and
//! would refuse the games of an edition that this program lacks.

use std::hash::{DefaultHasher, Hash, Hasher};

use leiserchess_engine::board::pgn::{GameResult, Reader, Record};
use leiserchess_engine::board::{Color, Edition, Game, Outcome, Rules};
use leiserchess_support::text::{excerpt, printable};

/// The comments on a move of the opening: ours, and the course referee's.
const BOOK_COMMENTS: [&str; 2] = ["book", "0 0 0"];

/// The text of one game.
#[derive(Debug)]
pub(super) struct GameText<'a> {
    /// Where its tags begin, from 1.
    pub(super) line: usize,
    tags: &'a str,
    movetext: &'a str,
}

/// A game that has ended.
#[derive(Debug)]
pub(super) struct Entry {
    /// White and Black.
    pub(super) names: [String; 2],
    /// Their settings, if a match recorded them.
    pub(super) settings: [Option<u64>; 2],
    /// White's score, from 0 to 2.
    pub(super) half_points: usize,
    /// Whether the record gives the game to the side whose King was zapped.
    pub(super) is_corrected: bool,
    /// A hash of the position and the moves that the players were given, if there are any.
    pub(super) opening: Option<u64>,
    /// A hash of all the moves, if the players made any.
    pub(super) moves: Option<u64>,
}

/// Splits a text where tags follow moves, or where they start again.
pub(super) fn split(text: &str) -> Vec<GameText<'_>> {
    let mut games: Vec<GameText> = Vec::new();
    let (mut start, mut end, mut first_tag) = (0, 0, None);
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let tag = tag_name(line);
        let is_in_tags = games.last().is_some_and(|game| game.movetext.is_empty());
        if tag.is_some() && (!is_in_tags || tag == first_tag || tag == Some("Event")) {
            games.push(GameText { line: number, tags: "", movetext: "" });
            (start, first_tag) = (end, tag);
        }
        end += line.len();
        let Some(game) = games.last_mut() else { continue };
        let is_wrapped = || line.trim_end().ends_with("\"]");
        let is_aside = || line.trim_start().chars().next().is_none_or(|c| "#%;".contains(c));
        if game.movetext.is_empty() && (tag.is_some() || is_wrapped() || is_aside()) {
            game.tags = &text[start..end];
        } else {
            game.movetext = &text[start + game.tags.len()..end];
        }
    }
    games
}

/// The name of the tag that a line begins with. Joined files can have a byte-order mark there.
fn tag_name(line: &str) -> Option<&str> {
    let tag = line.trim_start_matches([' ', '\t', '\u{feff}']).strip_prefix('[')?.trim_start();
    let (name, value) = tag.split_at(tag.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    value.trim_start().starts_with(['"', '“']).then_some(name)
}

impl GameText<'_> {
    /// `None` if the game is unfinished. An error says why it can't be rated.
    pub(super) fn read(&self) -> Result<Option<Entry>, String> {
        let Some(record) = read_tags(self.tags)? else { return Ok(None) };
        let line = MainLine::read(self.movetext);
        let recorded = match (record.result(), line.result) {
            (GameResult::Unfinished, result) | (result, GameResult::Unfinished) => result,
            (tag, ending) if tag == ending => tag,
            (tag, ending) => {
                return Err(format!("the moves end with {ending}, but the Result tag says {tag}"));
            }
        };
        let needs_replay = recorded != GameResult::Drawn
            && ["MatchFormat", "FEN"].iter().all(|tag| record.tag(tag).is_none());
        let winner = needs_replay.then(|| line.winner()).flatten();
        let result = winner.map_or(recorded, GameResult::Won);
        let half_points = match result {
            GameResult::Won(side) => 2 * usize::from(side == Color::White),
            GameResult::Drawn => 1,
            GameResult::Unfinished => return Ok(None),
        };
        let (fen, book) = (record.tag("FEN"), &line.moves[..line.book_plies]);
        Ok(Some(Entry {
            names: names(&record)?,
            settings: ["WhiteSettings", "BlackSettings"].map(|tag| record.tag(tag).map(hash)),
            half_points,
            is_corrected: recorded != GameResult::Unfinished && result != recorded,
            opening: (fen.is_some() || !book.is_empty()).then(|| hash((fen, book))),
            moves: (line.moves.len() > book.len()).then(|| hash((fen, &line.moves))),
        }))
    }
}

fn read_tags(tags: &str) -> Result<Option<Record>, String> {
    Reader::new(tags).next().transpose().map_err(|error| {
        // The reader's place counts from these tags, and not from the start of the file.
        let message = error.to_string();
        message.split_once(": ").map_or(&*message, |(_, cause)| cause).to_owned()
    })
}

fn names(record: &Record) -> Result<[String; 2], String> {
    let name = |side| match record.tag(side).map(str::trim) {
        None | Some("" | "?") => Err(format!("no {side} tag names the player")),
        Some(name) => Ok(printable(name)),
    };
    match [name("White")?, name("Black")?] {
        [white, black] if white == black => Err(format!("`{}` plays itself", excerpt(&white))),
        names => Ok(names),
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The words of a game's moves, without numbers, comments and variations.
struct MainLine<'a> {
    moves: Vec<&'a str>,
    /// How many of the first moves are marked as the opening's.
    book_plies: usize,
    result: GameResult,
}

impl<'a> MainLine<'a> {
    fn read(mut text: &'a str) -> Self {
        let mut line = Self { moves: Vec::new(), book_plies: 0, result: GameResult::Unfinished };
        let mut depth = 0_usize;
        while !text.is_empty() && line.result == GameResult::Unfinished {
            let end = text.bytes().position(|byte| b"{;()".contains(&byte)).unwrap_or(text.len());
            if depth == 0 {
                text[..end].split_ascii_whitespace().for_each(|word| line.add(word));
            }
            let after = text.get(end + 1..).unwrap_or_default();
            let up_to = |closer| after.split_once(closer).unwrap_or((after, ""));
            let (comment, rest) = match text.as_bytes().get(end) {
                Some(b'{') => up_to('}'),
                Some(b';') => up_to('\n'),
                bracket => {
                    depth =
                        depth.saturating_add_signed(if bracket == Some(&b'(') { 1 } else { -1 });
                    ("", after)
                }
            };
            let follows_book = line.moves.len() == line.book_plies + 1;
            line.book_plies += usize::from(follows_book && BOOK_COMMENTS.contains(&comment));
            text = rest;
        }
        line
    }

    fn add(&mut self, word: &'a str) {
        match word {
            _ if self.result != GameResult::Unfinished => {}
            "1-0" => self.result = GameResult::Won(Color::White),
            "0-1" => self.result = GameResult::Won(Color::Black),
            "1/2-1/2" | "½-½" => self.result = GameResult::Drawn,
            _ => {
                let word = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
                self.moves.extend(word.starts_with(char::is_alphabetic).then_some(word));
            }
        }
    }

    /// Who wins on the board, in any edition that the moves fit. The course's referees name no
    /// edition, and that of 2013 doesn't always apply Ko.
    fn winner(&self) -> Option<Color> {
        Edition::ALL.iter().filter(|_| !self.moves.is_empty()).find_map(|&edition| {
            let mut rules = Rules::from(edition);
            rules.ko = false;
            let mut game = Game::new(rules);
            for word in &self.moves {
                game.play(word.parse().ok()?).ok()?;
            }
            if let Outcome::Won(winner) = game.outcome()? { Some(winner) } else { None }
        })
    }
}
