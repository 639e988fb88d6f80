//! A table as bytes: a line that names it, the entries, the exceptions, and a CRC-32 of all those.

use std::sync::Arc;

use leiserchess_board::Rules;

use super::graph::Solution;
use super::index::Ban;
use super::{Material, Table};

/// It must rise whenever a table's bytes change: with the layout, the index, or a rule.
const VERSION: u32 = 1;

const EXCEPTION_BYTES: usize = 8;
const CHECKSUM_BYTES: usize = 4;

/// Why some bytes are not the table that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Damage {
    #[error("it isn't an ordinary file")]
    NoFile,
    #[error("its first line doesn't name this table and format")]
    Header,
    #[error("its length is wrong")]
    Length,
    #[error("its checksum doesn't match")]
    Checksum,
}

/// The version is in the name too, so that different releases can share a folder.
pub(super) fn name(rules: Rules, material: Material) -> String {
    let ko = if rules.ko { "" } else { "-no-ko" };
    format!("endgame-{}{ko}-{}-pieces.v{VERSION}", rules.edition, material.pieces())
}

fn header(rules: Rules, material: Material) -> String {
    format!("leiserchess {}\n", name(rules, material))
}

/// No sound file is longer.
pub(super) fn longest(rules: Rules, material: Material) -> usize {
    header(rules, material).len() + material.entries() * (1 + EXCEPTION_BYTES) + CHECKSUM_BYTES
}

pub(super) fn encode(table: &Table) -> Vec<u8> {
    let mut bytes = header(table.rules, table.material).into_bytes();
    bytes.extend(&table.solution.entries);
    for (ban, value) in &table.solution.exceptions {
        bytes.extend(ban.index.to_le_bytes());
        bytes.extend(ban.route);
        bytes.push(*value);
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(super) fn decode(bytes: &[u8], rules: Rules, material: Material) -> Result<Table, Damage> {
    let (checked, checksum) = bytes.split_last_chunk::<CHECKSUM_BYTES>().ok_or(Damage::Length)?;
    let body = checked.strip_prefix(header(rules, material).as_bytes()).ok_or(Damage::Header)?;
    let (entries, exceptions) = body.split_at_checked(material.entries()).ok_or(Damage::Length)?;
    let (exceptions, []) = exceptions.as_chunks::<EXCEPTION_BYTES>() else {
        return Err(Damage::Length);
    };
    if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
        return Err(Damage::Checksum);
    }
    let exceptions = exceptions.iter().map(|&[index @ .., from, via, to, value]| {
        (Ban { index: u32::from_le_bytes(index), route: [from, via, to] }, value)
    });
    let solution = Solution { entries: entries.to_vec(), exceptions: exceptions.collect() };
    Ok(Table { rules, material, solution: Arc::new(solution) })
}
