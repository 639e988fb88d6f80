//! Each table under each locality, alone and while another worker does the same.

use std::hint::black_box;
use std::num::NonZeroU16;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Barrier, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use criterion::Criterion;
use leiserchess_tables::{
    Bound, Copies, Cpus, Entry, HistoryTable, KillerTable, Locality, Seat, TranspositionTable,
};

const LOCALITIES: [Locality; 3] = [Locality::Global, Locality::Worker, Locality::Processor];

fn scatter(step: u64) -> u64 {
    step.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The time of `steps` uses by worker 0, while worker 1 also uses its table if `contended`. Both
/// are pinned, as in a search.
fn time<'t, T: Sync + 't>(
    steps: u64,
    contended: bool,
    table_of: &(impl Fn(Seat) -> &'t T + Sync),
    using: &(impl Fn(&T, u64) + Sync),
) -> Duration {
    let (cpus, done) = (Cpus::detect(), AtomicBool::new(false));
    let ready = Barrier::new(1 + usize::from(contended));
    let sit_down = |worker| {
        let _ = cpus.pin_to_slot(worker);
        ready.wait();
        table_of(Seat { worker, core: worker % cpus.ids().len() })
    };
    thread::scope(|scope| {
        if contended {
            scope.spawn(|| {
                let table = sit_down(1);
                (1 << 40..)
                    .take_while(|_| !done.load(Relaxed))
                    .for_each(|step| using(table, scatter(step)));
            });
        }
        let timed = scope.spawn(|| {
            let (table, started) = (sit_down(0), Instant::now());
            (0..steps).for_each(|step| using(table, scatter(step)));
            done.store(true, Relaxed);
            started.elapsed()
        });
        timed.join().unwrap()
    })
}

fn alone_and_contended<'t, T: Sync + 't>(
    criterion: &mut Criterion,
    name: &str,
    table_of: impl Fn(Seat) -> &'t T + Sync,
    using: impl Fn(&T, u64) + Sync,
) {
    for (company, contended) in [("alone", false), ("contended", true)] {
        criterion.bench_function(&format!("{name}/{company}"), |bencher| {
            bencher.iter_custom(|steps| time(steps, contended, &table_of, &using));
        });
    }
}

fn use_killers(killers: &KillerTable, random: u64) {
    let ply = (random >> 61) as u8;
    black_box(killers.get(ply));
    killers.record(ply, NonZeroU16::MIN | (random >> 40) as u16);
}

fn use_history(history: &HistoryTable, random: u64) {
    let kind = (random >> 54) as usize;
    black_box(history.score(kind));
    history.record_best(kind);
}

fn use_transpositions(table: &TranspositionTable, key: u64) {
    black_box(table.probe(key));
    table.store(key, Entry::new(0, Bound::Lower, key as u8 % 8, None));
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let cores = Cpus::detect().ids().len();
    for locality in LOCALITIES {
        let (killers, history) = (Copies::new(locality, 2, cores), Copies::new(locality, 2, cores));
        let letter = locality.letter();
        alone_and_contended(
            &mut criterion,
            &format!("killers/{letter}K"),
            |seat| killers.get(seat),
            use_killers,
        );
        alone_and_contended(
            &mut criterion,
            &format!("history/{letter}B"),
            |seat| history.get(seat),
            use_history,
        );
    }
    let (killers, lock) = (KillerTable::default(), Mutex::new(()));
    let use_under_lock = |killers: &KillerTable, random| {
        let _guard = lock.lock();
        use_killers(killers, random);
    };
    alone_and_contended(&mut criterion, "killers/LGK", |_| &killers, use_under_lock);
    let (original, copy) = (HistoryTable::default(), HistoryTable::default());
    criterion.bench_function("history/copy", |bencher| {
        bencher.iter(|| black_box(&copy).copy_from(&original))
    });
    let table = TranspositionTable::new(16).unwrap();
    alone_and_contended(&mut criterion, "transpositions", |_| &table, use_transpositions);
    criterion.final_summary();
}
