//! Fitting text into a width, without reading a font.

use crate::text::printable;

/// What plotters divides a font's size by, to get the SVG's `font-size`.
const SIZE_PER_EM: f64 = 1.24;

/// A letter's width in ems. It suits DejaVu Sans, which is wider than Arial and Helvetica.
fn ems(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | 'I' | 'J' | '\'' => 0.3,
        ' ' | '.' | ',' | ':' | ';' | '/' | '|' => 0.33,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' | '!' => 0.41,
        'c' | 's' | 'z' | '_' | '–' => 0.55,
        'm' | 'M' | 'W' | '%' | '@' | '…' => 1.0,
        'w' | '+' | '−' | '×' | '÷' | '=' | '<' | '>' | '#' | '&' | '^' | '~' => 0.84,
        'A'..='Z' => 0.78,
        '\0'..='\x7f' | 'ß'..='ÿ' => 0.64,
        '\u{80}'..='\u{24ff}' if letter.is_lowercase() => 0.85,
        '\u{80}'..='\u{24ff}' | '\u{3000}'..='\u{ffff}' => 1.1,
        _ => 1.4,
    }
}

/// A generous estimate of the width of `text`, in pixels.
pub(super) fn width_of(text: &str, font_size: u32) -> i32 {
    (text.chars().map(ems).sum::<f64>() * f64::from(font_size) / SIZE_PER_EM).ceil() as i32
}

pub(super) fn widest(texts: impl IntoIterator<Item: AsRef<str>>, font_size: u32) -> i32 {
    texts.into_iter().map(|text| width_of(text.as_ref(), font_size)).max().unwrap_or(0)
}

/// The length in bytes of as many of the letters as fit.
fn fitting(letters: impl Iterator<Item = char>, font_size: u32, width: i32) -> usize {
    let mut left = f64::from(width) * SIZE_PER_EM / f64::from(font_size);
    let fits = |&letter: &char| {
        left -= ems(letter);
        left >= 0.0
    };
    letters.take_while(fits).map(char::len_utf8).sum()
}

/// `text` as one line of at most `width`. The ellipsis goes in the middle, because labels often
/// differ only at their ends.
pub(super) fn shorten(text: &str, font_size: u32, width: i32) -> String {
    let text = printable(text);
    if width_of(&text, font_size) <= width.max(0) {
        return text;
    }
    let room = width - width_of("…", font_size);
    if room < 0 {
        return String::new();
    }
    let (head, rest) = text.split_at(fitting(text.chars(), font_size, room / 2));
    let tail = fitting(rest.chars().rev(), font_size, room - width_of(head, font_size));
    format!("{}…{}", head.trim_end(), rest[rest.len() - tail..].trim_start())
}

/// More lines than any real title or name needs, since what tells two apart must not be cut.
pub(super) const WHOLE: usize = 12;

/// `text` as one to `most_lines` lines, of which the last is [shortened](shorten). A line ends at a
/// comma or else a space in its second half, if it has one.
pub(super) fn wrap(text: &str, font_size: u32, width: i32, most_lines: usize) -> Vec<String> {
    let text = printable(text);
    let (mut lines, mut rest) = (Vec::new(), text.as_str());
    while lines.len() + 1 < most_lines && width_of(rest, font_size) > width {
        let full = fitting(rest.chars(), font_size, width);
        let ends_after = |mark: &str| {
            let ends = rest.match_indices(mark).map(|(at, _)| at + mark.len() - 1);
            ends.take_while(|&end| end <= full).last().filter(|&end| 2 * end >= full)
        };
        let (line, next) = rest.split_at(ends_after(", ").or(ends_after(" ")).unwrap_or(full));
        lines.push(line.to_owned());
        rest = next.trim_start();
    }
    lines.push(shorten(rest, font_size, width));
    lines
}

#[test]
fn shortened_text_fits_and_keeps_both_ends() {
    let text = "Zoë's 引擎 🙂 with a very long name, 12 workers";
    for width in 0..400 {
        assert!(width_of(&shorten(text, 16, width), 16) <= width);
        assert!(widest(wrap(text, 16, width, 3), 16) <= width);
    }
    let short = shorten(text, 16, 180);
    assert!(short.starts_with("Zoë's") && short.contains('…') && short.ends_with("12 workers"));
    assert_eq!(shorten(text, 16, width_of(text, 16)), text);
}

#[test]
fn lines_end_at_commas_then_spaces_then_anywhere() {
    assert_eq!(wrap("WK against GK, 12 workers", 16, 150, 2), ["WK against GK,", "12 workers"]);
    assert_eq!(wrap("split_depth=3 against 2", 16, 120, 2), ["split_depth=3", "against 2"]);
    assert_eq!(wrap("0123456789", 16, 52, 2), ["012345", "6789"]);
}
