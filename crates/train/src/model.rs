//! The network in floating point, and one step of learning.
//!
//! The table learns from each sample at once, by AdaGrad with one step size for a whole row. A row
//! that is seldom seen so stays near zero.
//! A packed table's steps are coarse, so the way forward can be made to see them: it rounds each
//! entry, and the way back moves the entry as if it had not (quantisation-aware training).
//! Only the five exactly rounded operations are used, so every processor gets the same bits.

use outflank_engine::evaluation::architecture::{Architecture, ORDERS, Tie};
use outflank_engine::pages::{Pages, pages};
use outflank_kernel::cpu::Cpu;
use outflank_kernel::network::{BLOCK, ENTRY_ONE, LANES, MAX_ENTRY, PATTERNS, WIDTH};
use outflank_kernel::packed::{NIBBLE_STEP, NIBBLE_ZERO};
use rand::rngs::ChaCha8Rng;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout, transmute};

use crate::TrainError;
use crate::floats::{add_scaled, dot, limited};
use crate::head::{Activity, Head};
use crate::recipe::Stage;
use crate::samples::Sample;

/// Step sizes at a recipe's `rate` of 1.
const ROW_RATE: f32 = 0.6;
const HEAD_RATE: f32 = 0.003;
/// What a row's history starts from, so that its first steps are not its largest by far.
const ROW_INERTIA: f32 = 1.0;
/// The share of a row's history that outlives a generation, since the targets move.
const ROW_MEMORY: f32 = 0.7;
/// An error counts as no more than this, so that a few wild games do not outweigh the close ones.
const MAX_ERROR: f32 = 0.5;
const ENTRY_LIMIT: f32 = MAX_ENTRY as f32 / ENTRY_ONE as f32;
const PACKED_STEP: f32 = NIBBLE_STEP as f32 / ENTRY_ONE as f32;
/// The least and the most that round to a nibble.
const PACKED_LIMITS: [f32; 2] =
    [(-0.49 - NIBBLE_ZERO as f32) * PACKED_STEP, (15.49 - NIBBLE_ZERO as f32) * PACKED_STEP];
/// A float of this size counts in steps of `PACKED_STEP`, so adding it rounds.
const ROUNDER: f32 = 1.5 * PACKED_STEP / f32::EPSILON;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(64))]
pub struct Row(pub [f32; WIDTH]);

/// Mirroring a row moves its channels in runs of this many.
const HALF: usize = BLOCK / 2;

/// The rows that a sample adds up, each as it is seen from its corner.
pub type Lanes = [Tie; LANES];

pub struct Model {
    pub architecture: Architecture,
    first_rows: [usize; PATTERNS],
    ties: Vec<Tie>,
    /// The stored rows, with the planes of each side by side.
    table: Pages,
    /// For each row, the sum of its squared gradients.
    histories: Vec<f32>,
    pub heads: Vec<Head>,
}

impl Model {
    /// All heads start alike, so that they come to read the table alike.
    pub fn new(architecture: Architecture, mut random: ChaCha8Rng) -> Result<Self, TrainError> {
        let heads: Vec<_> = (0..architecture.planes()).map(|_| Head::new(&mut random)).collect();
        let ties = architecture.ties();
        let stored = ties.iter().filter(|tie| !tie.is_mirrored()).count();
        Ok(Self {
            architecture,
            first_rows: architecture.first_rows(),
            ties,
            table: pages(stored * architecture.planes() * size_of::<Row>())?,
            histories: vec![0.0; stored],
            heads: heads.repeat(architecture.family.heads()),
        })
    }

    #[inline(always)]
    pub fn rows<const PLANES: usize>(&self) -> &[[Row; PLANES]] {
        FromBytes::ref_from_bytes(&self.table).expect("pages are aligned")
    }

