//! Each request's types, and its work. Squares and positions are text in the usual notation.

pub mod board;
pub mod files;
pub mod game;
#[cfg(feature = "library")]
pub mod library;
pub mod line;
pub mod move_list;
#[cfg(feature = "library")]
pub mod practice;
#[cfg(feature = "library")]
pub mod review;
#[cfg(feature = "library")]
pub mod search;
#[cfg(feature = "library")]
pub mod studies;
pub mod wythoff;

use outflank_board::Color;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Side {
    #[serde(alias = "black")]
    Black,
    #[serde(alias = "white")]
    White,
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        match side {
            Side::Black => Self::Black,
            Side::White => Self::White,
        }
    }
}

/// Something that each side has.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "PascalCase", default)]
#[serde(bound(deserialize = "T: Default + Deserialize<'de>"))]
pub struct BySide<T> {
    pub black: T,
    pub white: T,
}

impl<T> BySide<T> {
    pub fn from_fn(of: impl Fn(Color) -> T) -> Self {
        Self { black: of(Color::Black), white: of(Color::White) }
    }
}

fn texts(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
