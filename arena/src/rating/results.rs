//! Adding up the games of many records.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::AddAssign;
use std::path::Path;

use leiserchess_support::text::excerpt;
use rayon::prelude::*;

use super::records::{self, Entry, GameText};
use crate::error::{Error, Result, one_line};

/// The most games of a file whose faults are named one by one.
const MAX_LISTED: usize = 5;

/// Who scored what against whom.
#[derive(Debug, Default)]
pub struct Results {
    pub(super) names: Vec<String>,
    /// By the indices of two names, the lower first, and from that one's side.
    pub(super) tallies: BTreeMap<[usize; 2], Tally>,
    pub(super) unfinished: u64,
    pub(super) skipped: u64,
    pub(super) corrected: u64,
    pub(super) duplicates: u64,
    indices: HashMap<String, usize>,
    /// By White, Black and opening, White's half points in the games that lack their twin.
    unpaired: HashMap<([usize; 2], u64), Vec<usize>>,
    seen: HashSet<([usize; 2], u64)>,
    /// Each player with each of its settings.
    settings: BTreeSet<(usize, u64)>,
    warnings: Vec<String>,
}

/// One side's results. Each array counts by half points.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) games: [u64; 3],
    /// Pairs of these games that have one opening, with both colours.
    pub(super) pairs: [u64; 5],
    /// The games that are in no pair.
    pub(super) singles: [u64; 3],
}

impl Results {
    /// Adds the games of a PGN text. Messages call it `file`.
    pub fn add(&mut self, file: &Path, text: &str) -> Result<()> {
        let games = records::split(text);
        if games.is_empty() && !text.trim().is_empty() {
            let why = "there is no game record with tags, such as [White \"NAME\"], in the file";
            return Err(Error::input(why).context(file.display()));
        }
        let entries: Vec<_> = games.par_iter().map(GameText::read).collect();
        let mut faults = Vec::new();
        for ((entry, game), number) in entries.into_iter().zip(&games).zip(1..) {
            let mut report = |why| faults.push(format!("game {number}, line {}: {why}", game.line));
            match entry {
                Ok(Some(entry)) => {
                    if entry.is_corrected {
                        report("the winner's King was zapped, so the result is reversed".into());
                    }
                    self.count(entry);
                }
                Ok(None) => self.unfinished += 1,
                Err(why) => {
                    report(format!("{why}; the game is skipped"));
                    self.skipped += 1;
                }
            }
        }
        if faults.len() > MAX_LISTED + 1 {
            let more = faults.drain(MAX_LISTED..).count();
            faults.push(format!("{more} more games are skipped or reversed"));
        }
        faults.extend(games.is_empty().then(|| "the file is empty".to_owned()));
        self.warnings.extend(faults.iter().map(|it| one_line(format!("{}: {it}", file.display()))));
        Ok(())
    }

    /// What was wrong with the records, and what makes their ratings doubtful.
    pub fn warnings(&self) -> Vec<String> {
        let settings = Vec::from_iter(&self.settings);
        let mixed = settings.chunk_by(|a, b| a.0 == b.0).filter(|own| own.len() > 1).map(|own| {
            let (name, count) = (excerpt(&self.names[own[0].0]), own.len());
            format!(
                "`{name}` played with {count} different settings or builds, and gets one rating"
            )
        });
        self.warnings.iter().cloned().chain(mixed).collect()
    }

    pub(super) fn games(&self) -> u64 {
        self.tallies.values().map(Tally::count).sum()
    }

    /// The results of `own` against `other`, if they have met.
    pub(super) fn between(&self, own: usize, other: usize) -> Option<Tally> {
        let reversed = || self.tallies.get(&[other, own]).map(Tally::reversed);
        self.tallies.get(&[own, other]).copied().or_else(reversed)
    }

    fn count(&mut self, entry: Entry) {
        let sides @ [white, black] = entry.names.map(|name| self.index(name));
        let settings = sides.into_iter().zip(entry.settings);
        self.settings.extend(settings.filter_map(|(player, own)| Some((player, own?))));
        self.corrected += u64::from(entry.is_corrected);
        self.duplicates += u64::from(entry.moves.is_some_and(|it| !self.seen.insert((sides, it))));

        let twin = entry.opening.and_then(|opening| {
            let twin = self.unpaired.get_mut(&([black, white], opening)).and_then(Vec::pop);
            if twin.is_none() {
                self.unpaired.entry((sides, opening)).or_default().push(entry.half_points);
            }
            twin
        });
        let of_first = |of_white: usize| if white < black { of_white } else { 2 - of_white };
        let tally = self.tallies.entry([white.min(black), white.max(black)]).or_default();
        tally.add_game(of_first(entry.half_points), twin.map(|theirs| of_first(2 - theirs)));
    }

    fn index(&mut self, name: String) -> usize {
        *self.indices.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.names.len() - 1
        })
    }
}

impl Tally {
    /// `twin` is the score of an earlier game that makes a pair with this one.
    fn add_game(&mut self, half_points: usize, twin: Option<usize>) {
        self.games[half_points] += 1;
        match twin {
            Some(twin) => {
                self.singles[twin] -= 1;
                self.pairs[twin + half_points] += 1;
            }
            None => self.singles[half_points] += 1,
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub(super) fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    /// The same games from the other side.
    pub(super) fn reversed(&self) -> Self {
        let mut other = *self;
        other.games.reverse();
        other.pairs.reverse();
        other.singles.reverse();
        other
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        let sums = self.games.iter_mut().chain(&mut self.pairs).chain(&mut self.singles);
        let counts = other.games.into_iter().chain(other.pairs).chain(other.singles);
        sums.zip(counts).for_each(|(sum, count)| *sum += count);
    }
}
