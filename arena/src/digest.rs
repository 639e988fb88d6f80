//! A hash that tells programs, books and games apart. It is stored, so it must never change.

use std::io::{self, Write};

use leiserchess_engine::board::Move;

/// The 64-bit FNV-1a hash of what is written to it.
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub(crate) fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    pub(crate) fn add_line(&mut self, moves: &[Move]) {
        moves.iter().for_each(|made| self.add(format!("{made} ").as_bytes()));
        self.add(b"\n");
    }

    pub(crate) fn value(&self) -> u64 {
        self.0
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn the_hash_is_the_reference_one() {
    let mut digest = Digest::new();
    digest.add(b"foobar");
    assert_eq!(digest.value(), 0x8594_4171_f739_67e8);
}
