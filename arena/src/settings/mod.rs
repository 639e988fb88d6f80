//! What a match is asked to do.

mod config;
mod engine;
mod overrides;
mod periods;
mod program;
pub(crate) mod secrets;
mod time_control;
pub(crate) mod words;

use std::path::PathBuf;

use leiserchess_engine::Options;
use leiserchess_engine::board::{Edition, MAX_GAME_PLIES};

pub(crate) use engine::{Dialect, EngineConfig, EngineOption, KEYS, Origin};
pub(crate) use time_control::{FischerClock, TimeControl};
use words::{fields, float, integer, must_be, normalize, switch, switch_or_auto, unknown};

use crate::adjudication::{Adjudication, ScoreStreak};
use crate::error::{Error, Result, one_line};
use crate::stats::{EloModel, Sprt};

/// The most games for each pairing.
pub(crate) const MAX_GAMES: u32 = 10_000_000;
const MAX_CONCURRENCY: usize = 1024;
pub(crate) const DEFAULT_OPENING_PLIES: usize = 6;
const MAX_OPENING_PLIES: usize = 40;
const MAX_MOVES: usize = MAX_GAME_PLIES / 2;

/// The least score of each rule, and the defaults of its other words. Most games begin even, so a
/// draw needs a longer streak, and a late one.
const RESIGN: ScoreStreak = ScoreStreak { score: 1, moves: 3, from_move: 0 };
const DRAW: ScoreStreak = ScoreStreak { score: 0, moves: 8, from_move: 40 };

const NAMES: [&str; 12] = [
    "rules",
    "games",
    "gauntlet",
    "concurrency",
    "pin",
    "seed",
    "opening_plies",
    "shuffle",
    "max_moves",
    "resign",
    "draw",
    "sprt",
];

/// The engines of a match and its conditions, in the words of the `leiserchess match` command.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The file that games are added to. A match goes on from the games that are in it.
    pub pgn: Option<PathBuf>,
    own_program: PathBuf,
    engines: Vec<Vec<String>>,
    shared: Vec<String>,
    seed: Option<u64>,
    /// The normalized names of what [`Self::set`] has set.
    given: Vec<String>,
    /// Whether the course referee's defaults apply.
    has_config: bool,
    /// The `Event` tag.
    pub(crate) title: Option<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) edition: Edition,
    pub(crate) games: Option<u32>,
    pub(crate) gauntlet: bool,
    pub(crate) concurrency: usize,
    pub(crate) pin: Option<bool>,
    /// The name and the text of a file of openings.
    pub(crate) openings: Option<(PathBuf, String)>,
    pub(crate) opening_plies: Option<usize>,
    pub(crate) shuffle: bool,
    pub(crate) adjudication: Adjudication,
    pub(crate) sprt: Option<Sprt>,
}

impl Settings {
    /// Settings with no engines yet. An engine that names no program runs `own_program`.
    pub fn new(own_program: impl Into<PathBuf>) -> Self {
        Self {
            openings: None,
            pgn: None,
            own_program: own_program.into(),
            engines: Vec::new(),
            shared: Vec::new(),
            seed: None,
            given: Vec::new(),
            has_config: false,
            title: None,
            warnings: Vec::new(),
            edition: Edition::default(),
            games: None,
            gauntlet: false,
            concurrency: 1,
            pin: None,
            opening_plies: None,
            shuffle: false,
            adjudication: Adjudication::default(),
            sprt: None,
        }
    }

    /// Adds an engine, as `--engine` does: `["cmd=./old", "depth=4", "hash=64"]`.
    pub fn add_engine(&mut self, words: &[impl AsRef<str>]) -> Result<()> {
        let place = format!("engine {}", self.engines.len() + 1);
        self.engines.push(self.checked(words).map_err(|error| error.context(place))?);
        Ok(())
    }

    /// Adds words for every engine, as `--each` does. An engine's own words override them.
    pub fn set_for_each(&mut self, words: &[impl AsRef<str>]) -> Result<()> {
        self.shared.extend(self.checked(words)?);
        Ok(())
    }

    /// Takes the openings from `text`, which has a line of moves for each, in place of generating
    /// them. Messages call it `file`.
    pub fn set_openings(&mut self, file: impl Into<PathBuf>, text: impl Into<String>) {
        self.openings = Some((file.into(), text.into()));
    }

    fn checked(&self, words: &[impl AsRef<str>]) -> Result<Vec<String>> {
        let words: Vec<String> = words.iter().map(|word| word.as_ref().to_owned()).collect();
        EngineConfig::new(&self.own_program).apply(&words, Origin::Own)?;
        Ok(words)
    }

