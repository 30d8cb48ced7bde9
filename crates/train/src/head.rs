//! The layers after the table, in floating point. They learn in small batches, by Adam.

use outflank_engine::evaluation::counts::LINEAR_ONE;
use outflank_kernel::network::{BLOCK, HIDDEN, LINEAR_FEATURES, WIDTH};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use crate::floats::{add_scaled, dot, limited};

/// Samples for each step of a head.
const HEAD_BATCH: f32 = 256.0;
/// Keeps a head's sums within 32 bits.
const HEAD_LIMIT: f32 = 4.0;

/// What the way forward through one plane leaves for the way back.
#[derive(Clone, Copy, FromBytes)]
pub struct Activity {
    /// The positive part of the rows' sum, and its square.
    roots: [f32; WIDTH],
    channels: [f32; WIDTH],
    units: [f32; HIDDEN],
}

/// The engine's `Head`, before rounding. Each of two planes has one, and uses half of its units.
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
    #[inline(always)]
    pub fn forward<const PLANES: usize>(
        &self,
        sums: &[f32; WIDTH],
        activity: &mut Activity,
    ) -> f32 {
        let Activity { roots, channels, units } = activity;
        for (at, &sum) in sums.iter().enumerate() {
            roots[at] = if sum > 0.0 { sum } else { 0.0 };
            channels[at] = roots[at] * roots[at];
        }
        let mut output = self.offset;
        for (at, unit) in units[..HIDDEN / PLANES].iter_mut().enumerate() {
            *unit = self.biases[at] + dot(&self.weights[at], channels);
            output += *unit * self.slopes[usize::from(*unit < 0.0)][at];
        }
        output
    }

    #[inline(always)]
    pub fn add_linear(&self, output: f32, leads: [i16; LINEAR_FEATURES]) -> f32 {
        let terms = self.linear_weights.iter().zip(leads);
        terms.fold(output, |sum, (gain, lead)| sum + gain * f32::from(lead) / LINEAR_ONE)
    }

    fn numbers(&mut self) -> &mut [f32] {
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

impl Head {
    pub fn new(random: &mut ChaCha8Rng) -> Self {
        let mut head = Self::new_zeroed();
        let Layers { weights, channel_biases, slopes, .. } = &mut head.layers;
        let mut draw = |most: f32| (2.0 * random.random::<f32>() - 1.0) * most;
        weights.as_flattened_mut().fill_with(|| draw(0.1));
        slopes[0].fill_with(|| draw(0.2));
        channel_biases.fill(0.05);
        head
    }

    #[inline(always)]
    pub fn learn_linear(&mut self, leads: [i16; LINEAR_FEATURES], error: f32) {
        add_scaled(&mut self.gradient.linear_weights, &leads.map(f32::from), error / LINEAR_ONE);
    }

    /// Gives the way in which the plane's sums should move.
    #[inline(always)]
    pub fn learn<const PLANES: usize>(
        &mut self,
        activity: &Activity,
        error: f32,
        rate: f32,
    ) -> [f32; WIDTH] {
        let (Self { layers, gradient, .. }, mut pull) = (&mut *self, [0.0; WIDTH]);
        for (at, &unit) in activity.units[..HIDDEN / PLANES].iter().enumerate() {
            let side = usize::from(unit < 0.0);
            let unit_pull = error * layers.slopes[side][at];
            gradient.slopes[side][at] += error * unit;
            gradient.biases[at] += unit_pull;
            add_scaled(&mut gradient.weights[at], &activity.channels, unit_pull);
            add_scaled(&mut pull, &layers.weights[at], unit_pull);
        }
        for (pull, root) in pull.iter_mut().zip(activity.roots) {
            *pull *= 2.0 * root;
        }
        for block in pull.chunks(BLOCK) {
            add_scaled(&mut gradient.channel_biases, block, 1.0);
        }
        gradient.offset += error;
        gradient.count[0] += 1.0;
        if gradient.count[0] == HEAD_BATCH {
            self.step(rate);
        }
        pull
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        let history = self.momentum.numbers().iter_mut().zip(self.energy.numbers());
        let numbers = self.layers.numbers().iter_mut().zip(self.gradient.numbers());
        for ((number, &mut gradient), (momentum, energy)) in numbers.zip(history) {
            // The tiny terms keep an idle unit's history from decaying into slow subnormals.
            *momentum += 0.1 * (gradient - *momentum) + 1e-12;
            *energy += 0.01 * (gradient * gradient - *energy) + 1e-6;
            *number =
                limited(*number + rate * *momentum / energy.sqrt(), [-HEAD_LIMIT, HEAD_LIMIT]);
        }
        self.gradient.zero();
    }
}
