//! The protocol's commands, and reading one from a line.

use leiserchess_engine::Control;
use leiserchess_support::text::excerpt;

use super::go::Go;
use super::suggestion::unknown;
use crate::game::perft::check_depth;

/// Each command's usage and meaning.
#[rustfmt::skip]
pub(super) const HELP: [(&str, &str); 15] = [
    ("uci", "identify the engine and list its options"),
    ("isready", "answer readyok, at once"),
    ("ucinewgame", "empty every table"),
    ("setoption name N value V", "set an option"),
    ("position startpos|endgame|fen F [moves M...]", "set up a game"),
    ("go [depth N] [nodes N] [movetime MS] ...", "search; also time, inc, wtime, btime, winc, binc, movestogo, infinite, ponder"),
    ("stop", "end the search now"),
    ("ponderhit", "start the clock of a pondering search"),
    ("move M", "play a move"),
    ("display", "draw the board"),
    ("generate", "list the legal moves"),
    ("eval [M]", "evaluate the position, or the move M, for the side to move"),
    ("perft [N]", "count legal move sequences up to length N (default 4)"),
    ("help", "print this"),
    ("quit", "leave, once any search that has a limit has ended"),
];

pub(super) enum Command {
    Uci,
    IsReady,
    NewGame,
    /// The option's name, and its value.
    SetOption(String, String),
    /// Where the game starts, and the moves from there.
    Position(Start, String),
    Go(Go),
    Stop,
    PonderHit,
    Move(String),
    Display,
    Generate,
    Eval(String),
    Perft(u32, Control),
    Help,
    Quit,
    /// The error for a line that was refused. It is queued like a command, to keep replies in order.
    Invalid(String),
}

pub(super) enum Start {
    Initial,
    Endgame,
    Fen(String),
}

impl Command {
    /// Parses a line. `None` for a blank one, a comment, or UCI's `debug`, which changes nothing here.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let line = line.split('#').next()?.replace('\u{feff}', " ");
        let words: Vec<&str> = line.split_whitespace().collect();
        let (name, rest) = words.split_first()?;
        let name = name.to_ascii_lowercase();
        (name != "debug").then(|| Self::from_words(&name, rest).unwrap_or_else(Self::Invalid))
    }

    fn from_words(name: &str, rest: &[&str]) -> Result<Self, String> {
        Ok(match name {
            "uci" => Self::Uci,
            "isready" => Self::IsReady,
            "ucinewgame" => Self::NewGame,
            "setoption" => parse_setoption(rest)?,
            "position" => parse_position(rest)?,
            "go" => Self::Go(Go::parse(rest)?),
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "move" if rest.is_empty() => {
                return Err("move needs a move, as in: move e0d0".to_owned());
            }
            "move" => Self::Move(rest.join(" ")),
            "display" => Self::Display,
            "generate" => Self::Generate,
            "eval" => Self::Eval(rest.join(" ")),
            "perft" => parse_perft(rest)?,
            "help" => Self::Help,
            "quit" => Self::Quit,
            _ => {
                let names = HELP.iter().filter_map(|(usage, _)| usage.split(' ').next());
                return Err(unknown("command", name, names));
            }
        })
    }
}

/// The words before the first `keyword`, and those after it if it is there.
fn split_at_word<'a>(
    words: &'a [&'a str],
    keyword: &str,
) -> (&'a [&'a str], Option<&'a [&'a str]>) {
    match words.iter().position(|word| word.eq_ignore_ascii_case(keyword)) {
        Some(index) => (&words[..index], Some(&words[index + 1..])),
        None => (words, None),
    }
}

fn parse_setoption(words: &[&str]) -> Result<Command, String> {
    match split_at_word(words, "value") {
        ([keyword, name @ ..], Some(value))
            if keyword.eq_ignore_ascii_case("name") && !name.is_empty() =>
        {
            Ok(Command::SetOption(name.join(" "), value.join(" ")))
        }
        _ => Err("write: setoption name N value V".to_owned()),
    }
}

fn parse_position(words: &[&str]) -> Result<Command, String> {
    let (start, moves) = split_at_word(words, "moves");
    let keyword = start.first().map(|word| word.to_ascii_lowercase());
    let start = match (keyword.as_deref(), start.len()) {
        (Some("startpos"), 1) => Start::Initial,
        (Some("endgame"), 1) => Start::Endgame,
        (Some("fen"), _) => Start::Fen(start[1..].join(" ")),
        _ => return Err("write: position startpos|endgame|fen F [moves M...]".to_owned()),
    };
    Ok(Command::Position(start, moves.unwrap_or_default().join(" ")))
}

fn parse_perft(words: &[&str]) -> Result<Command, String> {
    let text = if words.is_empty() { "4".to_owned() } else { words.join(" ") };
    let depth =
        text.parse().map_err(|_| format!("perft needs a depth, not `{}`", excerpt(&text)))?;
    check_depth(depth).map(|()| Command::Perft(depth, Control::default()))
}
