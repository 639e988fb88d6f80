//! A line of EPD: a FEN, and then operations that end in semicolons, as in `bm e0d0; id "one";`.

use super::fields::{Fields, Parsed, is_like_fen};

/// The opcodes that are read. Any other operation is skipped.
const OPCODES: [&str; 5] = ["id", "bm", "am", "hmvc", "fmvn"];

/// Reads a line of EPD. It returns `None` if the line is a row of a table instead.
pub(super) fn parse(line: &str) -> Option<Parsed<Fields>> {
    // Some programs don't escape quotes, so a backslash may end a string, as in `"D:\"`.
    let escaped = Some(split_operations(line, true)).filter(|(_, is_quoted)| !is_quoted);
    let (parts, is_quoted) = escaped.unwrap_or_else(|| split_operations(line, false));
    let mut parts = parts.into_iter();
    let words = Vec::from_iter(parts.next()?.split_whitespace());
    let end = (1..words.len()).find(|&at| starts_operation(&words[at..])).unwrap_or(words.len());
    let (fen, first) = (words[..end].join(" "), words[end..].join(" "));
    if !is_like_fen(words.first()?) || fen.contains([',', '"', '#']) {
        return None;
    }
    let operations = Vec::from_iter([first.as_str()].into_iter().chain(parts).map(split_opcode));
    let [name, best, avoid, quiet, number] = OPCODES.map(|wanted| {
        let found = operations.iter().filter(|(opcode, _)| opcode.eq_ignore_ascii_case(wanted));
        found.map(|(_, operands)| unquoted(operands)).reduce(|all, next| all + " " + &next)
    });
    // After a tab or a semicolon, any other word is the position's name.
    let has_other = !first.is_empty() && line.contains(';') && !line.trim().contains('\t');
    if !has_other
        && [&name, &best, &avoid, &quiet, &number].into_iter().flatten().all(String::is_empty)
    {
        return None;
    }
    Some(if is_quoted {
        Err("a double quote is not closed".into())
    } else if [&best, &avoid].into_iter().flatten().any(String::is_empty) {
        Err("`bm` and `am` need a move".into())
    } else {
        Ok(Fields { name, fen: with_counts(fen, quiet, number), best, avoid })
    })
}

/// The parts of a line between the semicolons outside strings, and whether its last string is open.
fn split_operations(line: &str, has_escapes: bool) -> (Vec<&str>, bool) {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let parts = Vec::from_iter(line.split(|c| {
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = has_escapes && is_quoted && c == '\\' && !is_escaped;
        c == ';' && !is_quoted
    }));
    (parts, is_quoted)
}

/// Operands without the quotes round their strings. A quote that is escaped within one stays.
fn unquoted(operands: &str) -> String {
    let inner = operands.strip_suffix('"').unwrap_or(operands);
    Vec::from_iter(inner.split("\\\"").map(|part| part.replace('"', ""))).join("\"")
}

/// The FEN with the move counts that EPD gives as operations, if it gives any.
fn with_counts(fen: String, quiet: Option<String>, number: Option<String>) -> String {
    if quiet.is_none() && number.is_none() {
        return fen;
    }
    format!("{fen} {} {}", quiet.as_deref().unwrap_or("0"), number.as_deref().unwrap_or("1"))
}

/// Whether the first word is an opcode, rather than a side, a move or one of chess's fields.
fn starts_operation(words: &[&str]) -> bool {
    let is_word = words[0].bytes().take_while(u8::is_ascii_alphabetic).count() > 1;
    let is_castling = words[0].chars().all(|c| "KQkq".contains(c));
    // A comment's opcode, such as `c3`, could be a square.
    (is_word && !is_castling) || words.get(1).is_some_and(|operand| operand.starts_with('"'))
}

fn split_opcode(operation: &str) -> (&str, &str) {
    let operation = operation.trim();
    let (opcode, operands) = operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
    (opcode, operands.trim())
}
