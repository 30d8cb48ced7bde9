//! The iterations of a search: first by depth, and near the end of the game by selectivity.

use crate::Limits;
use crate::selectivity::Selectivity;

/// With fewer empty squares a proof is as quick as the most selective search.
const MIN_SELECTIVE_EMPTIES: i32 = 20;
/// The midgame search goes on until it stops this many moves short of the end.
const STOPS_SHORT: i32 = 2;
/// With fewer empty squares a proof is so quick that it only needs a first guess, from a search
/// that stops so many moves short.
const MIN_DEEPENING_EMPTIES: i32 = 16;
const GUESS_STOPS_SHORT: i32 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Iteration {
    Depth(i32),
    Endgame(Selectivity),
}

impl Iteration {
    pub const EXACT: Self = Self::Endgame(Selectivity::EXACT);

    /// How much more work it is than the iteration before, in plies of depth (an estimate).
    pub fn step(self) -> i32 {
        if matches!(self, Self::Depth(_)) { 1 } else { 3 }
    }
}

/// The iterations that a depth `limit` allows with `empties` squares left.
pub fn schedule(empties: i32, limit: Option<u32>) -> Vec<Iteration> {
    let deepest = limit.unwrap_or(u32::MAX).clamp(1, Limits::MAX_DEPTH) as i32;
    // Each selectivity reaches about as many empty squares as it can in the time of that depth.
    let in_reach = move |selectivity: &Selectivity| {
        let slack = 2 * i32::from(Selectivity::EXACT.0 - selectivity.0);
        let reach = (2 * deepest).min(deepest + 10).min(deepest / 2 + 15 + slack);
        empties <= reach.max(deepest)
    };
    // A selectivity is left out where the next one is hardly slower.
    let is_useful = move |selectivity: &Selectivity| {
        *selectivity == Selectivity::EXACT
            || empties >= MIN_SELECTIVE_EMPTIES + 2 * i32::from(selectivity.0)
    };
    let selective = (Selectivity::LOWEST.0..=Selectivity::EXACT.0).map(Selectivity);
    let selective = selective.filter(in_reach).filter(is_useful);
    let ends = selective.clone().next().is_some();
    let short = if empties < MIN_DEEPENING_EMPTIES { GUESS_STOPS_SHORT } else { STOPS_SHORT };
    let deepest = if ends { deepest.min((empties - short).max(1)) } else { deepest };
    (1..=deepest).map(Iteration::Depth).chain(selective.map(Iteration::Endgame)).collect()
}

/// How a search to some depth ends. **Internal to Outflank.**
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// At the evaluation.
    Midgame,
    /// At the end of the game, with some lines left out.
    Selective,
    /// With a proof.
    Exact,
}

impl Reach {
    /// That of a search to `depth` with so many `empties`.
    pub fn of(empties: usize, depth: u32) -> Self {
        match schedule(empties as i32, Some(depth)).last() {
            Some(&Iteration::EXACT) => Self::Exact,
            Some(Iteration::Endgame(_)) => Self::Selective,
            _ => Self::Midgame,
        }
    }
}
