//! One engine of a match, as its `KEY=VALUE` words describe it.

use std::path::Path;
use std::time::Duration;

use leiserchess_engine::{MAX_WORKERS, Options, Pinning};
use leiserchess_support::text::excerpt;

use super::program::Program;
use super::secrets::{concealed, without_value};
use super::time_control::TimeControl;
use super::words::{duration, integer, must_be, normalize, switch_or_auto};
use crate::error::{Error, Result, one_line};

/// The keys that a match reads itself. Any other is an option of the engine.
pub(crate) const KEYS: [&str; 16] = [
    "name", "cmd", "arg", "args", "dir", "tc", "time", "depth", "nodes", "margin", "timeout",
    "restart", "dialect", "workers", "periods", "family",
];

const TIMEOUT: Duration = Duration::from_secs(60);
/// The course's referee waits for ever, and the 2018 engine can take minutes for depth 4.
const COURSE_SEARCH_TIMEOUT: Duration = Duration::from_secs(3600);

#[derive(Clone, Debug)]
pub(crate) struct EngineConfig {
    pub(crate) name: String,
    /// Members of a family never meet. By default it is the name.
    pub(super) family: Option<String>,
    /// Whether it comes from the referee's configuration, whose limits it need not know.
    pub(crate) is_from_config: bool,
    pub(crate) program: Program,
    pub(crate) time_control: TimeControl,
    /// How far it may overstep a time limit.
    pub(crate) margin: Duration,
    /// How long an answer may take when no time limit applies.
    pub(crate) timeout: Duration,
    /// The same for a search. It differs only by default, under the referee's configuration.
    pub(crate) search_timeout: Duration,
    /// Whether each game gets a new process. By default it does if the engine lacks `ucinewgame`.
    pub(crate) restart: Option<bool>,
    /// `None` to detect it.
    pub(crate) dialect: Option<Dialect>,
    pub(crate) workers: usize,
    /// The options to send, in order, each name once.
    pub(crate) options: Vec<EngineOption>,
}

/// How much of the protocol an engine knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Full,
    /// No `ucinewgame`, and `go` takes either a depth or a clock.
    Course,
}

#[derive(Clone, Debug)]
pub(crate) struct EngineOption {
    pub(crate) name: String,
    pub(crate) value: String,
    pub(crate) origin: Origin,
}

/// Who asked for an option, which decides what happens if the engine has none of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// It was given for this engine, which must have it.
    Own,
    /// It was given for each engine, and at least one must have it.
    Shared,
    /// It follows from another setting, and is skipped without a warning.
    Implied,
}

impl EngineConfig {
    pub(crate) fn new(own_program: &Path) -> Self {
        let mut program = Program::default();
        own_program.clone_into(&mut program.path);
        Self {
            name: String::new(),
            family: None,
            is_from_config: false,
            program,
            time_control: TimeControl::default(),
            margin: Duration::from_millis(100),
            timeout: TIMEOUT,
            search_timeout: TIMEOUT,
            restart: None,
            dialect: None,
            workers: 1,
            options: Vec::new(),
        }
    }

    /// Takes the defaults of the course's referee.
    pub(super) fn follow_referee(&mut self) {
        self.is_from_config = true;
        self.time_control = TimeControl::COURSE_DEFAULT;
        self.search_timeout = COURSE_SEARCH_TIMEOUT;
    }

