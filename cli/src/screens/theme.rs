//! Whether the screens are drawn in colour or in plain ASCII, and their colours.

use std::env;
use std::io::{self, IsTerminal};

use leiserchess_engine::board::Color as Side;
use leiserchess_session::Judgement;
use ratatui::style::{Color, Style};

use crate::diagram::text::side_colour;

/// The background of a chosen square, and of the buttons that go with it.
pub(super) const CHOSEN: u8 = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Theme {
    /// 256 colours and block characters.
    Colour,
    /// ASCII, with nothing that depends on colour.
    Plain,
}

impl Theme {
    /// Text in one of the 256 colours, if the theme has colours.
    pub(crate) fn fg(self, index: u8) -> Style {
        match self {
            Self::Colour => Style::new().fg(Color::Indexed(index)),
            Self::Plain => Style::new(),
        }
    }

    pub(crate) fn side(self, side: Side) -> Style {
        self.fg(side_colour(side))
    }

    pub(crate) fn dim(self) -> Style {
        self.fg(245)
    }

    pub(crate) fn warning(self) -> Style {
        self.fg(203).bold()
    }

    /// The style that shows a review's judgement of a move.
    pub(crate) fn judged(self, judgement: Option<Judgement>) -> Style {
        match judgement {
            None => Style::new(),
            Some(Judgement::Inaccuracy) => self.fg(38),
            Some(Judgement::Mistake) => self.fg(178),
            Some(Judgement::Blunder) => self.warning(),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Display")]
pub(crate) struct DisplayArgs {
    /// Work line by line, as when not on a terminal; for screen readers
    #[arg(long)]
    lines: bool,

    /// Draw with plain ASCII and no colour, as under NO_COLOR
    #[arg(long)]
    ascii: bool,
}

impl DisplayArgs {
    /// The theme that the flags and the terminal call for, or `None` for line mode.
    pub(crate) fn theme(&self) -> Option<Theme> {
        let setting = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let kind = setting("TERM").unwrap_or_default();
        if self.lines || kind == "dumb" || !io::stdin().is_terminal() || !io::stdout().is_terminal()
        {
            return None;
        }
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting);
        let lacks_blocks = kind == "linux"
            || kind.starts_with("vt")
            || locale.is_some_and(|locale| !locale.to_lowercase().contains("utf"));
        let is_plain = self.ascii || lacks_blocks || setting("NO_COLOR").is_some();
        Some(if is_plain { Theme::Plain } else { Theme::Colour })
    }
}
