//! A hash that is the same on every machine and in every release, so that it can be stored.

use std::hash::Hasher;
use std::io::{self, Write};

/// The 64-bit FNV-1a hash of the bytes added or written to it.
#[derive(Default)]
pub struct Digest(fnv::FnvHasher);

impl Digest {
    /// Appends bytes to what is hashed.
    pub fn add(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    /// The hash of the bytes so far.
    pub fn value(&self) -> u64 {
        self.0.finish()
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
