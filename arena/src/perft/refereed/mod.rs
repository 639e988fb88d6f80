//! Comparing an engine with a referee program, under rules that we need not know.

mod shorten;

use std::fmt;
use std::sync::atomic::AtomicBool;

use leiserchess_engine::board::pgn::GameResult;
use leiserchess_support::error::Result;
use leiserchess_support::random::{Random, Reduction};
use serde_json::{Value, json};

use super::answer::Answer;
use super::{Extent, Progress};
use crate::engine::EngineConfig;
use crate::player::{self, Player, PlayerError, position_command};
use crate::referee::program::{RefereeProgram, Ruling};

const MAX_GAME_PLIES: usize = 150;

/// Whether an engine agrees with a referee, and if not, where. It is displayed as a report.
#[derive(Debug)]
pub struct RefereedComparison {
    name: String,
    extent: Extent,
    /// The number of lines of the full depth.
    count: u64,
    positions: u64,
    boards_compared: bool,
    /// A line, and a phrase such as `crashes` for what goes wrong after it.
    difference: Option<(Vec<String>, String)>,
}

struct Pair<'a> {
    referee: RefereeProgram<'a>,
    engine: Player<'a>,
    /// Whether the engine has failed to answer, and must be started again.
    has_failed: bool,
    result: RefereedComparison,
}

/// Ends a walk early: with a difference, which is in the result, or with the referee's failure.
type Walked<T = ()> = std::result::Result<T, Option<PlayerError>>;

pub(super) fn compare(
    [engine, referee]: [&EngineConfig; 2],
    extent: Extent,
    progress: Progress,
) -> Result<RefereedComparison> {
    let (never, name) = (AtomicBool::new(false), engine.name.clone());
    let referee = RefereeProgram::start(referee, &never).map_err(PlayerError::of_referee)?;
    let start = || Player::start(engine, &never).map_err(|error| error.at_start(&engine.name));
    let result = RefereedComparison {
        name,
        extent,
        count: 0,
        positions: 0,
        boards_compared: false,
        difference: None,
    };
    let mut pair = Pair { referee, engine: start()?, has_failed: false, result };
    match pair.walk(progress) {
        Err(Some(error)) => Err(error.of_referee()),
        Err(None) => pair.shorten(&start).map(|()| pair.result),
        Ok(()) => Ok(pair.result),
    }
}

