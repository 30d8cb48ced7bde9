//! Wythoff's game on the command line.

pub mod game;
mod map;
pub mod solve;

use anyhow::{Context, Result};
use clap::ValueEnum;
use outflank_wythoff::{Heaps, Move, Rules, Solver};

use crate::console;

#[derive(Clone, Copy, ValueEnum)]
enum RulesName {
    /// The assignment's: take up to half a heap, or its last marble
    Halving,
    /// Wythoff's own: take any number
    Classic,
}

impl From<RulesName> for Rules {
    fn from(name: RulesName) -> Self {
        match name {
            RulesName::Halving => Self::Halving,
            RulesName::Classic => Self::Classic,
        }
    }
}

/// Heaps are kept as text until here, because a wrong one is bad input and not bad usage.
fn heaps(rules: Rules, a: &str, b: &str) -> Result<Heaps> {
    let limit = Solver::limit(rules);
    let heap = |name, text| {
        let marbles = console::whole_number(text).filter(|&marbles| marbles <= limit);
        marbles.with_context(|| format!("heap {name} is {text:?}: under these rules, use a whole number from 0 to the limit of {limit}"))
    };
    Ok(Heaps { a: heap('A', a)?, b: heap('B', b)? })
}

fn describe(Move { heap, take }: Move) -> String {
    format!("{take} from heap {}", heap.letter())
}
