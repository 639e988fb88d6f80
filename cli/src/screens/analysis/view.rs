//! Drawing the analysis screen.

use leiserchess_engine::board::pgn::NodeId;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::controls::{Action, HELP, MenuItem};
use super::state::{AnalysisScreen, Mode};
use super::tree_list;
use crate::analysis::board::{AnalysisBoard, Command};
use crate::diagram::scene::Scene;
use crate::game::describe;
use crate::screens::canvas::{self, Panes};
use crate::screens::move_input::Pick;
use crate::screens::screen::View;
use crate::screens::theme::Theme;

type Canvas<'a> = canvas::Canvas<'a, Action>;

/// The most lines of the engine's in the panel. The page of lines has them all.
const PANEL_LINES: usize = 6;
const FIRST_STEPS: &str = "Move for both sides, and the engine shows its best lines above.\n\n\
    Step back and play another move to begin a variation.";

impl View for AnalysisScreen {
    fn draw(&self, canvas: &mut Canvas) {
        let rules = self.board.game().start().rules();
        match &self.mode {
            Mode::Editor(editor) => canvas.screen(&**editor, Action::Editor),
            Mode::Game(game) => canvas.screen(&**game, Action::Game),
            Mode::Rules => canvas.rules(rules, "", Action::Close),
            Mode::Help => {
                let rows = HELP.map(|(keys, effect)| format!("{keys:<19}{effect}"));
                draw_page(canvas, "The analysis board", rows.into());
            }
            Mode::Lines => {
                let mut rows = vec![engine_status(self)];
                rows.extend(self.board.engine.in_words(self.board.game()));
                rows.push(String::new());
                rows.extend(self.board.tree().notes(self.board.tree().at()));
                draw_page(canvas, &self.board.tree().heading(), rows);
            }
            _ => draw_board(self, canvas),
        }
    }
}

fn draw_page(canvas: &mut Canvas, heading: &str, rows: Vec<String>) {
    let body = canvas.page(heading, Action::Close);
    let [_, body] = Layout::vertical([Length(1), Fill(1)]).areas(body);
    canvas.indented_paragraph(body, Text::from_iter(rows));
}

fn draw_board(screen: &AnalysisScreen, canvas: &mut Canvas) {
    let (game, tree) = (screen.board.game(), screen.board.tree());
    let Panes { board, panel, footer } = canvas.panes();
    let last = tree.ply(tree.at());
    let at_rest = match &last {
        Some(last) if game.position().is_none() => Scene::firing(last),
        _ => Scene::at_rest(game.board(), last.as_ref()),
    };
    canvas.board(board, &screen.input.scene(game, at_rest), screen.input.is_flipped);
    canvas.on_squares(board, screen.input.is_flipped, |square| Pick::Square(square).into());
    draw_panel(screen, canvas, panel);

    let rows = Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]);
    let [fen, messages, prompt, commands] = rows.areas(footer);
    canvas.line(fen, Line::styled(format!("FEN {}", game.fen_with_ko()), canvas.theme.dim()));
    canvas.paragraph(messages, message_text(screen, canvas.theme));
    match &screen.mode {
        Mode::Asking(_, field) => {
            field.draw(canvas, prompt);
            let all = vec![("Enter ok", Action::Answer(true)), ("Esc cancel", Action::Close)];
            canvas.choices(commands, all);
        }
        Mode::Quitting => {
            let (yes, no) = (("Y yes", Action::Answer(true)), ("N no", Action::Answer(false)));
            canvas.choices(prompt, vec![yes, no, ("Esc stay", Action::Close)]);
        }
        _ => {
            screen.input.draw_prompt(canvas, prompt);
            if screen.input.entry.text().is_empty() {
                let tip = match screen.input.cursor {
                    Some(_) => "The arrows choose a square. < and > step through the game.",
                    None => "< > step, [ ] alternatives, Space plays the best",
                };
                canvas
                    .line(prompt, Span::styled(tip, canvas.theme.dim()).into_right_aligned_line());
            }
            canvas.buttons(
                commands,
                menu("promote delete comment undo edit fen play save help quit"),
            );
        }
    }
}

fn menu(names: &str) -> Vec<(&str, Action)> {
    let items = names.split(' ').filter_map(MenuItem::starting_with);
    items.map(|(name, item)| (name, Action::Menu(item))).collect()
}

