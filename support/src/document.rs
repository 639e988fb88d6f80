//! A text file of which one part is rewritten, while the rest keeps its bytes.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::file::FileError;
use crate::text::{self, encoding_of};

/// A file's bytes, and their text with its own line ends.
#[derive(Debug)]
pub struct Document {
    /// The bytes, unless they are just those of `text`. A large file is then held only once.
    encoded: Option<Vec<u8>>,
    encoding: &'static Encoding,
    text: String,
}

impl Default for Document {
    fn default() -> Self {
        Self::from(Vec::new())
    }
}

impl From<Vec<u8>> for Document {
    fn from(bytes: Vec<u8>) -> Self {
        let bytes = match String::from_utf8(bytes) {
            Ok(text) if !text.starts_with('\u{feff}') => {
                return Self { encoded: None, encoding: UTF_8, text };
            }
            Ok(text) => text.into_bytes(),
            Err(error) => error.into_bytes(),
        };
        // Damaged UTF-8 is read as Windows-1252 even after a mark, so that every byte survives a save.
        let wide = Encoding::for_bom(&bytes).filter(|&(marked, _)| marked != UTF_8);
        let encoding = wide.map_or_else(|| encoding_of(&bytes), |(marked, _)| marked);
        let text = encoding.decode_without_bom_handling(&bytes[mark_length(&bytes)..]).0.into();
        Self { text, encoding, encoded: Some(bytes) }
    }
}

impl Document {
    /// Reads a file that is to be changed, within the limits of [`text::read`].
    pub fn read(path: &Path) -> Result<Self, FileError> {
        text::read_bytes(path).map(Self::from)
    }

    /// The [text](Self::text) of a file, which may also be compressed with gzip.
    pub fn text_of(path: &Path) -> Result<String, FileError> {
        let mut text = Self::from(text::read_unpacked(path)?).text;
        text.shrink_to_fit();
        Ok(text)
    }

    /// The text, without its byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn bytes(&self) -> &[u8] {
        self.encoded.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// How new text should be written, to match the file.
    pub fn saved_as(&self) -> SavedAs {
        let line_end = match self.text.find(['\n', '\r']).map(|at| &self.text.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        SavedAs { encoding: self.encoding, line_end }
    }

    /// The bytes in three parts, with `new` in the place of a range of [`Self::text`]. If the file's
    /// encoding can't hold the new text, the whole file becomes UTF-8.
    pub fn replaced(&self, range: Range<usize>, new: &str) -> [Cow<'_, [u8]>; 3] {
        if self.encoding == WINDOWS_1252 && WINDOWS_1252.encode(new).2 {
            let (before, after) = (&self.text[..range.start], &self.text[range.end..]);
            return [before.as_bytes().into(), Vec::from(new).into(), after.as_bytes().into()];
        }
        let [start, end] = [range.start, range.end].map(|at| self.byte_offset(at));
        let bytes = self.bytes();
        [bytes[..start].into(), encode(new, self.encoding).into(), bytes[end..].into()]
    }

    /// Where in the bytes an offset in the text lies.
    pub fn byte_offset(&self, text_offset: usize) -> usize {
        match &self.encoded {
            _ if text_offset >= self.text.len() => self.bytes().len(),
            Some(bytes) => {
                mark_length(bytes) + encode(&self.text[..text_offset], self.encoding).len()
            }
            None => text_offset,
        }
    }
}

/// A file's encoding, and its first line end.
#[derive(Clone, Copy, Debug)]
pub struct SavedAs {
    encoding: &'static Encoding,
    /// `\n` if the file has none.
    pub line_end: &'static str,
}

impl SavedAs {
    /// Encodes `text`. A character that the encoding lacks is written by its number, as `&#1103;`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        encode(text, self.encoding)
    }

    /// Encodes text whose lines end in `\n`, with the file's line ends.
    pub fn encode_lines(self, text: &str) -> Vec<u8> {
        self.encode(&text.replace('\n', self.line_end))
    }
}

/// Drops the zeros that a power cut can leave at the end of a file.
pub fn without_trailing_zeros(mut bytes: Vec<u8>) -> Vec<u8> {
    let length = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let is_wide = Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != UTF_8);
    bytes.resize(if is_wide { length.next_multiple_of(2) } else { length }, 0);
    bytes
}

fn mark_length(bytes: &[u8]) -> usize {
    Encoding::for_bom(bytes).map_or(0, |(_, length)| length)
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    // `encoding_rs` has no encoder for UTF-16.
    let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    match encoding {
        _ if encoding == UTF_16LE => wide(u16::to_le_bytes),
        _ if encoding == UTF_16BE => wide(u16::to_be_bytes),
        _ => encoding.encode(text).0.into_owned(),
    }
}
