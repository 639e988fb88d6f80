//! Reads `runs.csv`, as a sweep wrote it or as a spreadsheet saved it again.

use std::collections::HashMap;
use std::path::Path;

use csv::StringRecord;
use leiserchess_support::text;

use super::sample::{REQUIRED_COLUMNS, Sample};
use crate::error::{Error, Result};
use crate::input::is_comment;
use crate::words::counted;

/// The header is looked for in this many lines, as users put titles above it.
const HEADER_SEARCH_LINES: usize = 100;

pub(crate) struct Runs {
    pub(super) header: Header,
    pub(crate) rows: Vec<Row>,
    /// The number of the last line, if writing it was interrupted. It is not among the rows.
    pub(crate) torn_line: Option<usize>,
    /// The comments that would be samples if they didn't start with `#`, by line.
    pub(crate) commented_samples: Vec<usize>,
}

pub(crate) struct Row {
    pub(crate) line: usize,
    pub(crate) sample: Sample,
    pub(crate) cells: StringRecord,
}

impl Runs {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &text::read(path)?)
    }

    pub(crate) fn parse(path: &Path, text: &str) -> Result<Self> {
        // After a power cut, a file can end in zeros where its last block was never written.
        let text = text.trim_end_matches('\0');
        let header = Header::find(text).map_err(|(line, why)| Error::at_line(path, line, why))?;
        let unfinished_line = (!text.ends_with('\n')).then(|| text.lines().count());
        let commented_samples = header.commented_samples(text);
        // A row cut inside its opening quotes has no cell yet.
        let mut torn_line = unfinished_line.filter(|_| text.trim_end_matches('"').ends_with('\n'));
        let mut rows = Vec::new();
        for (line, cells) in header.records_below(text) {
            match header.sample(&cells) {
                Ok(sample) => rows.push(Row { line, sample, cells }),
                Err(_) if Some(line) == unfinished_line && header.is_cut_short(&cells) => {
                    torn_line = Some(line);
                }
                Err(cause) => return Err(Error::at_line(path, line, cause)),
            }
        }
        let runs = Self { header, rows, torn_line, commented_samples };
        runs.check_distinct(path)?;
        Ok(runs)
    }

    fn check_distinct(&self, path: &Path) -> Result<()> {
        let mut lines = HashMap::with_capacity(self.rows.len());
        for row in &self.rows {
            if let Some(first) = lines.insert(&row.sample.point, row.line) {
                let cause = format!("this is the sample of line {first} again; delete one of them");
                return Err(Error::at_line(path, row.line, cause));
            }
        }
        Ok(())
    }
}

pub(super) struct Header {
    pub(super) line: usize,
    pub(super) delimiter: u8,
    /// The names, in lower case and with `_` between words.
    pub(super) columns: Vec<String>,
    /// The names as the file spells them.
    pub(super) titles: StringRecord,
}

impl Header {
    /// Finds the line and delimiter that give the required columns. An error names the closest line.
    fn find(text: &str) -> std::result::Result<Self, (usize, String)> {
        let candidates = (1..=HEADER_SEARCH_LINES)
            .zip(text.lines())
            .filter(|(_, text)| !text.trim().is_empty() && !is_comment(text))
            .flat_map(|(line, text)| {
                let used = b",;\t|".iter().filter(|&&d| d == b',' || text.as_bytes().contains(&d));
                used.map(move |&delimiter| Self::split(line, text, delimiter))
            });
        let nearest = (candidates.clone().find(|header| header.missing().is_empty()))
            .or_else(|| candidates.min_by_key(|header| header.missing().len()))
            .ok_or((1, "the file has no header and no samples".to_owned()))?;
        let missing = nearest.missing().join(", ");
        if !missing.is_empty() {
            let cause = format!("not the samples of a sweep: the header lacks {missing}");
            return Err((nearest.line, cause));
        }
        let count = |name: &str| nearest.columns.iter().filter(|column| *column == name).count();
        match REQUIRED_COLUMNS.into_iter().find(|name| count(name) > 1) {
            Some(name) => Err((nearest.line, format!("two columns are named `{name}`"))),
            None => Ok(nearest),
        }
    }

    fn split(line: usize, text: &str, delimiter: u8) -> Self {
        let cells = reader(text, delimiter).into_records().flatten().next().unwrap_or_default();
        let name = |cell: &str| cell.trim_matches('"').to_lowercase().replace([' ', '-'], "_");
        let mut columns: Vec<String> = cells.iter().map(name).collect();
        while columns.pop_if(|name| name.is_empty()).is_some() {}
        Self { line, delimiter, columns, titles: cells }
    }

