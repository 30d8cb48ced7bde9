//! The network in floating point, and one step of learning.
//!
//! The table learns from each sample at once, by AdaGrad with one step size for a whole row. A row
//! that is seldom seen so stays near zero. The heads learn in small batches, by Adam.
//! Only the five exactly rounded operations are used, so every processor gets the same bits.

use outflank_engine::evaluation::architecture::{Architecture, Tie};
use outflank_engine::evaluation::counts::LINEAR_ONE;
use outflank_engine::pages::{Pages, pages};
use outflank_kernel::cpu::Cpu;
use outflank_kernel::network::{
    BLOCK, ENTRY_ONE, HIDDEN, LANES, LINEAR_FEATURES, MAX_ENTRY, PATTERNS, WIDTH,
};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout, transmute};

use crate::TrainError;
use crate::samples::Sample;

/// Step sizes at a recipe's `rate` of 1.
const ROW_RATE: f32 = 0.6;
const HEAD_RATE: f32 = 0.003;
/// What a row's history starts from, so that its first steps are not its largest by far.
const ROW_INERTIA: f32 = 1.0;
/// The share of a row's history that outlives a generation, since the targets move.
const ROW_MEMORY: f32 = 0.7;
/// Samples for each step of a head.
const HEAD_BATCH: f32 = 256.0;
/// An error counts as no more than this, so that a few wild games do not outweigh the close ones.
const MAX_ERROR: f32 = 0.5;
const ENTRY_LIMIT: f32 = MAX_ENTRY as f32 / ENTRY_ONE as f32;
/// Keeps a head's sums within 32 bits.
const HEAD_LIMIT: f32 = 4.0;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(64))]
pub struct Row(pub [[f32; HALF]; 8]);

/// Mirroring a row moves its channels in runs of this many.
const HALF: usize = BLOCK / 2;

/// The rows that a sample adds up, each as it is seen from its corner.
pub type Lanes = [Tie; LANES];

/// The engine's `Head`, before rounding.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Layers {
    pub weights: [[f32; WIDTH]; HIDDEN],
    pub channel_biases: [f32; BLOCK],
    pub biases: [f32; HIDDEN],
    pub slopes: [[f32; HIDDEN]; 2],
    pub offset: f32,
    pub linear_weights: [f32; LINEAR_FEATURES],
    /// In a sum of gradients, how many samples it is over; then filling, to a whole cache line.
    count: [f32; 7],
}

impl Layers {
    pub fn numbers(&mut self) -> &mut [f32] {
        let numbers = <[f32]>::mut_from_bytes(self.as_mut_bytes()).expect("it is all floats");
        numbers.split_last_chunk_mut::<7>().expect("`count` comes last").0
    }
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(64))]
pub struct Head {
    pub layers: Layers,
    gradient: Layers,
    momentum: Layers,
    energy: Layers,
}

pub struct Model {
    pub architecture: Architecture,
    first_rows: [usize; PATTERNS],
    ties: Vec<Tie>,
    /// The stored rows.
    table: Pages,
    /// For each row, the sum of its squared gradients.
    histories: Vec<f32>,
    pub heads: Vec<Head>,
}

/// What the way forward leaves for the way back.
struct Activity {
    /// The positive part of the rows' sum, and its square.
    roots: [f32; WIDTH],
    channels: [f32; WIDTH],
    units: [f32; HIDDEN],
    output: f32,
}

impl Model {
    /// All heads start alike, so that they come to read the table alike.
    pub fn new(architecture: Architecture, mut random: ChaCha8Rng) -> Result<Self, TrainError> {
        let mut head = Head::new_zeroed();
        let Layers { weights, channel_biases, slopes, .. } = &mut head.layers;
        let mut draw = |most: f32| (2.0 * random.random::<f32>() - 1.0) * most;
        weights.as_flattened_mut().fill_with(|| draw(0.1));
        slopes[0].fill_with(|| draw(0.2));
        channel_biases.fill(0.05);
        let ties = architecture.ties();
        let stored = ties.iter().filter(|tie| !tie.is_mirrored()).count();
        Ok(Self {
            architecture,
            first_rows: architecture.first_rows(),
            ties,
            table: pages(stored * size_of::<Row>())?,
            histories: vec![0.0; stored],
            heads: vec![head; architecture.family.heads()],
        })
    }

