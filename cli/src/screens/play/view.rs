//! Drawing the play screen.

use leiserchess_engine::board::{Color, Square};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::controls::{Action, MenuItem};
use super::state::PlayScreen;
use crate::diagram::scene::{Highlight, Scene};
use crate::game::describe;
use crate::game::ply::Ply;
use crate::game::position::squares_named;
use crate::game::session::ending;
use crate::screens::board_layout::BoardLayout;
use crate::screens::canvas::{self, Panes};
use crate::screens::screen::View;
use crate::screens::theme::Theme;

type Canvas<'a> = canvas::Canvas<'a, Action>;

const CONTROLS: &str = "\n\
    Click a piece, then a square or a turn, and again to confirm. Or use the arrow keys and Enter, \
    with L, U or R to turn. Or type the move and Enter. Esc takes back a choice. Click a word of \
    the bottom row, or type it and Enter.";

impl View for PlayScreen {
    fn draw(&self, canvas: &mut Canvas) {
        if self.shows_rules {
            return canvas.rules(self.session.game().start().rules(), CONTROLS, Action::CloseRules);
        }
        let Panes { board, panel, footer } = canvas.panes();
        let preview = self.entry.whole().and_then(|mv| Ply::preview(self.session.game(), mv).ok());
        canvas.board(board, &scene(self, preview.as_ref()), self.is_flipped);
        let layout = BoardLayout::new(board, self.is_flipped);
        Square::all()
            .for_each(|square| canvas.on_click(layout.place(square), Action::Square(square)));
        draw_panel(self, canvas, panel);

        let rows = Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]);
        let [engine, messages, prompt, commands] = rows.areas(footer);
        if let Some(info) = &self.info {
            canvas.line(engine, Line::styled(format!("Engine: {info}"), canvas.theme.dim()));
        }
        canvas.paragraph(messages, message_text(self, preview.as_ref(), canvas.theme));
        draw_prompt(self, canvas, prompt);
        let menu = MenuItem::ALL.map(|(name, item)| (name, Action::Menu(item)));
        canvas.buttons(commands, menu.into());
        let tip = Line::styled("click, or type", canvas.theme.dim());
        canvas.line(Rect { x: commands.x + 52, width: 20, ..commands }, tip);
    }
}

fn scene(screen: &PlayScreen, preview: Option<&Ply>) -> Scene {
    let (game, last) = (screen.session.game(), screen.session.plies().last());
    let shows_shot =
        game.position().is_none() || (screen.is_flashing() && screen.entry.stem().is_empty());
    let mut scene = match preview.or(last.filter(|_| shows_shot)) {
        Some(ply) => Scene::firing(ply),
        None => Scene::at_rest(game.board(), last),
    };
    let chosen = match preview {
        Some(_) => screen.entry.text(),
        None => screen.entry.stem(),
    };
    let mut highlight = |squares: Vec<Square>, highlight| {
        scene.highlights.extend(squares.into_iter().map(|square| (square, highlight)));
    };
    highlight(screen.entry.targets(), Highlight::Target);
    highlight(squares_named(chosen), Highlight::Chosen);
    let victims = preview.map(Ply::victims).unwrap_or_default();
    highlight(victims.into_iter().map(|(square, _)| square).collect(), Highlight::Zapped);
    scene.cursor = screen.cursor;
    scene
}

fn draw_panel(screen: &PlayScreen, canvas: &mut Canvas, panel: Rect) {
    let row = Length(1);
    let rows = Layout::vertical([row, row, row, Fill(1), row, row, row]);
    let [title, far, _, middle, _, near, _] = rows.areas(panel);
    let (record, plies) = (screen.session.record(), screen.session.plies());
    let heading = format!("Leiserchess {}", record.game().start().rules().edition);
    canvas.line(title, Line::styled(heading, canvas.theme.dim()));
    let near_side = if screen.is_flipped { Color::Black } else { Color::White };
    draw_player(screen, canvas, far, !near_side);
    draw_player(screen, canvas, near, near_side);

    let is_early = plies.len() <= 2 && screen.session.resigner().is_some();
    let [moves, help] =
        Layout::vertical([Fill(1), Length(if is_early { 10 } else { 0 })]).areas(middle);
    canvas.paragraph(help, quick_help(canvas.theme));
    let current = plies.len().checked_sub(1);
    canvas.move_list(moves, record, current, &|index| (plies[index].label().into(), None));
}

fn quick_help(theme: Theme) -> Text<'static> {
    let (pieces, sides) = match theme {
        Theme::Colour => (
            "A Pawn's bright slope is a mirror. A hit on a flat side zaps it.",
            "White's pieces are orange.",
        ),
        Theme::Plain => (
            "A Pawn's slash is a mirror. A hit on its letter's side, or behind, zaps it.",
            "White's are the capitals.",
        ),
    };
    let goal = "Zap the other King to win. After each of your moves, your King fires its laser.";
    Text::from_iter([goal, "", pieces, "", sides, "Press ? for the rules."])
}

