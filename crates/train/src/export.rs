//! Rounding a model to the engine's integers.

use outflank_engine::evaluation::features::LINEAR_ONE;
use outflank_engine::evaluation::network::Network;
use outflank_kernel::network::{ENTRY_ONE, Head, OUTPUT_ONE, WEIGHT_ONE, WIDTH};

use crate::TrainError;
use crate::model::{Layers, Model};

pub fn export(model: &Model) -> Result<Network, TrainError> {
    let mut network = Network::blank(model.family).map_err(TrainError::Memory)?;
    for (bytes, row) in network.table_mut().chunks_mut(WIDTH).zip(&model.rows) {
        for (byte, &entry) in bytes.iter_mut().zip(row.0.as_flattened()) {
            *byte = round(entry, ENTRY_ONE) as u8;
        }
    }
    network.heads = model.heads.iter().map(|head| rounded(&head.layers)).collect();
    Ok(network)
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
        linear_weights: layers.linear_weights.map(|gain| round(gain / LINEAR_ONE, OUTPUT_ONE)),
    }
}

fn round(number: f32, one: i32) -> i32 {
    (number * one as f32).round_ties_even() as i32
}
