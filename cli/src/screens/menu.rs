//! The words that can be typed or clicked on the full screen.

use leiserchess_session::view::Activity;
use leiserchess_session::{BOARD_COMMANDS, Form, PLAY_COMMANDS};

#[derive(Clone, Copy)]
pub(super) enum Item {
    Command(&'static Form),
    Flip,
    Page(Page),
}

/// A text that fills the window until the next key.
#[derive(Clone, Copy)]
pub(super) enum Page {
    Rules,
    BoardHelp,
    Lines,
}

/// The first item of `activity` whose name begins with `start`, and that name.
pub(super) fn starting_with(activity: &Activity, start: &str) -> Option<(&'static str, Item)> {
    let mut items = vec![("flip", Item::Flip), ("rules", Item::Page(Page::Rules))];
    let command = |(name, form): &'static (&str, Form)| (*name, Item::Command(form));
    match activity {
        Activity::Board(_) => {
            items.extend(BOARD_COMMANDS.iter().map(command));
            items.extend([
                ("lines", Item::Page(Page::Lines)),
                ("help", Item::Page(Page::BoardHelp)),
            ]);
        }
        _ => {
            items.extend(PLAY_COMMANDS.iter().map(command));
            items.push(("help", Item::Page(Page::Rules)));
        }
    }
    items.into_iter().find(|(name, _)| !start.is_empty() && name.starts_with(start))
}
