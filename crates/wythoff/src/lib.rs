//! Wythoff's game: take marbles from one of two heaps, or as many from both. Whoever takes the
//! last one wins.
//!
//! ```
//! use outflank_wythoff::{Heap, Heaps, Move, Rules, Solver};
//!
//! let heaps = Heaps { a: 4, b: 5 };
//! let solver = Solver::new(Rules::Classic, heaps)?;
//! let wins = [Move { heap: Heap::A, take: 1 }, Move { heap: Heap::Both, take: 3 }];
//! assert_eq!(solver.winning_moves(heaps), wins);
//! # Ok::<(), outflank_wythoff::TooLarge>(())
//! ```

mod generator;
mod rules;
mod solver;

pub use generator::Generator;
pub use rules::{Heap, Heaps, Move, Rules};
pub use solver::{Solver, TooLarge};
