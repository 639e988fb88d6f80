//! Reading a line of input.

use std::io::{self, Read};

use leiserchess_support::text;

use crate::failure::Failure;

/// A longer line is refused whole.
const MAX_LINE_BYTES: usize = 1 << 20;

/// A line of input that is not blank.
pub(super) struct Request {
    /// In lower case, and without any comment, move number and stray characters around it.
    pub(super) text: String,
    /// As it was typed, for a FEN, a comment or a file's name.
    pub(super) typed: String,
}

impl Request {
    /// Reads the next request. It is `None` at the end of the input.
    pub(super) fn read() -> Result<Option<Self>, Failure> {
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

    pub(super) fn is_quit(&self) -> bool {
        matches!(self.text.as_str(), "quit" | "exit" | "q")
    }

    /// The first word of [`Self::text`].
    pub(super) fn word(&self) -> &str {
        self.text.split_whitespace().next().unwrap_or_default()
    }

    /// What was typed after the first word.
    pub(super) fn argument(&self) -> &str {
        self.typed.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim())
    }
}

/// `text` up to a `#` that begins a word. One within a word may be part of a file's name.
pub(super) fn without_remark(text: &str) -> &str {
    let begins_word = |&at: &usize| at == 0 || text[..at].ends_with(char::is_whitespace);
    let remark = text.match_indices('#').map(|(at, _)| at).find(begins_word);
    text[..remark.unwrap_or(text.len())].trim()
}
