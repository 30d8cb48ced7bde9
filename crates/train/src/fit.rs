//! One pass of learning over recent games, and the error on games that were held out of it.

use outflank_board::kernel::geometry::dispatch;
use outflank_board::{Kernels, Size, Symmetry};
use outflank_engine::evaluation::architecture::Format;
use outflank_engine::evaluation::network::Network;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::tier::WithCpu;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::TrainError;
use crate::games::{Ply, games};
use crate::model::Model;
use crate::recipe::Stage;
use crate::samples::{Replay, Sample};

/// One game in this many is never learnt from.
const HELD_OUT: usize = 50;
/// Only one minor position in this many is learnt from.
const MINOR_SHARE: u32 = 8;
/// About this many positions are shuffled together: enough to part those of one game.
const HANDFUL: usize = 1 << 15;

/// The games of a batch.
pub type Played = (Size, Vec<Ply>);

fn picked(batches: &[Played], held_out: bool) -> Vec<(Size, &[Ply])> {
    let numbered = batches.iter().flat_map(|(size, plies)| {
        games(plies).enumerate().map(move |(number, game)| (number, *size, game))
    });
    let wanted = numbered.filter(|(number, ..)| (number % HELD_OUT == 1) == held_out);
    wanted.map(|(_, size, game)| (size, game)).collect()
}

fn replay<'a>(
    games: &'a [(&'a [Ply], usize)],
    format: Format,
    stage: &Stage,
    samples: &'a mut Vec<Sample>,
) -> Replay<'a> {
    let Stage { trace, inflation, risk, .. } = *stage;
    Replay { games, format, trace, inflation, risk, samples }
}

/// `progress` gets the share that is done, and may stop the work. Were it generic, a debug build
/// would compile this loop in the caller's crate, without optimisation.
pub fn fit(
    model: &mut Model,
    batches: &[Played],
    stage: &Stage,
    kernels: Kernels,
    mut random: ChaCha8Rng,
    progress: &dyn Fn(f64) -> Result<(), TrainError>,
) -> Result<(), TrainError> {
    let mut games = picked(batches, false);
    games.shuffle(&mut random);
    let positions: usize = games.iter().map(|(_, game)| game.len()).sum();
    let handfuls = positions.div_ceil(HANDFUL);
    let mut samples = Vec::new();
    model.begin_generation();
    for (done, handful) in games.chunks(games.len().div_ceil(handfuls)).enumerate() {
        let share = done as f64 / handfuls as f64;
        progress(share)?;
        samples.clear();
        for size in model.architecture.family.sizes() {
            let of_size = handful.iter().filter(|game| game.0 == size);
            let games: Vec<_> =
                of_size.map(|game| (game.1, random.random_range(0..Symmetry::ALL.len()))).collect();
            dispatch(size, kernels, replay(&games, model.architecture.format, stage, &mut samples));
        }
        samples.retain(|sample| !sample.is_minor || random.random_ratio(1, MINOR_SHARE));
        samples.shuffle(&mut random);
        // Steps shrink through the pass, so that its last samples leave little noise behind.
        let rate = stage.rate * (1.0 - 0.9 * share as f32);
        match model.architecture.planes() {
            1 => kernels.run(Learn::<1> { model, samples: &samples, rate, stage }),
            _ => kernels.run(Learn::<2> { model, samples: &samples, rate, stage }),
        }
    }
    Ok(())
}

struct Learn<'a, const PLANES: usize> {
    model: &'a mut Model,
    samples: &'a [Sample],
    rate: f32,
    stage: &'a Stage,
}

impl<const PLANES: usize> WithCpu for Learn<'_, PLANES> {
    type Output = ();

    fn run<C: Cpu>(self, cpu: C) {
        let Self { model, samples, rate, stage } = self;
        compiled!(cpu, {
            // Each sample's rows are fetched while the one before it is learnt.
            let mut waiting = None;
            for next in samples.iter().chain(samples.last()) {
                let lanes = model.lanes::<PLANES>(cpu, next);
                if let Some((sample, lanes)) = waiting.replace((next, lanes)) {
                    model.learn::<PLANES>(sample, &lanes, rate, stage);
                }
            }
        });
    }
}

/// The mean errors in discs of the rounded network on the held-out games: over all positions, and
/// over the exactly solved ones if there are any.
pub fn validate(network: &Network, batches: &[Played], stage: &Stage) -> [Option<f64>; 2] {
    let (held_out, layers) = (picked(batches, true), network.layers());
    let mut totals = [(0.0, 0.0); 2];
    for size in network.architecture.family.sizes() {
        let of_size = held_out.iter().filter(|game| game.0 == size);
        let (games, mut samples) =
            (of_size.map(|game| (game.1, 0)).collect::<Vec<_>>(), Vec::new());
        dispatch(
            size,
            Kernels::Fastest,
            replay(&games, network.architecture.format, stage, &mut samples),
        );
        for sample in samples {
            let error = f64::from(sample.value(&layers) - sample.target);
            for (sum, count) in &mut totals[..1 + usize::from(sample.exact)] {
                *sum += error.abs() * (size.area() / 4) as f64;
                *count += 1.0;
            }
        }
    }
    totals.map(|(sum, count)| (count > 0.0).then(|| sum / count))
}
