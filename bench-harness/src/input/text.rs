//! Turns the bytes of a text file into a string with plain line ends.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};

/// Several times the `runs.csv` of the largest sweep; it stops an endless file such as a device.
const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_QUOTED_CHARS: usize = 40;

/// A user's text file, in any of the encodings and line ends that editors save.
pub fn read(path: &Path) -> Result<String> {
    read_bytes(path).map(|bytes| decode(&bytes))
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::input(format!("cannot read {}: {cause}", path.display())))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::in_file(path, "the file is larger than the limit of 1 GiB"));
    }
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 with a byte-order mark, or failing those Latin-1.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => match std::str::from_utf8(bytes) {
            Err(error) if error.error_len().is_some() => {
                bytes.iter().copied().map(char::from).collect()
            }
            // UTF-8 that was cut off inside its last character is still UTF-8.
            _ => String::from_utf8_lossy(bytes).into_owned(),
        },
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Replaces control characters, which could break a row or command a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Quotes a value from a user's file for a message, at a length that fits on a line.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    let rest = if start.len() < text.len() { "…" } else { "" };
    format!("`{}{rest}`", printable(&start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_reads_the_same() {
        let wide = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            "\u{feff}é\r\nb".encode_utf16().flat_map(unit).collect()
        };
        let plain = ["é\nb".as_bytes(), "\u{feff}é\rb".as_bytes(), b"\xe9\r\nb"];
        for bytes in plain.map(Vec::from).into_iter().chain([wide(u16::to_le_bytes)]) {
            assert_eq!(decode(&bytes), "é\nb");
        }
        assert_eq!(decode(&wide(u16::to_be_bytes)), "é\nb");
    }

    #[test]
    fn a_cut_character_does_not_change_the_encoding_of_the_rest() {
        assert_eq!(decode(b"\xc3\xa9\n\xc3"), "é\n\u{fffd}");
    }
}
