//! A match's games as PGN records. Each carries the settings that it was played under.

use std::time::SystemTime;

use leiserchess_engine::board::kernel::excerpt;
use leiserchess_engine::board::pgn::Record;
use leiserchess_engine::board::{Color, Game};

use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::openings::Source;
use crate::player::Thought;
use crate::referee::{Ending, Scoresheet, Termination};
use crate::tournament::{Fixture, Match, Played};

pub(super) const EVENT: &str = "leiserchess match";
/// Goes up only when an older version would misread a match.
const VERSION: &str = "1";
/// The comment on a move of the opening.
const BOOK: &str = "book";
/// Between the words of a settings tag, which may hold spaces.
const SEPARATOR: &str = "; ";

pub(super) struct Format<'a> {
    planned: &'a Match,
    match_settings: String,
    /// One for each engine.
    engine_settings: Vec<String>,
}

impl<'a> Format<'a> {
    pub(super) fn new(planned: &'a Match) -> Result<Self> {
        let mut engine_settings = Vec::new();
        let mut field = Digest::new();
        for entrant in &planned.entrants {
            let mut words = entrant.words();
            words.push(format!("program={:016x}", entrant.program.digest()?));
            let settings = words.join(SEPARATOR);
            field.add(format!("{}\n{settings}\n", entrant.name).as_bytes());
            engine_settings.push(settings);
        }
        let mut words = vec![
            format!("rules={}", planned.edition),
            format!("seed={}", planned.seed),
            match &planned.openings {
                Source::Generated { plies } => format!("openings={plies} plies"),
                Source::Book(book) => format!("openings=file {:016x}", book.digest()),
            },
        ];
        words.extend(planned.adjudication.words());
        words.extend(planned.sprt.map(|test| format!("sprt={test}")));
        words.push(format!("pairings={}", planned.schedule.pairings.len()));
        words.push(format!("engines={:016x}", field.value()));
        Ok(Self { planned, match_settings: words.join(SEPARATOR), engine_settings })
    }

    /// The tags that a game must have to belong to this match, the most telling first.
    fn identity(&self, fixture: Fixture) -> [(&'static str, &str); 5] {
        let [white, black] = self.planned.schedule.sides(fixture);
        [
            ("White", &self.planned.entrants[white].name),
            ("Black", &self.planned.entrants[black].name),
            ("WhiteSettings", &self.engine_settings[white]),
            ("BlackSettings", &self.engine_settings[black]),
            ("MatchSettings", &self.match_settings),
        ]
    }

    pub(super) fn record(&self, Played { fixture, sheet, ending }: &Played) -> Record {
        let mut record = Record::from(sheet.game.clone());
        let opening = sheet.opening().iter().map(|_| BOOK.to_owned());
        for (index, comment) in
            opening.chain(sheet.thoughts.iter().map(Thought::to_string)).enumerate()
        {
            record.set_comment(index, &comment);
        }
        record.set_result(ending.result);
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        record.set_tag("Event", EVENT);
        record.set_tag("Date", &now[..10].replace('-', "."));
        record.set_tag("Round", &fixture.to_string());
        record.set_tag("Termination", ending.termination.name());
        record.set_tag("Reason", &ending.reason);
        record.set_tag("PlyCount", &sheet.game.moves().len().to_string());
        let clocks =
            self.planned.schedule.sides(*fixture).map(|e| self.planned.entrants[e].pace.clock);
        if let Some(clock) = clocks[0].filter(|_| clocks[0] == clocks[1]) {
            record.set_tag("TimeControl", &clock.to_string());
        }
        record.set_tag("MatchFormat", VERSION);
        self.identity(*fixture).iter().for_each(|(name, value)| record.set_tag(name, value));
        record
    }

    /// Refuses a record that is not a game of this very match.
    pub(super) fn played(&self, record: &Record) -> Result<Played> {
        let fixture = self.fixture(record)?;
        let tag = |name| record.tag(name).unwrap_or_default();
        let termination = Termination::ALL.into_iter().find(|t| t.name() == tag("Termination"));
        let termination = termination.ok_or_else(|| damaged("Termination"))?;
        let game = record.game().clone();
        let comments =
            (0..game.moves().len()).map(|index| record.comment(index).unwrap_or_default());
        let thoughts =
            comments.skip_while(|&text| text == BOOK).map(Thought::from_comment).collect();
        if game.start() != Game::new(self.planned.edition.into()).start() {
            return Err(Error::input("the game doesn't begin from this match's start position"));
        }
        let ending =
            Ending { result: record.result(), termination, reason: tag("Reason").to_owned() };
        let sheet = Scoresheet { game, thoughts };
        match self.planned.openings {
            // The rest of the round would be played from whatever is marked.
            Source::Generated { plies } if sheet.opening().len() != plies => Err(Error::input(
                format!("the game's first {plies} moves, and no others, must be marked {{{BOOK}}}"),
            )),
            _ => Ok(Played { fixture, sheet, ending }),
        }
    }

    fn fixture(&self, record: &Record) -> Result<Fixture> {
        match record.tag("MatchFormat") {
            Some(VERSION) => {}
            Some(other) => {
                return Err(Error::input(format!(
                    "the match is of format `{}`, and this version reads format {VERSION}",
                    excerpt(other)
                )));
            }
            None => return Err(Error::input("this is not a game of `leiserchess match`")),
        }
        let parsed = record.tag("Round").and_then(|round| self.planned.schedule.parse(round));
        let Some(fixture) = parsed else {
            // Other engines would explain it. The tag is the same for every fixture.
            let any = Fixture { round: 0, pairing: 0, first_plays: Color::White };
            return check_tags(record, &self.identity(any)[4..]).and(Err(damaged("Round")));
        };
        check_tags(record, &self.identity(fixture))?;
        if fixture.round >= self.planned.schedule.rounds {
            return Err(Error::input(format!("game {fixture} lies beyond the games asked for")));
        }
        Ok(fixture)
    }
}

fn damaged(tag: &str) -> Error {
    Error::input(format!("the game's {tag} tag is missing or damaged"))
}

/// Names the first word that differs.
fn check_tags(record: &Record, expected: &[(&str, &str)]) -> Result<()> {
    for &(name, new) in expected {
        let old = record.tag(name).ok_or_else(|| damaged(name))?;
        if old != new {
            let only_in = |one: &str, other: &str| {
                let word =
                    one.split(SEPARATOR).find(|word| other.split(SEPARATOR).all(|w| w != *word));
                word.map_or("nothing".to_owned(), |word| format!("`{}`", excerpt(word)))
            };
            let change = match (only_in(old, new), only_in(new, old)) {
                (was, is) if was == is => "is in another order".to_owned(),
                (was, is) => format!("has {was} where this match has {is}"),
            };
            return Err(Error::input(format!(
                "the game is of another match: its {name} tag {change}"
            )));
        }
    }
    Ok(())
}
