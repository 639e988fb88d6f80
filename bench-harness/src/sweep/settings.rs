//! What the user asked for, from flags, a file or a preset.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use leiserchess_engine::{MAX_DEPTH, MAX_WORKERS, Machine, TableConfig};
use leiserchess_support::{suggest, text};

use super::axes::{self, MAX_WARM, pin, scheduler};
use super::presets::{self, Preset};
use crate::error::{Error, Result};
use crate::input::lists::{Parsed, list, number, numbers};
use crate::input::number::decimal;
use crate::input::toml;
use crate::leiserchess::{Leiserchess, positions};
use crate::store::grid::{Axis, ENGINE, MACHINE};
use crate::store::manifest::{MAX_SAMPLES, Shard};
use crate::subject::Position;
use crate::words::{listed, quoted};

const NAMES: [&str; 21] = [
    "preset",
    "positions",
    "depth",
    "workers",
    "tables",
    "scheduler",
    "pin",
    "repeats",
    "warmup",
    "seed",
    "simulate",
    MACHINE,
    "shard",
    "precision",
    "budget",
    "warm",
    "vary",
    "engine",
    "rules",
    "profile",
    "hash",
];

const MAX_WARMUPS: u32 = 1000;
const MAX_BUDGET: Duration = Duration::from_secs(366 * 86_400);

/// The settings of a sweep. Whatever is not set comes from the preset, or else from a default.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(super) preset: Option<Preset>,
    pub(super) positions: Option<String>,
    /// The positions of a file, once it has been read.
    pub(super) from_file: Option<Vec<Position>>,
    pub(super) depth: Option<Vec<u32>>,
    pub(super) workers: Option<Vec<u32>>,
    pub(super) tables: Option<Vec<TableConfig>>,
    pub(super) scheduler: Option<Vec<String>>,
    pub(super) pin: Option<Vec<bool>>,
    pub(super) repeats: Option<u32>,
    pub(super) warmup: Option<u32>,
    pub(super) seed: Option<u64>,
    pub(super) simulate: Option<u32>,
    pub(super) shard: Option<Shard>,
    pub(super) precision: Option<f64>,
    pub(super) budget: Option<Duration>,
    pub(super) warm: Option<u32>,
    pub(super) vary: Vec<Axis>,
    /// The words of each.
    pub(super) engines: Vec<Vec<String>>,
    /// In the order given, as a later one overrides an earlier.
    pub(super) options: Vec<(String, String)>,
    /// The values given so far by the file, or else since it was read. Flags may override a file.
    pub(super) given: HashMap<String, String>,
    /// About values that a later one replaced.
    pub(super) warnings: Vec<String>,
}

