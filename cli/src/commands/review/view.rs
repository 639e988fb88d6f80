//! Drawing the review screen.

use leiserchess_engine::board::Color;
use leiserchess_engine::board::pgn::Note;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::annotate::is_opinion;
use super::app::{Action, App};
use super::graph;
use super::opinion::{Fault, Opinion};
use crate::commands::play::session::ending;
use crate::diagram::scene::Scene;
use crate::diagram::screen::{self, Look, MoveList, Panes};
use crate::output::spaced;

type Canvas<'a> = screen::Canvas<'a, Action>;

const CONTROLS: &str = "\n\
    Step with the arrow keys, Home, End or the wheel, or click a move or the graph. N and P find \
    the next and previous mistake, B shows the engine's choice, and Page Down and Page Up change \
    the game. Scores are in Pawns, plus for White.";

pub(super) fn draw(app: &App, canvas: &mut Canvas) {
    if app.shows_rules {
        return canvas.rules(app.game.start().rules(), CONTROLS, Action::ToggleRules);
    }
    let Panes { board, panel, foot } = canvas.panes();
    let shown = app.alternative.as_ref().or(app.current().map(|index| &app.plies[index]));
    let scene = shown.map_or_else(|| Scene::at_rest(app.game.board(), None), Scene::firing);
    canvas.board(board, &scene, app.is_flipped);
    draw_panel(app, canvas, panel);

    let [messages, buttons] = Layout::vertical([Fill(1), Length(1)]).areas(foot);
    canvas.paragraph(messages, commentary(app, canvas.look));
    let mut all = vec![
        ("<", Action::Step(-1)),
        (">", Action::Step(1)),
        ("n next mistake", Action::FindFault(true)),
        ("b best", Action::ToggleBest),
        ("f flip", Action::Flip),
        ("? help", Action::ToggleRules),
        ("q quit", Action::Quit),
    ];
    if app.studies.len() > 1 {
        all.insert(4, ("g next game", Action::SwitchGame(1)));
    }
    canvas.buttons(buttons, all);
}

fn draw_panel(app: &App, canvas: &mut Canvas, panel: Rect) {
    let rows = Layout::vertical([Length(1), Length(1), Length(1), Fill(1), Length(1), Length(5)]);
    let [title, white, black, moves, caption, chart] = rows.areas(panel);
    let (study, look) = (app.study(), canvas.look);
    let (record, edition) = (&study.record, app.game.start().rules().edition);
    let heading = format!("Game {}, {edition} rules, {}", study.number, record.result());
    canvas.line(title, Line::styled(heading, look.quiet()));
    for (row, side) in [(white, Color::White), (black, Color::Black)] {
        let name = record.tag(&side.to_string()).unwrap_or("?");
        canvas.line(row, Line::styled(format!("{side}: {name}"), look.side(side).bold()));
    }

    MoveList { record, current: app.current() }.draw(canvas, moves, |index| {
        let fault = study.opinions[index].as_ref().and_then(|opinion| opinion.fault);
        let label = app.plies[index].label() + fault.map_or("", Fault::symbol);
        (Line::styled(label, style_of(fault, look)), Some(Action::GoTo(index + 1)))
    });
    let (judged, count) = (study.opinions.iter().flatten().count(), study.opinions.len());
    let progress = match judged < count {
        true => format!("Judged {judged} of {count} moves"),
        false => "Advantage (up for White)".to_owned(),
    };
    canvas.line(caption, Line::styled(progress, look.quiet()));
    graph::draw(canvas, chart, &study.opinions, app.current());
}

fn style_of(fault: Option<Fault>, look: Look) -> Style {
    match fault {
        None => Style::new(),
        Some(Fault::Inaccuracy) => look.ink(38),
        Some(Fault::Mistake) => look.ink(178),
        Some(Fault::Blunder) => look.alarm(),
    }
}

fn commentary(app: &App, look: Look) -> Text<'static> {
    let (record, bold) = (&app.study().record, Style::new().bold());
    let mut lines = Vec::from_iter(app.notice.map(|notice| Line::styled(notice, bold)));
    let Some(index) = app.current() else {
        lines.push("The start. Step through the game with the arrow keys.".into());
        return lines.into();
    };
    let ply = &app.plies[index];
    lines.push(match &app.alternative {
        Some(best) => {
            let victims = best.victims_in_words().unwrap_or_else(|| "nothing".to_owned());
            Line::styled(
                format!("The board shows the engine's {}, which zaps {victims}.", best.made),
                bold,
            )
        }
        None => {
            Line::styled(format!("{}. {ply}", record.move_number(index).0), look.side(ply.mover))
        }
    });
    match app.opinion() {
        None => lines.push(Line::styled("The engine is thinking.", look.quiet())),
        Some(opinion) => {
            lines.push(verdict(opinion, opinion.line[0] == ply.made, look));
            let line = format!("Best at depth {}: {}", opinion.depth, spaced(&opinion.line));
            lines.push(Line::styled(line, look.quiet()));
        }
    }
    let ending = ending(record).filter(|_| index + 1 == app.plies.len());
    lines.extend(ending.map(|ending| Line::styled(ending, bold)));
    let notes: Vec<&Note> = record.notes(index).iter().filter(|note| !is_opinion(note)).collect();
    lines.push(Line::styled(spaced(&notes), look.quiet()));
    lines.into()
}

fn verdict(opinion: &Opinion, is_engines_choice: bool, look: Look) -> Line<'static> {
    let judgement = match opinion.criticism() {
        Some(criticism) => format!("{criticism} Press B to see it."),
        None if is_engines_choice => "The engine's choice too.".to_owned(),
        None => format!("The engine would play {} ({}).", opinion.line[0], opinion.best),
    };
    let score = Span::raw(format!("Now {}. ", opinion.played));
    Line::from(vec![score, Span::styled(judgement, style_of(opinion.fault, look))])
}
