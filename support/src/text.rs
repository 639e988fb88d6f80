//! Reading text files, in the encodings and with the line ends that editors save.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::file::{self, FileError};

/// Several times the largest sweep's samples. It stops an endless file, such as a device.
pub const MAX_BYTES: u64 = 1 << 30;

/// Reads and [decodes](decode) a file of up to [`MAX_BYTES`].
pub fn read(path: &Path) -> Result<String, FileError> {
    file::read(path, MAX_BYTES).map(|bytes| decode(&bytes))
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
