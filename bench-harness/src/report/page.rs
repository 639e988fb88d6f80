//! Fills the tables of a Markdown page of results.

use std::ops::Range;
use std::path::{Path, PathBuf};

use leiserchess_support::document::Document;
use leiserchess_support::file::replace_keeping_permissions;

use super::analysis::{Analysis, Chapter};
use super::document::Table;
use super::format::MISSING;
use super::selection::Selection;
use super::source::Samples;
use super::{predictions, render, tables};
use crate::error::{Error, Result};
use crate::words::{listed, quoted};

const MARKER: &str = "<!-- report:";

type Tabulate = fn(&Analysis) -> Table;

const TABLES: [(&str, Tabulate); 6] = [
    ("effects", |all| merged(all, tables::effects)),
    ("configurations", |all| merged(all, tables::configurations)),
    ("scaling", |all| merged(all, tables::scaling)),
    ("counters", |all| merged(all, tables::shares)),
    ("events", |all| merged(all, tables::events)),
    ("predictions", predictions::table),
];

/// A Markdown page whose tables are made from samples.
///
/// Each table follows a line such as `<!-- report: effects runs/a runs/b workers=1,12 -->`, which
/// names the table, folders relative to the page, and any conditions for [`Selection::only`].
#[derive(Debug)]
pub struct Page {
    path: PathBuf,
    /// With the tables filled.
    bytes: Vec<u8>,
    stale_lines: Vec<usize>,
}

impl Page {
    /// Reads the page and makes its tables. Nothing is written.
    ///
    /// # Errors
    /// If the page has no marker, or a marker or its samples are wrong.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let mut document = Document::read(&path)?;
        let (mut bytes, mut stale_lines) = (Vec::new(), Vec::new());
        let slots = slots(document.text());
        if slots.is_empty() {
            return Err(Error::in_file(&path, format!("no line starts with `{MARKER}`")));
        }
        // From the end, so that the earlier places stay where they are.
        for Slot { line, words, place, has_line_end } in slots.into_iter().rev() {
            let table = table(&path, &words).map_err(|why| Error::at_line(&path, line, why))?;
            let table = format!("{}{table}", if has_line_end { "" } else { "\n" });
            let table = table.replace('\n', document.saved_as().line_end);
            if document.text()[place.clone()] != table {
                stale_lines.insert(0, line);
            }
            bytes = document.replaced(place, &table);
            document = Document::from(bytes.clone());
        }
        Ok(Self { path, bytes, stale_lines })
    }

    /// The lines of the markers whose tables don't fit the samples.
    pub fn stale_lines(&self) -> &[usize] {
        &self.stale_lines
    }

    /// Replaces the tables, and keeps every other byte.
    ///
    /// # Errors
    /// If the page cannot be written.
    pub fn save(&self) -> Result<()> {
        let target = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        Ok(replace_keeping_permissions(&target, &self.bytes)?)
    }
}

/// A marker, and the place of the table below it.
struct Slot {
    line: usize,
    words: String,
    place: Range<usize>,
    has_line_end: bool,
}

fn slots(text: &str) -> Vec<Slot> {
    let (mut slots, mut end, mut is_code) = (Vec::<Slot>::new(), 0, false);
    for (line, text) in (1..).zip(text.split_inclusive('\n')) {
        let start = end;
        end += text.len();
        is_code ^= text.starts_with("```");
        if let Some(words) = text.strip_prefix(MARKER).filter(|_| !is_code) {
            let words = words.trim().trim_end_matches("-->").to_owned();
            slots.push(Slot { line, words, place: end..end, has_line_end: text.ends_with('\n') });
        } else if let Some(slot) =
            slots.last_mut().filter(|it| it.place.end == start && text.starts_with('|'))
        {
            slot.place.end = end;
        }
    }
    slots
}

fn table(page: &Path, words: &str) -> Result<String> {
    let mut words = words.split_whitespace();
    let name = words.next().unwrap_or_default();
    let (_, tabulate) = TABLES.iter().find(|(known, _)| *known == name).ok_or_else(|| {
        let known = listed(TABLES.map(|(name, _)| name));
        Error::input(format!("there is no table {}; there are {known}", quoted(name)))
    })?;
    let (mut selection, mut folders) = (Selection::default(), Vec::new());
    for word in words {
        match word {
            "by-phase" => _ = selection.by_phase(),
            _ if word.contains('=') => _ = selection.only(word)?,
            _ => folders.push(page.with_file_name(word)),
        }
    }
    let folders = Vec::from_iter(folders.iter().map(PathBuf::as_path));
    let table = tabulate(&Analysis::new(Samples::read(&folders, &selection)?)?);
    if table.rows.is_empty() {
        return Err(Error::input(format!("these samples have no {name}")));
    }
    Ok(render::markdown_table(&table))
}

/// One table for all sections. With several, a first column names each row's; with one, the workers
/// are marked if they are simulated.
fn merged(analysis: &Analysis, tabulate: fn(&Chapter) -> Table) -> Table {
    let parts = Vec::from_iter(analysis.chapters.iter().map(|it| (it, tabulate(it))));
    if let [(chapter, table)] = &parts[..] {
        let mut table = table.clone();
        let setup = &chapter.section.conditions.setup;
        if setup.simulated_cores.is_some() {
            table.header[0] = "Simulated workers";
            table.rows.iter_mut().for_each(|row| row[0] += &setup.machine_after(" on "));
        }
        return table;
    }
    let mut header = vec!["Conditions"];
    for &title in parts.iter().flat_map(|(_, table)| &table.header) {
        header.extend((!header.contains(&title)).then_some(title));
    }
    let rows = parts.iter().flat_map(|(chapter, table)| {
        table.rows.iter().map(|row| {
            let column = |title| table.header.iter().position(|own| own == title);
            let cells =
                header[1..].iter().map(|title| column(title).map_or(MISSING, |at| &row[at]));
            [&*chapter.title].into_iter().chain(cells).map(String::from).collect()
        })
    });
    Table { title: String::new(), label_columns: 3, rows: rows.collect(), header }
}
