//! A whole fit: passes over games, on all the threads of the current rayon pool.
//!
//! Only the games stay in memory, at eight bytes a position. A few thousand of them at a time are
//! replayed into samples, which are shuffled and cut into batches.

use leiserchess_board::Edition;
#[cfg(target_arch = "x86_64")]
use leiserchess_board::kernel::Avx2;
use leiserchess_board::kernel::{Cpu, Portable};
use leiserchess_support::random::Random;
use rayon::prelude::*;

use super::adam::{Adam, Pace};
use super::game::SelfPlayGame;
use super::gradient::Learner;
use super::samples::{Sample, samples_of};
use crate::layers::Layers;
use crate::weights::{Model, Weights};

/// The games whose samples are shuffled together.
const GAMES_AT_ONCE: usize = 8192;
const MAX_BATCH: usize = 4096;
/// Each thread has a gradient of its own, and summing one costs as much as this many samples.
const MIN_SAMPLES_PER_THREAD: usize = 128;
/// The share of the learning rate for a network that is already trained. At the full rate it would
/// forget the games from before the window, and its held-out loss would be 5% higher.
const FURTHER_TRAINING: f64 = 0.4;
/// With more games than this there is less to fear from overfitting, so the weights decay less.
const GAMES_AT_FULL_DECAY: f32 = 50_000.0;

/// A fit's settings. Its result depends on them and on the games, but not on the machine or the number
/// of threads.
pub struct Fit<'a> {
    /// The rules of the games.
    pub edition: Edition,
    /// What to fit.
    pub model: Model,
    /// The weights to start from, which must be of that edition and model.
    pub earlier: Option<&'a Weights>,
    /// How many passes to make over the games.
    pub epochs: u32,
    /// Drives the first weights and the order of the samples.
    pub random: Random,
}

impl Fit<'_> {
    /// Fits weights to `games`, which must have passed [`SelfPlayGame::check`]. `on_progress` is told
    /// the share of the work that is done.
    pub fn run(self, games: &[SelfPlayGame], on_progress: &mut dyn FnMut(f32)) -> Weights {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = Avx2::detect() {
            return self.run_on(cpu, games, on_progress).rounded();
        }
        self.run_on(Portable, games, on_progress).rounded()
    }

    pub(super) fn run_on(
        mut self,
        cpu: impl Cpu,
        games: &[SelfPlayGame],
        on_progress: &mut dyn FnMut(f32),
    ) -> Adam {
        let mut games = Vec::from_iter(games);
        let mut adam = Adam::new(self.edition, self.model, self.earlier, &mut self.random);
        // Few games need smaller batches, or they would give too few steps.
        let batch = (games.len() / 4).clamp(256, MAX_BATCH);
        let threads = rayon::current_num_threads().min(batch / MIN_SAMPLES_PER_THREAD);
        let mut gradients = vec![Layers::default(); threads];
        let (total, mut done) = (games.len() as f64 * f64::from(self.epochs), 0.0);
        let is_trained = self.earlier.is_some_and(Weights::has_policy);
        let first_share = if is_trained { FURTHER_TRAINING } else { 1.0 };
        let decay = (GAMES_AT_FULL_DECAY / games.len() as f32).sqrt().min(1.0);
        for epoch in 0..self.epochs as usize {
            self.random.shuffle(&mut games);
            for games in games.chunks(GAMES_AT_ONCE) {
                let replay = |game: &&SelfPlayGame| thinned(samples_of(self.edition, game), epoch);
                let samples: Vec<_> = games.par_iter().map(replay).collect();
                let mut samples = Vec::from_iter(samples.iter().flatten());
                self.random.shuffle(&mut samples);
                for batch in samples.chunks(batch) {
                    self.learn(cpu, &adam, batch, &mut gradients);
                    // The learning rate falls linearly to zero.
                    let rate = (first_share * (1.0 - done / total)) as f32;
                    adam.step(cpu, &mut gradients, Pace { rate, decay });
                    done += (games.len() * batch.len()) as f64 / samples.len() as f64;
                    on_progress((done / total) as f32);
                }
            }
        }
        adam
    }

    fn learn(&self, cpu: impl Cpu, adam: &Adam, batch: &[&Sample], gradients: &mut [Layers<i32>]) {
        let (model, shares) = (self.model, batch.par_chunks(batch.len().div_ceil(gradients.len())));
        shares.zip(gradients).for_each(|(samples, gradient)| {
            let mut learner = Learner { model, layers: &adam.layers, gradient };
            // The samples lie all over memory. Copying them first lets the cache misses overlap.
            let samples = Vec::from_iter(samples.iter().map(|&&sample| sample));
            samples.iter().for_each(|sample| learner.learn(cpu, sample));
        });
    }
}

/// The policy takes most of a sample's time and needs fewer samples than the value, so each pass shows
/// it every other pair of moves.
fn thinned(mut samples: Vec<Sample>, epoch: usize) -> Vec<Sample> {
    let left_out = samples.chunks_mut(2).skip((epoch + 1) % 2).step_by(2);
    left_out.flatten().for_each(|sample| sample.best = None);
    samples
}
