//! Sweeps that stop by themselves, on a subject whose true effect is known.

use std::collections::BTreeSet;

use leiserchess_engine::Locality;
use leiserchess_support::random::{Random, scramble};
use leiserchess_support::statistics::normal;
use serde_json::Value;

use super::*;

/// Its positions are numbers. Global killers take `e` to the power of `effect` times as long.
#[derive(Clone, Copy)]
struct Noisy {
    effect: f64,
    /// A search of this depth ends only when it is stopped.
    endless_depth: u32,
}

impl Subject for Noisy {
    fn positions(&self, count: &str) -> Result<Vec<Position>> {
        Ok((0..count.parse().unwrap())
            .map(|n: u32| Position::new(n.to_string(), n.to_string()))
            .collect())
    }

    fn signature(&mut self, _: bool) -> Result<u64> {
        Ok(1)
    }

    fn measure(&mut self, request: &Request) -> Result<Measurement> {
        while request.depth == self.endless_depth && !request.control.is_stopped() {
            std::thread::sleep(Duration::from_millis(1));
        }
        let position: u64 = request.position.parse().unwrap();
        let noise = 0.1 * normal(&mut Random::new(scramble(position) ^ request.seed));
        let log =
            if request.tables.killers == Locality::Global { self.effect + noise } else { 0.0 };
        Ok(Measurement {
            nodes: 1,
            elapsed: Duration::from_secs_f64(log.exp()),
            ..Default::default()
        })
    }
}

const NOISY: Noisy = Noisy { effect: 0.0, endless_depth: 9 };

/// Runs a sweep with blocks of two samples, and returns its events and its report's figures.
fn sweep(
    folder: &TempDir,
    subject: Noisy,
    changes: &[(&str, &str)],
) -> Result<(Vec<Event>, Value)> {
    let mut settings = Settings::default();
    let base = [("positions", "500"), ("workers", "2"), ("depth", "3"), ("tables", "GK/GB,WK/GB")];
    for (name, value) in base.iter().chain(changes) {
        settings.set(name, value)?;
    }
    let mut events = Vec::new();
    Sweep::of("noisy", &settings, move || subject)?.run(folder, |event| events.push(event))?;
    Ok((events, Report::load(&[folder])?.to_json().parse().unwrap()))
}

fn half_width(figures: &Value) -> f64 {
    let time = &figures["effects"][0]["time"];
    time["high"].as_f64().unwrap() / time["ratio"].as_f64().unwrap() - 1.0
}

/// The position and repeat of each row.
fn blocks(folder: &TempDir) -> Vec<(String, u32)> {
    let block = |line: &str| {
        let cells = Vec::from_iter(line.split(','));
        (cells[0].to_owned(), cells[4].parse().unwrap())
    };
    runs(folder).lines().skip(1).map(block).collect()
}

#[test]
fn it_stops_just_past_its_precision_whatever_the_effect() {
    let sizes = [0.0, 1.0].map(|effect| {
        let folder = tempdir().unwrap();
        let (events, figures) =
            sweep(&folder, Noisy { effect, ..NOISY }, &[("precision", "2%")]).unwrap();
        assert!((0.019..=0.02).contains(&half_width(&figures)), "{}", half_width(&figures));
        assert!(summary(&[&folder]).contains("The sweep reached its precision of ±2%."));
        let size = blocks(&folder).len();
        let mut progress = events.iter().filter(|event| matches!(event, Event::Progress { .. }));
        let Some(&Event::Progress { done, total, precision, .. }) = progress.next_back() else {
            panic!()
        };
        assert_eq!((done, total), (size, size));
        assert!((precision.unwrap() - half_width(&figures)).abs() < 1e-6);
        size
    });
    assert_eq!(sizes[0], sizes[1]);
}

#[test]
fn whole_blocks_take_new_positions_before_new_seeds() {
    let folder = tempdir().unwrap();
    sweep(&folder, NOISY, &[("positions", "20"), ("precision", "3%")]).unwrap();
    let blocks = blocks(&folder);
    assert!(blocks.len() > 40 && blocks.chunks(2).all(|block| block[0] == block[1]));
    assert!(blocks.is_sorted_by_key(|(_, repeat)| *repeat));
    assert_eq!(BTreeSet::from_iter(blocks[..40].iter().map(|(position, _)| position)).len(), 20);
}

#[test]
fn a_finished_sweep_is_carried_on_in_its_folder() {
    let folder = tempdir().unwrap();
    sweep(&folder, NOISY, &[("positions", "10"), ("repeats", "1")]).unwrap();
    let manifest = folder.path().join("manifest.json");
    fs::write(&manifest, fs::read_to_string(&manifest).unwrap().replacen('{', "{\"note\": 7,", 1))
        .unwrap();
    for (goal, width) in [("3%", 0.03), ("1.5%", 0.015)] {
        let before = runs(&folder);
        let (_, figures) = sweep(&folder, NOISY, &[("precision", goal)]).unwrap();
        assert!(half_width(&figures) <= width && runs(&folder).len() > before.len());
        assert!(runs(&folder).starts_with(&before) && !summary(&[&folder]).contains("incomplete"));
    }
    let finished = (runs(&folder), fs::read_to_string(&manifest).unwrap());
    sweep(&folder, NOISY, &[("precision", "1.5%")]).unwrap();
    assert_eq!((runs(&folder), fs::read_to_string(&manifest).unwrap()), finished);
    assert!(finished.1.contains("\"note\": 7"));
}

#[test]
fn an_interrupted_sweep_finishes_its_block_first() {
    let folder = tempdir().unwrap();
    sweep(&folder, NOISY, &[("precision", "10%")]).unwrap();
    let whole = blocks(&folder);
    set_runs(&folder, &runs(&folder).split_inclusive('\n').take(10).collect::<String>());
    assert!(summary(&[&folder]).contains("incomplete"));
    sweep(&folder, NOISY, &[("precision", "10%"), ("repeats", "2")]).unwrap();
    assert_eq!((&blocks(&folder)[..10], blocks(&folder).len()), (&whole[..10], whole.len()));
}

#[test]
fn it_says_when_it_falls_short() {
    let folder = tempdir().unwrap();
    sweep(&folder, NOISY, &[("positions", "9"), ("repeats", "2"), ("precision", "0.1%")]).unwrap();
    assert!(summary(&[&folder]).contains("ran out of positions and repeats, short of ±0.1%."));
    assert_eq!(blocks(&folder).len(), 36);
}

#[test]
fn a_budget_too_small_for_one_block_ends_even_an_endless_search() {
    let folder = tempdir().unwrap();
    let error = sweep(&folder, NOISY, &[("depth", "9"), ("budget", "20ms")]).unwrap_err();
    assert!(error.is_bad_input() && error.to_string().contains("20ms is too small for one block"));
    assert_eq!(blocks(&folder), []);
}
