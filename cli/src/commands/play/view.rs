//! Drawing the play screen.

use leiserchess_engine::board::Color;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::app::App;
use super::controls::{Action, Command};
use super::session::ending;
use crate::diagram::ply::{Ply, squares_named};
use crate::diagram::scene::{Mark, Scene};
use crate::diagram::screen::{self, Look, MoveList, Panes};
use crate::diagram::words;

type Canvas<'a> = screen::Canvas<'a, Action>;

const CONTROLS: &str = "\n\
    Click a piece, then a square or a turn, and again to confirm. Or use the arrow keys and Enter, \
    with L, U or R to turn. Or type the move and Enter. Esc takes back a choice. Click a word of \
    the bottom row, or type it and Enter.";

pub(super) fn draw(app: &App, canvas: &mut Canvas) {
    if app.shows_rules {
        return canvas.rules(app.session.game().start().rules(), CONTROLS, Action::CloseRules);
    }
    let Panes { board, panel, foot } = canvas.panes();
    let preview = app.entry.whole().and_then(|made| Ply::preview(app.session.game(), made).ok());
    canvas.board(board, &scene(app, preview.as_ref()), app.is_flipped);
    canvas.on_square_click(board, app.is_flipped, Action::Square);
    draw_panel(app, canvas, panel);

    let rows = Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]);
    let [engine, messages, prompt, commands] = rows.areas(foot);
    if let Some(thought) = &app.thought {
        canvas.line(engine, Line::styled(format!("Engine: {thought}"), canvas.look.quiet()));
    }
    canvas.paragraph(messages, advice(app, preview.as_ref(), canvas.look));
    draw_prompt(app, canvas, prompt);
    canvas.buttons(commands, Command::ALL.map(|(name, command)| (name, Action::Command(command))));
    let tip = Line::styled("click, or type", canvas.look.quiet());
    canvas.line(Rect { x: commands.x + 52, width: 20, ..commands }, tip);
}

fn scene(app: &App, preview: Option<&Ply>) -> Scene {
    let (game, last) = (app.session.game(), app.session.plies().last());
    let shows_shot =
        game.position().is_none() || (app.is_flashing() && app.entry.stem().is_empty());
    let mut scene = match preview.or(last.filter(|_| shows_shot)) {
        Some(ply) => Scene::firing(ply),
        None => Scene::at_rest(game.board(), last),
    };
    let chosen = match preview {
        Some(_) => app.entry.text(),
        None => app.entry.stem(),
    };
    let targets = app.entry.targets().into_iter().map(|square| (square, Mark::Target));
    scene
        .marks
        .extend(targets.chain(squares_named(chosen).into_iter().map(|at| (at, Mark::Chosen))));
    let victims = preview.map(Ply::victims).unwrap_or_default();
    scene.marks.extend(victims.into_iter().map(|(square, _)| (square, Mark::Zapped)));
    scene.cursor = app.cursor;
    scene
}

fn draw_panel(app: &App, canvas: &mut Canvas, panel: Rect) {
    let rows = Layout::vertical(
        [1, 1, 1].map(Length).into_iter().chain([Fill(1)]).chain([1, 1, 1].map(Length)),
    );
    let [title, far, _, middle, _, near, _] = rows.areas(panel);
    let (record, plies) = (app.session.record(), app.session.plies());
    let heading = format!("Leiserchess {}", record.game().start().rules().edition);
    canvas.line(title, Line::styled(heading, canvas.look.quiet()));
    let near_side = if app.is_flipped { Color::Black } else { Color::White };
    draw_player(app, canvas, far, !near_side);
    draw_player(app, canvas, near, near_side);

    let primer = primer(canvas.look);
    let is_early = plies.len() <= 2 && app.session.resigner().is_some();
    let [moves, help] =
        Layout::vertical([Fill(1), Length(if is_early { 10 } else { 0 })]).areas(middle);
    canvas.paragraph(help, primer);
    let list = MoveList { record, current: plies.len().checked_sub(1) };
    list.draw(canvas, moves, |index| (plies[index].label().into(), None));
}

fn primer(look: Look) -> Text<'static> {
    let pieces = match look {
        Look::Colour => "A Pawn's bright slope is a mirror. A hit on a flat side zaps it.",
        Look::Plain => {
            "A Pawn's slash is a mirror. A hit on its letter's side, or behind, zaps it."
        }
    };
    let sides = match look {
        Look::Colour => "White's pieces are orange.",
        Look::Plain => "White's are the capitals.",
    };
    let goal = "Zap the other King to win. After each of your moves, your King fires its laser.";
    Text::from_iter([goal, "", pieces, "", sides, "Press ? for the rules."])
}

