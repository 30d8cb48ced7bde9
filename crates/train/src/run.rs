//! The loop of generations: play, fit, validate, checkpoint.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use outflank_board::Kernels;
use outflank_board::kernel::geometry::dispatch;
use outflank_engine::evaluation::network::Network;
use outflank_engine::evaluation::sigma::Sigma;
use outflank_engine::{Engine, Monitor, Settings};
use serde::Serialize;

use crate::calibrate::{SearchByDepth, fit_sigma};
use crate::export::export;
use crate::fit::{Played, fit, validate};
use crate::folder::Folder;
use crate::games::games;
use crate::model::Model;
use crate::recipe::{Batch, Purpose};
use crate::self_play::SelfPlay;
use crate::{Recipe, TrainError};

/// The most games that ProbCut's parameters are fitted on.
const CALIBRATION_GAMES: usize = 1800;

pub struct Run<'a> {
    pub recipe: &'a Recipe,
    pub folder: &'a Path,
    /// Threads for self-play. The fit has one, which keeps it repeatable.
    pub jobs: usize,
    pub kernels: Kernels,
    /// Stops the run.
    pub monitor: &'a Monitor,
    /// Is told the step under way, and the share of it that is done.
    pub progress: &'a (dyn Fn(Step, f64) + Sync),
}

/// A step, with its generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Play(usize),
    Fit(usize),
    Calibrate,
}

/// What a generation did. Errors are means in discs, on its held-out games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Report {
    pub generation: usize,
    pub games: usize,
    pub positions: usize,
    pub error: Option<f64>,
    /// On the exactly solved positions alone.
    pub exact_error: Option<f64>,
}

impl Run<'_> {
    /// Goes on to the recipe's end, or to generation `last`, and gives the file of weights.
    pub fn train(
        &self,
        last: Option<usize>,
        mut finished: impl FnMut(Report),
    ) -> Result<PathBuf, TrainError> {
        let Self { recipe, kernels, .. } = *self;
        let folder = Folder::open(self.folder, recipe)?;
        let _lock = folder.lock()?;
        let (mut model, done) = self.restore(&folder)?;
        let last = recipe.generations().min(last.unwrap_or(usize::MAX)).max(done).max(1);
        let mut network = export(&model)?;
        for generation in done + 1..=last {
            let (stage, batches) = (recipe.stage(generation), recipe.batches(generation));
            self.play(&folder, &network, &batches)?;
            let mut played = Vec::new();
            for earlier in (1..=generation).rev().take(stage.window) {
                for batch in recipe.batches(earlier) {
                    played.push(self.stored(&folder, batch)?);
                }
            }
            let random = recipe.random(Purpose::Fit { generation });
            let progress = |share| self.advance(Step::Fit(generation), share);
            fit(&mut model, &played, stage, kernels, random, progress)?;
            network = export(&model)?;
            folder.checkpoint(generation, &mut model)?;

            let newest = &played[..batches.len()];
            let [error, exact_error] = validate(&network, newest, stage);
            let games = newest.iter().map(|(_, plies)| games(plies).count()).sum();
            let positions = newest.iter().map(|(_, plies)| plies.len()).sum();
            finished(Report { generation, games, positions, error, exact_error });
        }
        network.sigmas = self.calibrate(&folder, &model, last)?;
        folder.store_weights(&network.encode())?;
        Ok(folder.weights_path())
    }

    /// Plays part `index`, from 1 to `count`, of the next generation's games, and gives that
    /// generation. There is none when the recipe is finished.
    pub fn play_shard(&self, index: usize, count: usize) -> Result<Option<usize>, TrainError> {
        let folder = Folder::open(self.folder, self.recipe)?;
        let (model, done) = self.restore(&folder)?;
        if done >= self.recipe.generations() {
            return Ok(None);
        }
        let mut batches = self.recipe.batches(done + 1);
        batches.retain(|batch| batch.number % count + 1 == index);
        self.play(&folder, &export(&model)?, &batches)?;
        Ok(Some(done + 1))
    }

    /// ProbCut's parameters for each size, from games of `generation`.
    fn calibrate(
        &self,
        folder: &Folder,
        model: &Model,
        generation: usize,
    ) -> Result<Vec<Sigma>, TrainError> {
        let batches = self.recipe.batches(generation).into_iter();
        let played: Vec<_> =
            batches.map(|batch| self.stored(folder, batch)).collect::<Result<_, _>>()?;
        let network = &export(model)?;
        let mut settings = Settings::default();
        settings.kernels = self.kernels;
        let mut engine = Engine::new(settings)?;
        engine.set_weights(export(model)?.into());

        let (sizes, mut sigmas) = (model.family.sizes().count(), Vec::new());
        let most = CALIBRATION_GAMES / sizes;
        for size in model.family.sizes() {
            let mut samples = Vec::new();
            let games =
                played.iter().filter(|batch| batch.0 == size).flat_map(|batch| games(&batch.1));
            for (number, game) in games.take(most).enumerate() {
                let done = sigmas.len() * most + number;
                self.advance(Step::Calibrate, done as f64 / CALIBRATION_GAMES as f64)?;
                samples.extend(dispatch(
                    size,
                    self.kernels,
                    SearchByDepth { network, game, number },
                ));
            }
            for sample in samples.iter_mut().filter(|sample| sample.is_to_be_solved()) {
                sample.score = engine.solve(&sample.position, self.monitor).bounds.exact();
            }
            sigmas.push(fit_sigma(size, &samples));
        }
        self.advance(Step::Calibrate, 1.0)?;
        Ok(sigmas)
    }

    fn restore(&self, folder: &Folder) -> Result<(Model, usize), TrainError> {
        let mut model = Model::new(self.recipe.family(), self.recipe.random(Purpose::FirstWeights));
        let done = folder.restore(&mut model)?;
        Ok((model, done))
    }

    fn stored(&self, folder: &Folder, batch: Batch) -> Result<Played, TrainError> {
        let Batch { generation, number, size, .. } = batch;
        let cause = format!("batch {number} of generation {generation} is gone, and still needed");
        Ok((size, folder.games(batch)?.ok_or_else(|| TrainError::at(self.folder, cause))?))
    }

    /// Plays and stores those of `batches` that the folder lacks.
    fn play(
        &self,
        folder: &Folder,
        network: &Network,
        batches: &[Batch],
    ) -> Result<(), TrainError> {
        let taken = AtomicUsize::new(0);
        let work = || loop {
            let at = taken.fetch_add(1, Relaxed);
            let Some(&batch) = batches.get(at) else { return Ok(()) };
            let generation = batch.generation;
            self.advance(Step::Play(generation), at as f64 / batches.len() as f64)?;
            if folder.games(batch)?.is_none() {
                let random = self.recipe.random(Purpose::Play { generation, batch: batch.number });
                let plies = dispatch(batch.size, self.kernels, SelfPlay { batch, network, random });
                folder.store_games(batch, &plies)?;
            }
        };
        thread::scope(|scope| {
            let helpers: Vec<_> = (1..self.jobs).map(|_| scope.spawn(work)).collect();
            let joined = helpers.into_iter().map(|helper| helper.join().expect("play cannot fail"));
            work().and(joined.collect())
        })
    }

    fn advance(&self, step: Step, share: f64) -> Result<(), TrainError> {
        (self.progress)(step, share);
        if self.monitor.is_stopped() { Err(TrainError::Stopped) } else { Ok(()) }
    }
}