fn draw_panel(screen: &AnalysisScreen, canvas: &mut Canvas, panel: Rect) {
    let (board, tree, row) = (&screen.board, screen.board.tree(), Length(1));
    let count = board.engine.line_count().min(PANEL_LINES) as u16;
    let rows = Layout::vertical([row, row, Length(count), row, Fill(1), row]);
    let [title, status, lines, _, moves, buttons] = rows.areas(panel);

    let heading = format!("Game {}, {} rules", tree.number, board.game().start().rules().edition);
    canvas.line(title, Line::styled(heading, canvas.theme.dim()));
    if board.has_other_games() {
        canvas.buttons(Rect { x: title.right() - 6, width: 6, ..title }, menu("game"));
    }
    let mover = canvas.theme.side(board.game().board().mover());
    canvas.line(status, Line::styled(engine_status(screen), mover.bold()));
    for ((line, rank), row) in board.engine.lines().iter().zip(1..).zip(lines.rows()) {
        let mut text = line.score.to_string();
        for mv in line.moves.iter().map(|mv| format!(" {mv}")) {
            if text.len() + mv.len() > row.width.into() {
                break;
            }
            text += &mv;
        }
        canvas.line(row, text);
        canvas.on_click(row, Action::Best(rank));
    }

    match tree.moves().children(NodeId::ROOT) {
        [] => canvas.paragraph(moves, Text::styled(FIRST_STEPS, canvas.theme.dim())),
        _ => tree_list::draw(canvas, moves, tree),
    }
    let steps = [("<", Command::Back), (">", Command::Next)];
    let steps = steps.map(|(label, command)| (label, Action::Menu(MenuItem::Board(command))));
    canvas.buttons(buttons, [steps.into(), menu("lines flip")].concat());
}

fn engine_status(screen: &AnalysisScreen) -> String {
    let (game, engine) = (screen.board.game(), &screen.board.engine);
    match (game.outcome(), engine.lines().first()) {
        (Some(outcome), _) => format!("The game is over, {}", outcome.result()),
        (None, Some(best)) => {
            let chance = best.score.percent(engine.model(game));
            format!("Depth {}, White {chance}", engine.depth)
        }
        (None, None) if screen.is_thinking => "Thinking".to_owned(),
        (None, None) => "The engine is off".to_owned(),
    }
}

/// The messages below the board: what has happened, and then the best line or what to do next.
fn message_text(screen: &AnalysisScreen, theme: Theme) -> Text<'static> {
    let (board, game, bold) = (&screen.board, screen.board.game(), Style::new().bold());
    let notice = match (&screen.notice, board.save_error()) {
        (Err(why), _) => Some(Span::styled(format!("{why} "), theme.warning())),
        (_, Some(error)) => Some(Span::styled(format!("{error}. "), theme.warning())),
        (Ok(text), None) => (!text.is_empty()).then(|| Span::styled(format!("{text} "), bold)),
    };
    if let Some(question) = question(board, &screen.mode) {
        return notice.into_iter().map(Line::from).chain([Line::styled(question, bold)]).collect();
    }
    let first = match (notice, screen.input.preview(game)) {
        (Some(notice), _) => notice.into(),
        (None, Some(ply)) => describe::preview(game, &ply).into(),
        (None, None) => position_in_words(board, theme),
    };
    let named = MenuItem::starting_with(screen.input.entry.text());
    let next = named.map(|(name, _)| format!("Press Enter for {name}, or type on."));
    let next = next.or_else(|| screen.input.next_step(game)).map(Line::raw);
    let best = board.engine.in_words(game).into_iter().next();
    let best = best.map(|best| Line::styled(format!("Line {best}"), theme.dim()));
    [first].into_iter().chain(next.or(best)).collect()
}

fn position_in_words(board: &AnalysisBoard, theme: Theme) -> Line<'static> {
    let tree = board.tree();
    let last = match tree.ply(tree.at()) {
        Some(ply) => Span::styled(ply.to_string(), theme.side(ply.mover)),
        None => Span::raw(tree.heading()),
    };
    let rest = [vec![board.status()], tree.notes(tree.at())].concat();
    Line::from(vec![last, format!(" {}", rest.join(" ")).into()])
}

fn question(board: &AnalysisBoard, mode: &Mode) -> Option<String> {
    let text = match mode {
        Mode::Quitting => format!("Save your changes in {}?", board.file()?.display()),
        Mode::Asking(MenuItem::Play, _) => format!(
            "You take {}. Type the engine's level, from 1 to 8, or just Enter for {}.",
            board.game().board().mover(),
            board.level
        ),
        Mode::Asking(MenuItem::Board(command), _) => match command {
            Command::Comment => "Type the comment. The Delete key clears it.",
            Command::Fen => "Type or paste a FEN. To copy the one above, hold Shift and select it.",
            Command::Save => "Type the name of a PGN file. The games that it holds will stay.",
            _ => "Type its number.",
        }
        .to_owned(),
        _ => return None,
    };
    Some(text)
}
