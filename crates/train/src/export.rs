//! Rounding a model to the engine's integers, and the way back.

use std::array::from_fn;

use outflank_engine::evaluation::counts::LINEAR_ONE;
use outflank_engine::evaluation::network::{Heads, Network};
use outflank_kernel::network::{ENTRY_ONE, HIDDEN, Head, LANES, OUTPUT_ONE, WEIGHT_ONE, WIDTH};
use outflank_kernel::packed::{NIBBLE_STEP, NIBBLE_ZERO, PLANE_UNITS, PackedHead};

use crate::TrainError;
use crate::head::Layers;
use crate::model::{Model, Row};

/// The steps of a nibble that stand for 1.
const NIBBLE_ONE: i32 = ENTRY_ONE / NIBBLE_STEP as i32;
/// What a packed table's zeros add up to.
const ZEROS: i16 = LANES as i16 * NIBBLE_ZERO * NIBBLE_STEP;

pub fn export(model: &Model) -> Result<Network, TrainError> {
    let mut network = Network::new(model.architecture, |rows| {
        if model.architecture.planes() == 1 {
            for (rounded, [row]) in rows.iter_mut().zip(model.rows()) {
                *rounded = from_fn(|at| round(row.0[at], ENTRY_ONE) as i8);
            }
        } else {
            for (rounded, [low, high]) in rows.iter_mut().zip(model.rows()) {
                let nibble =
                    |row: &Row, at: usize| round(row.0[at], NIBBLE_ONE) + i32::from(NIBBLE_ZERO);
                *rounded = from_fn(|at| (nibble(low, at) | nibble(high, at) << 4) as i8);
            }
        }
        Ok::<_, TrainError>(())
    })?;
    let heads: Vec<Head> = model.heads.iter().map(|head| rounded(&head.layers)).collect();
    network.heads = match network.heads {
        Heads::Plain(_) => Heads::Plain(heads),
        Heads::Packed(_) => Heads::Packed(heads.as_chunks().0.iter().map(packed).collect()),
    };
    Ok(network)
}

/// Gives `model` the weights of a `network` of its own architecture.
pub fn import(network: &Network, model: &mut Model) {
    let planes = model.architecture.planes();
    for (rows, rounded) in model.rows_mut().chunks_mut(planes).zip(network.stored_rows()) {
        for (plane, [row]) in rows.iter_mut().enumerate() {
            for (entry, byte) in row.0.iter_mut().zip(rounded.map(i32::from)) {
                *entry = match planes {
                    1 => real(byte, ENTRY_ONE),
                    _ => real((byte >> (4 * plane) & 15) - i32::from(NIBBLE_ZERO), NIBBLE_ONE),
                };
            }
        }
    }
    let heads = match &network.heads {
        Heads::Plain(heads) => heads.clone(),
        Heads::Packed(heads) => heads.iter().flat_map(unpacked).collect(),
    };
    for (layers, head) in model.heads.iter_mut().map(|head| &mut head.layers).zip(heads) {
        layers.channel_biases = head.channel_biases.map(|bias| real(bias.into(), ENTRY_ONE));
        layers.weights = from_fn(|unit| {
            from_fn(|channel| real(weight_of(&head, unit, channel).into(), WEIGHT_ONE))
        });
        layers.biases = head.biases.map(|bias| real(bias, ENTRY_ONE * WEIGHT_ONE));
        layers.slopes = head.slopes.map(|slopes| slopes.map(|slope| real(slope, WEIGHT_ONE)));
        layers.offset = head.offsets.iter().map(|&offset| real(offset, OUTPUT_ONE)).sum();
        layers.linear_weights =
            head.linear_weights.map(|weight| real(weight, OUTPUT_ONE) * LINEAR_ONE);
    }
}

/// The first half of the units of each plane's head, side by side.
fn packed(planes: &[Head; 2]) -> PackedHead {
    PackedHead {
        channel_biases: from_fn(|plane| {
            planes[plane].channel_biases.map(|bias| bias.wrapping_sub(ZEROS))
        }),
        weights: from_fn(|plane| {
            from_fn(|unit| from_fn(|channel| weight_of(&planes[plane], unit, channel)))
        }),
        biases: from_fn(|at| planes[at / PLANE_UNITS].biases[at % PLANE_UNITS]),
        slopes: from_fn(|side| {
            from_fn(|at| planes[at / PLANE_UNITS].slopes[side][at % PLANE_UNITS])
        }),
        offsets: from_fn(|at| planes[0].offsets[at].wrapping_add(planes[1].offsets[at])),
        linear_weights: planes[0].linear_weights,
    }
}

fn unpacked(head: &PackedHead) -> [Head; 2] {
    from_fn(|plane| {
        let own = |unit: usize| plane * PLANE_UNITS + unit % PLANE_UNITS;
        Head {
            channel_biases: head.channel_biases[plane].map(|bias| bias.wrapping_add(ZEROS)),
            weights: in_pairs(|unit, channel| head.weights[plane][unit % PLANE_UNITS][channel]),
            biases: from_fn(|unit| head.biases[own(unit)]),
            slopes: head.slopes.map(|slopes| from_fn(|unit| slopes[own(unit)])),
            offsets: if plane == 0 { head.offsets } else { [0; 8] },
            linear_weights: head.linear_weights,
        }
    })
}

/// Lays out a [`Head`]'s weights, given by unit and channel.
fn in_pairs(weight: impl Fn(usize, usize) -> i16) -> [[[i16; 2]; HIDDEN]; WIDTH / 2] {
    from_fn(|pair| from_fn(|unit| [weight(unit, 2 * pair), weight(unit, 2 * pair + 1)]))
}

fn weight_of(head: &Head, unit: usize, channel: usize) -> i16 {
    head.weights[channel / 2][unit][channel % 2]
}

fn real(integer: i32, one: i32) -> f32 {
    integer as f32 / one as f32
}

fn rounded(layers: &Layers) -> Head {
    let weight =
        |unit: usize, channel: usize| round(layers.weights[unit][channel], WEIGHT_ONE) as i16;
    Head {
        channel_biases: layers.channel_biases.map(|bias| round(bias, ENTRY_ONE) as i16),
        weights: in_pairs(weight),
        biases: layers.biases.map(|bias| round(bias, ENTRY_ONE * WEIGHT_ONE)),
        slopes: layers.slopes.map(|slopes| slopes.map(|slope| round(slope, WEIGHT_ONE))),
        offsets: [round(layers.offset, OUTPUT_ONE / 8); 8],
        linear_weights: layers.linear_weights.map(|weight| round(weight / LINEAR_ONE, OUTPUT_ONE)),
    }
}

fn round(number: f32, one: i32) -> i32 {
    (number * one as f32).round_ties_even() as i32
}