fn draw_player(app: &App, canvas: &mut Canvas, row: Rect, side: Color) {
    let session = &app.session;
    let clock = format!(" {}", session.clocks.face(side, app.now));
    let [name, time] = Layout::horizontal([Fill(1), Length(clock.len() as u16)]).areas(row);
    let is_to_move = !session.is_over() && session.mover() == side;
    // There is little room, and a level can only be the engine's.
    let player = session.player(side).replace("engine, ", "");
    let label = format!("{}{side}: {player}", if is_to_move { "> " } else { "  " });
    canvas.line(name, Line::styled(label, canvas.look.side(side).bold()));
    let style = if is_to_move { Style::new().bold() } else { canvas.look.quiet() };
    canvas.line(time, Line::styled(clock, style));
}

/// What has happened, and what to do now.
fn advice(app: &App, preview: Option<&Ply>, look: Look) -> Text<'static> {
    let (session, bold) = (&app.session, Style::new().bold());
    if let Some(question) = app.question {
        return Text::styled(question.text(), look.alarm());
    }
    let mut news = Vec::new();
    news.extend(session.save_error.as_ref().map(|error| (format!("{error}."), look.alarm())));
    news.extend(app.notice.clone().map(|notice| (notice, bold)));
    match (preview, session.plies().last()) {
        (Some(ply), _) => news.push((super::forecast(session.game(), ply), Style::new())),
        (None, Some(last)) if news.is_empty() => {
            news.push((last.to_string(), look.side(last.mover)))
        }
        _ => {}
    }
    news.extend(
        session.danger().filter(|_| preview.is_none()).map(|danger| (danger, look.alarm())),
    );
    let news = news.into_iter().map(|(text, style)| Span::styled(text + " ", style));
    let next = match (Command::named(app.entry.text()), ending(session.record())) {
        (Some((name, _)), _) => Line::raw(format!("Press Enter for {name}, or type on.")),
        (None, Some(ending)) => Line::styled(ending, bold),
        (None, None) => Line::raw(next_step(app, preview.is_some())),
    };
    Text::from(vec![Line::from_iter(news), next])
}

fn next_step(app: &App, is_previewing: bool) -> String {
    let (session, text) = (&app.session, app.entry.text());
    let chosen = squares_named(app.entry.stem());
    let piece = chosen.first().and_then(|&at| Some((at, session.game().board().piece_at(at)?)));
    match (piece, chosen.get(1)) {
        _ if !session.awaits_human() => format!("The engine is thinking for {}.", session.mover()),
        _ if app.job.is_some() => "Looking for a hint.".to_owned(),
        _ if is_previewing => {
            "Press Enter or click it again to play, or choose another.".to_owned()
        }
        (Some(_), Some(other)) if app.entry.begins_move(text) => {
            format!("It swaps with {other}. From there, step to a marked square or turn.")
        }
        (Some((at, piece)), _) if app.entry.begins_move(text) => {
            format!("{}. Choose a marked square, or a turn.", words::piece(at, piece))
        }
        _ if text.len().is_multiple_of(2) && !app.entry.begins_move(text) => app.objection(text),
        _ => format!(
            "{} to move: click a piece, use the arrow keys, or type a move.",
            session.mover()
        ),
    }
}

fn draw_prompt(app: &App, canvas: &mut Canvas, row: Rect) {
    if app.question.is_some() {
        return canvas
            .choices(row, [("Y yes", Action::Answer(true)), ("N no", Action::Answer(false))]);
    }
    let entry = &app.entry;
    let [typed, choices] = Layout::horizontal([Length(15), Fill(1)]).areas(row);
    let text = entry.whole().map_or_else(|| entry.text().to_owned(), |made| made.to_string());
    canvas.line(typed, Line::styled(format!("> {text}_"), Style::new().bold()));

    let turns = [("L left", "l"), ("U half turn", "u"), ("R right", "r")];
    let turns = turns.into_iter().filter(|(_, letter)| entry.offers(letter));
    let mut buttons: Vec<_> = turns.map(|(label, letter)| (label, Action::Turn(letter))).collect();
    buttons.extend(entry.offers(entry.stem()).then_some(("stay", Action::Stay)));
    buttons.extend((!entry.text().is_empty()).then_some(("Esc cancel", Action::Cancel)));
    buttons.extend(entry.whole().map(|_| ("Enter play", Action::Confirm)));
    canvas.choices(choices, buttons);
}
