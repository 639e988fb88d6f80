//! A text file of which one part is rewritten, while the rest keeps its bytes.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::file::FileError;
use crate::text::{self, encoding_of};

/// A file's bytes, and their text with its own line ends.
///
/// Each line of a file that is not all UTF-8 or UTF-16 is decoded by itself, as programs with
/// different encodings may have added to it.
#[derive(Debug, Default)]
pub struct Document {
    /// The bytes, unless they are just those of `text`. A large file is then held only once.
    encoded: Option<Vec<u8>>,
    text: String,
}

impl From<Vec<u8>> for Document {
    fn from(bytes: Vec<u8>) -> Self {
        let bytes = match String::from_utf8(bytes) {
            Ok(text) if mark_length(text.as_bytes()) == 0 => return Self { encoded: None, text },
            Ok(text) => text.into_bytes(),
            Err(error) => error.into_bytes(),
        };
        let text = runs(&bytes).map(|(run, encoding)| encoding.decode_without_bom_handling(run).0);
        Self { text: text.collect(), encoded: Some(bytes) }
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
        let mut beyond_ascii = runs(self.bytes()).filter(|(run, _)| !run.is_ascii()).peekable();
        let is_windows = beyond_ascii.peek().is_some()
            && beyond_ascii.all(|(_, encoding)| encoding == WINDOWS_1252);
        let unmarked = if is_windows { WINDOWS_1252 } else { UTF_8 };
        let line_end = match self.text.find(['\n', '\r']).map(|at| &self.text.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        let encoding = Encoding::for_bom(self.bytes()).map_or(unmarked, |(marked, _)| marked);
        SavedAs { encoding, line_end }
    }

    /// The bytes in three parts, with `new` in the place of a range of [`Self::text`].
    pub fn replaced(&self, range: Range<usize>, new: &str) -> [Cow<'_, [u8]>; 3] {
        let ([start, end], bytes) =
            ([range.start, range.end].map(|at| self.byte_offset(at)), self.bytes());
        [bytes[..start].into(), self.saved_as().encode(new).into(), bytes[end..].into()]
    }

    /// Where in the bytes an offset in the text lies.
    pub fn byte_offset(&self, mut text_offset: usize) -> usize {
        if self.encoded.is_none() {
            return text_offset.min(self.text.len());
        }
        let mut start = mark_length(self.bytes());
        for (run, encoding) in runs(self.bytes()) {
            let (text, _) = encoding.decode_without_bom_handling(run);
            if text_offset < text.len() {
                return start + encode(&text[..text_offset], encoding).len();
            }
            (start, text_offset) = (start + run.len(), text_offset - text.len());
        }
        start
    }
}

/// A file's encoding, or UTF-8 if it has two, and its first line end.
#[derive(Clone, Copy, Debug)]
pub struct SavedAs {
    encoding: &'static Encoding,
    /// `\n` if the file has none.
    pub line_end: &'static str,
}

impl SavedAs {
    /// Encodes `text`; as UTF-8, if it would not read back from the file's encoding.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let bytes = encode(text, self.encoding);
        let reads_back =
            self.encoding != WINDOWS_1252 || Document::from(bytes.clone()).text == text;
        if reads_back { bytes } else { text.into() }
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

/// Splits what follows any byte-order mark into runs of one encoding.
fn runs(bytes: &[u8]) -> impl Iterator<Item = (&[u8], &'static Encoding)> {
    let body = &bytes[mark_length(bytes)..];
    let whole = match Encoding::for_bom(bytes) {
        Some((wide, _)) if wide != UTF_8 => Some(wide),
        _ => (encoding_of(body) == UTF_8).then_some(UTF_8),
    };
    let runs = body.split_inclusive(move |byte| whole.is_none() && b"\r\n".contains(byte));
    runs.map(move |run| (run, whole.unwrap_or_else(|| encoding_of(run))))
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
