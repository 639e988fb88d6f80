//! A rating list for people, and as JSON.

use std::fmt::{self, Formatter};

use leiserchess_support::table;
use serde_json::{Value, json};

use super::fit::Estimate;
use super::list::{Origin, RatedGroup, Rating, RatingList};

/// Raise it only when a field changes its meaning.
const FORMAT_VERSION: u32 = 1;
/// The most players whose cross table is printed.
const MAX_COLUMNS: usize = 30;

impl RatingList<'_> {
    /// The list as one JSON object.
    pub fn to_json(&self) -> Value {
        let results = self.results;
        let ratings = self.groups.iter().zip(1..).flat_map(|(group, number)| {
            group.ratings.iter().map(move |rating| {
                let Rating { player, elo, lead, clean_sweep, total } = rating;
                let mut object = json!({
                    "name": results.names[*player],
                    "elo": elo.elo,
                    "low": elo.low,
                    "high": elo.high,
                });
                total.add_to_json(&mut object);
                object["group"] = json!(number);
                object["clean_sweep"] = json!(clean_sweep);
                object["lead"] = json!(lead.as_ref().map(estimate_json));
                object
            })
        });
        let pairings = results.tallies.iter().map(|(players, tally)| {
            let [first, second] = players.map(|player| &results.names[player]);
            let mut object = json!({ "first": first, "second": second });
            tally.add_to_json(&mut object);
            object
        });
        json!({
            "format_version": FORMAT_VERSION,
            "games": results.games(),
            "unfinished": results.unfinished,
            "skipped": results.skipped,
            "reversed": results.corrected,
            "duplicates": results.duplicates,
            "groups": self.groups.len(),
            "ratings": Value::from_iter(ratings),
            "pairings": Value::from_iter(pairings),
            "warnings": results.warnings(),
        })
    }

    fn write_ratings(&self, f: &mut Formatter, group: &RatedGroup) -> fmt::Result {
        let row = |(rating, rank): (&Rating, usize)| {
            let Rating { player, elo, lead, clean_sweep, total } = rating;
            let is_anchor = group.origin == Origin::Anchor(*player);
            vec![
                rank.to_string(),
                self.results.names[*player].clone(),
                format!("{}{}", if *clean_sweep { "* " } else { "" }, whole(elo.elo)),
                if is_anchor { "anchor".to_owned() } else { interval(elo) },
                total.count().to_string(),
                format!("{:.1}%", 100.0 * total.points() / total.count() as f64),
                lead.map(|it| format!("{} ({})", whole(it.elo), interval(&it))).unwrap_or_default(),
            ]
        };
        let header = ["", "Player", "Elo", "95% interval", "Games", "Score", "Lead over the next"];
        let rows = Vec::from_iter(group.ratings.iter().zip(1..).map(row));
        writeln!(f, "{}\n", table::aligned(&header, 2, &rows))?;
        let origin = match group.origin {
            Origin::Anchor(player) => &self.results.names[player],
            Origin::MeanOfAll => "the mean",
            Origin::MeanOfBounded => "the mean of those without a *",
        };
        writeln!(f, "Ratings and intervals are relative to {origin}, at {}.", group.elo)?;
        if group.ratings.iter().any(|rating| rating.clean_sweep) {
            f.write_str(
                "* Only clean sweeps link it to the others, so the gap may be far greater.\n  \
                 Its figures are those for a quarter of a point conceded.\n",
            )?;
        }
        Ok(())
    }

    fn write_cross_table(&self, f: &mut Formatter, group: &RatedGroup) -> fmt::Result {
        let size = group.ratings.len();
        if size > MAX_COLUMNS {
            return writeln!(f, "\nA cross table of {size} players is too wide; --json has it.");
        }
        let row = |(own, rank): (&Rating, usize)| {
            let cells = group.ratings.iter().map(|other| {
                let tally = self.results.between(own.player, other.player);
                tally.map_or("-".to_owned(), |it| format!("{}/{}", it.points(), it.count()))
            });
            let labels = [rank.to_string(), self.results.names[own.player].clone()];
            labels.into_iter().chain(cells).collect()
        };
        let ranks = Vec::from_iter((1..=size).map(|rank| rank.to_string()));
        let header = ["", "Points/games"].into_iter().chain(ranks.iter().map(String::as_str));
        let rows = Vec::from_iter(group.ratings.iter().zip(1..).map(row));
        writeln!(f, "\n{}", table::aligned(&Vec::from_iter(header), 2, &rows))
    }

    fn write_totals(&self, f: &mut Formatter) -> fmt::Result {
        let results = self.results;
        let pairs: u64 = results.tallies.values().map(|tally| tally.pairs.count()).sum();
        write!(f, "Games rated: {}", results.games())?;
        let remarks = [
            (2 * pairs, "In pairs with one opening", ""),
            (results.corrected, "Reversed, as the winner's King was zapped", ""),
            (results.duplicates, "Duplicates", ". They count, so the intervals are too narrow."),
            (results.unfinished, "Unfinished, and not rated", ""),
            (results.skipped, "Skipped, and not rated", ""),
        ];
        let mut remarks = remarks.iter().filter(|(count, ..)| *count > 0);
        remarks.try_for_each(|(count, label, note)| write!(f, "\n{label}: {count}{note}"))
    }
}

impl fmt::Display for RatingList<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let count = self.groups.len();
        if count > 1 {
            writeln!(
                f,
                "No games link these {count} groups, so ratings from two of them can't be compared.\n"
            )?;
        }
        for (group, number) in self.groups.iter().zip(1..) {
            if count > 1 {
                writeln!(f, "Group {number}")?;
            }
            self.write_ratings(f, group)?;
            self.write_cross_table(f, group)?;
            writeln!(f)?;
        }
        self.write_totals(f)
    }
}

/// Rounded, and never `-0`.
fn whole(elo: f64) -> i64 {
    elo.round() as i64
}

fn interval(Estimate { low, high, .. }: &Estimate) -> String {
    format!("{} to {}", whole(*low), whole(*high))
}

fn estimate_json(Estimate { elo, low, high }: &Estimate) -> Value {
    json!({ "elo": elo, "low": low, "high": high })
}
