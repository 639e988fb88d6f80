//! What release 0.1.0 promised: its Rust items, its interface and its stored files.

mod items;
