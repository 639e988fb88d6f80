//! Building, counting and checking a whole table.

use leiserchess_engine::endgame::{Checked, Material, Statistics, Table};
use serde_json::{Value, json};

use super::source::TableSource;
use crate::failure::Failure;
use crate::format::grouped;
use crate::progress;

#[derive(clap::Args)]
#[group(id = "whole_table", conflicts_with_all = ["fen", "moves"])]
#[command(next_help_heading = "The edition's whole table, in place of a position")]
pub(super) struct Args {
    /// See that the cache has it, so that the strong profile can use it
    #[arg(long)]
    build: bool,

    /// Count its wins, draws and losses, and show the longest
    #[arg(long)]
    stats: bool,

    /// Check every entry against its successors
    #[arg(long)]
    verify: bool,
}

impl Args {
    pub(super) fn is_wanted(&self) -> bool {
        self.build || self.stats || self.verify
    }

    pub(super) fn run(&self, source: &TableSource, as_json: bool) -> Result<(), Failure> {
        let folder = source.cache.folder().map(|folder| folder.display().to_string());
        if self.build && folder.is_none() {
            return Err(Failure::bad_input("--build needs a cache folder: give one with --cache"));
        }
        let table = source.table(Material::KingsAndPawn)?;
        if self.build && Table::available(source.rules, &source.cache).material() < table.material()
        {
            return Err(Failure::Other("the table was not stored: try another --cache".to_owned()));
        }
        let statistics = self.stats.then(|| table.statistics());
        let checked = self.verify.then(|| verify(&table, source)).transpose()?;
        let edition = source.rules.edition;
        if as_json {
            let mut object = json!({ "rules": edition.to_string(), "cache": folder });
            if let Some(statistics) = statistics {
                object["statistics"] = statistics.iter().map(statistics_as_json).collect();
            }
            if let Some(Checked { boards, after_swaps }) = checked {
                object["verified"] = json!({ "boards": boards, "after_swaps": after_swaps });
            }
            return say!("{object}");
        }
        if let Some(folder) = folder.filter(|_| self.build) {
            say!("The {edition} table is in {folder}.")?;
        }
        statistics.map_or(Ok(()), |statistics| print_statistics(&statistics))?;
        checked.map_or(Ok(()), |checked| {
            let [boards, swaps] = [checked.boards, checked.after_swaps].map(grouped);
            say!("All agree with their successors: {boards} boards, and {swaps} after a swap.")
        })
    }
}

fn verify(table: &Table, source: &TableSource) -> Result<Checked, Failure> {
    let bar = progress::percent_bar("Checking every entry".to_owned());
    let checked =
        source.pool()?.install(|| table.verify(|done| progress::set_fraction(&bar, done)));
    checked.map_err(|mismatch| Failure::Other(format!("{mismatch}; delete any cached copy")))
}

fn print_statistics(statistics: &[Statistics]) -> Result<(), Failure> {
    let row = |title: &str, cells: [String; 6]| {
        say!("{title:<6}{}", cells.map(|cell| format!("{cell:>12}")).concat())
    };
    row("Pieces", ["Won", "At once", "Drawn", "Lost", "Ko matters", "Ko decides"].map(From::from))?;
    for part in statistics {
        let Statistics { wins, wins_at_once, draws, losses, .. } = *part;
        let Statistics { ko_changes_verdict: matters, ko_changes_result: decides, .. } = *part;
        row(part.pieces, [wins, wins_at_once, draws, losses, matters, decides].map(grouped))?;
    }
    say!("")?;
    for part in statistics {
        for (kind, longest) in [("win: ", &part.longest_win), ("loss:", &part.longest_loss)] {
            if let Some((plies, fen)) = longest {
                say!("{:<6}longest {kind} {plies} plies, {fen}", part.pieces)?;
            }
        }
    }
    Ok(())
}

fn statistics_as_json(part: &Statistics) -> Value {
    let example = |longest: &Option<(u32, String)>| {
        longest.as_ref().map(|(plies, fen)| json!({ "plies": plies, "fen": fen }))
    };
    json!({
        "pieces": part.pieces,
        "wins": part.wins,
        "wins_at_once": part.wins_at_once,
        "draws": part.draws,
        "losses": part.losses,
        "ko_matters": part.ko_changes_verdict,
        "ko_decides": part.ko_changes_result,
        "longest_win": example(&part.longest_win),
        "longest_loss": example(&part.longest_loss),
    })
}
