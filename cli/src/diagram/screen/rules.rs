//! The rules screen.

use leiserchess_engine::board::{Game, Rules, Square};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Span, Text};

use super::board::Grid;
use super::{Canvas, Look};
use crate::diagram::ply::Ply;
use crate::diagram::scene::{Mark, Scene};
use crate::diagram::words;

/// In the corner from a0 to c2, White's `a0R` fires off one Pawn's mirror into another's back.
const EXAMPLE: (&str, &str) = ("7nn/8/8/8/8/2ne5/8/NN1NW5 W", "a0R");

impl<Action> Canvas<'_, Action> {
    /// Fills the window with the rules, above a paragraph on the `controls`. A click does `close`.
    pub(crate) fn rules(&mut self, rules: Rules, controls: &str, close: Action) {
        let rows = Layout::vertical([Length(1), Fill(1), Length(4)]);
        let [title, body, help] = rows.areas(self.centred((80, 24)));
        let [text, aside] = Layout::horizontal([Fill(1), Length(18)]).spacing(2).areas(body);
        let [picture, caption] = Layout::vertical([Length(6), Fill(1)]).spacing(1).areas(aside);

        let heading = format!("Leiserchess, the rules of {}", rules.edition);
        self.line(title, Span::styled(heading, Style::new().bold()));
        let paragraphs = words::rules(rules).into_iter();
        self.paragraph(
            text,
            Text::from_iter(paragraphs.flat_map(|paragraph| [String::new(), paragraph])),
        );
        self.example(picture);
        let legend = match self.look {
            Look::Colour => {
                "The King fires the way its arrows point. A Pawn's bright slope is its mirror; its \
                 two flat sides are its back."
            }
            Look::Plain => {
                "K> is a King that fires right. In /P the slash is the mirror, and the letter is \
                 the back. Capitals are White's."
            }
        };
        self.paragraph(caption, Text::styled(legend, self.look.quiet()));
        self.paragraph(help, controls);
        self.line(
            title,
            Span::styled("Any key goes back.", self.look.quiet()).into_right_aligned_line(),
        );
        self.on_click(self.buffer.area, close);
    }

    /// Drawn as a whole board, of which one corner is copied.
    fn example(&mut self, area: Rect) {
        let game = Game::from_fen(Rules::default(), EXAMPLE.0).expect("the example is valid");
        let made = EXAMPLE.1.parse().expect("the example's move is one");
        let mut scene = Scene::firing(&Ply::preview(&game, made).expect("and it is legal"));
        scene.marks.retain(|&(_, mark)| mark == Mark::Zapped);

        let (width, height) = Grid::size(2);
        let whole = Rect::new(0, 0, width, height);
        let mut board = Buffer::empty(whole);
        Canvas::<()>::new(&mut board, self.look).board(whole, &scene, false);
        let corner = Grid::new(whole, false).place(Square::new(0, 2).expect("a2 is a square"));
        let source = Rect { x: corner.x, y: corner.y, ..area };
        for (from, to) in source.positions().zip(area.positions()) {
            self.buffer[to] = board[from].clone();
        }
    }
}
