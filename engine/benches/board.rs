//! The rules and the evaluation, over the benchmark suite.
//!
//! The search inlines these into code for its instruction set, so each runs that way here too.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use leiserchess_engine::board::kernel::{Cpu, Portable, Ruleset, State, Y2013};
use leiserchess_engine::board::{Move, Position, Rules};
use leiserchess_engine::{Evaluator, Options};

/// Times `$body` on each of `$inputs`, compiled for `$cpu`.
macro_rules! time_each {
    ($criterion:ident, $cpu:ident, $name:literal, $input:pat in $inputs:ident => $body:expr) => {
        let mut group = $criterion.benchmark_group($name);
        group.throughput(Throughput::Elements($inputs.len() as u64));
        group.bench_function(BenchmarkId::from_parameter(C::NAME), |bencher| {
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

fn primitives<C: Cpu>(criterion: &mut Criterion, cpu: C) {
    let read = |(_, fen): &(_, &str)| Position::from_fen(Rules::default(), fen).unwrap();
    let positions: Vec<Position> = Y2013::SUITE.iter().map(read).collect();
    let states: Vec<State> = positions.iter().map(|position| *position.state()).collect();
    let with_moves = |at: &Position| {
        at.legal_moves().into_iter().map(|legal| (*at.state(), legal)).collect::<Vec<_>>()
    };
    let moves: Vec<(State, Move)> = positions.iter().flat_map(with_moves).collect();
    let evaluator = Evaluator::new(&Options::default());

    time_each!(criterion, cpu, "move generation", state in states => {
        let mut count = 0;
        Y2013::legal_moves(state, |legal, landing| count += black_box((legal, landing, 1)).2);
        count
    });
    time_each!(criterion, cpu, "zap generation", state in states => {
        Y2013::zap_candidates(cpu, state, |candidate| _ = black_box(candidate));
        Y2013::winning_move(cpu, state)
    });
    time_each!(criterion, cpu, "making a move", (state, legal) in moves => Y2013::play(state, *legal));
    time_each!(criterion, cpu, "beam", State { planes, .. } in states => planes.beam_from(planes.own_king()));
    time_each!(criterion, cpu, "evaluation", state in states => evaluator.evaluate(state));
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    primitives(&mut criterion, Portable);
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = leiserchess_engine::board::kernel::Avx2::detect() {
        primitives(&mut criterion, avx2);
    }
    criterion.final_summary();
}
