//! The baseline that the learned engine is measured against: what a good programmer writes
//! without a trainer. Principal-variation search with a hash table and nothing cut on a guess,
//! on mobility, frontier, corners and stable edges. The engine's own solver plays its endings.

mod choice;
mod evaluation;
mod lookahead;
