//! The configuration file of the course's referee, as the settings of a match.

mod file;
mod player;

use std::path::{Path, PathBuf};

use leiserchess_engine::board::Edition;
use leiserchess_support::text;

use file::{ConfigFile, Line, Section};
use player::ConfiguredPlayer;

use super::words::integer;
use super::{DEFAULT_OPENING_PLIES, MAX_CONCURRENCY, MAX_GAMES, Settings};
use crate::error::Result;
use crate::openings::Book;

/// The referee's figures.
const DEFAULT_ROUNDS: u32 = 1000;
const BOOK_PLIES: usize = 10;
const MOVE_LIMITS: (i32, i32) = (2, 4000);
/// A tag that each of the referee's games has, and none of ours.
const REFEREES_SITE: &str = "[Site \"Local\"]";

impl Settings {
    /// Adds the players of a configuration file of the course's referee, as `--config` does, and
    /// takes from it whatever has not been set yet. That includes [`Self::pgn`].
    ///
    /// It starts each player once, to check its options and to learn its edition. On an error
    /// nothing changes.
    pub fn add_config(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.with_config(path.as_ref()).map(|settings| *self = settings)
    }

    fn with_config(&self, path: &Path) -> Result<Self> {
        // The referee takes the name with or without its `.txt`.
        let completed = path.with_added_extension("txt");
        let path = if !path.is_file() && completed.is_file() { &completed } else { path };
        let text = text::read(path)?;
        let ConfigFile { header, players } = ConfigFile::parse(path, &text)?;

        let mut settings = Self { has_config: true, ..self.clone() };
        settings.take_header(&header)?;
        let players = players.iter().map(|section| ConfiguredPlayer::new(section, self));
        let players = players.collect::<Result<Vec<_>>>()?;
        let stated = self.is_given("rules").then_some(self.edition).or(edition_of(&players));
        settings.edition = stated.unwrap_or_default();
        let has_own_openings = self.openings.is_some() || self.opening_plies.is_some();
        let lines = match header.get("book").filter(|_| !has_own_openings) {
            Some(line) => settings.take_book(line, stated, &players)?,
            None => None,
        };
        if settings.openings.is_none() && settings.opening_plies.is_none() {
            settings.opening_plies = Some(settings.opening_room(DEFAULT_OPENING_PLIES));
        }
        settings.take_rounds(header.get("game_rounds"), lines)?;
        for ConfiguredPlayer { words, warnings, .. } in players {
            settings.engines.push(words);
            settings.warnings.extend(warnings);
        }
        if settings.pgn.is_none() {
            settings.choose_record(path);
        }
        Ok(settings)
    }

    fn is_given(&self, name: &str) -> bool {
        self.given.iter().any(|given| given == name)
    }

    fn take_header(&mut self, header: &Section) -> Result<()> {
        self.title = header.get("title").map(|line| line.value.to_owned());
        if let Some(line) = header.get("cpus").filter(|_| !self.is_given("concurrency")) {
            let cpus = integer(line.key, line.value, 1..=MAX_CONCURRENCY);
            self.concurrency = cpus.map_err(|error| line.locate(error))?;
        }
        if let Some(line) = header.get("adjudicate").filter(|_| !self.is_given("max_moves")) {
            let asked =
                integer(line.key, line.value, 0..=i32::MAX).map_err(|it| line.locate(it))?;
            let (least, most) = MOVE_LIMITS;
            let moves = asked.clamp(least, most);
            if moves != asked {
                let why = format!("adjudicate goes from {least} to {most}, so it is {moves}");
                self.warnings.push(line.warning(why));
            }
            self.adjudication.max_moves = moves as usize;
        }
        Ok(())
    }

    /// At most `plies`, and few enough to leave each side a move before the draw.
    fn opening_room(&self, plies: usize) -> usize {
        plies.min(2 * (self.adjudication.max_moves - 1))
    }

