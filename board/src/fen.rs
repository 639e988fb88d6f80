//! Reading and writing FEN.

use crate::mechanics::{Planes, Ruleset};
use crate::text::{excerpt, words};
use crate::{
    Color, Edition, IllegalMove, MAX_GAME_PLIES, Move, MoveCounts, NotationError, Piece, Square,
};

/// Why a FEN was refused. Its message names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN: {0}")]
pub struct FenError(pub(crate) Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("it is empty")]
    Empty,
    #[error("it has 10 ranks, so it belongs to a 10x10 edition; only 8x8 editions are played here")]
    TenByTen,
    #[error("it needs 8 ranks joined by `/`, and has {0}")]
    RankCount(usize),
    #[error("rank {rank} has {squares} squares, not 8")]
    RankLength { rank: u8, squares: usize },
    #[error(
        "rank {rank} has `{found}`, which is neither a count from 1 to 9 nor a piece \
         (NN EE SS WW NW NE SE SW; lower case for Black)"
    )]
    UnknownPiece { rank: u8, found: String },
    #[error("the side to move is missing: add W or B after a space")]
    NoSide,
    #[error("the side to move is `{0}`, not W or B")]
    UnknownSide(String),
    #[error("its third field should be the last move, but {0}")]
    LastMove(NotationError),
    #[error("`{0}` follows its last field")]
    Trailing(String),
    #[error("its move count {0} is above the limit of {MAX_GAME_PLIES}")]
    Count(String),
    #[error("{0} has no King")]
    NoKing(Color),
    #[error("{0} has more than one King: on {1} and {2}")]
    TwoKings(Color, Square, Square),
    #[error(
        "it doesn't fit the {edition} edition: {color} has {pawns} Pawns, and the limit is {limit} \
         a side{hint}",
        limit = .edition.pawns(),
        hint = editions_with(*.pawns)
    )]
    TooManyPawns { edition: Edition, color: Color, pawns: usize },
    #[error("its last move ({1}) doesn't fit the {0} edition: {2}")]
    ForeignMove(Edition, Move, IllegalMove),
}

/// A hint that names the editions with at least this many Pawns. It is empty if there are none.
fn editions_with(pawns: usize) -> String {
    let fitting = Edition::ALL.iter().filter(|edition| edition.pawns() >= pawns);
    let years: Vec<String> = fitting.map(Edition::to_string).collect();
    if years.is_empty() { String::new() } else { format!("; try the {} rules", years.join(" or ")) }
}

/// What a FEN says.
pub(crate) struct Fen {
    /// It has one King a side.
    pub(crate) planes: Planes,
    /// The last move, if Ko may forbid undoing it.
    pub(crate) last_move: Option<Move>,
    pub(crate) counts: MoveCounts,
}

pub(crate) fn parse(text: &str, edition: Edition) -> Result<Fen, Fault> {
    let mut fields =
        words(text).map(|word| word.trim_matches(['"', '\''])).filter(|word| !word.is_empty());
    let pieces = parse_ranks(fields.next().ok_or(Fault::Empty)?)?;
    let mut planes = Planes::empty(parse_side(fields.next().ok_or(Fault::NoSide)?)?);
    for (square, piece) in pieces {
        planes.put(square, piece);
    }
    let rest = Vec::from_iter(fields);
    let (last_move, rest) = match &rest[..] {
        [field, after @ ..] if chess_fields(&rest) == [0, 0] => {
            (parse_last_move(field, edition)?, after)
        }
        rest => (None, rest),
    };
    let [rights, counts] = chess_fields(rest);
    if let Some(extra) = rest.get(rights + counts) {
        return Err(Fault::Trailing(excerpt(extra)));
    }
    check_material(&planes, Color::White, edition)?;
    check_material(&planes, Color::Black, edition)?;
    let count = |index| rest.get(rights + index).map_or(Ok(0), |field: &&str| parse_count(field));
    Ok(Fen { planes, last_move, counts: MoveCounts::of_fen(count(0)?, count(1)?, planes.mover) })
}

fn parse_count(field: &str) -> Result<usize, Fault> {
    let count = field.parse().ok().filter(|&count| count <= MAX_GAME_PLIES);
    count.ok_or_else(|| Fault::Count(excerpt(field)))
}