fn draw_player(screen: &PlayScreen, canvas: &mut Canvas, row: Rect, side: Color) {
    let session = &screen.session;
    let clock = format!(" {}", session.clocks.text(side, screen.now));
    let [name, time] = Layout::horizontal([Fill(1), Length(clock.len() as u16)]).areas(row);
    let is_to_move = !session.is_over() && session.mover() == side;
    // Save room: a level already implies the engine.
    let player = session.player(side).replace("engine, ", "");
    let label = format!("{}{side}: {player}", if is_to_move { "> " } else { "  " });
    canvas.line(name, Line::styled(label, canvas.theme.side(side).bold()));
    let style = if is_to_move { Style::new().bold() } else { canvas.theme.dim() };
    canvas.line(time, Line::styled(clock, style));
}

/// The messages below the board: what has happened, and what to do next.
fn message_text(screen: &PlayScreen, preview: Option<&Ply>, theme: Theme) -> Text<'static> {
    let (session, bold) = (&screen.session, Style::new().bold());
    if let Some(question) = screen.question {
        return Text::styled(question.text(), theme.warning());
    }
    let warning = |text| (text, theme.warning());
    let mut messages = Vec::from_iter(session.save_error.iter().map(|e| warning(format!("{e}."))));
    messages.extend(screen.notice.clone().map(|notice| (notice, bold)));
    match (preview, session.plies().last()) {
        (Some(ply), _) => messages.push((describe::preview(session.game(), ply), Style::new())),
        (None, Some(last)) if messages.is_empty() => {
            messages.push((last.to_string(), theme.side(last.mover)))
        }
        _ => {}
    }
    messages.extend(session.king_warning().filter(|_| preview.is_none()).map(warning));
    let messages = messages.into_iter().map(|(text, style)| Span::styled(text + " ", style));
    let next = match (MenuItem::starting_with(screen.entry.text()), ending(session.record())) {
        (Some((name, _)), _) => Line::raw(format!("Press Enter for {name}, or type on.")),
        (None, Some(ending)) => Line::styled(ending, bold),
        (None, None) => Line::raw(next_step(screen, preview.is_some())),
    };
    Text::from(vec![Line::from_iter(messages), next])
}

fn next_step(screen: &PlayScreen, is_previewing: bool) -> String {
    let (session, text) = (&screen.session, screen.entry.text());
    let (mover, chosen) = (session.mover(), squares_named(screen.entry.stem()));
    let piece = chosen.first().and_then(|&at| Some((at, session.game().board().piece_at(at)?)));
    match (piece, chosen.get(1)) {
        _ if !session.awaits_human() => format!("The engine is thinking for {mover}."),
        _ if screen.search.is_some() => "Looking for a hint.".to_owned(),
        _ if is_previewing => {
            "Press Enter or click it again to play, or choose another.".to_owned()
        }
        (Some(_), Some(other)) if screen.entry.begins_move(text) => {
            format!("It swaps with {other}. From there, step to a marked square or turn.")
        }
        (Some((at, piece)), _) if screen.entry.begins_move(text) => {
            format!("{}. Choose a marked square, or a turn.", describe::piece(at, piece))
        }
        _ if text.len().is_multiple_of(2) && !screen.entry.begins_move(text) => {
            screen.why_not(text)
        }
        _ => format!("{mover} to move: click a piece, use the arrow keys, or type a move."),
    }
}

fn draw_prompt(screen: &PlayScreen, canvas: &mut Canvas, row: Rect) {
    if screen.question.is_some() {
        return canvas
            .choices(row, vec![("Y yes", Action::Answer(true)), ("N no", Action::Answer(false))]);
    }
    let entry = &screen.entry;
    let [typed, choices] = Layout::horizontal([Length(15), Fill(1)]).areas(row);
    let text = entry.whole().map_or_else(|| entry.text().to_owned(), |mv| mv.to_string());
    canvas.line(typed, Line::styled(format!("> {text}_"), Style::new().bold()));

    let turns = [("L left", "l"), ("U half turn", "u"), ("R right", "r")];
    let turns = turns.into_iter().filter(|(_, letter)| entry.offers(letter));
    let mut buttons: Vec<_> = turns.map(|(label, letter)| (label, Action::Turn(letter))).collect();
    buttons.extend(entry.offers(entry.stem()).then_some(("stay", Action::Stay)));
    buttons.extend((!entry.text().is_empty()).then_some(("Esc cancel", Action::Cancel)));
    buttons.extend(entry.whole().map(|_| ("Enter play", Action::Confirm)));
    canvas.choices(choices, buttons);
}