    /// Returns the number of the book's lines, unless it is of no use. If no edition is `stated`,
    /// the book decides.
    fn take_book(
        &mut self,
        line: Line,
        stated: Option<Edition>,
        players: &[ConfiguredPlayer],
    ) -> Result<Option<usize>> {
        let path = Path::new(line.value);
        let whole = text::read(path).map_err(|error| line.locate(error.into()))?;
        let plies = self.opening_room(BOOK_PLIES).max(1);
        let text = String::from_iter(whole.lines().map(|line| first_plies(line, plies) + "\n"));
        let fits = |edition| Book::parse(path, &text, edition).is_ok();
        let own_edition = Edition::ALL.iter().copied().find(|&edition| fits(edition));
        self.edition = stated.or(own_edition).unwrap_or_default();
        let edition = self.edition;
        // The 2018 handout comes with the book of 2016, which no choice of rules can mend.
        let is_fixed = players.iter().any(|it| it.has_one_edition && it.edition == Some(edition));
        if let Some(other) = own_edition.filter(|_| is_fixed && !fits(edition)) {
            self.warnings.push(line.warning(format!(
                "the book is of the {other} edition, and the engines play that of {edition}, so \
                 the openings are generated"
            )));
            return Ok(None);
        }
        let lines = Book::parse(path, &text, edition)?.len();
        self.set_openings(path, text);
        // The referee skips through its book too, as neighbouring lines begin alike.
        self.shuffle |= !self.is_given("shuffle");
        Ok(Some(lines))
    }

    fn take_rounds(&mut self, line: Option<Line>, book_lines: Option<usize>) -> Result<()> {
        if self.games.is_some() {
            return Ok(());
        }
        let read =
            |it: Line| integer(it.key, it.value, 0..=MAX_GAMES / 2).map_err(|e| it.locate(e));
        let asked = line.map(read).transpose()?.filter(|&rounds| rounds > 0);
        let most = book_lines.map_or(u32::MAX, |lines| lines as u32);
        let rounds = asked.unwrap_or(DEFAULT_ROUNDS).min(most);
        self.games = Some(2 * rounds);
        let Some((line, asked)) = line.zip(asked) else { return Ok(()) };
        if rounds < asked {
            let why = format!("game_rounds is cut to {rounds}, the number of lines in the book");
            self.warnings.push(line.warning(why));
        }
        if self.edition != Edition::Y2013 {
            self.warnings.push(line.warning(format!(
                "game_rounds counts pairs of games for each pairing, where the {} referee counts \
                 all games; --games overrides it",
                self.edition
            )));
        }
        Ok(())
    }

    /// The referee's own choice of file, unless it has written there.
    fn choose_record(&mut self, config: &Path) {
        let [usual, apart]: [PathBuf; 2] = ["pgn", "match.pgn"].map(|it| config.with_extension(it));
        let is_referees = || text::read(&usual).is_ok_and(|text| text.contains(REFEREES_SITE));
        if !apart.exists() && is_referees() {
            self.warnings.push(format!(
                "{} has games of the referee's, so it is left as it is, and ours go to {}",
                usual.display(),
                apart.display()
            ));
            self.pgn = Some(apart);
        } else {
            self.pgn = Some(if apart.exists() { apart } else { usual });
        }
    }
}

/// The edition of a player that can play no other, or else of one that is set to a later edition.
fn edition_of(players: &[ConfiguredPlayer]) -> Option<Edition> {
    let fixed = players.iter().filter(|it| it.has_one_edition).find_map(|it| it.edition);
    fixed
        .or_else(|| players.iter().filter_map(|it| it.edition).find(|&it| it != Edition::default()))
}

/// The start of a line of moves. Move numbers don't count.
fn first_plies(line: &str, plies: usize) -> String {
    let mut moves = 0;
    let words = line.split([' ', '\t', ',', ';']).take_while(|word| {
        moves += usize::from(word.contains(char::is_alphabetic));
        moves <= plies
    });
    Vec::from_iter(words).join(" ")
}
