//! Records in files: reading them, and keeping one up to date among others.

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{process, thread};

use leiserchess_bench_harness::read_text;
use leiserchess_engine::board::Rules;
use leiserchess_engine::board::pgn::{GameResult, Reader, Record};

use crate::failure::Failure;

/// One game of a file.
pub(crate) struct Filed {
    /// Its place in the file, from 1.
    pub(crate) number: usize,
    /// The error is a whole message.
    pub(crate) record: Result<Record, String>,
    pub(super) text: String,
}

/// Every game of the file, or only the `wanted` one; never none. A record that names no edition
/// is read under `rules`, and if the user `chose_edition`, one that names another is an error.
pub(crate) fn read(
    path: &Path,
    rules: Rules,
    chose_edition: bool,
    wanted: Option<usize>,
) -> Result<Vec<Filed>, Failure> {
    let (text, name) = (read_text(path)?, path.display());
    let mut reader = Reader::new(&text).default_rules(rules);
    if chose_edition {
        reader = reader.require_edition(rules.edition);
    }
    let (mut games, mut count) = (Vec::new(), 0);
    while let Some(record) = reader.next() {
        count += 1;
        if wanted.is_none_or(|wanted| wanted == count) {
            let record = record.map_err(|error| format!("{name}: {error}"));
            games.push(Filed { number: count, record, text: text[reader.span()].to_owned() });
        }
    }
    match wanted {
        _ if count == 0 => Err(Failure::BadInput(format!("{name} holds no game"))),
        Some(wanted) if games.is_empty() => Err(Failure::BadInput(format!(
            "{name} has no game {wanted}: its games are 1 to {count}"
        ))),
        _ => Ok(games),
    }
}

/// The file that a game is saved in. Each save replaces only that game's own text, so other games
/// stay, even those that another program has added meanwhile.
pub(super) struct SaveFile {
    /// As the user gave it.
    pub(super) name: PathBuf,
    /// With links followed, as renaming onto a link would replace the link.
    path: PathBuf,
    /// The game as it stands in the file, once it does.
    saved: Option<String>,
}

impl SaveFile {
    /// Checks that the file can be written, and holds nothing but games.
    pub(super) fn open(name: &Path, rules: Rules) -> Result<Self, Failure> {
        // A link to a file that doesn't exist yet has no canonical form.
        let path = fs::canonicalize(name)
            .or_else(|_| fs::read_link(name).map(|target| name.with_file_name("").join(target)))
            .unwrap_or_else(|_| name.to_owned());
        let file = Self { name: name.to_owned(), path, saved: None };
        let refuse = |cause: &dyn std::fmt::Display| Failure::BadInput(file.complaint(cause));
        if file.path.exists() {
            if !file.path.is_file() {
                return Err(refuse(&"it is not an ordinary file"));
            }
            File::options().append(true).open(&file.path).map_err(|cause| refuse(&cause))?;
            let text = read_text(&file.path)?;
            let mut games = Reader::new(&text).default_rules(rules);
            if let Some(Err(error)) = games.next()
                && !games.any(|game| game.is_ok())
            {
                return Err(refuse(&format!("it exists, and holds no game record ({error})")));
            }
        }
        let draft = file.draft();
        File::create(&draft)
            .and_then(|_| fs::remove_file(&draft))
            .map_err(|cause| refuse(&cause))?;
        Ok(file)
    }

    pub(super) fn is(&self, other: &Path) -> bool {
        fs::canonicalize(other).is_ok_and(|other| other == self.path)
    }

    /// Says which text of the file the next save replaces; with `None`, it adds a game.
    pub(super) fn replace_next(&mut self, text: Option<String>) {
        self.saved = text;
    }

    /// The error is a whole message.
    pub(super) fn save(&mut self, record: &Record) -> Result<(), String> {
        let _lock = self.lock_folder();
        let mut text = match self.path.exists() {
            true => read_text(&self.path).map_err(|cause| self.complaint(&cause))?,
            false => String::new(),
        };
        let game = record.to_string().trim_end().to_owned();
        match self.place_in(&text) {
            Some(place) => text.replace_range(place, &game),
            None if text.trim().is_empty() => text = format!("{game}\n\n"),
            // A game in which nothing has happened would only hide the last from --resume. If the
            // last is just such a game, this one takes its place.
            None if record.game().moves().is_empty()
                && record.result() == GameResult::Unfinished =>
            {
                self.saved = text.trim_end().ends_with(&game).then_some(game);
                return Ok(());
            }
            None => text = format!("{}\n\n{game}\n\n", text.trim_end()),
        }
        self.write(&text).map_err(|cause| self.complaint(&cause))?;
        self.saved = Some(game);
        Ok(())
    }

    fn place_in(&self, text: &str) -> Option<Range<usize>> {
        let saved = self.saved.as_deref()?;
        let found: Vec<usize> = text.match_indices(saved).map(|(start, _)| start).collect();
        if let [start] = found[..] {
            return Some(start..start + saved.len());
        }
        // The text of a short game can also be part of a longer one.
        let mut reader = Reader::new(text);
        let spans = std::iter::from_fn(|| reader.next().map(|_| reader.span()));
        spans.filter(|span| text[span.clone()] == *saved).last()
    }

    /// Writes a draft and renames it, so that the file is always whole.
    fn write(&self, text: &str) -> io::Result<()> {
        let draft = self.draft();
        let written = File::create(&draft).and_then(|mut file| {
            if let Ok(old) = fs::metadata(&self.path) {
                file.set_permissions(old.permissions())?;
            }
            file.write_all(text.as_bytes())?;
            file.sync_all()?;
            fs::rename(&draft, &self.path)
        });
        written.inspect_err(|_| _ = fs::remove_file(&draft))
    }

    fn draft(&self) -> PathBuf {
        self.path.with_file_name(format!(".leiserchess-{}.tmp", process::id()))
    }

    /// Keeps two programs that save to one file from doing so at once. The file itself can't be
    /// locked, as it is replaced. Where there are no locks, the save goes ahead without.
    fn lock_folder(&self) -> Option<File> {
        let folder = File::open(self.path.with_file_name(".")).ok()?;
        for _ in 0..100 {
            match folder.try_lock() {
                Err(fs::TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
                _ => break,
            }
        }
        Some(folder)
    }

    fn complaint(&self, cause: &dyn std::fmt::Display) -> String {
        format!("cannot save to {}: {cause}", self.name.display())
    }
}
