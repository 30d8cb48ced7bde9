//! Sharing one search among threads, in the midgame and in the solver alike.

pub mod split_point;
mod ybwc;
