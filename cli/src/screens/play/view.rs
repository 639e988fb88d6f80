//! Drawing the play screen.

use leiserchess_engine::board::Color;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::controls::{Action, MenuItem};
use super::state::PlayScreen;
use crate::diagram::scene::Scene;
use crate::game::describe;
use crate::game::ply::Ply;
use crate::game::session::ending;
use crate::screens::canvas::{self, Panes};
use crate::screens::move_input::Pick;
use crate::screens::screen::View;
use crate::screens::theme::Theme;

type Canvas<'a> = canvas::Canvas<'a, Action>;

const CONTROLS: &str = "\
    Click a piece, then a square or a turn, and again to confirm. Or use the arrow keys and Enter, \
    with L, U or R to turn. Or type the move or a command, and Enter. Esc lets go. < and > look \
    back. Tab opens the analysis board.";
const LOOKING_BACK: &str = "This is an earlier position. End or Esc shows the present one.";

impl View for PlayScreen {
    fn draw(&self, canvas: &mut Canvas) {
        if self.shows_rules {
            return canvas.rules(self.session.game().start().rules(), CONTROLS, Action::CloseRules);
        }
        let Panes { board, panel, footer } = canvas.panes();
        let preview = self.input.preview(self.session.game());
        canvas.board(board, &scene(self), self.input.is_flipped);
        canvas.on_squares(board, self.input.is_flipped, |square| Pick::Square(square).into());
        draw_panel(self, canvas, panel);

        let rows = Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]);
        let [engine, messages, prompt, commands] = rows.areas(footer);
        if let Some(info) = self.info.as_ref().filter(|_| self.session.shows_opinion) {
            canvas.line(engine, Line::styled(format!("Engine: {info}"), canvas.theme.dim()));
        }
        canvas.paragraph(messages, message_text(self, preview.as_ref(), canvas.theme));
        draw_prompt(self, canvas, prompt);
        let menu = MenuItem::ALL.map(|(name, item)| (name, Action::Menu(item)));
        canvas.buttons(commands, menu.into());
    }
}

fn scene(screen: &PlayScreen) -> Scene {
    let (session, input) = (&screen.session, &screen.input);
    let (game, last) = (session.game(), session.plies_in_view().last());
    if session.is_looking_back() {
        return Scene::at_rest(session.game_in_view().board(), last);
    }
    let shows_shot =
        game.position().is_none() || (screen.is_flashing() && input.entry.stem().is_empty());
    let shot = last.filter(|_| shows_shot).map(Scene::firing);
    input.scene(game, shot.unwrap_or_else(|| Scene::at_rest(game.board(), last)))
}

fn draw_panel(screen: &PlayScreen, canvas: &mut Canvas, panel: Rect) {
    let row = Length(1);
    let rows = Layout::vertical([row, row, row, Fill(1), row, row, row]);
    let [title, far, _, middle, _, near, steps] = rows.areas(panel);
    let (record, plies) = (screen.session.record(), screen.session.plies());
    let heading = format!("Leiserchess {}", record.game().start().rules().edition);
    canvas.line(title, Line::styled(heading, canvas.theme.dim()));
    let near_side = if screen.input.is_flipped { Color::Black } else { Color::White };
    draw_player(screen, canvas, far, !near_side);
    draw_player(screen, canvas, near, near_side);

    let is_early = plies.len() <= 2 && screen.session.resigner().is_some();
    let [moves, help] =
        Layout::vertical([Fill(1), Length(if is_early { 10 } else { 0 })]).areas(middle);
    canvas.paragraph(help, quick_help(canvas.theme));
    let current = screen.session.plies_in_view().len().checked_sub(1);
    let entry = |index: usize| (plies[index].label().into(), Some(Action::LookAt(index + 1)));
    canvas.move_list(moves, record, current, &entry);
    if !plies.is_empty() {
        let all = [("|<", isize::MIN), ("<", -1), (">", 1), (">|", isize::MAX)];
        canvas.buttons(steps, all.map(|(label, by)| (label, Action::Look(by))).into());
    }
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
    match (preview, session.plies_in_view().last()) {
        (Some(ply), _) => messages.push((describe::preview(session.game(), ply), Style::new())),
        (None, Some(last)) if messages.is_empty() => {
            messages.push((last.to_string(), theme.side(last.mover)))
        }
        _ => {}
    }
    let shows_present = preview.is_none() && !session.is_looking_back();
    messages.extend(session.king_warning().filter(|_| shows_present).map(warning));
    let messages = messages.into_iter().map(|(text, style)| Span::styled(text + " ", style));
    let next = match (MenuItem::starting_with(screen.input.entry.text()), ending(session.record()))
    {
        (Some((name, _)), _) => Line::raw(format!("Press Enter for {name}, or type on.")),
        _ if session.is_looking_back() => Line::styled(LOOKING_BACK, bold),
        (None, Some(ending)) => Line::styled(ending, bold),
        (None, None) => Line::raw(next_step(screen)),
    };
    Text::from(vec![Line::from_iter(messages), next])
}

fn next_step(screen: &PlayScreen) -> String {
    let (session, mover) = (&screen.session, screen.session.mover());
    match screen.input.next_step(session.game()) {
        _ if !session.awaits_human() => format!("The engine is thinking for {mover}."),
        _ if screen.search.is_some() => "Looking for a hint.".to_owned(),
        Some(step) => step,
        None => format!("{mover} to move: click a piece, use the arrow keys, or type a move."),
    }
}

fn draw_prompt(screen: &PlayScreen, canvas: &mut Canvas, row: Rect) {
    if screen.question.is_some() {
        return canvas
            .choices(row, vec![("Y yes", Action::Answer(true)), ("N no", Action::Answer(false))]);
    }
    screen.input.draw_prompt(canvas, row);
}
