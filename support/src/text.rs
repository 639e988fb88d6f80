//! Reading text files, in the encodings and with the line ends that editors save.

use std::io::{self, ErrorKind};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::file::{self, Action, FileError};

/// Several times the largest sweep's samples. It stops an endless file, such as a device.
pub const MAX_BYTES: u64 = 1 << 30;

/// The first bytes of the files that people mistake for text, and what to tell them.
const SIGNATURES: [(&[u8], &str); 6] = [
    (b"\x1f\x8b", "it is compressed with gzip: unpack it first"),
    (b"BZh91AY&SY", "it is compressed with bzip2: unpack it first"),
    (b"\xfd7zXZ", "it is compressed with xz: unpack it first"),
    (b"\x28\xb5\x2f\xfd", "it is compressed with zstd: unpack it first"),
    (b"PK\x03\x04", "it is a zip archive or an office document: unpack it, or save it as text"),
    (b"%PDF-", "it is a PDF document, not text"),
];

/// Reads and [decodes](decode) a file of up to [`MAX_BYTES`]. A compressed or binary file is an
/// [`ErrorKind::InvalidData`].
pub fn read(path: &Path) -> Result<String, FileError> {
    read_bytes(path).map(|bytes| decode(&bytes))
}

/// Like [`read`], without the decoding.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let bytes = file::read(path, MAX_BYTES)?;
    let refuse =
        |why| FileError::of(Action::Read, path)(io::Error::new(ErrorKind::InvalidData, why));
    why_not_text(&bytes).map_or(Ok(bytes), |why| Err(refuse(why)))
}

fn why_not_text(bytes: &[u8]) -> Option<&'static str> {
    if let Some((_, why)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Some(why);
    }
    // Zeros at the end don't count: a crash can leave them after good text.
    let head = decode(&bytes[..bytes.len().min(256)]);
    let is_binary = head.starts_with('\0') || head.trim_end_matches('\0').contains('\0');
    is_binary.then_some("it is binary, or UTF-16 without a byte-order mark: save it as UTF-8 text")
}

/// Decodes UTF-8, UTF-16 with a byte-order mark, or Latin-1. Every line end becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Not marked as the end of input, so that UTF-8 cut inside its last character is still UTF-8.
    detector.feed(bytes, false);
    // A Western European domain makes Latin-1 the expected legacy encoding.
    let (text, ..) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Replaces control characters with spaces, as they could break a row or command a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Shortens a user's text and escapes its control characters, for a one-line message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::new();
    for c in text.chars().take(LONGEST) {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}
