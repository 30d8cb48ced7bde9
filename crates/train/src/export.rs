//! Rounding a model to the engine's integers, and the way back.

use outflank_engine::evaluation::counts::LINEAR_ONE;
use outflank_engine::evaluation::network::Network;
use outflank_kernel::network::{ENTRY_ONE, Head, OUTPUT_ONE, WEIGHT_ONE};

use crate::TrainError;
use crate::model::{Layers, Model};

pub fn export(model: &Model) -> Result<Network, TrainError> {
    let mut network = Network::new(model.architecture, |rows| {
        for (rounded, row) in rows.iter_mut().zip(model.rows()) {
            for (byte, &entry) in rounded.iter_mut().zip(row.0.as_flattened()) {
                *byte = round(entry, ENTRY_ONE) as i8;
            }
        }
        Ok::<_, TrainError>(())
    })?;
    network.heads = model.heads.iter().map(|head| rounded(&head.layers)).collect();
    Ok(network)
}

/// Gives `model` the weights of a `network` of its own architecture.
pub fn import(network: &Network, model: &mut Model) {
    for (row, rounded) in model.rows_mut().iter_mut().zip(network.stored_rows()) {
        for (entry, byte) in row.0.as_flattened_mut().iter_mut().zip(rounded) {
            *entry = real(byte.into(), ENTRY_ONE);
        }
    }
    for (layers, head) in model.heads.iter_mut().map(|head| &mut head.layers).zip(&network.heads) {
        layers.channel_biases = head.channel_biases.map(|bias| real(bias.into(), ENTRY_ONE));
        layers.weights = std::array::from_fn(|unit| {
            std::array::from_fn(|channel| {
                real(head.weights[channel / 2][unit][channel % 2].into(), WEIGHT_ONE)
            })
        });
        layers.biases = head.biases.map(|bias| real(bias, ENTRY_ONE * WEIGHT_ONE));
        layers.slopes = head.slopes.map(|slopes| slopes.map(|slope| real(slope, WEIGHT_ONE)));
        layers.offset = head.offsets.iter().map(|&offset| real(offset, OUTPUT_ONE)).sum();
        layers.linear_weights =
            head.linear_weights.map(|weight| real(weight, OUTPUT_ONE) * LINEAR_ONE);
    }
}

fn real(integer: i32, one: i32) -> f32 {
    integer as f32 / one as f32
}

fn rounded(layers: &Layers) -> Head {
    let weight =
        |unit: usize, channel: usize| round(layers.weights[unit][channel], WEIGHT_ONE) as i16;
    Head {
        channel_biases: layers.channel_biases.map(|bias| round(bias, ENTRY_ONE) as i16),
        weights: std::array::from_fn(|pair| {
            std::array::from_fn(|unit| [weight(unit, 2 * pair), weight(unit, 2 * pair + 1)])
        }),
        biases: layers.biases.map(|bias| round(bias, ENTRY_ONE * WEIGHT_ONE)),
        slopes: layers.slopes.map(|slopes| slopes.map(|slope| round(slope, WEIGHT_ONE))),
        offsets: [round(layers.offset, OUTPUT_ONE / 8); 8],
        linear_weights: layers.linear_weights.map(|weight| round(weight / LINEAR_ONE, OUTPUT_ONE)),
    }
}

fn round(number: f32, one: i32) -> i32 {
    (number * one as f32).round_ties_even() as i32
}
