//! The analysis board in line mode. Each new position is told, with the engine's lines.

use leiserchess_engine::board::Game;

use super::{Request, description, play};
use crate::analysis::board::{AnalysisBoard, Command, Editor, Reply};
use crate::failure::Failure;
use crate::game::describe;
use crate::game::ply::Ply;
use crate::game::position::legal_moves;

const HELP: &str = "\
Type a move for either side, such as d3d4 or d3R, or one of these:
back, next, start, end: walk this line
other: the next alternative to the latest move that has any
best, best N: play the first move of the engine's line
promote, delete: move this variation up; remove this move and the rest
comment TEXT, comment -: set or remove this move's comment
undo, redo: take back a change, and make it again
fen: this position's FEN
fen FEN, edit, new: begin a game from a FEN, the editor, or the usual start
game, game N: open the next game, or that one
play, play LEVEL: play from here against the engine
save, save FILE: write the games that have changed
pgn: this game with its variations
lines, board, pieces, moves, try MOVE, hint, rules, help, quit";

pub(crate) fn run(board: &mut AnalysisBoard) -> Result<(), Failure> {
    let edition = board.game().start().rules().edition;
    say!("Leiserchess {edition}, the analysis board. Type a move for either side, or help.")?;
    tell_position(board)?;
    while let Some(request) = Request::read()?.filter(|request| !request.is_quit()) {
        let place = |board: &AnalysisBoard| (board.tree().number, board.tree().at());
        let (before, had_error) = (place(board), board.save_error().is_some());
        let (Ok(reply) | Err(reply)) = answer(board, &request)?;
        if !reply.is_empty() {
            say!("{reply}")?;
        }
        if let Some(error) = board.save_error().filter(|&e| !had_error && !reply.contains(e)) {
            note!("warning: {error}");
        }
        if place(board) != before {
            tell_position(board)?;
        }
    }
    Ok(())
}

fn tell_position(board: &mut AnalysisBoard) -> Result<(), Failure> {
    let (tree, at) = (board.tree(), board.tree().at());
    match tree.ply(at) {
        Some(ply) => say!("{}. {ply}", tree.moves().move_number(at).0)?,
        None => say!("{} The start.", tree.heading())?,
    }
    tree.notes(at).iter().try_for_each(|note| say!("{note}"))?;
    let next = Vec::from_iter(tree.moves().children(at).iter().map(|&id| tree.label(id)));
    let next =
        if next.is_empty() { String::new() } else { format!(" Next: {}.", next.join(" or ")) };
    say!("{}{next}", board.status())?;
    tell_lines(board)
}

fn tell_lines(board: &mut AnalysisBoard) -> Result<(), Failure> {
    board.wait_for_engine()?;
    let lines = board.engine.in_words(board.game());
    if lines.is_empty() {
        return Ok(());
    }
    say!("The engine's lines at depth {}:\n{}", board.engine.depth, lines.join("\n"))
}

fn answer(board: &mut AnalysisBoard, request: &Request) -> Result<Reply, Failure> {
    if let Some(description) = description(&request.text, board.game()) {
        return Ok(Ok(description));
    }
    board.wait_for_engine()?;
    let (game, word) = (board.game(), request.word());
    let argument = without_remark(request.argument());
    let command = Command::ALL.into_iter().find(|&(name, _)| name == word);
    Ok(match (word, command) {
        ("help" | "?", _) => Ok(HELP.to_owned()),
        ("moves", _) => Ok(legal_moves(game).join(" ")),
        ("pgn", _) => Ok(board.tree().moves().record().to_string().trim_end().to_owned()),
        ("hint", _) => board.best_move(1).map(|mv| format!("Hint: {mv}.")),
        ("lines", _) => tell_lines(board).map(|()| Ok(String::new()))?,
        ("try", _) => Ply::parse(game, argument).map(|ply| describe::preview(game, &ply)),
        ("edit", _) => match edit(game)? {
            Some(start) => board.set_up(start),
            None => Ok("The position is as it was.".to_owned()),
        },
        ("play", _) => match board.play_from_here(argument) {
            Ok(mut session) => {
                say!("Type quit to come back to the board.")?;
                let played = play::run(&mut session, None);
                let reply = board.add_played(&session);
                played.map(|()| reply)?
            }
            Err(why) => Err(why),
        },
        ("comment", _) => match request.argument() {
            "" => Err("Type comment and its text, or `comment -` to remove it.".to_owned()),
            "-" => board.execute(Command::Comment, ""),
            text => board.execute(Command::Comment, text),
        },
        ("save", _) if argument.starts_with(['"', '\'']) => {
            board.execute(Command::Save, request.argument())
        }
        (_, Some((_, command))) if command.takes_argument() || argument.is_empty() => {
            board.execute(command, argument)
        }
        (_, Some((name, _))) => Err(format!("Nothing may follow {name}.")),
        _ if word.contains('/') => board.execute(Command::Fen, &request.typed),
        _ => Ply::parse(game, &request.text).and_then(|ply| board.play(ply.mv)),
    })
}

/// Runs the position editor, and gives its position unless it was cancelled.
fn edit(game: &Game) -> Result<Option<Game>, Failure> {
    let mut editor = Editor::new(game);
    say!("The position editor. {}", Editor::HELP)?;
    while let Some(request) = Request::read()?.filter(|request| !request.is_quit()) {
        let typed = without_remark(&request.typed);
        match (request.text.as_str(), description(&request.text, editor.game())) {
            (_, Some(description)) => say!("{description}")?,
            ("help" | "?", _) => say!("{}", Editor::HELP)?,
            ("done", _) => return Ok(Some(editor.game().clone())),
            ("cancel", _) => break,
            _ => match editor.apply(typed) {
                Ok(()) => say!("FEN {}", editor.game().fen())?,
                Err(why) => say!("{why}")?,
            },
        }
    }
    Ok(None)
}

/// `text` up to a `#` that begins a word. One within a word may be part of a file's name.
fn without_remark(text: &str) -> &str {
    let begins_word = |&at: &usize| at == 0 || text[..at].ends_with(char::is_whitespace);
    let remark = text.match_indices('#').map(|(at, _)| at).find(begins_word);
    text[..remark.unwrap_or(text.len())].trim()
}
