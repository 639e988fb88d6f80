//! The draws by move count, which cut a forced zap short if it comes too late.

use leiserchess_board::Game;
use leiserchess_board::kernel::Ruleset;

/// The plies from the root at which the rules draw the game.
#[derive(Clone, Copy)]
pub(crate) struct DrawPlies {
    /// If nothing is zapped until then.
    without_zap: u16,
    /// Whatever is zapped.
    by_length: u16,
}

impl DrawPlies {
    pub(crate) const NEVER: Self = Self { without_zap: u16::MAX, by_length: u16::MAX };

    /// A limit that the game has reached already is left out, as its referee evidently plays on.
    pub(crate) fn of<R: Ruleset>(game: &Game) -> Self {
        let left = |limit: Option<usize>, played: usize| match limit {
            Some(limit) if played < limit => (limit - played) as u16,
            _ => u16::MAX,
        };
        let by_length = left(R::PLIES_TO_DRAW, game.moves().len());
        let by_quiet = left(Some(R::QUIET_PLIES_TO_DRAW), game.since_last_zap().len() - 1);
        Self { without_zap: by_quiet.min(by_length), by_length }
    }

    /// The ply of the draw, on a line that has had a zap since the root or has not. After one the
    /// count starts again, and no search gets as far as its end.
    #[inline(always)]
    pub(super) fn on_line(self, has_zap: bool) -> u32 {
        if has_zap { self.by_length } else { self.without_zap }.into()
    }
}

#[test]
fn each_limit_counts_from_its_own_start() {
    use leiserchess_board::Edition;
    use leiserchess_board::kernel::{Y2013, Y2016};

    // White's first move zaps the Pawn, and then both Kings turn on the spot.
    let after = |edition: Edition, turns: usize| {
        let mut game = Game::from_fen(edition.into(), "ss7/8/8/7nw/8/8/8/6NN1 W").unwrap();
        game.play_text(&format!("g0h0 {}", "a7U h0U ".repeat(turns))).unwrap();
        game
    };
    let both = |plies: DrawPlies| [false, true].map(|has_zap| plies.on_line(has_zap));
    assert_eq!(both(DrawPlies::of::<Y2013>(&after(Edition::Y2013, 5))), [190, 65_535]);
    assert_eq!(both(DrawPlies::of::<Y2016>(&after(Edition::Y2016, 5))), [190, 789]);
    assert_eq!(both(DrawPlies::of::<Y2016>(&after(Edition::Y2016, 398))), [3, 3]);
    assert_eq!(both(DrawPlies::of::<Y2016>(&after(Edition::Y2016, 400))), [65_535; 2]);
}