impl Settings {
    /// Reads a TOML file. Its keys are the names that [`set`](Self::set) takes, and its table
    /// `[options]` goes to [`set_option`](Self::set_option).
    ///
    /// # Errors
    /// If the file cannot be read or a setting is wrong. The message names the line.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_toml(path.as_ref(), &text::read(path.as_ref())?)
    }

    pub(super) fn from_toml(path: &Path, text: &str) -> Result<Self> {
        let mut settings = Self::default();
        toml::read_settings(path, text, |name, value, is_option| {
            let name = name.trim().to_ascii_lowercase();
            let value = if name == MACHINE { machines_beside(path, value) } else { value.into() };
            settings.set_from_file(&name, &value, is_option)
        })?;
        settings.given.clear();
        settings.warnings.iter_mut().for_each(|it| *it = format!("{}: {it}", path.display()));
        // A positions file is relative to the settings file, wherever the command is run.
        if let Some(file) = settings.positions.as_mut().filter(|text| positions::is_file(text)) {
            *file = path.with_file_name(&*file).to_string_lossy().into_owned();
        }
        Ok(settings)
    }

    fn set_from_file(&mut self, name: &str, value: &str, is_option: bool) -> Result<()> {
        let (section, setting) = ("`[options]`", setting_instead_of(name));
        let advice = match setting {
            Some(setting) if is_option => {
                format!("is a setting of the sweep; set `{setting}` above {section}")
            }
            None if !is_option && !NAMES.contains(&name) && Leiserchess::has_option(name) => {
                format!("is an option of the engine; move it under {section}")
            }
            _ if is_option => return self.set_option(name, value).map(drop),
            _ if name == "vary" || name == ENGINE => return self.set(name, value).map(drop),
            _ => return self.set(name, value).map(|settings| settings.note(name, value.trim())),
        };
        Err(Error::input(format!("{} {advice}", quoted(name))))
    }

    /// Warns if the value replaces another from the same source.
    fn note(&mut self, name: &str, value: &str) {
        let earlier = self.given.insert(name.to_owned(), value.to_owned());
        if let Some(earlier) = earlier.filter(|earlier| earlier != value) {
            let [earlier, value] = [&earlier, value].map(quoted);
            self.warnings.push(format!("`{name}` is given twice; {value} replaces {earlier}"));
        }
    }

    /// Sets what the flag `--NAME VALUE` of `leiserchess sweep` sets.
    ///
    /// `positions`, `depth`, `workers`, `tables`, `scheduler` and `pin` take lists. `preset`,
    /// `repeats`, `warmup`, `seed`, `simulate`, `shard`, `precision`, `budget`, `warm`, `rules`,
    /// `profile` and `hash` take one value. Several of `machine` are an axis. `vary` adds an axis such as `split_depth=2,3`, and
    /// `engine` adds the words between each two commas, as [`add_engine`](Self::add_engine) does.
    ///
    /// # Errors
    /// If the name is unknown or the value is wrong. Nothing changes then.
    pub fn set(&mut self, name: &str, value: &str) -> Result<&mut Self> {
        let name = name.trim().to_ascii_lowercase();
        if !NAMES.contains(&name.as_str()) {
            return Err(Error::input(unknown(&name)));
        }
        self.assign(&name, value.trim()).map_err(|why| Error::input(format!("{name}: {why}")))?;
        if ["scheduler", "pin", "warm"].contains(&&*name) {
            self.given.entry(name).or_insert_with(|| value.trim().into());
        }
        Ok(self)
    }

    /// Sets one of the engine's protocol options for every sample.
    ///
    /// # Errors
    /// If the engine refuses it, or if it is one that the sweep varies. Nothing changes then.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<&mut Self> {
        let (name, value) =
            (name.trim().to_ascii_lowercase().replace(['-', ' '], "_"), value.trim());
        if let Some(flag) = setting_instead_of(&name) {
            return Err(Error::input(format!(
                "`{name}` is a setting of the sweep; use `--{flag}`"
            )));
        }
        Leiserchess::check_option(&name, value)?;
        self.note(&name, value);
        self.options.push((name, value.to_owned()));
        Ok(self)
    }

    fn assign(&mut self, name: &str, value: &str) -> Parsed<()> {
        let max_workers = MAX_WORKERS as u32;
        match name {
            "preset" => self.preset = Some(presets::find(value)?),
            "positions" => self.positions = Some(value.to_owned()),
            "depth" => self.depth = Some(numbers(value, 1..=MAX_DEPTH)?),
            "workers" => self.workers = Some(numbers(value, 1..=max_workers)?),
            "tables" => self.tables = Some(list(value, tables)?),
            "scheduler" => self.scheduler = Some(list(value, |name| Ok([scheduler(name)?]))?),
            "pin" => self.pin = Some(list(value, |item| Ok([pin(item)?]))?),
            "repeats" => self.repeats = Some(number(value, 1..=MAX_SAMPLES)?),
            "warmup" => self.warmup = Some(number(value, 0..=MAX_WARMUPS)?),
            "seed" => self.seed = Some(number(value, 0..=u64::MAX)?),
            "simulate" => self.simulate = Some(number(value, 1..=max_workers)?),
            "shard" => self.shard = Some(shard(value)?),
            "precision" => self.precision = Some(precision(value)?),
            "budget" => self.budget = Some(budget(value)?),
            "warm" => self.warm = Some(number(value, 0..=MAX_WARM)?),
            "vary" => self.add_axes(value)?,
            MACHINE if value.contains(',') => self.add_axes(&format!("{MACHINE}={value}"))?,
            ENGINE => {
                for words in value.split(',') {
                    self.add_engine(&Vec::from_iter(words.split_whitespace()));
                }
            }
            option => _ = self.set_option(option, value).map_err(|error| error.to_string())?,
        }
        Ok(())
    }

    /// Adds a program to compare, in the words of `leiserchess match`, such as `cmd=./old`. It is
    /// what the flag `--engine` does. One that names no program is the running one, which is also
    /// what a lone engine is compared with.
    pub fn add_engine(&mut self, words: &[impl AsRef<str>]) -> &mut Self {
        // Flags replace a file's engines.
        if self.given.insert(ENGINE.into(), String::new()).is_none() {
            self.engines.clear();
        }
        self.engines.push(words.iter().map(|word| word.as_ref().to_owned()).collect());
        self
    }

    /// The grid's own lists are axes already.
    fn add_axes(&mut self, text: &str) -> Parsed<()> {
        let mut changed = self.clone();
        for (name, values) in axes::split(text)? {
            if let list @ ("workers" | "tables" | "depth") = setting_instead_of(&name).unwrap_or("")
            {
                changed.assign(list, &values.join(","))?;
                continue;
            }
            let axis = axes::axis(&name, &values)?;
            changed.note(&format!("vary {name}"), &axis.levels.join(","));
            changed.vary.retain(|earlier| earlier.name != name);
            changed.vary.push(axis);
        }
        *self = changed;
        Ok(())
    }

    pub(super) fn varies(&self, name: &str) -> bool {
        self.vary.iter().any(|axis| axis.name == name)
    }

    pub(super) fn stops_by_itself(&self) -> bool {
        self.precision.is_some() || self.budget.is_some()
    }

    /// The last value that the option was given.
    pub(super) fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().rfind(|(given, _)| given == name).map(|(_, value)| &**value)
    }

    /// Whether the option is set or varied.
    pub(super) fn has(&self, option: &str) -> bool {
        self.option(option).is_some() || self.varies(option)
    }

    /// Warnings about settings that another overrides, or that are for the other kind of machine.
    pub(super) fn without_effect(&self) -> Vec<String> {
        let overridden = self.vary.iter().filter(|axis| self.given.contains_key(&axis.name));
        let overridden = overridden.filter(|axis| axis.name != ENGINE);
        let overridden = overridden
            .map(|it| format!("`{}` is varied, so its own setting has no effect", it.name));
        let unused = match self.simulate {
            Some(_) if self.warmup > Some(0) => Some("`warmup` has no effect on simulated cores"),
            None if self.has("simulate_turn") => {
                Some("`simulate_turn` has no effect without `simulate`")
            }
            _ => None,
        };
        overridden.chain(unused.map(String::from)).collect()
    }
}

