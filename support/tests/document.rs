//! Rewriting part of a text file.

use leiserchess_support::document::Document;

fn replaced(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let document = Document::from(bytes.to_vec());
    let start = document.text().find(old).unwrap();
    document.replaced(start..start + old.len(), new).concat()
}

#[test]
fn a_file_in_two_encodings_keeps_its_bytes() {
    let mixed = b"\xef\xbb\xbfRen\xc3\xa9e\r\nAndr\xe9 \x80 old\rlast\n\xc3";
    assert_eq!(
        replaced(mixed, "last", "é"),
        b"\xef\xbb\xbfRen\xc3\xa9e\r\nAndr\xe9 \x80 old\r\xe9\n\xc3"
    );
    assert_eq!(replaced(b"\xc3\xa9 old\n\xc3", "old", "é"), b"\xc3\xa9 \xc3\xa9\n\xc3");
}

#[test]
fn new_text_takes_the_files_encoding_if_that_can_hold_it() {
    assert_eq!(replaced(b"\xe9\nold\n", "old", "€"), b"\xe9\n\x80\n");
    assert_eq!(replaced(b"\xe9\nold\n", "old", "я"), "é\nя\n".as_bytes());
    assert_eq!(replaced(b"e\nold\n", "old", "é"), b"e\n\xc3\xa9\n");
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(unit));
        assert_eq!(replaced(&wide("\u{feff}😀 old é"), "old", "€"), wide("\u{feff}😀 € é"));
    }
}

#[test]
fn the_first_line_end_is_the_files() {
    for (text, expected) in [("a", "\n"), ("a\nb\r\n", "\n"), ("a\r\nb\n", "\r\n"), ("a\r", "\r")] {
        assert_eq!(Document::from(Vec::from(text)).saved_as().line_end, expected);
    }
}
