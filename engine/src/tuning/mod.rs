//! Learning the evaluation: rounds of self-play, each followed by fitting weights to recent games.
//! Also fitting the chances that its scores stand for.

mod chances;
mod folder;
mod self_play;
#[cfg(test)]
mod tests;

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Options;
use leiserchess_board::Edition;
use leiserchess_nnue::Weights;
use leiserchess_support::hash::Digest;
use leiserchess_support::random::{Random, Reduction};
use leiserchess_support::text::excerpt;

pub use chances::{Band, ChanceFit, ScoreResults};
use folder::Folder;
use leiserchess_nnue::fit::{Model, Samples, loss};
use leiserchess_support::error::{Error, Result, one_line};
use self_play::{Purpose, SelfPlay};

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
    /// How many passes a fit makes over them.
    pub epochs: NonZeroU32,
    /// The games that are played at once.
    pub workers: NonZeroUsize,
}

/// What a [`Tuning`] run reports.
#[derive(Debug)]
pub enum Progress {
    /// A setting is not heeded, or a file is not as it should be.
    Warning(String),
    /// A game has been stored.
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
        self.run_dyn(&mut report)
    }

    /// Not generic, so that it is compiled here once, and not in each caller.
    fn run_dyn(&self, report: &mut dyn FnMut(Progress)) -> Result<PathBuf> {
        let folder = Folder::open(&self.out, self.edition, self.seed)?;
        warn(folder.lock.warning.clone(), report);
        let mut latest = None;
        for round in 1..=self.rounds.get() {
            // Once either model has been fitted to a round, no games are added to it.
            let is_played = Model::ALL.iter().any(|&it| folder.weights_path(round, it).exists());
            let games = folder.games(round)?;
            let (is_last, stored) =
                (round == self.rounds.get(), folder.weights(round, self.model)?);
            // Earlier rounds may differ, as a run can be extended with other settings.
            if let Some(weights) = stored.as_ref().filter(|_| is_last) {
                self.check_finished(&folder, &games, weights, latest.as_deref())?;
            } else if (is_played && is_last)
                || (!is_played && games.len() > self.games.get() as usize)
            {
                warn(games.difference(self.games.get(), self.nodes.get()), report);
            }
            if is_played {
                warn(games.torn_warning(), report);
            } else {
                self.play(&folder, games, round, latest.as_deref(), report)?;
            }
            latest = Some(match stored {
                Some(weights) => Arc::new(weights),
                None => self.fit_and_save(&folder, round, latest.as_deref(), report)?,
            });
        }
        Ok(folder.weights_path(self.rounds.get(), self.model))
    }

    /// The settings that a fit of `round` depends on. No window reaches back beyond the first round.
    fn fit_settings(&self, round: u32) -> String {
        format!("window={} epochs={}", self.window.get().min(round), self.epochs)
    }

    /// Refuses the last round's stored `weights` unless this run would have made them. `latest` are
    /// those of the round before.
    fn check_finished(
        &self,
        folder: &Folder,
        games: &folder::Games,
        weights: &Weights,
        latest: Option<&Weights>,
    ) -> Result<()> {
        let (round, model) = (self.rounds.get(), self.model);
        if let Some(difference) = games.difference(self.games.get(), self.nodes.get()) {
            let advice = "give the same --games and --nodes, more --rounds, or another folder";
            return Err(Error::input(format!("{difference}; {advice}")));
        }
        let wanted = self.fit_settings(round);
        let stored = match folder.fit_settings(round, model)? {
            Some(stored) if stored == wanted => return Ok(()),
            Some(stored) => excerpt(&stored),
            // A fit always gives the same weights, so fitting again tells what was not stored.
            None if *self.fit(folder, round, latest)?.0 == *weights => {
                return folder.save_fit_settings(round, model, &wanted);
            }
            None => "other settings".to_owned(),
        };
        Err(Error::input(format!(
            "{}: it was fitted with {stored}, and this run has {wanted}; remove it to have the round \
             fitted again, or give more --rounds",
            folder.weights_path(round, model).display()
        )))
    }

    fn play(
        &self,
        folder: &Folder,
        stored: folder::Games,
        round: u32,
        latest: Option<&Weights>,
        report: &mut dyn FnMut(Progress),
    ) -> Result<()> {
        let mut games = u32::try_from(stored.len()).unwrap_or(u32::MAX);
        let player = latest.map_or_else(|| "classic".to_owned(), hash_weights);
        let mut append = stored.extend(&format!("nodes={} player={player}", self.nodes))?;
        let file = latest.map(|_| folder.weights_path(round - 1, self.model));
        let options = self.player(file.as_deref())?;
        let (nodes, seed, purpose) = (self.nodes.get(), self.seed, Purpose::Positions);
        let self_play = SelfPlay { options, nodes, seed, round, purpose };
        self_play.run(games..self.games.get(), self.workers.get(), |game| {
            append(game)?;
            games += 1;
            report(Progress::Played { round, games });
            Ok(())
        })
    }

    /// The options for self-play: the strong profile with these weights, or without any the classic
    /// one, whose play never changes.
    fn player(&self, weights: Option<&Path>) -> Result<Options> {
        let mut options = Options::default();
        (options.rules, options.hash_mb) = (self.edition.into(), 1);
        options
            .set("profile", if weights.is_some() { "strong" } else { "classic" })
            .map_err(Error::failure)?;
        if let Some(path) = weights {
            let refuse =
                || Error::input("the folder's name must be Unicode").context(path.display());
            options.set("evaluation", path.to_str().ok_or_else(refuse)?).map_err(Error::input)?;
        }
        Ok(options)
    }

    fn fit_and_save(
        &self,
        folder: &Folder,
        round: u32,
        latest: Option<&Weights>,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Arc<Weights>> {
        let (weights, progress) = self.fit(folder, round, latest)?;
        folder.save_fit_settings(round, self.model, &self.fit_settings(round))?;
        folder.save(round, self.model, &weights)?;
        report(progress);
        Ok(weights)
    }

    fn fit(
        &self,
        folder: &Folder,
        round: u32,
        latest: Option<&Weights>,
    ) -> Result<(Arc<Weights>, Progress)> {
        let mut samples = Samples::default();
        for recent in round.saturating_sub(self.window.get()) + 1..=round {
            let add = |index, game: &_| samples.add(self.edition.into(), index, game);
            folder.games(recent)?.each(add)?;
        }
        if samples.fitted.is_empty() {
            let why = format!("round {round} has no positions to fit, as its games are too few");
            return Err(Error::input(why).context(self.out.display()));
        }
        // No game uses this stream: theirs have the round, which is at least 1, in the high half.
        let random = Random::stream(self.seed, round.into(), Reduction::Modulo);
        let [before, after] =
            self.model.fit(self.edition, latest, random, &mut samples.fitted, self.epochs.get());
        let losses = loss(&before, &samples.held_out).zip(loss(&after, &samples.held_out));
        let (positions, losses) = (samples.fitted.len(), losses.map(Into::into));
        Ok((after, Progress::Fitted { round, positions, losses }))
    }
}

fn warn(warning: Option<String>, report: &mut dyn FnMut(Progress)) {
    warning.into_iter().for_each(|text| report(Progress::Warning(one_line(text))));
}

fn hash_weights(weights: &Weights) -> String {
    let mut digest = Digest::default();
    digest.add(&weights.to_bytes());
    format!("{:016x}", digest.value())
}
