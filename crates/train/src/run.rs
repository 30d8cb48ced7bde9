//! The loop of generations: play, fit, validate, checkpoint.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use outflank_board::{Kernels, Size};
use outflank_engine::evaluation::network::Network;
use outflank_engine::evaluation::sigma::Sigma;
use outflank_engine::searcher::Searcher;
use outflank_engine::{Engine, Monitor, Settings, Weights};
use rayon::prelude::*;
use serde::Serialize;

use crate::calibrate::{Effort, fit_sigma, search_by_depth};
use crate::export::{export, import};
use crate::fit::{Played, fit, validate};
use crate::folder::Folder;
use crate::games::{games, shared};
use crate::model::Model;
use crate::recipe::{Batch, Purpose};
use crate::self_play::SelfPlay;
use crate::{Recipe, TrainError};

/// The most games that ProbCut's parameters are fitted on.
const CALIBRATION_GAMES: usize = 1200;
/// A recipe of at least this many positions is worth a careful fit of them.
const LONG_RUN: u64 = 20_000_000;
/// Each search of self-play is small, and so are the tables that serve it best.
const HASH_MEGABYTES: usize = 8;

pub struct Run<'a> {
    pub recipe: &'a Recipe,
    pub folder: &'a Path,
    /// Weights to start from. A folder that has begun keeps its own copy.
    pub from: Option<&'a Path>,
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
        let folder = Folder::open(self.folder, recipe, self.from)?;
        let _lock = folder.lock()?;
        let (mut model, done) = self.restore(&folder)?;
        let last = recipe.generations().min(last.unwrap_or(usize::MAX)).max(done).max(1);
        for generation in done + 1..=last {
            let (stage, batches) = (recipe.stage(generation), recipe.batches(generation));
            self.play(&folder, &model, generation, &batches)?;
            let mut played = Vec::new();
            for earlier in (1..=generation).rev().take(stage.window) {
                for batch in recipe.batches(earlier) {
                    played.push(self.stored(&folder, batch)?);
                }
            }
            let random = || recipe.random(Purpose::Fit { generation });
            let progress = |share| self.advance(Step::Fit(generation), share);
            if generation == 1 && self.importable(&folder)?.is_some() {
                // A file of weights lacks AdaGrad's history. Without one the first steps would be
                // as large as a new network's, so a pass that changes no weight gathers it.
                let mut still = stage.clone();
                still.rate = 0.0;
                fit(&mut model, &played, &still, kernels, random(), &progress)?;
            }
            fit(&mut model, &played, stage, kernels, random(), &progress)?;
            folder.checkpoint(generation, &mut model)?;

            let newest = &played[..batches.len()];
            let [error, exact_error] = validate(&export(&model)?, newest, stage);
            let newest = newest.iter().flat_map(|(_, plies)| games(plies));
            let positions = newest.clone().map(|game| game.len() - shared(game)).sum();
            finished(Report { generation, games: newest.count(), positions, error, exact_error });
        }
        let mut network = export(&model)?;
        network.sigmas = self.calibrate(&folder, &model, last)?;
        folder.store_weights(&network.encode())?;
        Ok(folder.weights_path())
    }

    /// Plays part `index`, from 1 to `count`, of the next generation's games, and gives that
    /// generation. There is none when the recipe is finished.
    pub fn play_shard(&self, index: usize, count: usize) -> Result<Option<usize>, TrainError> {
        let folder = Folder::open(self.folder, self.recipe, self.from)?;
        let (model, done) = self.restore(&folder)?;
        if done >= self.recipe.generations() {
            return Ok(None);
        }
        let mut batches = self.recipe.batches(done + 1);
        batches.retain(|batch| batch.number % count + 1 == index);
        self.play(&folder, &model, done + 1, &batches)?;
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
        let weights = self.weights(folder, model)?;
        let is_long = self.recipe.positions() >= LONG_RUN;
        let family = self.recipe.family();
        let (most, mut sigmas) = (CALIBRATION_GAMES / family.sizes().count(), Vec::new());
        for size in family.sizes() {
            let effort = match (is_long, size <= Size::STANDARD) {
                (true, true) => Effort { nodes: 30_000, solved: 19 },
                (true, false) => Effort { nodes: 15_000, solved: 17 },
                (false, _) => Effort { nodes: 1_000, solved: 15 },
            };
            let games =
                played.iter().filter(|batch| batch.0 == size).flat_map(|batch| games(&batch.1));
            let samples = self.with_searcher(&weights, size, |searcher| {
                let mut samples = Vec::new();
                for (number, game) in games.take(most).enumerate() {
                    let done = sigmas.len() * most + number;
                    self.advance(Step::Calibrate, done as f64 / CALIBRATION_GAMES as f64)?;
                    samples.extend(search_by_depth(searcher, size, game, number, effort));
                }
                Ok(samples)
            })?;
            sigmas.push(fit_sigma(size, &samples));
        }
        self.advance(Step::Calibrate, 1.0)?;
        Ok(sigmas)
    }

    fn restore(&self, folder: &Folder) -> Result<(Model, usize), TrainError> {
        let random = self.recipe.random(Purpose::FirstWeights);
        let mut model = Model::new(self.recipe.architecture(), random)?;
        if let Some(start) = self.importable(folder)? {
            import(&start, &mut model);
        }
        let done = folder.restore(&mut model)?;
        Ok((model, done))
    }

    /// The network that the run starts from, if it is of the recipe's format. One of another
    /// format can only be a teacher.
    fn importable(&self, folder: &Folder) -> Result<Option<Network>, TrainError> {
        Ok(folder.start()?.filter(|start| start.architecture == self.recipe.architecture()))
    }

    /// The model's weights. Until ProbCut is fitted they have the start's sigmas, if there is one.
    fn weights(&self, folder: &Folder, model: &Model) -> Result<Weights, TrainError> {
        let mut network = export(model)?;
        if let Some(start) = folder.start()? {
            network.sigmas = start.sigmas;
        }
        Ok(network.into())
    }

    fn with_searcher<T>(
        &self,
        weights: &Weights,
        size: Size,
        work: impl FnOnce(&mut dyn Searcher) -> Result<T, TrainError>,
    ) -> Result<T, TrainError> {
        let mut settings = Settings::default();
        (settings.kernels, settings.hash_megabytes) = (self.kernels, HASH_MEGABYTES);
        let mut engine = Engine::new(settings)?;
        engine.set_weights(weights.clone());
        engine.with_searcher(size, work)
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
        model: &Model,
        generation: usize,
        batches: &[Batch],
    ) -> Result<(), TrainError> {
        let weights = match self.recipe.stage(generation).teacher {
            true => folder
                .start()?
                .ok_or_else(|| {
                    TrainError::at(
                        self.folder,
                        "a stage has a teacher: name its weights with --from",
                    )
                })?
                .into(),
            false => self.weights(folder, model)?,
        };
        let begun = AtomicUsize::new(0);
        let play = |&batch: &Batch| {
            let share = begun.fetch_add(1, Relaxed) as f64 / batches.len() as f64;
            self.advance(Step::Play(generation), share)?;
            if folder.games(batch)?.is_some() {
                return Ok(());
            }
            let random = self.recipe.random(Purpose::Play { generation, batch: batch.number });
            self.with_searcher(&weights, batch.size, |searcher| {
                folder.store_games(batch, &SelfPlay { batch, searcher, random }.play())
            })
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs).build()?;
        pool.install(|| batches.par_iter().with_max_len(1).try_for_each(play))
    }

    fn advance(&self, step: Step, share: f64) -> Result<(), TrainError> {
        (self.progress)(step, share);
        if self.monitor.is_stopped() { Err(TrainError::Stopped) } else { Ok(()) }
    }
}
