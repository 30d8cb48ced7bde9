//! The baseline that the learned engine is measured against: what a good programmer writes
//! without a trainer. Principal variation search with a hash table and no forward pruning,
//! on mobility, frontier, corners and stable edges. The engine's own solver plays its endings.

mod choice;
mod evaluation;
mod search;
