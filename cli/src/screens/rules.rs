//! The rules screen.

use leiserchess_engine::board::{Game, Rules, Square};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Text;

use super::board;
use super::board_layout::BoardLayout;
use super::canvas::Canvas;
use super::theme::Theme;
use crate::diagram::scene::{Highlight, Scene};
use crate::game::describe;
use crate::game::ply::Ply;

/// The position and move of the picture, which shows a0 to c2. White's shot is reflected by one
/// Pawn and zaps another.
const EXAMPLE: (&str, &str) = ("7nn/8/8/8/8/2ne5/8/NN1NW5 W", "a0R");

impl<Action> Canvas<'_, Action> {
    /// Fills the window with the rules, above a paragraph on the `controls`. A click does `close`.
    pub(crate) fn rules(&mut self, rules: Rules, controls: &str, close: Action) {
        let page = self.page(&format!("Leiserchess, the rules of {}", rules.edition), close);
        let [body, help] = Layout::vertical([Fill(1), Length(3)]).areas(page);
        let [text, aside] = Layout::horizontal([Fill(1), Length(18)]).spacing(2).areas(body);
        let [picture, caption] = Layout::vertical([Length(6), Fill(1)]).spacing(1).areas(aside);

        let spaced = describe::rules(rules).into_iter().flat_map(|rule| [String::new(), rule]);
        self.paragraph(text, Text::from_iter(spaced));
        self.example(picture);
        let legend = match self.theme {
            Theme::Colour => {
                "The King fires the way its arrows point. A Pawn's bright slope is its mirror; its \
                 two flat sides are its back."
            }
            Theme::Plain => {
                "K> is a King that fires right. In /P the slash is the mirror, and the letter is \
                 the back. Capitals are White's."
            }
        };
        self.paragraph(caption, Text::styled(legend, self.theme.dim()));
        self.paragraph(help, controls);
    }

    /// Draws the example: a whole board goes to a scratch buffer, and one corner is copied.
    fn example(&mut self, area: Rect) {
        let game = Game::from_fen(Rules::default(), EXAMPLE.0).expect("the example is valid");
        let mv = EXAMPLE.1.parse().expect("the example's move is one");
        let mut scene = Scene::firing(&Ply::preview(&game, mv).expect("and it is legal"));
        scene.highlights.retain(|&(_, highlight)| highlight == Highlight::Zapped);

        let (width, height) = BoardLayout::size(2);
        let whole = Rect::new(0, 0, width, height);
        let mut scratch = Buffer::empty(whole);
        board::draw(&mut scratch, self.theme, whole, &scene, false);
        let corner =
            BoardLayout::new(whole, false).place(Square::new(0, 2).expect("a2 is a square"));
        let source = Rect { x: corner.x, y: corner.y, ..area };
        for (from, to) in source.positions().zip(area.positions()) {
            self.buffer[to] = scratch[from].clone();
        }
    }
}
