//! Damaged copies of valid input, for the tests of parsers.

use crate::random::Random;

/// Bytes that parsers treat specially: separators, brackets, digits, and the start of a character.
const SPECIAL: &[u8] = b" \t\r\n\0\"'\\/#%$*,.:;=+-[]{}()019\xc3\xff";

/// A copy of `sample` with one to four edits, which `seed` fixes.
pub fn mutate(sample: &[u8], seed: u64) -> Vec<u8> {
    let (mut random, mut bytes) = (Random::new(seed), sample.to_vec());
    for _ in 0..=random.below(4) {
        let start = random.below(bytes.len() + 1);
        let next = bytes.len().min(start + 1);
        let end = bytes.len().min(start + 1 + random.below(16));
        let from = random.below(sample.len() + 1);
        let piece = &sample[from..sample.len().min(from + 1 + random.below(24))];
        let special = SPECIAL[random.below(SPECIAL.len())];
        let (range, replacement) = match random.below(8) {
            0 => (start..next, vec![random.next_u64() as u8]),
            1 => (start..next, vec![special]),
            2 => (start..start, vec![special]),
            3 => (start..start, vec![b'9'; 1 + random.below(24)]),
            4 => (start..start, piece.to_vec()),
            5 => (start..end, piece.to_vec()),
            6 => (start..end, Vec::new()),
            _ => (start..bytes.len(), Vec::new()),
        };
        bytes.splice(range, replacement);
    }
    bytes
}
