//! Settings that are either on or off.

/// Reads `on`, `true`, `yes` or `1`, and their opposites, in any letter case. Surrounding white
/// space is ignored. Any other text gives `None`.
pub fn parse(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Some(true),
        "off" | "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Returns `on` or `off`.
pub fn name(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

#[test]
fn every_spelling_is_read() {
    assert_eq!(["On", " true", "YES", "1", name(true)].map(parse), [Some(true); 5]);
    assert_eq!(["oFF", "false ", "no", "0", name(false)].map(parse), [Some(false); 5]);
    assert_eq!(["", "2", "auto"].map(parse), [None; 3]);
}
