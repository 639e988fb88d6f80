//! Drawing the review screen.

use leiserchess_engine::board::Color;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::graph;
use super::state::{Action, ReviewScreen};
use crate::analysis::annotation::without_review;
use crate::analysis::move_analysis::{Judgement, MoveAnalysis};
use crate::analysis::session::AnalysisSession;
use crate::diagram::scene::Scene;
use crate::format::spaced;
use crate::game::describe;
use crate::game::session::ending;
use crate::screens::canvas::{self, Panes};
use crate::screens::screen::View;
use crate::screens::theme::Theme;

type Canvas<'a> = canvas::Canvas<'a, Action>;

const CONTROLS: &str = "\
    Step with the arrow keys, Home, End or the wheel, or click a move or the graph. N and P find \
    the next and previous mistake, and B shows the engine's choice. G changes the game, and Tab \
    analyses. Scores are in Pawns, plus for White.";

impl View for ReviewScreen {
    fn draw(&self, canvas: &mut Canvas) {
        let session = &self.session;
        if self.shows_rules {
            return canvas.rules(session.game.start().rules(), CONTROLS, Action::ToggleRules);
        }
        let Panes { board, panel, footer } = canvas.panes();
        let shown =
            self.alternative.as_ref().or(session.current().map(|index| &session.plies[index]));
        let scene = shown.map_or_else(|| Scene::at_rest(session.game.board(), None), Scene::firing);
        canvas.board(board, &scene, self.is_flipped);
        draw_panel(session, canvas, panel);

        let [messages, buttons] = Layout::vertical([Fill(1), Length(1)]).areas(footer);
        canvas.paragraph(messages, commentary(self, canvas.theme));
        let mut all = vec![
            ("<", Action::Step(-1)),
            (">", Action::Step(1)),
            ("n mistake", Action::FindMistake(true)),
            ("b best", Action::ToggleBest),
            ("a analyse", Action::Analyse),
            ("f flip", Action::Flip),
            ("? help", Action::ToggleRules),
            ("q quit", Action::Quit),
        ];
        if session.game_count() > 1 {
            all.insert(4, ("g game", Action::SwitchGame(1)));
        }
        canvas.buttons(buttons, all);
    }
}

/// At most `width` characters. It keeps the end, which is where engines' names differ.
fn shorten(name: &str, width: usize) -> String {
    let letters = Vec::from_iter(name.chars());
    if letters.len() <= width {
        return name.to_owned();
    }
    let kept = width.saturating_sub(2);
    let (start, end) = (&letters[..kept / 3], &letters[letters.len() - (kept - kept / 3)..]);
    format!("{}..{}", String::from_iter(start), String::from_iter(end))
}

fn draw_panel(session: &AnalysisSession, canvas: &mut Canvas, panel: Rect) {
    let rows = Layout::vertical([Length(1), Length(1), Length(1), Fill(1), Length(1), Length(5)]);
    let [title, white, black, moves, caption, chart] = rows.areas(panel);
    let (open, theme) = (session.open_game(), canvas.theme);
    let (record, edition) = (&open.record, session.game.start().rules().edition);
    let heading = format!("Game {}, {edition} rules, {}", open.number, record.result());
    canvas.line(title, Line::styled(heading, theme.dim()));
    for (row, side) in [(white, Color::White), (black, Color::Black)] {
        let (label, name) = (format!("{side}: "), record.tag(&side.to_string()).unwrap_or("?"));
        let name = shorten(name, usize::from(row.width).saturating_sub(label.len()));
        canvas.line(row, Line::styled(label + &name, theme.side(side).bold()));
    }

    canvas.move_list(moves, record, session.current(), &|index| {
        let judgement = open.judgement(index);
        let label = session.plies[index].label() + judgement.map_or("", Judgement::symbol);
        (Line::styled(label, style_of(judgement, theme)), Some(Action::GoTo(index + 1)))
    });
    let (analysed, count) = (open.analyses.iter().flatten().count(), open.analyses.len());
    let progress = match analysed < count {
        true => format!("Judged {analysed} of {count} moves"),
        false => "White's chance of winning".to_owned(),
    };
    canvas.line(caption, Line::styled(progress, theme.dim()));
    graph::draw(canvas, chart, session);
}

fn style_of(judgement: Option<Judgement>, theme: Theme) -> Style {
    match judgement {
        None => Style::new(),
        Some(Judgement::Inaccuracy) => theme.fg(38),
        Some(Judgement::Mistake) => theme.fg(178),
        Some(Judgement::Blunder) => theme.warning(),
    }
}

fn commentary(screen: &ReviewScreen, theme: Theme) -> Text<'static> {
    let session = &screen.session;
    let (record, bold) = (&session.open_game().record, Style::new().bold());
    let mut lines = Vec::from_iter(screen.notice.map(|notice| Line::styled(notice, bold)));
    let Some(index) = session.current() else {
        lines.push("The start. Step through the game with the arrow keys.".into());
        return lines.into();
    };
    let ply = &session.plies[index];
    lines.push(match &screen.alternative {
        Some(best) => {
            let victims = best.victims_in_words().unwrap_or_else(|| "nothing".to_owned());
            let text = format!("The board shows the engine's {}, which zaps {victims}.", best.mv);
            Line::styled(text, bold)
        }
        None => {
            Line::styled(format!("{}. {ply}", record.move_number(index).0), theme.side(ply.mover))
        }
    });
    match session.analysis() {
        None => lines.push(Line::styled("The engine is thinking.", theme.dim())),
        Some(analysis) => {
            lines.push(score_line(analysis, analysis.line[0] == ply.mv, theme));
            let line = format!("Best at depth {}: {}", analysis.depth, spaced(&analysis.line));
            lines.push(Line::styled(line, theme.dim()));
        }
    }
    let ending = ending(record).filter(|_| index + 1 == session.plies.len());
    lines.extend(ending.map(|ending| Line::styled(ending, bold)));
    let notes =
        record.notes(index).iter().filter_map(without_review).filter_map(|it| describe::note(&it));
    lines.push(Line::styled(Vec::from_iter(notes).join(" "), theme.dim()));
    lines.into()
}

fn score_line(analysis: &MoveAnalysis, is_engines_choice: bool, theme: Theme) -> Line<'static> {
    let comment = match analysis.advice() {
        Some(advice) => format!("{advice} Press B to see it."),
        None if is_engines_choice => "The engine's choice too.".to_owned(),
        None => format!("The engine would play {} ({}).", analysis.line[0], analysis.best),
    };
    let score = Span::raw(format!("Now {}. ", analysis.played.with_chance(analysis.model)));
    Line::from(vec![score, Span::styled(comment, style_of(analysis.judgement, theme))])
}