/// How many of the first `fields` are chess's castling and en passant, which mean nothing here, and
/// how many move counts follow those.
fn chess_fields(fields: &[&str]) -> [usize; 2] {
    let is_castling = |field: &str| field == "-" || field.chars().all(|c| "KQkq".contains(c));
    let is_en_passant = |field: &str| matches!(field.as_bytes(), b"-" | [b'a'..=b'h', b'3' | b'6']);
    let rights = match fields {
        [castling, en_passant, ..] if is_castling(castling) && is_en_passant(en_passant) => 2,
        [castling, ..] if is_castling(castling) => 1,
        _ => 0,
    };
    let is_count = |field: &&&str| field.bytes().all(|byte| byte.is_ascii_digit());
    match (rights, fields[rights..].iter().take(2).take_while(is_count).count()) {
        // A lone number is more likely a mistake for the last move.
        (0, 1) => [0, 0],
        (_, counts) => [rights, counts],
    }
}

fn parse_ranks(field: &str) -> Result<Vec<(Square, Piece)>, Fault> {
    match field.split('/').count() {
        8 => {}
        10 => return Err(Fault::TenByTen),
        count => return Err(Fault::RankCount(count)),
    }
    let mut pieces = Vec::new();
    for (rank, text) in (0..8).rev().zip(field.split('/')) {
        let cells = parse_rank(rank, text)?;
        if cells.len() != 8 {
            return Err(Fault::RankLength { rank, squares: cells.len() });
        }
        let squares = Square::all().filter(|square| square.rank() == rank);
        pieces.extend(squares.zip(cells).filter_map(|(square, cell)| Some((square, cell?))));
    }
    Ok(pieces)
}

fn parse_rank(rank: u8, mut text: &str) -> Result<Vec<Option<Piece>>, Fault> {
    let mut cells = Vec::new();
    while let Some(&first) = text.as_bytes().first() {
        if let b'1'..=b'9' = first {
            cells.resize(cells.len() + usize::from(first - b'0'), None);
            text = &text[1..];
        } else if let Some(piece) = Piece::all().find(|piece| text.starts_with(piece.letters())) {
            cells.push(Some(piece));
            text = &text[2..];
        } else {
            let length = if first.is_ascii_alphabetic() { 2 } else { 1 };
            let found = excerpt(&text.chars().take(length).collect::<String>());
            return Err(Fault::UnknownPiece { rank, found });
        }
    }
    Ok(cells)
}

fn parse_side(field: &str) -> Result<Color, Fault> {
    match field {
        "W" | "w" => Ok(Color::White),
        "B" | "b" => Ok(Color::Black),
        _ => Err(Fault::UnknownSide(excerpt(field))),
    }
}

/// Gives `None` for a move that names a victim, as a zap can't be undone.
fn parse_last_move(field: &str, edition: Edition) -> Result<Option<Move>, Fault> {
    let last_move = field.parse().map_err(Fault::LastMove)?;
    with_edition!(edition, R => R::check_form(last_move))
        .map_err(|why| Fault::ForeignMove(edition, last_move, why))?;
    Ok((!field.contains(['x', 'X'])).then_some(last_move))
}

fn check_material(planes: &Planes, color: Color, edition: Edition) -> Result<(), Fault> {
    let mut kings = planes.kings & planes.side(color);
    let pawns = (planes.side(color) & !planes.kings).len() as usize;
    match (kings.next(), kings.next()) {
        (None, _) => Err(Fault::NoKing(color)),
        (Some(first), Some(second)) => Err(Fault::TwoKings(color, first, second)),
        _ if pawns > edition.pawns() => Err(Fault::TooManyPawns { edition, color, pawns }),
        _ => Ok(()),
    }
}

/// The FEN of the board, without a last move.
pub fn write_fen(planes: &Planes) -> String {
    let mut cells = [None; 64];
    planes.occupied().for_each(|square| cells[square.index()] = planes.piece_at(square));
    let mut fen = String::with_capacity(32);
    for rank in cells.rchunks(8) {
        for run in rank.chunk_by(|left, right| left.is_none() && right.is_none()) {
            match run[0] {
                Some(piece) => fen.push_str(piece.letters()),
                None => fen.push(char::from(b'0' + run.len() as u8)),
            }
        }
        fen.push('/');
    }
    fen.pop();
    fen + if planes.mover == Color::White { " W" } else { " B" }
}