    fn missing(&self) -> Vec<&'static str> {
        REQUIRED_COLUMNS.into_iter().filter(|name| self.index(name).is_none()).collect()
    }

    pub(super) fn index(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column == name)
    }

    fn commented_samples(&self, text: &str) -> Vec<usize> {
        let is_sample = |text: &str| {
            let mut records = reader(text, self.delimiter).into_records().flatten();
            records.any(|cells| self.sample(&cells).is_ok())
        };
        let below = (1..).zip(text.lines()).skip(self.line);
        below.filter(|(_, text)| is_comment(text) && is_sample(text)).map(|(n, _)| n).collect()
    }

    /// The records that hold data, each with its line number.
    fn records_below(&self, text: &str) -> Vec<(usize, StringRecord)> {
        // Other lines are blanked rather than removed, so that the rest keep their numbers.
        let mut body = String::with_capacity(text.len() + 1);
        for (line, text) in (1..).zip(text.lines()) {
            if line > self.line && !is_comment(text) {
                body.push_str(text);
            }
            body.push('\n');
        }
        let line_of = |record: &StringRecord| {
            // The reader gives the place where it began to look, before any blank lines.
            let start = record.position().map_or((0, 1), |at| (at.byte(), at.line()));
            let rest = &body.as_bytes()[start.0 as usize..];
            start.1 as usize + rest.iter().take_while(|&&byte| byte == b'\n').count()
        };
        let is_header = |record: &StringRecord| record.iter().eq(&self.columns);
        // A flexible reader of a string in memory has no way to fail.
        let records = reader(&body, self.delimiter).into_records().flatten();
        records
            .filter(|record| record.iter().any(|cell| !cell.is_empty()) && !is_header(record))
            .map(|record| (line_of(&record), record))
            .collect()
    }

    fn sample(&self, cells: &StringRecord) -> std::result::Result<Sample, String> {
        let width = self.columns.len();
        let misfit = || format!("the row has {}, not {width}", counted(cells.len(), "field"));
        if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            return Err(misfit());
        }
        // Some programs leave off empty cells at the end of a row.
        Sample::parse(|name| self.index(name).map(|index| cells.get(index).unwrap_or("")))
            .map_err(|cause| if cells.len() < width { misfit() } else { cause })
    }

    fn is_cut_short(&self, cells: &StringRecord) -> bool {
        cells.get(self.columns.len() - 1).is_none_or(str::is_empty)
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const HEADER: &str = "position,depth,workers,tables,repeat,nodes,seconds,format_version\n";
    const ROW: &str = "start,9,2,WK/PB,1,1230000,0.25,1\n";

    fn parse(text: &str) -> Result<Runs> {
        Runs::parse(Path::new("runs.csv"), &text::decode(text.as_bytes()))
    }

    fn error(text: &str) -> String {
        parse(text).err().expect("the file is bad").to_string()
    }

    #[test]
    fn a_file_saved_by_a_spreadsheet_reads_the_same() {
        let clean = parse(&format!("{HEADER}{ROW}")).unwrap();
        let saved = parse(
            "\u{feff}sep=;\r\nMy runs;;\r\nNote;Seconds;Position;Depth;Workers;Tables;Repeat;Nodes;\
             \r\n;;;\r\n# first\r\n\"a\r\nb\";0,25; start ;9,0;2;wk-pb;1;1.230.000;",
        )
        .unwrap();
        assert_eq!(saved.rows.len(), 1);
        assert_eq!(saved.rows[0].sample, clean.rows[0].sample);
        assert_eq!((saved.rows[0].line, saved.torn_line), (6, None));
    }

    #[test]
    fn a_last_row_cut_anywhere_is_torn_but_needs_no_newline() {
        let whole = ROW.trim_end();
        for length in 1..whole.len() {
            let runs = parse(&format!("{HEADER}{}", &whole[..length])).unwrap();
            assert_eq!((runs.rows.len(), runs.torn_line), (0, Some(2)), "{length}");
        }
        assert_eq!(parse(&format!("{HEADER}{whole}")).unwrap().rows.len(), 1);
    }

    #[test]
    fn damage_is_named_by_line() {
        let cases = [
            ("start,9,2\n", "line 4: the row has 3 fields, not 8"),
            ("start,9,2,WK/PB,2,1,0,25,1\n", "line 4: the row has 9 fields"),
            ("start,9,2,WK/PB,2,many,0.25,1\n", "line 4: `nodes` is `many`"),
            ("start,9,2,WK/PB,2,many,0.25,1", "line 4: `nodes` is `many`"),
            ("start,9,2,WK/PB,2,1,-1,1\n", "line 4: `seconds` is `-1`"),
            ("start,9,1025,WK/PB,2,1,1,1\n", "line 4: `workers` is `1025`"),
            ("start,9,2,WK/PB,2,1,1,7\n", "line 4: format version 7"),
            ("\"start,9\nstart,9", "line 4: the row has 1 field,"),
            (ROW, "line 4: this is the sample of line 2 again"),
        ];
        for (row, expected) in cases {
            let message = error(&format!("{HEADER}{ROW}\n{row}"));
            assert!(message.starts_with(&format!("runs.csv, {expected}")), "{message}");
        }
    }

    #[test]
    fn a_foreign_file_is_refused() {
        assert!(error("command,mean\nls,0.1\n").contains("line 1: not the samples of a sweep"));
        assert!(error(&HEADER.replace("nodes,", "")).ends_with("the header lacks nodes"));
        assert!(error("").contains("no header"));
    }

    proptest! {
        #[test]
        fn any_rows_are_read_or_refused_by_line(rows in "[a-cé0-2,\"#\n KWB/.]{0,80}") {
            if let Err(error) = parse(&format!("{HEADER}{rows}")) {
                prop_assert!(error.to_string().starts_with("runs.csv, line "));
            }
        }
    }
}
