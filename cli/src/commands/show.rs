//! `leiserchess show`

use std::fs;
use std::path::{Path, PathBuf};

use leiserchess_engine::board::{Color, Game, Outcome};
use leiserchess_engine::{Evaluation, Options};
use serde_json::{Map, Value, json};

use crate::arguments::{PositionArgs, RulesArgs};
use crate::diagram::ply::Ply;
use crate::diagram::scene::Scene;
use crate::diagram::{self, svg};
use crate::failure::Failure;
use crate::output::texts;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Also draw the board as an SVG picture in this file; with -, print only the picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let options = args.rules.apply(Options::default())?;
    let game = args.position.game(&options)?;
    match args.svg.as_deref() {
        Some(path) if path == Path::new("-") && args.json => {
            return Err(Failure::bad_input("--svg - and --json both need the standard output"));
        }
        Some(path) if path == Path::new("-") => return say!("{}", picture(&game).trim_end()),
        Some(path) => fs::write(path, picture(&game)).map_err(|cause| {
            Failure::BadInput(format!("cannot write {}: {cause}", path.display()))
        })?,
        None => {}
    }
    let evaluation = game.position().map(|position| Evaluation::classic(position, &options));
    if args.json {
        return say!("{}", as_json(&game, evaluation.as_ref()));
    }
    say!("{}", overview(&game))?;
    let Some(evaluation) = evaluation else { return Ok(()) };
    let moves = legal_moves(&game);
    say!("\n{} legal moves:", moves.len())?;
    // Sorted, so each piece's moves are together.
    for of_one_piece in moves.chunk_by(|left, right| left[..2] == right[..2]) {
        say!("  {}", of_one_piece.join(" "))?;
    }
    say!("\n{}", diagram::terms(&evaluation))?;
    say!("evaluation: {:+} for {}", evaluation.score.centipawns(), game.board().mover())
}

fn picture(game: &Game) -> String {
    svg::picture(&Scene::at_rest(game.board(), Ply::all(game).last()))
}

/// The board, its FEN, and whose turn it is or how the game ended.
pub(crate) fn overview(game: &Game) -> String {
    let status = match game.outcome() {
        Some(outcome) => format!("{}, {outcome}", outcome.result()),
        None => format!("{} to move", game.board().mover()),
    };
    format!("{}\n\nFEN {}\n{status}", diagram::board(&game.board()), game.fen())
}

/// In ASCII order.
pub(crate) fn legal_moves(game: &Game) -> Vec<String> {
    let mut moves = game.position().map_or_else(Vec::new, |now| texts(&now.legal_moves()));
    moves.sort();
    moves
}

fn as_json(game: &Game, evaluation: Option<&Evaluation>) -> Value {
    let board = game.board();
    let terms = evaluation.map(|evaluation| {
        let terms = evaluation.terms.iter();
        let entry = |white, black| json!({ "white": white, "black": black });
        terms
            .map(|term| (term.name.to_owned(), entry(term.white, term.black)))
            .collect::<Map<_, _>>()
    });
    json!({
        "fen": game.fen(),
        "rules": game.start().rules().edition.to_string(),
        "legal_moves": legal_moves(game),
        "eval": evaluation.map(|evaluation| evaluation.score.centipawns()),
        "terms": terms,
        "beams": {
            "white": texts(&board.beam(Color::White)),
            "black": texts(&board.beam(Color::Black)),
        },
        "result": game.outcome().map_or("*", Outcome::result),
    })
}
