//! Line mode: a move or a command on each line, and sentences in reply.

pub(crate) mod analysis;
pub(crate) mod play;

use std::io::{self, Read};

use leiserchess_engine::board::Game;
use leiserchess_support::text;

use crate::diagram::text::overview;
use crate::failure::Failure;
use crate::game::describe;

/// A longer line is refused whole.
const MAX_LINE_BYTES: usize = 1 << 20;

/// A line of input that is not blank.
struct Request {
    /// In lower case, and without any comment, move number and stray characters around it.
    text: String,
    /// As it was typed, for a FEN, a comment or a file's name.
    typed: String,
}

impl Request {
    /// The next one; `None` at the end of the input.
    fn read() -> Result<Option<Self>, Failure> {
        let failed = |cause| Failure::Other(format!("could not read standard input: {cause}"));
        let mut line = Vec::new();
        for byte in io::stdin().lock().bytes() {
            match byte.map_err(failed)? {
                b'\n' | b'\r' if line.len() > MAX_LINE_BYTES => line.clear(),
                b'\n' | b'\r' if Self::of(&line).is_some() => break,
                b'\n' | b'\r' => line.clear(),
                _ if line.len() > MAX_LINE_BYTES => {}
                byte => {
                    line.push(byte);
                    if line.len() > MAX_LINE_BYTES {
                        say!("A line is limited to 1 MiB, so this one is left out.")?;
                    }
                }
            }
        }
        Ok(Self::of(&line).filter(|_| line.len() <= MAX_LINE_BYTES))
    }

    fn of(line: &[u8]) -> Option<Self> {
        let is_stray = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}');
        let typed = text::decode(line).trim_matches(is_stray).to_owned();
        let text = typed.split('#').next().unwrap_or_default();
        let text = text.trim_matches(|c| is_stray(c) || c == ',');
        let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = after_digits.starts_with(['.', '…']);
        let text = if is_numbered { after_digits.trim_start_matches(['.', '…']) } else { text };
        let text = text.trim().to_lowercase();
        (!text.is_empty()).then_some(Self { text, typed })
    }

    fn is_quit(&self) -> bool {
        matches!(self.text.as_str(), "quit" | "exit" | "q")
    }

    /// The first word of [`Self::text`].
    fn word(&self) -> &str {
        self.text.split_whitespace().next().unwrap_or_default()
    }

    /// What was typed after the first word.
    fn argument(&self) -> &str {
        self.typed.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim())
    }
}

/// The answer to a request that only asks about `game`, if it is one.
fn description(request: &str, game: &Game) -> Option<String> {
    Some(match request {
        "board" => overview(game),
        "pieces" => describe::pieces(&game.board()),
        "fen" => format!("FEN {}", game.fen_with_ko()),
        "rules" => describe::rules(game.start().rules()).join("\n"),
        _ => return None,
    })
}