    /// Sets what the flag of this name does: `rules`, `games`, `gauntlet`, `concurrency`, `pin`,
    /// `seed`, `opening-plies`, `shuffle`, `max-moves`, `resign`, `draw` or `sprt`. Switches take
    /// `on` or `off`. On an error nothing changes.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let of_name = |error: Error| error.context(name);
        match normalize(name).as_str() {
            "rules" => self.edition = value.parse().map_err(Error::input)?,
            "games" => self.games = Some(integer(name, value, 1..=MAX_GAMES)?),
            "gauntlet" => self.gauntlet = switch(name, value)?,
            "concurrency" => self.concurrency = integer(name, value, 1..=MAX_CONCURRENCY)?,
            "pin" => self.pin = switch_or_auto(name, value)?,
            "seed" => self.seed = Some(integer(name, value, 0..=u64::MAX)?),
            "opening_plies" => {
                self.opening_plies = Some(integer(name, value, 0..=MAX_OPENING_PLIES)?)
            }
            "shuffle" => self.shuffle = switch(name, value)?,
            "max_moves" => self.adjudication.max_moves = integer(name, value, 1..=MAX_MOVES)?,
            "resign" => self.adjudication.resign = Some(streak(value, RESIGN).map_err(of_name)?),
            "draw" => self.adjudication.draw = Some(streak(value, DRAW).map_err(of_name)?),
            "sprt" => self.sprt = Some(sprt(value).map_err(of_name)?),
            _ => return Err(unknown(name, NAMES)),
        }
        self.given.push(normalize(name));
        Ok(())
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| Options::default().seed)
    }

    /// The engines' configurations, each with its program located and a unique name.
    pub(crate) fn engines(&self) -> Result<Vec<EngineConfig>> {
        let mut engines: Vec<EngineConfig> = Vec::new();
        for (own, number) in self.engines.iter().zip(1..) {
            let mut config =
                self.config(own).map_err(|why| why.context(format!("engine {number}")))?;
            let is_taken = |name: &str| engines.iter().any(|other| other.name == name);
            if config.name.is_empty() {
                config.name = default_name(&config, own);
                while is_taken(&config.name) {
                    config.name += &format!(" #{number}");
                }
            } else if is_taken(&config.name) {
                return Err(Error::input(format!("two engines are named `{}`", config.name)));
            }
            engines.push(config);
        }
        Ok(engines)
    }

    /// A warning for each word that is overridden or has no effect on these `engines`.
    pub(crate) fn unheeded_words(&self, engines: &[EngineConfig]) -> Vec<String> {
        overrides::warnings(&self.shared, &self.engines, engines)
    }

    /// The normalized keys of the words that were given for one engine alone.
    pub(crate) fn own_keys(&self, engine: usize) -> Vec<String> {
        let keys = self.engines[engine].iter().filter_map(|word| engine::key_and_value(word).ok());
        keys.map(|(key, _)| normalize(key.strip_prefix("option.").unwrap_or(key))).collect()
    }

    fn config(&self, own: &[String]) -> Result<EngineConfig> {
        let mut config = EngineConfig::new(&self.own_program);
        config.time_control = TimeControl::DEFAULT;
        if self.has_config {
            config.follow_referee();
        }
        config.apply(&self.shared, Origin::Shared)?;
        config.apply(own, Origin::Own)?;
        config.program.locate()?;
        config.imply("threads", config.workers);
        self.seed.into_iter().for_each(|seed| config.imply("seed", seed));
        config.imply("rules", self.edition);
        Ok(config)
    }
}

/// The program's name, followed by the words that were given for this engine alone.
fn default_name(config: &EngineConfig, own: &[String]) -> String {
    let program = one_line(config.program.path.file_name().unwrap_or_default().display());
    let is_telling = |word: &&str| {
        let key = word.split_once('=').map_or("cmd", |(key, _)| key);
        !["cmd", "dir", "proto", "family"].contains(&normalize(key).as_str())
            && !key.starts_with("env.")
    };
    let words = own.iter().map(String::as_str).filter(is_telling);
    [&*program].into_iter().chain(words).collect::<Vec<_>>().join(" ")
}

fn streak(list: &str, rule: ScoreStreak) -> Result<ScoreStreak> {
    let [score, moves, from_move] = fields(list, ["score", "movecount", "movenumber"])?;
    let score = score.ok_or_else(|| Error::input("give a score in centipawns, as score=N"))?;
    let count = |name, text: Option<&str>, least, default| {
        text.map_or(Ok(default), |text| integer(name, text, least..=MAX_MOVES))
    };
    Ok(ScoreStreak {
        score: integer("score", score, rule.score..=32_000)?,
        moves: count("movecount", moves, 1, rule.moves)?,
        from_move: count("movenumber", from_move, 0, rule.from_move)?,
    })
}

fn sprt(list: &str) -> Result<Sprt> {
    let [elo0, elo1, alpha, beta, model] =
        fields(list, ["elo0", "elo1", "alpha", "beta", "model"])?;
    let (elo0, elo1) =
        elo0.zip(elo1).ok_or_else(|| Error::input("give both bounds, as in elo0=0 elo1=5"))?;
    let model = match model.map(normalize).as_deref() {
        None | Some("normalized" | "normalised") => EloModel::Normalized,
        Some("logistic") => EloModel::Logistic,
        Some(other) => return Err(must_be("model", "normalized or logistic", other)),
    };
    let rate =
        |name, text: Option<&str>| text.map_or(Ok(Sprt::DEFAULT_ERROR_RATE), |t| float(name, t));
    Sprt::new(model, float("elo0", elo0)?, float("elo1", elo1)?)?
        .with_error_rates(rate("alpha", alpha)?, rate("beta", beta)?)
}
