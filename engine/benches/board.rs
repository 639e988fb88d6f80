//! The rules and the evaluation, over each edition's benchmark suite.
//!
//! The search inlines these into code for its instruction set, so each runs that way here too.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use leiserchess_engine::board::kernel::{Cpu, Portable, Ruleset, State};
use leiserchess_engine::board::{Edition, Move, Position, with_edition};
use leiserchess_engine::{Evaluator, Options};

/// Times `$body` on each of `$inputs`, compiled for `$cpu`.
macro_rules! time_each {
    ($criterion:ident, $cpu:ident, $id:ident, $name:literal, $input:pat in $inputs:ident => $body:expr) => {
        let mut group = $criterion.benchmark_group($name);
        group.throughput(Throughput::Elements($inputs.len() as u64));
        group.bench_function($id.clone(), |bencher| {
            bencher.iter(|| {
                $cpu.call(
                    #[inline(always)]
                    || {
                        for $input in black_box(&$inputs) {
                            black_box($body);
                        }
                    },
                )
            });
        });
        group.finish();
    };
}

fn primitives<R: Ruleset, C: Cpu>(criterion: &mut Criterion, edition: Edition, cpu: C) {
    let id = BenchmarkId::new(edition.to_string(), C::NAME);
    let read = |(_, fen): &(_, &str)| Position::from_fen(edition.into(), fen).unwrap();
    let positions: Vec<Position> = R::SUITE.iter().map(read).collect();
    let states: Vec<State> = positions.iter().map(|position| *position.state()).collect();
    let with_moves = |at: &Position| {
        at.legal_moves().into_iter().map(|legal| (*at.state(), legal)).collect::<Vec<_>>()
    };
    let moves: Vec<(State, Move)> = positions.iter().flat_map(with_moves).collect();
    let evaluator = Evaluator::new(&Options::default());

    time_each!(criterion, cpu, id, "move generation", state in states => {
        let mut count = 0;
        R::legal_moves(state, |legal, piece_to| count += black_box((legal, piece_to, 1)).2);
        count
    });
    time_each!(criterion, cpu, id, "zap generation", state in states => {
        R::win_or_zap_candidates(cpu, state, |candidate| _ = black_box(candidate))
    });
    time_each!(criterion, cpu, id, "making a move", (state, legal) in moves => R::play(state, *legal));
    time_each!(criterion, cpu, id, "beam", State { planes, .. } in states => planes.beam_from(planes.own_king()));
    time_each!(criterion, cpu, id, "evaluation", state in states => evaluator.evaluate(state));
}

fn every_edition(criterion: &mut Criterion, cpu: impl Cpu) {
    for &edition in Edition::ALL {
        with_edition!(edition, R => primitives::<R, _>(criterion, edition, cpu));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    every_edition(&mut criterion, Portable);
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = leiserchess_engine::board::kernel::Avx2::detect() {
        every_edition(&mut criterion, avx2);
    }
    criterion.final_summary();
}
