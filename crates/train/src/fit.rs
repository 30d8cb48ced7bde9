//! One pass of learning over recent games, and the error on games that were held out of it.

use outflank_board::kernel::geometry::{Geometry, Job, dispatch};
use outflank_board::{Kernels, Size, Symmetry};
use outflank_engine::evaluation::network::Network;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;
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
/// About this many positions are shuffled together: enough to part those of one game.
const HANDFUL: usize = 1 << 17;

/// The games of a batch.
pub type Played = (Size, Vec<Ply>);

fn picked(batches: &[Played], held_out: bool) -> Vec<(Size, &[Ply])> {
    let numbered = batches.iter().flat_map(|(size, plies)| {
        games(plies).enumerate().map(move |(number, game)| (number, *size, game))
    });
    let wanted = numbered.filter(|(number, ..)| (number % HELD_OUT == 1) == held_out);
    wanted.map(|(_, size, game)| (size, game)).collect()
}

/// `progress` gets the share that is done, and may stop the work.
pub fn fit(
    model: &mut Model,
    batches: &[Played],
    stage: &Stage,
    kernels: Kernels,
    mut random: ChaCha8Rng,
    progress: impl Fn(f64) -> Result<(), TrainError>,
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
        for size in model.family.sizes() {
            let of_size = handful.iter().filter(|game| game.0 == size);
            let games: Vec<_> =
                of_size.map(|game| (game.1, random.random_range(0..Symmetry::ALL.len()))).collect();
            dispatch(
                size,
                kernels,
                Replay { games: &games, trace: stage.trace, samples: &mut samples },
            );
        }
        samples.shuffle(&mut random);
        // Steps shrink through the pass, so that its last samples leave little noise behind.
        let rate = stage.rate * (1.0 - 0.9 * share as f32);
        dispatch(Size::MIN, kernels, Learn { model, samples: &samples, rate });
    }
    Ok(())
}

/// A job only for the sake of the processor's instructions: samples are of any size.
struct Learn<'a> {
    model: &'a mut Model,
    samples: &'a [Sample],
    rate: f32,
}

impl Job for Learn<'_> {
    type Output = ();

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) {
        learn(geometry.cpu(), self);
    }
}

#[inline(never)]
fn learn(cpu: impl Cpu, Learn { model, samples, rate }: Learn) {
    compiled!(cpu, {
        for (at, sample) in samples.iter().enumerate() {
            if let Some(next) = samples.get(at + 1) {
                model.prefetch(cpu, next);
            }
            model.learn(sample, rate);
        }
    });
}

/// The mean errors in discs of the rounded network on the held-out games: over all positions, and
/// over the exactly solved ones if there are any.
pub fn validate(network: &Network, batches: &[Played], stage: &Stage) -> [Option<f64>; 2] {
    let (held_out, table) = (picked(batches, true), network.tables());
    let mut totals = [(0.0, 0.0); 2];
    for size in network.family.sizes() {
        let of_size = held_out.iter().filter(|game| game.0 == size);
        let (games, mut samples) =
            (of_size.map(|game| (game.1, 0)).collect::<Vec<_>>(), Vec::new());
        let replay = Replay { games: &games, trace: stage.trace, samples: &mut samples };
        dispatch(size, Kernels::Fastest, replay);
        for sample in samples {
            let error = f64::from(sample.value(&table, &network.heads) - sample.target);
            for (sum, count) in &mut totals[..1 + usize::from(sample.exact)] {
                *sum += error.abs() * (size.area() / 4) as f64;
                *count += 1.0;
            }
        }
    }
    totals.map(|(sum, count)| (count > 0.0).then(|| sum / count))
}