    /// Applies `words` on top of what is set. Limits among them replace all earlier limits.
    pub(crate) fn apply(&mut self, words: &[String], origin: Origin) -> Result<()> {
        let mut time_control = TimeControl::default();
        for word in words {
            let (key, value) = key_and_value(word)?;
            if !time_control.set(&normalize(key), value)? {
                self.set(key, value, origin)?;
            }
        }
        if time_control != TimeControl::default() {
            self.time_control = time_control;
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str, origin: Origin) -> Result<()> {
        match normalize(key).as_str() {
            "name" => value.trim().clone_into(&mut self.name),
            "family" => self.family = Some(value.trim().to_owned()),
            "cmd" => self.program.path = value.into(),
            "arg" => self.program.arguments.push(value.to_owned()),
            "args" => self.program.arguments.extend(value.split_whitespace().map(String::from)),
            "dir" => self.program.folder = Some(value.into()),
            "margin" => self.margin = duration(key, value)?,
            "timeout" => {
                self.timeout = duration(key, value)?;
                self.search_timeout = self.timeout;
                if self.timeout.is_zero() {
                    return Err(must_be(key, "above zero", value));
                }
            }
            "restart" => self.restart = switch_or_auto(key, value)?,
            "dialect" => {
                self.dialect = match normalize(value).as_str() {
                    "auto" => None,
                    "full" => Some(Dialect::Full),
                    "course" => Some(Dialect::Course),
                    _ => return Err(must_be(key, "auto, full or course", value)),
                }
            }
            // Accepted because other match runners require it.
            "proto" if normalize(value) == "uci" => {}
            _ => match key.strip_prefix("env.") {
                Some(name) => self.program.environment.push((name.to_owned(), value.to_owned())),
                None => {
                    self.set_option(key.strip_prefix("option.").unwrap_or(key), value, origin)?
                }
            },
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str, origin: Origin) -> Result<()> {
        let name = normalize(name);
        match name.as_str() {
            "workers" | "threads" => self.workers = integer("workers", value, 1..=MAX_WORKERS)?,
            "rules" => return Err(Error::input("all engines play by the same rules: use --rules")),
            "use_ko" => return Err(Error::input("use_ko can't be set: the referee applies Ko")),
            _ => {
                self.options.retain(|option| option.name != name);
                self.options.push(EngineOption { name, value: value.trim().to_owned(), origin });
            }
        }
        Ok(())
    }

    /// Adds an option at the front, unless it was given. It is sent only if the engine has it.
    pub(crate) fn imply(&mut self, name: &str, value: impl ToString) {
        if self.options.iter().all(|option| option.name != name) {
            let (name, value) = (name.to_owned(), value.to_string());
            self.options.insert(0, EngineOption { name, value, origin: Origin::Implied });
        }
    }

    pub(crate) fn family(&self) -> &str {
        self.family.as_ref().unwrap_or(&self.name)
    }

    /// Whether it runs on simulated cores, and so counts virtual time.
    pub(crate) fn is_simulated(&self) -> bool {
        self.simulated_cores().is_some()
    }

    pub(crate) fn simulated_cores(&self) -> Option<usize> {
        self.parse_options().simulate
    }

    /// Whether it can lose on real time.
    pub(super) fn is_timed(&self) -> bool {
        (self.time_control.has_clock() || self.time_control.move_time.is_some())
            && !self.is_simulated()
    }

    /// The real threads that it keeps busy.
    pub(crate) fn cpus(&self) -> usize {
        if self.is_simulated() { 1 } else { self.workers }
    }

    /// Whether it pins its workers to the first CPUs that it may use.
    pub(crate) fn pins_itself(&self) -> bool {
        let Options { pin, tables, simulate, .. } = self.parse_options();
        let is_implied = pin == Pinning::Auto && tables.is_processor_local() && self.workers > 1;
        simulate.is_none() && (pin == Pinning::On || is_implied)
    }

    /// Its options as our own engine would read them.
    fn parse_options(&self) -> Options {
        let mut ours = Options::default();
        for option in &self.options {
            // Ignore the options that only another program has.
            let _ = ours.set(&option.name, &option.value);
        }
        ours
    }

    /// Every setting that affects its play, except the program's path, as `KEY=VALUE` words that
    /// may be stored and shown.
    pub(crate) fn words(&self) -> Vec<String> {
        self.words_with_secrets().iter().map(|word| concealed(word)).collect()
    }

    /// The same with the environment's values, as the records of earlier versions have them.
    pub(crate) fn words_with_secrets(&self) -> Vec<String> {
        let default = Self::new(Path::new(""));
        let time = |key, time: Duration| format!("{key}={}s", time.as_secs_f64());
        let changed = [
            (self.margin != default.margin).then(|| time("margin", self.margin)),
            (self.timeout != default.timeout).then(|| time("timeout", self.timeout)),
            self.family.as_ref().map(|family| format!("family={family}")),
            self.restart.map(|on| format!("restart={}", if on { "on" } else { "off" })),
            self.dialect.map(|dialect| match dialect {
                Dialect::Full => "dialect=full".to_owned(),
                Dialect::Course => "dialect=course".to_owned(),
            }),
        ];
        let given = self.options.iter().filter(|option| option.origin != Origin::Implied);
        (self.time_control.words().into_iter())
            .chain([format!("workers={}", self.workers)])
            .chain(given.map(|option| format!("{}={}", option.name, option.value)))
            .chain(changed.into_iter().flatten())
            .chain(self.program.words())
            .collect()
    }
}

/// Splits a `KEY=VALUE` word. A word without `=` is the program. The value of an option may be
/// empty.
pub(super) fn key_and_value(word: &str) -> Result<(&str, &str)> {
    let refuse = |why| Err(Error::input(format!("`{}` {why}", excerpt(&without_value(word)))));
    let (key, value) = word.split_once('=').unwrap_or(("cmd", word));
    let is_free_text = key.starts_with("env.") || ["arg", "args"].contains(&key);
    let runs_on = |text: &str| text.split([' ', ',']).skip(1).any(|part| part.contains('='));
    let needs_value = !is_free_text && KEYS.contains(&normalize(key).as_str());
    if one_line(word) != word {
        refuse("holds a line break or a control character")
    } else if !is_free_text && runs_on(if key.starts_with("option.") { value } else { word }) {
        refuse("holds several settings; give each as a word of its own, as in name=old depth=4")
    } else if ["", "env.", "option."].contains(&key.trim())
        || (needs_value && value.trim().is_empty())
    {
        refuse("is not KEY=VALUE")
    } else {
        Ok((key.trim(), value))
    }
}
