//! Finding out whether an engine plays by the match's rules.
//!
//! No command tells, so the moves that it lists for `generate` are compared with ours. Editions can
//! share a start position, so that goes on along a random game.

use leiserchess_engine::board::{Edition, Game, IllegalMove, Move};
use leiserchess_support::random::{Random, Reduction};
use leiserchess_support::text::excerpt;

use crate::engine::Dialect;
use crate::player::{Player, PlayerError, Result, position_command};
use leiserchess_support::error::Error;

/// The length of the random game.
const PLIES: usize = 40;
/// An engine that lists illegal moves in this many of its positions has other rules. Fewer may be a
/// bug, with which it can still play.
const MAX_FAULTS: usize = PLIES / 4;

/// Refuses an engine of another edition, and warns of lesser differences.
pub(crate) fn check_edition(player: &mut Player, edition: Edition) -> Result<()> {
    let start = Game::new(edition.into());
    let listed = first_moves(player)?;
    if listed.is_empty() {
        player.warn(format!(
            "it lists no moves for `generate`, so it may not play the {edition} edition"
        ));
        Ok(())
    } else if let Some(word) = first_illegal(&start, &listed) {
        Err(PlayerError::Fatal(Error::input(match edition_of(&listed) {
            Some(other) => format!(
                "it plays the {other} edition, and the match is of {edition}; use --rules {other}"
            ),
            None => format!(
                "it plays an edition that this program lacks: its first moves, such as `{}`, fit \
                 none of {}",
                excerpt(word),
                Vec::from_iter(Edition::ALL.iter().map(Edition::to_string)).join(", ")
            ),
        })))
    } else if let Some(mv) = first_missing(&start, &listed) {
        player.warn(format!("it doesn't list {mv}, a legal first move of the {edition} edition"));
        Ok(())
    } else {
        check_game(player, start, &listed)
    }
}

/// What the engine lists in its start position.
pub(crate) fn first_moves(player: &mut Player) -> Result<Vec<String>> {
    match generate(player, &[]) {
        // An engine that is not the course's need not survive `generate`.
        Err(PlayerError::Forfeit(..)) if player.dialect == Dialect::Full => Ok(Vec::new()),
        listed => listed,
    }
}

/// The edition in which all these first moves are legal.
pub(crate) fn edition_of(listed: &[String]) -> Option<Edition> {
    let fits = |&edition: &Edition| first_illegal(&Game::new(edition.into()), listed).is_none();
    Edition::ALL.iter().copied().find(fits).filter(|_| !listed.is_empty())
}

/// Compares the lists after each move of a random game, which is always the same.
fn check_game(player: &mut Player, mut game: Game, first_list: &[String]) -> Result<()> {
    let mut random = Random::stream(0, 0, Reduction::Modulo);
    let (mut faults, mut first_difference) = (0, None);
    while game.moves().len() < PLIES
        && let Some(next) = random_step(&game, &mut random)
    {
        game = next;
        let listed = match generate(player, game.moves()) {
            Err(PlayerError::Forfeit(..)) => break,
            Ok(listed) if listed == first_list => break, // Its `generate` ignores the position.
            listed => listed?,
        };
        let illegal = first_illegal(&game, &listed).map(|word| format!("lists {}", excerpt(word)));
        faults += usize::from(illegal.is_some());
        let difference = illegal.or(first_missing(&game, &listed).map(|mv| format!("lacks {mv}")));
        first_difference = first_difference.or_else(|| {
            Some(format!("after `{}` it {}", position_command(game.moves()), difference?))
        });
    }
    let Some(difference) = first_difference else { return Ok(()) };
    let edition = game.start().rules().edition;
    if faults >= MAX_FAULTS {
        let why = format!("it starts as the {edition} edition does, but has other rules");
        return Err(PlayerError::Fatal(Error::input(format!("{why}: {difference}"))));
    }
    player.warn(format!("its moves differ from those of the {edition} edition: {difference}"));
    Ok(())
}

/// The game after a random move that doesn't end it.
fn random_step(game: &Game, random: &mut Random) -> Option<Game> {
    let mut moves = game.position()?.legal_moves();
    std::iter::from_fn(|| random.take(&mut moves)).find_map(|mv| {
        let mut next = game.clone();
        (next.play(mv).is_ok() && next.outcome().is_none()).then_some(next)
    })
}

fn generate(player: &mut Player, moves: &[Move]) -> Result<Vec<String>> {
    let mut listed = Vec::new();
    player.process.send(&format!("{}\ngenerate", position_command(moves)));
    player.ask("isready", "readyok", |line| read_moves(line, &mut listed))?;
    Ok(listed)
}

/// Adds the moves of a line that answers `generate`: its words that begin with a square, on a board
/// of any size.
pub(crate) fn read_moves(line: &str, listed: &mut Vec<String>) {
    /// Far more than any edition has.
    const MAX_MOVES: usize = 1000;
    let is_move = |word: &&str| matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9', _, ..]);
    let words = line.strip_prefix("info ").unwrap_or(line).split_whitespace();
    if words.clone().next().is_some_and(|first| is_move(&first)) {
        listed.extend(words.filter(is_move).map(String::from));
        listed.truncate(MAX_MOVES);
    }
}

/// The course's engines list the moves that Ko forbids, so those pass.
fn first_illegal<'a>(game: &Game, listed: &'a [String]) -> Option<&'a str> {
    let passes = |mv: Move| {
        matches!(game.clone().play(mv), Ok(_) | Err(IllegalMove::KoUnchanged | IllegalMove::KoUndo))
    };
    listed.iter().map(String::as_str).find(|word| !word.parse().is_ok_and(passes))
}

fn first_missing(game: &Game, listed: &[String]) -> Option<Move> {
    let listed: Vec<Move> = listed.iter().filter_map(|word| word.parse().ok()).collect();
    game.position()?.legal_moves().into_iter().find(|mv| !listed.contains(mv))
}