    #[inline(always)]
    pub fn rows_mut<const PLANES: usize>(&mut self) -> &mut [[Row; PLANES]] {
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
    pub fn lanes<const PLANES: usize>(&self, cpu: impl Cpu, sample: &Sample) -> Lanes {
        let mut lanes = [self.ties[0]; LANES];
        for (lane, tie) in lanes[..self.lane_count()].iter_mut().enumerate() {
            let row = self.first_rows[lane / 4] + usize::from(sample.rows[lane]);
            *tie = self.ties[row].at_corner(lane % 4);
        }
        let rows = self.rows::<PLANES>();
        for row in lanes[..self.lane_count()].iter().map(|tie| tie.stored_row()) {
            for plane in &rows[row] {
                plane.0.iter().step_by(16).for_each(|line| cpu.prefetch(line));
            }
            cpu.prefetch(&self.histories[row]);
        }
        lanes
    }

    /// Each plane's activity, and the output.
    #[inline(always)]
    fn forward<const PLANES: usize>(
        &self,
        sample: &Sample,
        lanes: &Lanes,
        rounding: bool,
    ) -> ([Activity; PLANES], f32) {
        let (heads, rows) =
            (&self.heads[usize::from(sample.head) * PLANES..], self.rows::<PLANES>());
        let rounder = if rounding { ROUNDER } else { 0.0 };
        // Whole rows add quickly, so those of one order are summed before they are put in it.
        let mut by_order = [[Row::new_zeroed(); PLANES]; 8];
        for tie in &lanes[..self.lane_count()] {
            for (sums, row) in by_order[tie.order()].iter_mut().zip(&rows[tie.stored_row()]) {
                for (sum, entry) in sums.0.iter_mut().zip(&row.0) {
                    *sum += entry + rounder - rounder;
                }
            }
        }
        let (mut activities, mut output) = ([Activity::new_zeroed(); PLANES], 0.0);
        for (plane, activity) in activities.iter_mut().enumerate() {
            let layers = &heads[plane].layers;
            let mut sums: [f32; WIDTH] = transmute!([layers.channel_biases; 4]);
            for (rows, order) in by_order.iter().zip(ORDERS) {
                let halves: [[f32; HALF]; 8] = transmute!(rows[plane].0);
                add_scaled(&mut sums, order.map(|half| halves[half]).as_flattened(), 1.0);
            }
            output += layers.forward::<PLANES>(&sums, activity);
        }
        (activities, heads[0].layers.add_linear(output, sample.linear))
    }

    #[cfg(test)]
    pub fn output(&self, sample: &Sample) -> f32 {
        let lanes = self.lanes::<1>(outflank_kernel::tier::Portable, sample);
        match self.architecture.planes() {
            1 => self.forward::<1>(sample, &lanes, false).1,
            _ => self.forward::<2>(sample, &lanes, true).1,
        }
    }

    #[inline(always)]
    pub fn learn<const PLANES: usize>(
        &mut self,
        sample: &Sample,
        lanes: &Lanes,
        rate: f32,
        stage: &Stage,
    ) {
        let (activities, output) = self.forward::<PLANES>(sample, lanes, stage.rounding);
        let error = (sample.target - output).clamp(-MAX_ERROR, MAX_ERROR);
        let heads = &mut self.heads[usize::from(sample.head) * PLANES..];
        heads[0].learn_linear(sample.linear, error);
        let mut pulls = [[0.0; WIDTH]; PLANES];
        for (plane, pull) in pulls.iter_mut().enumerate() {
            *pull = heads[plane].learn::<PLANES>(&activities[plane], error, rate * HEAD_RATE);
        }
        if !stage.frozen {
            self.pull_rows(&lanes[..self.lane_count()], &pulls, rate * ROW_RATE);
        }
    }

    #[inline(always)]
    fn pull_rows<const PLANES: usize>(
        &mut self,
        lanes: &[Tie],
        pulls: &[[f32; WIDTH]; PLANES],
        rate: f32,
    ) {
        let (mut energy, mut steps) = (0.0, [0.0; LANES]);
        for pull in pulls {
            energy += dot(pull, pull);
        }
        for (tie, step) in lanes.iter().zip(&mut steps) {
            self.histories[tie.stored_row()] += energy;
            *step = self.histories[tie.stored_row()];
        }
        for step in &mut steps {
            *step = rate / (*step + ROW_INERTIA).sqrt();
        }
        let limits = if PLANES == 1 { [-ENTRY_LIMIT, ENTRY_LIMIT] } else { PACKED_LIMITS };
        let mut by_order = [[[[0.0; HALF]; 8]; PLANES]; 8];
        for (planes, order) in by_order.iter_mut().zip(ORDERS) {
            for (halves, pull) in planes.iter_mut().zip(pulls) {
                for (&pull, half) in pull.as_chunks().0.iter().zip(order) {
                    halves[half] = pull;
                }
            }
        }
        let rows = self.rows_mut::<PLANES>();
        for (tie, step) in lanes.iter().zip(steps) {
            for (row, pull) in rows[tie.stored_row()].iter_mut().zip(&by_order[tie.order()]) {
                for (entry, pull) in row.0.iter_mut().zip(pull.as_flattened()) {
                    *entry = limited(*entry + step * pull, limits);
                }
            }
        }
    }
}
