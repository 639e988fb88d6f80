//! The encoding and line ends of a match's file, which an editor may have changed. Games are added
//! in the same.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy)]
pub(super) struct SavedAs {
    encoding: &'static Encoding,
    line_end: &'static str,
}

impl SavedAs {
    /// Decodes a file, with its byte-order mark and line ends. Unlike `text::decode`, this picks
    /// only encodings that [`Self::encode`] turns back into as many bytes.
    pub(super) fn decode(bytes: &[u8]) -> (Self, String) {
        let is_legacy = str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some());
        let encoding = match Encoding::for_bom(bytes) {
            Some((marked, _)) if marked != UTF_8 => marked,
            _ if is_legacy => WINDOWS_1252,
            _ => UTF_8,
        };
        let text = encoding.decode_without_bom_handling(bytes).0.into_owned();
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        (Self { encoding, line_end }, text)
    }

    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        // `encoding_rs` writes no UTF-16.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0.into_owned()
        }
    }

    /// Encodes text whose lines end in `\n`.
    pub(super) fn encode_lines(self, text: &str) -> Vec<u8> {
        self.encode(&text.replace('\n', self.line_end))
    }

    /// The length of `bytes` without the zeros that a power cut can leave at their end.
    pub(super) fn len_without_zeros(bytes: &[u8]) -> usize {
        let len = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let is_wide = Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8);
        if is_wide { len.next_multiple_of(2) } else { len }
    }
}