/// A list of machines, with the path of each file taken as relative to the settings `file`.
fn machines_beside(file: &Path, list: &str) -> String {
    let beside = |item: &str| match Machine::presets().any(|it| it.eq_ignore_ascii_case(item)) {
        true => item.to_owned(),
        false => file.with_file_name(item).to_string_lossy().into_owned(),
    };
    Vec::from_iter(list.split(',').map(str::trim).map(beside)).join(",")
}

/// The setting to use, if `name` must not be set as an option of the engine.
fn setting_instead_of(name: &str) -> Option<&str> {
    match name {
        "threads" => Some("workers"),
        "rules" | "profile" | "hash" | MACHINE => None,
        _ => NAMES.contains(&name).then_some(name),
    }
}

fn unknown(name: &str) -> String {
    match suggest::typo_of(name, NAMES).or(setting_instead_of(name)) {
        Some(nearest) => format!("unknown setting {}; did you mean `{nearest}`?", quoted(name)),
        None => format!("unknown setting {}; there are {}", quoted(name), listed(NAMES)),
    }
}

fn tables(item: &str) -> Parsed<Vec<TableConfig>> {
    if item.eq_ignore_ascii_case("all") {
        return Ok(TableConfig::all());
    }
    item.parse::<TableConfig>().map(|config| vec![config]).map_err(|error| error.to_string())
}

/// `3%` or `±3%`, as a share. A bare number could mean either.
fn precision(text: &str) -> Parsed<f64> {
    let percent = text.trim_start_matches('±').strip_suffix('%').and_then(|it| decimal(it.trim()));
    let share = percent.filter(|percent| (0.001..=100.0).contains(percent)).map(|it| it / 100.0);
    share.ok_or_else(|| {
        format!("{} is not a percentage from 0.001% to 100%, such as 3%", quoted(text))
    })
}

fn budget(text: &str) -> Parsed<Duration> {
    let time = humantime::parse_duration(text).ok().filter(|it| !it.is_zero() && *it <= MAX_BUDGET);
    time.ok_or_else(|| {
        format!("{} is not a time of up to a year with its unit, such as 10m", quoted(text))
    })
}

