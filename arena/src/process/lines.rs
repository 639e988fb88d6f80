//! Cutting an engine's output into lines, in bounded memory.

use std::collections::VecDeque;

/// The most bytes that are kept of a line. No line that the referee needs comes near it.
const MAX_LINE_BYTES: usize = 4096;

#[derive(Default)]
pub(super) struct Lines {
    complete: VecDeque<String>,
    partial: Vec<u8>,
}

impl Lines {
    /// Adds output. Lines are trimmed, and blank ones dropped.
    pub(super) fn feed(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let room = MAX_LINE_BYTES - self.partial.len();
            self.partial.extend(&piece[..piece.len().min(room)]);
            if piece.ends_with(b"\n") {
                let line = self.partial.trim_ascii();
                if !line.is_empty() {
                    self.complete.push_back(String::from_utf8_lossy(line).into_owned());
                }
                self.partial.clear();
            }
        }
    }

    pub(super) fn pop(&mut self) -> Option<String> {
        self.complete.pop_front()
    }
}

#[test]
fn lines_survive_any_cut_and_long_ones_are_shortened() {
    let output = [b" a \xff\r\n\n".as_slice(), &[b'x'; 10_000], b"\nbestmove h0g0\nhalf"].concat();
    for size in [1, 7, 5000, output.len()] {
        let mut lines = Lines::default();
        output.chunks(size).for_each(|chunk| lines.feed(chunk));
        assert_eq!(lines.complete, ["a \u{fffd}", &"x".repeat(MAX_LINE_BYTES), "bestmove h0g0"]);
    }
}
