//! Learning the evaluation: rounds of self-play, each followed by fitting weights to recent games.

mod fit;
mod folder;
mod record;
mod samples;
mod self_play;
#[cfg(test)]
mod tests;

use std::fmt;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use leiserchess_engine::Options;
use leiserchess_engine::board::Edition;
use leiserchess_engine::learned::{LINEAR_LANES, NETWORK_LANES, Weights};

use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::random::Random;
use fit::{Fitter, loss};
use folder::Folder;
use samples::Samples;
use self_play::SelfPlay;

/// The kind of evaluation to fit. It is displayed and parsed in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// A weight for each feature.
    Linear,
    /// That, and a layer of hidden units.
    Network,
}

impl Model {
    const ALL: [Self; 2] = [Self::Linear, Self::Network];

    fn lanes(self) -> usize {
        match self {
            Self::Linear => LINEAR_LANES,
            Self::Network => NETWORK_LANES,
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Linear => "linear",
            Self::Network => "network",
        })
    }
}

impl FromStr for Model {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found =
            Self::ALL.into_iter().find(|model| model.to_string().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Error::input("the models are linear and network"))
    }
}

/// A tuning run. What it writes depends on every field but `out` and `workers`.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The folder for games and weights. Rounds that it holds already are kept as they are.
    pub out: PathBuf,
    /// The rules.
    pub edition: Edition,
    /// What to fit.
    pub model: Model,
    /// Drives the random moves, the first weights and the order of the samples.
    pub seed: u64,
    /// The last round.
    pub rounds: NonZeroU32,
    /// The games in a round.
    pub games: NonZeroU32,
    /// The nodes for a move.
    pub nodes: NonZeroU64,
    /// How many of the latest rounds' games are fitted.
    pub window: NonZeroU32,
    /// How often a fit goes through them.
    pub epochs: NonZeroU32,
    /// The games that are played at once.
    pub workers: NonZeroUsize,
}

/// News from a [`Tuning`] run.
#[derive(Debug)]
pub enum Progress {
    /// So many of a round's games are stored.
    Played {
        /// The round, from 1.
        round: u32,
        /// Its games so far.
        games: u32,
    },
    /// A round's weights are stored.
    Fitted {
        /// The round, from 1.
        round: u32,
        /// The positions that were fitted.
        positions: usize,
        /// The mean squared error of the chance of winning in the games that were held out, if any
        /// were: with the last round's weights, and with the new ones.
        losses: Option<[f64; 2]>,
    },
}

impl Tuning {
    /// Finishes the rounds that the folder lacks, and returns the file of the last one's weights.
    pub fn run(&self, mut report: impl FnMut(Progress)) -> Result<PathBuf> {
        let folder = Folder::open(&self.out, self.edition, self.seed)?;
        let mut latest = None;
        for round in 1..=self.rounds.get() {
            // Games that either model has been fitted to are never added to.
            let is_played = Model::ALL.iter().any(|&it| folder.weights_path(round, it).exists());
            let games = folder.games(round)?;
            if !is_played {
                self.play(&folder, games, round, latest.as_deref(), &mut report)?;
            }
            latest = Some(match folder.weights(round, self.model)? {
                Some(weights) => Arc::new(weights),
                None => self.fit(&folder, round, latest.as_deref(), &mut report)?,
            });
        }
        Ok(folder.weights_path(self.rounds.get(), self.model))
    }

    fn play(
        &self,
        folder: &Folder,
        stored: folder::Games,
        round: u32,
        latest: Option<&Weights>,
        report: &mut impl FnMut(Progress),
    ) -> Result<()> {
        let mut games = u32::try_from(stored.len()).unwrap_or(u32::MAX);
        let player = latest.map_or_else(|| "classic".to_owned(), fingerprint);
        let mut append = stored.extend(&format!("nodes={} player={player}", self.nodes))?;
        let file = latest.map(|_| folder.weights_path(round - 1, self.model));
        let options = self.player(file.as_deref())?;
        let self_play = SelfPlay { options, nodes: self.nodes.get(), seed: self.seed, round };
        self_play.run(games..self.games.get(), self.workers.get(), |record| {
            append(record)?;
            games += 1;
            report(Progress::Played { round, games });
            Ok(())
        })
    }

    /// The strong profile with these weights. Without any it is the classic one, which never changes.
    fn player(&self, weights: Option<&Path>) -> Result<Options> {
        let mut options = Options::default();
        (options.rules, options.hash_mb) = (self.edition.into(), 1);
        options
            .set("profile", if weights.is_some() { "strong" } else { "classic" })
            .map_err(Error::failure)?;
        if let Some(path) = weights {
            let refuse = || Error::input("the folder's name must be Unicode").of(path.display());
            options.set("evaluation", path.to_str().ok_or_else(refuse)?).map_err(Error::input)?;
        }
        Ok(options)
    }

    fn fit(
        &self,
        folder: &Folder,
        round: u32,
        latest: Option<&Weights>,
        report: &mut impl FnMut(Progress),
    ) -> Result<Arc<Weights>> {
        let mut samples = Samples::default();
        for recent in round.saturating_sub(self.window.get()) + 1..=round {
            let add = |index, record: &_| samples.add(self.edition.into(), index, record);
            folder.games(recent)?.each(add)?;
        }
        if samples.fitted.is_empty() {
            let why = format!("round {round} has no positions to fit, as its games are too few");
            return Err(Error::input(why).of(self.out.display()));
        }
        // No game has this stream, as rounds count from 1.
        let random = Random::new(self.seed, round.into());
        let [before, after] = match self.model {
            Model::Linear => self
                .fit_with(Fitter::<LINEAR_LANES>::new(self.edition, latest, random), &mut samples),
            Model::Network => self
                .fit_with(Fitter::<NETWORK_LANES>::new(self.edition, latest, random), &mut samples),
        };
        folder.save(round, self.model, &after)?;
        let losses = loss(&before, &samples.held_out).zip(loss(&after, &samples.held_out));
        let (positions, losses) = (samples.fitted.len(), losses.map(Into::into));
        report(Progress::Fitted { round, positions, losses });
        Ok(after)
    }

    /// The weights before and after.
    fn fit_with<const LANES: usize>(
        &self,
        fitter: Fitter<LANES>,
        samples: &mut Samples,
    ) -> [Arc<Weights>; 2] {
        [fitter.rounded(), fitter.fit(&mut samples.fitted, self.epochs.get())].map(Arc::new)
    }
}

fn fingerprint(weights: &Weights) -> String {
    let mut digest = Digest::new();
    digest.add(&weights.to_bytes());
    format!("{:016x}", digest.value())
}
