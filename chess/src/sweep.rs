//! Chess as the subject of a sweep.

use std::path::Path;

use cozy_chess::Board;
use cozy_chess::util::display_uci_move;
use leiserchess_bench_harness::{Error, Measurement, Position, Request, Subject};
use leiserchess_search::{Config, Counters, Game, Limits, Searcher};
use leiserchess_support::text;

use crate::game::Chess;
use crate::profile::search;

const SIGNATURE_DEPTH: u32 = 4;

/// Times chess searches. Its positions are `start`, or a file with a FEN on each line.
pub struct ChessSweep;

impl Subject for ChessSweep {
    fn positions(&self, selection: &str) -> Result<Vec<Position>, Error> {
        if selection == "start" {
            return Ok(vec![Position::new("start", Board::default().to_string())]);
        }
        let file = text::read(Path::new(selection)).map_err(Error::input)?;
        let rows = file.lines().map(str::trim).zip(1..).filter(|(fen, _)| !fen.is_empty());
        rows.map(|(fen, line)| match parse(fen) {
            Ok(board) => Ok(Position::new(format!("line-{line}"), board.to_string())),
            Err(cause) => Err(Error::input(format!("{selection}, line {line}: {cause}"))),
        })
        .collect()
    }

    fn signature(&mut self, simulated: bool) -> Result<u64, Error> {
        let (workers, simulate) = if simulated { (4, Some(3)) } else { (1, None) };
        let mut searcher = Searcher::new(Config { workers, simulate, ..Config::default() })?;
        let report = search(&mut searcher, &Board::default(), &Limits::depth(SIGNATURE_DEPTH))?;
        Ok(report.ticks.unwrap_or(report.nodes))
    }

    fn check(&mut self, request: &Request) -> Result<(), Error> {
        config(request).check().map_err(Error::input)
    }

    fn measure(&mut self, request: &Request) -> Result<Measurement, Error> {
        let board = parse(request.position).map_err(Error::input)?;
        let mut searcher = Searcher::new(config(request))?;
        let report = search(&mut searcher, &board, &Limits::depth(request.depth))?;
        let mut result = Measurement::default();
        (result.nodes, result.elapsed, result.ticks) = (report.nodes, report.elapsed, report.ticks);
        (result.pinned, result.warnings) = (searcher.is_pinned(), searcher.warnings());
        result.score = report.score.centipawns();
        result.best_move = report.best_move.map(|best| display_uci_move(&board, best).to_string());
        result.counters = report.counters.entries().map(|(name, n)| (name.into(), n)).collect();
        Ok(result)
    }

    fn counter_names(&self) -> Vec<String> {
        Counters::default().entries().map(|(name, _)| name.into()).collect()
    }
}

fn config(request: &Request) -> Config {
    let Request { workers, tables, scheduler, pin, seed, simulate, .. } = *request;
    Config { workers, tables, scheduler, pin, seed, simulate, ..Config::default() }
}

fn parse(fen: &str) -> Result<Board, String> {
    let board: Board = fen.parse().map_err(|cause| format!("bad FEN: {cause}"))?;
    match Chess::result_if_no_move(&board) {
        Some(_) => Err("there is nothing to search, as the game is over".to_owned()),
        None => Ok(board),
    }
}
