mod searches;
mod storage;
mod values;

use std::sync::LazyLock;

use leiserchess_board::{Edition, Position, Rules};

use super::{Material, Table, Verdict};

/// The one three-piece table that the quick tests pay for. Its edition has pins and volleys.
static THREE_PIECES: LazyLock<Table> =
    LazyLock::new(|| build(Edition::Y2016.into(), Material::KingsAndPawn));

fn build(rules: Rules, material: Material) -> Table {
    Table::build(rules, material, &mut |_| {})
}

fn without_ko(mut rules: Rules) -> Rules {
    rules.ko = false;
    rules
}

fn all_rules() -> impl Iterator<Item = Rules> {
    Edition::ALL.iter().flat_map(|&edition| [edition.into(), without_ko(edition.into())])
}

fn probe(table: &Table, fen: &str) -> Option<Verdict> {
    table.probe(&Position::from_fen(table.rules(), fen).unwrap())
}