impl Pair<'_> {
    fn walk(&mut self, progress: Progress) -> Walked {
        let Extent { depth, games, seed } = self.result.extent;
        for plies in 0..=depth {
            progress("Plies", plies.into(), u64::from(depth) + 1);
            self.result.count = self.descend(&mut Vec::new(), plies, false)?;
        }
        for number in 0..games.into() {
            progress("Random games", number, games.into());
            self.play_game(Random::stream(seed, number, Reduction::Modulo))?;
        }
        Ok(())
    }

    /// Compares after each line that is `plies` longer than this one, and returns their number.
    fn descend(&mut self, line: &mut Vec<String>, plies: u32, is_over: bool) -> Walked<u64> {
        if plies == 0 {
            return self.compare(line, is_over).map(|()| 1);
        }
        let mut count = 0;
        for (mv, ruling) in if is_over { Vec::new() } else { self.legal_moves(line)? } {
            line.push(mv);
            count += self.descend(line, plies - 1, ruling.result != GameResult::Unfinished)?;
            line.pop();
        }
        Ok(count)
    }

    /// In each position, it also tries one move for each number of victims and each result.
    fn play_game(&mut self, mut random: Random) -> Walked {
        let mut line = Vec::new();
        while line.len() < MAX_GAME_PLIES {
            let mut moves = self.legal_moves(&line)?;
            random.shuffle(&mut moves);
            let mut kinds = vec![(0, GameResult::Unfinished)];
            for (mv, Ruling { victims, result }) in moves.iter().cloned() {
                if !kinds.contains(&(victims, result)) {
                    kinds.push((victims, result));
                    self.compare(&[&line[..], &[mv]].concat(), result != GameResult::Unfinished)?;
                }
            }
            let Some((mv, _)) = moves.into_iter().find(|it| it.1.result == GameResult::Unfinished)
            else {
                break;
            };
            line.push(mv);
            self.compare(&line, false)?;
        }
        Ok(())
    }

    fn legal_moves(&mut self, line: &[String]) -> player::Result<Vec<(String, Ruling)>> {
        self.referee.set_position(line)?;
        let mut legal = Vec::new();
        for mv in self.referee.listed_moves()? {
            legal.extend(self.ruling(line, &mv)?.map(|ruling| (mv, ruling)));
        }
        Ok(legal)
    }

    fn ruling(&mut self, line: &[String], mv: &str) -> player::Result<Option<Ruling>> {
        self.referee.set_position(line)?;
        self.referee.play(mv)
    }

    fn compare(&mut self, line: &[String], is_over: bool) -> Walked {
        let (question, mut expected) = (question(line, is_over), Answer::default());
        self.referee.ask(&question, |it| expected.read_line(it))?;
        let found = self.ask_engine(line, &question)?;
        let fault = match (&found.objection, expected.ranks(), found.ranks()) {
            (Some(words), ..) => Some(format!("refuses the line: `{words}`")),
            (_, Some(ours), Some(theirs)) if ours != theirs => {
                Some(format!("has another board.\n\nReferee  {ours}\nEngine   {theirs}"))
            }
            _ => self.wrong_moves(line, &expected.moves, &found.moves)?,
        };
        self.result.boards_compared |= expected.ranks().and(found.ranks()).is_some();
        self.result.positions += 1;
        fault.map_or(Ok(()), |what| Err(self.differ(line, what)))
    }

    /// Either program may list a move that it then refuses to play, as the course's engines do.
    fn wrong_moves(
        &mut self,
        line: &[String],
        expected: &[String],
        found: &[String],
    ) -> Walked<Option<String>> {
        let (mut missing, mut illegal) = (Vec::new(), Vec::new());
        for mv in expected.iter().filter(|mv| !found.contains(mv)) {
            missing.extend(self.ruling(line, mv)?.map(|_| mv.as_str()));
        }
        for mv in found.iter().filter(|mv| !expected.contains(mv)) {
            let attempt = position_command(&[line, std::slice::from_ref(mv)].concat());
            if self.ruling(line, mv)?.is_none()
                && self.ask_engine(line, &attempt)?.objection.is_none()
            {
                illegal.push(mv.as_str());
            }
        }
        let lists = [("lacks legal moves", missing), ("lists illegal moves", illegal)];
        let faults = lists
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(what, moves)| format!("{what}: {}", moves.join(" ")));
        Ok(faults.reduce(|first, second| format!("{first}, and {second}")))
    }

    fn ask_engine(&mut self, line: &[String], question: &str) -> Walked<Answer> {
        let mut answer = Answer::default();
        self.engine.process.send(question);
        match self.engine.ask("isready", "readyok", |it| answer.read_line(it)) {
            Ok(()) => Ok(answer),
            Err(PlayerError::Forfeit(_, what)) => {
                self.has_failed = true;
                Err(self.differ(line, what))
            }
            Err(error) => Err(Some(error)),
        }
    }

    fn differ(&mut self, line: &[String], what: String) -> Option<PlayerError> {
        self.result.difference = Some((line.to_vec(), what));
        None
    }
}

/// Once a game is over, the course's engines list whatever is left, so they aren't asked.
fn question(line: &[String], is_over: bool) -> String {
    format!("{}{}\ndisplay", position_command(line), if is_over { "" } else { "\ngenerate" })
}

impl RefereedComparison {
    /// One line about the difference, if there is any.
    pub fn verdict(&self) -> Option<String> {
        self.difference.as_ref().map(|_| format!("{} differs from the referee", self.name))
    }

    /// The result as one JSON object, with fewer fields than a comparison with our own rules has.
    pub fn to_json(&self) -> Value {
        let agrees = self.difference.is_none();
        let difference = self.difference.as_ref().map(|(line, what)| {
            json!({ "line": line, "commands": Value::from_iter(question(line, false).lines()), "failure": what })
        });
        json!({
            "depth": self.extent.depth,
            "agrees": agrees,
            "count": agrees.then_some(self.count),
            "games": agrees.then_some(self.extent.games),
            "boards_compared": self.boards_compared,
            "difference": difference,
        })
    }
}

impl fmt::Display for RefereedComparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, extent, count, positions, .. } = self;
        let Some((line, what)) = &self.difference else {
            let compared = if self.boards_compared { "moves and boards" } else { "moves" };
            writeln!(
                f,
                "{name} has the same {compared} as the referee. Positions compared: {positions}"
            )?;
            return write!(f, "perft {} {count}", extent.depth);
        };
        let place = if line.is_empty() {
            "In the first position".to_owned()
        } else {
            format!("After {}", line.join(" "))
        };
        write!(f, "{place}, {name} {what}\n\nTo see it, send both programs:")?;
        question(line, false).lines().try_for_each(|command| write!(f, "\n  {command}"))
    }
}