fn shard(text: &str) -> Parsed<Shard> {
    let (index, count) =
        text.split_once('/').ok_or_else(|| format!("{} is not of the form 2/8", quoted(text)))?;
    let count = number(count, 1..=MAX_SAMPLES)?;
    Ok(Shard { index: number(index, 1..=count)?, count })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fuzz;

    fn parse(text: &str) -> Result<Settings> {
        Settings::from_toml(Path::new("grids/a.toml"), text)
    }

    #[test]
    fn values_may_be_lists_numbers_or_the_text_of_flags() {
        let text = "depth = 5\nworkers = [4, '1-2']\npin = [true, 'off']\npositions = 'mine.tsv'";
        let settings = parse(text).unwrap();
        assert_eq!((settings.depth, settings.workers), (Some(vec![5]), Some(vec![1, 2, 4])));
        assert_eq!(settings.pin, Some(vec![false, true]));
        assert_eq!(Path::new(&settings.positions.unwrap()), Path::new("grids/mine.tsv"));
    }

    #[test]
    fn mistakes_are_named_by_line() {
        let cases = [
            ("worker = 2", "line 2: unknown setting `worker`; did you mean `workers`?"),
            ("depth = 101", "line 2: depth: `101` is not a whole number from 1 to 100"),
            ("depth = 1.5", "line 2: `depth` must be text"),
            ("depth = ", "line 2: "),
            ("seed = 2", "line 2: duplicate key"),
            ("[options]\nOwnBook = 1", "line 3: a sweep measures searches"),
            (
                "[options]\nthreads = 2",
                "line 3: `threads` is a setting of the sweep; set `workers`",
            ),
            (
                "[options]\ndepth = 3",
                "line 3: `depth` is a setting of the sweep; set `depth` above",
            ),
            ("split_depth = 3", "line 2: `split_depth` is an option of the engine; move it under"),
            ("[engine]\nhash = 3", "line 2: there is no table `engine`"),
            ("colour = 3", "line 2: unknown setting `colour`; there are preset, "),
            ("workers = 1-4", "line 2: this value needs single quotes: workers = '1-4'"),
            (
                "workers = [1-4, 8] # all",
                "line 2: this value needs single quotes: workers = '1-4, 8'",
            ),
            ("tables = GK/GB", "line 2: this value needs single quotes: tables = 'GK/GB'"),
            ("preset = “quick”", "line 2: this value needs single quotes: preset = 'quick'"),
            (
                r#"positions = "C:\sets""#,
                r"line 2: this value needs single quotes: positions = 'C:\s",
            ),
            ("[options]\nhmb = 'x'", "line 3: "),
        ];
        for (text, expected) in cases {
            let message = parse(&format!("seed = 1\n{text}\n")).unwrap_err().to_string();
            assert!(message.starts_with(&format!("grids/a.toml, {expected}")), "{message}");
        }
    }

    #[test]
    fn a_value_given_twice_in_one_place_is_reported() {
        let text = "depth = 3\nDepth = 4\nhash = 1\n[options]\nhash = 2\nsplit_depth = 1";
        let mut settings = parse(text).unwrap();
        settings.set_option("split_depth", "2").unwrap().set_option("split_depth", "2").unwrap();
        settings.set_option("Split-Depth", "3").unwrap();
        settings.set("hash", "4").unwrap().set_option("hash", "8").unwrap();
        let expected = [
            "grids/a.toml: `depth` is given twice; `4` replaces `3`",
            "grids/a.toml: `hash` is given twice; `2` replaces `1`",
            "`split_depth` is given twice; `3` replaces `2`",
            "`hash` is given twice; `8` replaces `4`",
        ];
        assert_eq!(settings.warnings, expected);
    }

    proptest::proptest! {
        #![proptest_config(fuzz::config())]

        #[test]
        fn fuzz_settings_are_read_or_refused_by_line(seed: u64) {
            let sample = "preset = 'quick'\ndepth = [8, 9] # deep\nworkers = \"1-12\"\n\
                          shard = '1/2'\ntables = 'GK/GB'\n[options]\nsplit_pv = false\n";
            match parse(&fuzz::text(sample, seed)) {
                Ok(settings) => {
                    let depths = settings.depth.unwrap_or_default();
                    assert!(depths.iter().all(|depth| (1..=MAX_DEPTH).contains(depth)));
                    assert!(settings.shard.is_none_or(|s| (1..=s.count).contains(&s.index)));
                }
                Err(error) => fuzz::assert_names(&error, "grids/a.toml, line "),
            }
        }
    }
}