    #[inline(always)]
    pub fn rows(&self) -> &[Row] {
        FromBytes::ref_from_bytes(&self.table).expect("pages are aligned")
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [Row] {
        FromBytes::mut_from_bytes(&mut self.table).expect("pages are aligned")
    }

    /// All that a checkpoint holds.
    pub fn state(&mut self) -> [&mut [u8]; 3] {
        [&mut self.table, self.histories.as_mut_bytes(), self.heads.as_mut_bytes()]
    }

    pub fn begin_generation(&mut self) {
        self.histories.iter_mut().for_each(|history| *history *= ROW_MEMORY);
    }

    #[inline(always)]
    fn lane_count(&self) -> usize {
        4 * self.architecture.patterns().len()
    }

    /// Finds the rows of `sample`, and starts fetching them from memory.
    #[inline(always)]
    pub fn lanes(&self, cpu: impl Cpu, sample: &Sample) -> Lanes {
        let mut lanes = [self.ties[0]; LANES];
        for (lane, tie) in lanes[..self.lane_count()].iter_mut().enumerate() {
            let row = self.first_rows[lane / 4] + usize::from(sample.rows[lane]);
            *tie = self.ties[row].at_corner(lane % 4);
        }
        let rows = self.rows();
        for row in lanes[..self.lane_count()].iter().map(|tie| tie.stored_row()) {
            rows[row].0.iter().step_by(2).for_each(|line| cpu.prefetch(line));
            cpu.prefetch(&self.histories[row]);
        }
        lanes
    }

    #[inline(always)]
    fn forward(&self, sample: &Sample, lanes: &Lanes) -> Activity {
        let (layers, rows) = (&self.heads[usize::from(sample.head)].layers, self.rows());
        let mut sums: [[f32; HALF]; 8] = transmute!([layers.channel_biases; 4]);
        for tie in &lanes[..self.lane_count()] {
            let row = &rows[tie.stored_row()];
            for (sum, &half) in sums.iter_mut().zip(tie.order()) {
                add_scaled(sum, &row.0[half % 8], 1.0);
            }
        }
        let (mut roots, mut channels) = ([0.0; WIDTH], [0.0; WIDTH]);
        for (at, &sum) in sums.as_flattened().iter().enumerate() {
            roots[at] = if sum > 0.0 { sum } else { 0.0 };
            channels[at] = roots[at] * roots[at];
        }
        let (mut units, mut output) = (layers.biases, layers.offset);
        for (at, unit) in units.iter_mut().enumerate() {
            *unit += dot(&layers.weights[at], &channels);
            output += *unit * layers.slopes[usize::from(*unit < 0.0)][at];
        }
        for (gain, lead) in layers.linear_weights.iter().zip(sample.linear) {
            output += gain * f32::from(lead) / LINEAR_ONE;
        }
        Activity { roots, channels, units, output }
    }

    #[cfg(test)]
    pub fn output(&self, sample: &Sample) -> f32 {
        self.forward(sample, &self.lanes(outflank_kernel::tier::Portable, sample)).output
    }

    #[inline(always)]
    pub fn learn(&mut self, sample: &Sample, lanes: &Lanes, rate: f32) {
        let Activity { roots, channels, units, output } = self.forward(sample, lanes);
        let error = (sample.target - output).clamp(-MAX_ERROR, MAX_ERROR);
        let head = &mut self.heads[usize::from(sample.head)];
        let Head { layers, gradient, .. } = head;
        let mut pull = [0.0; WIDTH];
        for (at, unit) in units.into_iter().enumerate() {
            let side = usize::from(unit < 0.0);
            let unit_pull = error * layers.slopes[side][at];
            gradient.slopes[side][at] += error * unit;
            gradient.biases[at] += unit_pull;
            add_scaled(&mut gradient.weights[at], &channels, unit_pull);
            add_scaled(&mut pull, &layers.weights[at], unit_pull);
        }
        for (pull, root) in pull.iter_mut().zip(roots) {
            *pull *= 2.0 * root;
        }
        for block in pull.chunks(BLOCK) {
            add_scaled(&mut gradient.channel_biases, block, 1.0);
        }
        gradient.offset += error;
        add_scaled(&mut gradient.linear_weights, &sample.linear.map(f32::from), error / LINEAR_ONE);
        gradient.count[0] += 1.0;
        if gradient.count[0] == HEAD_BATCH {
            head.step(rate * HEAD_RATE);
        }
        self.pull_rows(&lanes[..self.lane_count()], &pull, rate * ROW_RATE);
    }

    #[inline(always)]
    fn pull_rows(&mut self, lanes: &[Tie], pull: &[f32; WIDTH], rate: f32) {
        let (energy, mut steps) = (dot(pull, pull), [0.0; LANES]);
        for (tie, step) in lanes.iter().zip(&mut steps) {
            self.histories[tie.stored_row()] += energy;
            *step = self.histories[tie.stored_row()];
        }
        for step in &mut steps {
            *step = rate / (*step + ROW_INERTIA).sqrt();
        }
        let (pulls, rows): ([[f32; HALF]; 8], _) = (transmute!(*pull), self.rows_mut());
        for (tie, step) in lanes.iter().zip(steps) {
            let row = &mut rows[tie.stored_row()];
            for (pull, &half) in pulls.iter().zip(tie.order()) {
                let mut entries = row.0[half % 8];
                for (entry, pull) in entries.iter_mut().zip(pull) {
                    *entry = limited(*entry + step * pull, ENTRY_LIMIT);
                }
                row.0[half % 8] = entries;
            }
        }
    }
}

impl Head {
    #[inline(always)]
    fn step(&mut self, rate: f32) {
        let history = self.momentum.numbers().iter_mut().zip(self.energy.numbers());
        let numbers = self.layers.numbers().iter_mut().zip(self.gradient.numbers());
        for ((number, &mut gradient), (momentum, energy)) in numbers.zip(history) {
            // The tiny terms keep an idle unit's history from decaying into slow subnormals.
            *momentum += 0.1 * (gradient - *momentum) + 1e-12;
            *energy += 0.01 * (gradient * gradient - *energy) + 1e-6;
            *number = limited(*number + rate * *momentum / energy.sqrt(), HEAD_LIMIT);
        }
        self.gradient.zero();
    }
}

/// Unlike `clamp`, this is two vector instructions.
#[inline(always)]
fn limited(number: f32, limit: f32) -> f32 {
    let number = if number < limit { number } else { limit };
    if number > -limit { number } else { -limit }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(&terms[..N]) {
        *sum += factor * term;
    }
}

/// Summed in eight lanes, since the compiler may not reorder floats to do so itself.
#[inline(always)]
fn dot(left: &[f32; WIDTH], right: &[f32; WIDTH]) -> f32 {
    let mut lanes = [0.0; 8];
    for at in (0..WIDTH).step_by(8) {
        for lane in 0..8 {
            lanes[lane] += left[at + lane] * right[at + lane];
        }
    }
    let [a, b, c, d, e, f, g, h] = std::hint::black_box(lanes);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
